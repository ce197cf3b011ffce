"""A key's text, coloured as she types it and drawn for reading."""

from collections.abc import Callable
from html import escape
from typing import Any
from urllib.parse import unquote

from PySide6.QtCore import QUrl
from PySide6.QtGui import QColor, QFont, QSyntaxHighlighter, QTextCharFormat
from PySide6.QtWidgets import QTextBrowser

from hexjourney.core.errors import Refusal
from hexjourney.text.document import Badge, Heading, Run, runs_in
from hexjourney.text.parsing import parse
from hexjourney.text.syntax import Scan
from hexjourney.ui.editor.known_lines import LineState, line_states, toggle_line
from hexjourney.ui.kit.prose import ScreenWriter, mark_colour, prose_style
from hexjourney.ui.kit.theme import colours, icon
from hexjourney.ui.workspace import Workspace
from hexjourney.world.features import HexKey
from hexjourney.world.keys import resolve

_ENCODED = QUrl.ComponentFormattingOption.FullyEncoded
_EYE = 14


def follow_link(workspace: Workspace, target: str) -> None:
    if hex_map := workspace.hex_map:
        if place := resolve(workspace.campaign, hex_map, target):
            workspace.go_to(*place)
        else:
            workspace.refused.emit(Refusal(f"No hex has the number or the name “{target}”."))


def qt_positions(text: str) -> Callable[[int], int]:
    """Give what turns an index of a text into Qt's, which counts in UTF-16 units."""
    if max(text, default="") <= "\uffff":
        return int
    return lambda index: len(text[:index].encode("utf-16-le", "replace")) // 2


class KeyReader(QTextBrowser):
    """Shows a key. An eye before each marked line tells whether the party knows it, and a click changes that."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._key: HexKey | None = None
        self._states: dict[str, LineState] = {}
        self._heading = ""
        self.setAccessibleName("Key")
        self.setOpenLinks(False)
        self.setPlaceholderText("This hex has no key.")
        self.document().setDefaultStyleSheet(prose_style())
        self.document().setIndentWidth(20)
        self.anchorClicked.connect(self._follow)

    def show_key(self, key: HexKey | None, heading: str = "") -> None:
        states = line_states(self._workspace, key) if key else {}
        if (key, states, heading) == (self._key, self._states, self._heading):
            return
        same = key is not None and self._key is not None and key.id == self._key.id
        scrolled = self.verticalScrollBar().value() if same else 0
        self._key = key
        self._states = states
        self._heading = heading
        title = f"<p><b>{escape(heading)}</b></p>" if heading else ""
        self.setHtml(title + ScreenWriter(before_mark=self._eye).blocks(parse(key.text)) if key and key.text else "")
        self.verticalScrollBar().setValue(scrolled)

    def _eye(self, badge: Badge) -> str:
        state = self._states.get(badge.digest)
        if state is None:
            return ""
        about = escape(state.about)
        picture = f"<img src='eye:{state.picture}/{state.colour[1:]}' width={_EYE} height={_EYE} align=middle"
        return f"<a href='line:{badge.digest}'>{picture} title='{about}' alt='{about}'></a>&nbsp;"

    def _follow(self, address: QUrl) -> None:
        path = unquote(address.path(_ENCODED))
        if address.scheme() == "hex":
            follow_link(self._workspace, path)
        elif self._key:
            toggle_line(self._workspace, self._key, path)

    def loadResource(self, type: int, name: QUrl | str) -> Any:
        address = QUrl(name)
        if address.scheme() != "eye":
            return ""
        picture, colour = address.path().split("/")
        return icon(picture, f"#{colour}").pixmap(2 * _EYE, 2 * _EYE)


class KeyHighlighter(QSyntaxHighlighter):
    """Comments are left to the box, as only the whole text tells where they end."""

    def highlightBlock(self, text: str) -> None:
        position = qt_positions(text)

        def paint(start: int, end: int, run: Run) -> None:
            self.setFormat(position(start), position(end) - position(start), _style_of(run))

        blocks = parse(text)
        if blocks and isinstance(blocks[0], Heading):
            paint(0, len(text), Run(text, bold=True))
        done = 0
        for run in runs_in(blocks):
            if not run.badge and (start := text.find(run.text, done)) >= 0:
                done = start + len(run.text)
                if run.bold or run.italic:
                    paint(start, done, run)
        for piece in Scan(text).pieces():
            if piece.run.badge or piece.run.link:
                paint(*piece)


def _style_of(run: Run) -> QTextCharFormat:
    style = QTextCharFormat()
    style.setFontWeight(QFont.Weight.DemiBold if run.bold else QFont.Weight.Normal)
    style.setFontItalic(run.italic)
    if run.badge:
        style.setForeground(QColor(mark_colour(run.badge.mark)))
    elif run.link:
        style.setForeground(QColor(colours().accent))
        style.setFontUnderline(True)
    return style
