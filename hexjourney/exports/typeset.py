"""Rich text for print. Callers escape every word of the campaign's, so a page never loads anything."""

from collections.abc import Iterable, Sequence
from html import escape

from PySide6.QtGui import QFont, QTextDocument

from hexjourney.presentation.documents import Block, Entry, Grid, Run
from hexjourney.render.type import INK, font

ACCENT, QUIET, RULE = "#8a3324", "#6d6558", "#cfc6b0"
_STYLE = f"""
body {{ color: {INK}; }}
p {{ margin: 3px 0 0 0; }}
p.title {{ margin: 0; font-size: 15px; font-weight: 700; color: {ACCENT}; }}
p.aside {{ margin: 0; font-size: 11px; font-style: italic; color: {QUIET}; }}
p.bullet {{ margin: 1px 0 0 12px; text-indent: -8px; }}
table {{ border-collapse: collapse; margin-top: 3px; }}
th {{ font-size: 11px; background: #ece5d2; }}
th, td {{ padding: 1px 4px; }}
td {{ border-bottom: 1px solid {RULE}; }}
"""


def _run(run: Run) -> str:
    text = escape(run.text)
    return f"<b>{text}</b>" if run.bold else f"<i>{text}</i>" if run.italic else text


def _row(tag: str, cells: Sequence[str], wide: int) -> str:
    """With a wide column, the others hug their text. Otherwise all share the room."""
    looks = ["align='center'" if wide < 0 else "align='left' style='white-space: nowrap'"] * len(cells)
    if wide >= 0:
        looks[wide] = "align='left' width='90%'"
    return (
        "<tr>"
        + "".join(f"<{tag} {look}>{escape(cell)}</{tag}>" for look, cell in zip(looks, cells, strict=True))
        + "</tr>"
    )


def _blocks(blocks: Iterable[Block]) -> Iterable[str]:
    for block in blocks:
        if isinstance(block, Grid):
            rows = "".join(_row("td", row, block.wide) for row in block.rows)
            yield f"<table width='100%'><thead>{_row('th', block.headings, block.wide)}</thead>{rows}</table>"
        else:
            yield ("<p class='bullet'>• " if block.bullet else "<p>") + "".join(map(_run, block.runs)) + "</p>"


class Typesetter(QTextDocument):
    """Sets one entry at a time, in units of 96 to the inch."""

    def __init__(self) -> None:
        super().__init__()
        self.setUndoRedoEnabled(False)
        self.setUseDesignMetrics(True)
        self.setDocumentMargin(0)
        letters = QFont(font(12))
        # Any spacing turns ligatures off, and a search of the PDF for "fish" does not find one that has them.
        letters.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, 0.02)
        self.setDefaultFont(letters)
        self.setDefaultStyleSheet(_STYLE)

    def set_entry(self, entry: Entry) -> None:
        heads = (
            f"<p class='{kind}'>{escape(text)}</p>"
            for kind, text in (("title", entry.title), ("aside", entry.aside))
            if text
        )
        self.setHtml(f"<body>{''.join((*heads, *_blocks(entry.blocks)))}</body>")
