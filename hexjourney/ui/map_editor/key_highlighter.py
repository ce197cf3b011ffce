"""Colours a key's text as she types it."""

from PySide6.QtGui import QColor, QFont, QSyntaxHighlighter, QTextCharFormat

from hexjourney.text.document import Heading, TextRun, runs_in
from hexjourney.text.parsing import parse
from hexjourney.text.syntax import Scan
from hexjourney.ui.kit.prose import mark_colour
from hexjourney.ui.kit.text_boxes import qt_positions
from hexjourney.ui.kit.theme import colours


class KeyHighlighter(QSyntaxHighlighter):
    """Styles the marks and links of a key as it is typed.

    Comments are left to the box, as only the whole text tells where they end.
    """

    def highlightBlock(self, text: str) -> None:
        position = qt_positions(text)

        def paint(start: int, end: int, run: TextRun) -> None:
            self.setFormat(position(start), position(end) - position(start), _style_of(run))

        blocks = parse(text)
        if blocks and isinstance(blocks[0], Heading):
            paint(0, len(text), TextRun(text, bold=True))
        done = 0
        for run in runs_in(blocks):
            if not run.badge and (start := text.find(run.text, done)) >= 0:
                done = start + len(run.text)
                if run.bold or run.italic:
                    paint(start, done, run)
        for piece in Scan(text).pieces():
            if piece.run.badge or piece.run.link:
                paint(*piece)


def _style_of(run: TextRun) -> QTextCharFormat:
    style = QTextCharFormat()
    style.setFontWeight(QFont.Weight.DemiBold if run.bold else QFont.Weight.Normal)
    style.setFontItalic(run.italic)
    if run.badge:
        style.setForeground(QColor(mark_colour(run.badge.mark)))
    elif run.link:
        style.setForeground(QColor(colours().accent))
        style.setFontUnderline(True)
    return style
