"""A scene as an SVG in which each piece of art is stored once."""

import re
from html import escape
from pathlib import Path

from PySide6.QtCore import QBuffer
from PySide6.QtGui import QPainter
from PySide6.QtSvg import QSvgGenerator

from hexjourney.core.files import written_whole
from hexjourney.presentation.scene import Scene
from hexjourney.render.art import Drawing
from hexjourney.render.geometry import Array, View
from hexjourney.render.ground import DETAILED
from hexjourney.render.lettering import HALO, SERIFS, Words
from hexjourney.render.sheet import Report, paint_sheet, sheet_view, start_qt
from hexjourney.render.surface import MOST_VECTOR_CELLS, VectorSurface

# Names can hold characters that XML has no way to write.
_UNWRITABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class _SvgSurface(VectorSurface):
    """Collects the parts of an SVG. Qt writes the shapes, but would repeat every glyph, so art and labels are ours."""

    def __init__(self, view: View, report: Report) -> None:
        self.parts: list[str] = []
        self.art: dict[Drawing, str] = {}
        self._report = report
        painter = QPainter()
        self._begin(painter)
        super().__init__(painter, view)

    def _begin(self, painter: QPainter) -> None:
        self._buffer = QBuffer()
        self._generator = QSvgGenerator()
        self._used = False
        self._generator.setOutputDevice(self._buffer)
        painter.begin(self._generator)

    def in_pixels(self) -> QPainter:
        self._used = True
        return super().in_pixels()

    def in_radii(self) -> QPainter:
        self._used = True
        return super().in_radii()

    def flush(self) -> None:
        """Add what Qt has drawn so far to `parts`."""
        self._report(len(self.parts) / (len(self.parts) + 100))
        if self._used:
            self.painter.end()
            written = bytes(self._buffer.data().data()).decode()
            self.parts.append(_body(written, after="</defs>"))
            self._begin(self.painter)

    def stamp(self, drawing: Drawing, size: float, points: Array) -> None:
        if not len(points):
            return
        self.flush()
        if drawing not in self.art:
            self.art[drawing] = f'<g id="art{len(self.art)}">{_content(drawing)}</g>'
        number = list(self.art).index(drawing)
        scale = size * self.view.scale
        if drawing.svg:
            scale /= drawing.size.width()
        uses = (
            f'<use xlink:href="#art{number}" x="{x:.6g}" y="{y:.6g}"/>'
            for x, y in (self.to_pixels(points) / scale).tolist()
        )
        self.parts.append(f'<g transform="scale({scale:.7g})">{"".join(uses)}</g>')

    def words(self, words: Words, x: float, y: float) -> None:
        self.flush()
        view = self.view
        lines = "".join(
            f'<text y="{start.y():.1f}"{paint}>{escape(line)}</text>'
            for paint in (f' stroke="{HALO}" stroke-width="{2 * words.halo:.1f}" stroke-linejoin="round"', "")
            for start, line in words.placed()
        )
        x, y = x * view.scale - view.left, y * view.scale - view.top
        place = f"translate({x:.1f} {y:.1f}) scale({view.ratio:.4g}) rotate({words.angle})"
        spacing = words.size * 0.12 if words.spaced else 0
        weight = "bold" if words.bold else "normal"
        style = "italic" if words.italic else "normal"
        self.parts.append(
            f'<g transform="{place}" font-family="{", ".join(SERIFS)}, serif" font-size="{words.size}"'
            f' text-anchor="middle" fill="{words.colour}" font-weight="{weight}" font-style="{style}"'
            f' letter-spacing="{spacing:.1f}">{lines}</g>'
        )


def _body(svg: str, after: str) -> str:
    """The markup between the first `after` and the closing tag."""
    start = svg.index(after) + len(after)
    end = svg.rindex("</svg>")
    return svg[start:end]


def _content(drawing: Drawing) -> str:
    """A drawing's markup, centred on its origin. The GM's own becomes pixels, so that none of its markup is kept."""
    if drawing.svg:
        return _body(drawing.svg, after=">")
    buffer = QBuffer()
    drawing.image(384).save(buffer, "PNG")  # type: ignore[call-overload,unused-ignore]
    encoded = bytes(buffer.data().toBase64().data()).decode()
    return f'<image x="-.5" y="-.5" width="1" height="1" xlink:href="data:image/png;base64,{encoded}"/>'


def export_svg(scene: Scene, path: Path, width: int | None = None, report: Report = lambda _: None) -> None:
    sheet = sheet_view(scene, width)
    if scene.terrain.size > MOST_VECTOR_CELLS:
        sheet = sheet._replace(ratio=max(sheet.ratio, sheet.scale / (DETAILED - 1)))
    start_qt()
    with written_whole(path) as scratch:
        surface = _SvgSurface(sheet, report)
        try:
            paint_sheet(surface, scene, sheet)
            surface.flush()
        finally:
            surface.painter.end()
        lines = [
            '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
            f' width="{sheet.width}" height="{sheet.height}" viewBox="0 0 {sheet.width} {sheet.height}">',
            f"<title>{escape(scene.title)}</title>",
            f"<defs>{''.join(surface.art.values())}</defs>",
            *surface.parts,
            "</svg>\n",
        ]
        scratch.write_text(_UNWRITABLE.sub("", "\n".join(lines)), "utf-8")
        report(1)
