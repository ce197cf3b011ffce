"""A whole scene on a sheet: what every picture export shares. Nothing here needs a display."""

import os
from collections.abc import Callable
from functools import cache

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QGuiApplication, QPainter

from hexjourney.core.errors import Refusal
from hexjourney.presentation.scene import Scene
from hexjourney.render.art import MAX_PIXELS
from hexjourney.render.geometry import View, extent
from hexjourney.render.legend import paint_legend
from hexjourney.render.painting import paint
from hexjourney.render.surface import Surface, VectorSurface
from hexjourney.render.tokens import paint_tokens

Report = Callable[[float], object]
PAPER = "#f7f2e4"
# Hexes any bigger than this, in points, are enlarged with their lettering and gain no more detail.
FULL_DETAIL = 40.0


@cache
def start_qt() -> object:
    """Start the Qt application that text needs. Call this from the main thread of a process that may have none."""
    if running := QGuiApplication.instance():
        return running
    # Only Windows' own plugin finds its fonts, and it needs no display.
    options = [] if os.name == "nt" else ["-platform", "offscreen"]
    return QGuiApplication(["hexjourney", *options])


def sheet_rect(scene: Scene) -> QRectF:
    """The scene and its margin, in hex radii."""
    whole = extent(scene.layout, scene.bounds)
    margin = max(0.7, max(whole.width(), whole.height()) * 0.008)
    return whole.adjusted(-margin, -margin, margin, margin)


def default_width(scene: Scene) -> int:
    """A width in pixels that is enough to print a small map, and that any viewer opens for a large one."""
    rect = sheet_rect(scene)
    return max(1, round(rect.width() * min(96, 4096 / rect.width(), 8192 / rect.height())))


def sheet_view(scene: Scene, width: int | None = None) -> View:
    """The whole sheet at a width in pixels. A size past the limit is refused."""
    if width is None:
        width = default_width(scene)
    rect = sheet_rect(scene)
    if not 1 <= width <= MAX_PIXELS:
        raise Refusal(f"A picture can be 1 to {MAX_PIXELS:,} pixels wide, not {width:,}.")
    scale = width / rect.width()
    height = max(1, round(rect.height() * scale))
    if height > MAX_PIXELS:
        raise Refusal(f"At that width the picture would be {height:,} pixels high, and the limit is {MAX_PIXELS:,}.")
    return View(scale, round(rect.x() * scale), round(rect.y() * scale), width, height, max(1, scale / FULL_DETAIL))


def paint_sheet(surface: Surface, scene: Scene, sheet: View) -> None:
    """Paint the paper, the scene, its tokens and its legend. The surface's view is all or part of `sheet`."""
    view = surface.view
    surface.in_pixels().fillRect(0, 0, view.width, view.height, QColor(scene.paper or PAPER))
    paint(surface, scene)
    paint_tokens(surface, scene)
    if scene.overlay:
        painter = surface.in_pixels()
        size = max(view.ratio, sheet.width / 1600)
        painter.translate(sheet.left - view.left, sheet.top + sheet.height - view.top)
        painter.scale(size, size)
        paint_legend(painter, scene.overlay, QPointF(10, -10))


def paint_into(painter: QPainter, scene: Scene, target: QRectF, part: QRectF | None = None) -> QRectF:
    """Draw a scene, or a part of it in hex radii, as shapes, as large as fits `target`. Returns what it covered.

    The detail suits the size at which the painter's device will show it.
    """
    part = part or sheet_rect(scene)
    fit = min(target.width() / part.width(), target.height() / part.height())
    covered = QRectF(QPointF(), part.size() * fit)
    covered.moveCenter(target.center())
    inches = fit * abs(painter.deviceTransform().determinant()) ** 0.5 / painter.device().logicalDpiX()
    # Print is sharper than a screen, so it takes smaller lettering.
    detail = min(FULL_DETAIL, inches * 130)
    scale = FULL_DETAIL
    left, top, width, height = (round(n * scale) for n in (part.x(), part.y(), part.width(), part.height()))
    view = View(scale, left, top, width, height, scale / detail)
    painter.save()
    painter.setClipRect(covered)
    painter.translate(covered.topLeft())
    painter.scale(fit / scale, fit / scale)
    paint_sheet(VectorSurface(painter, view), scene, view)
    painter.restore()
    return covered
