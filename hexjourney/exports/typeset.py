"""Rich text for print. Callers escape every word of the campaign's, so a page never loads anything."""

from html import escape

from PySide6.QtGui import QFont, QTextDocument

from hexjourney.presentation.documents import SectionEntry
from hexjourney.render.lettering import INK, font
from hexjourney.text.document import Listing
from hexjourney.text.html import HtmlWriter

ACCENT = "#8a3324"
QUIET = "#6d6558"
RULE = "#cfc6b0"
_STYLE = f"""
body {{ color: {INK}; }}
p {{ margin: 3px 0 0 0; }}
p.title {{ margin: 0; font-size: 15px; font-weight: 700; color: {ACCENT}; }}
p.aside {{ margin: 0; font-size: 11px; font-style: italic; color: {QUIET}; }}
p.continued {{ margin-top: 0; }}
p.h1, p.h2, p.h3 {{ margin-top: 6px; font-weight: 700; }}
p.h1, p.h2 {{ font-size: 13px; }}
p.item {{ margin: 1px 0 0 14px; text-indent: -10px; }}
div.below {{ margin-left: 14px; }}
pre {{ margin: 3px 0 0 0; white-space: pre-wrap; }}
pre, code {{ font-size: 10px; }}
.private {{ color: {QUIET}; font-style: italic; }}
table {{ border-collapse: collapse; margin-top: 3px; }}
th {{ font-size: 11px; background: #ece5d2; }}
.cell {{ padding: 1px 4px; }}
td.cell {{ border-bottom: 1px solid {RULE}; }}
td.quote {{ border-left: 2px solid {RULE}; padding-left: 7px; }}
"""


class _PrintWriter(HtmlWriter):
    def listing(self, listing: Listing) -> str:
        """Write markers as words. Qt's own come after their items in a PDF's text."""
        parts = []
        for number, item in enumerate(listing.items, listing.start or 0):
            words, below = self.item(item)
            marker = "•" if listing.start is None else f"{number}."
            parts.append(f"<p class='item'>{marker} {words}</p>")
            if below:
                parts.append(f"<div class='below'>{below}</div>")
        return "".join(parts)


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

    def set_entry(self, entry: SectionEntry) -> None:
        heads = (
            f"<p class='{kind}'>{escape(text)}</p>"
            for kind, text in (("title", entry.title), ("aside", entry.aside))
            if text
        )
        self.setHtml(f"<body>{''.join(heads)}{_PrintWriter().blocks(entry.blocks)}</body>")
