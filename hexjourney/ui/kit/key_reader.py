"""A key's text, drawn for reading."""

from html import escape
from typing import Any
from urllib.parse import unquote

from PySide6.QtCore import QEvent, QUrl
from PySide6.QtGui import QHelpEvent, QPixmap, QTextDocument
from PySide6.QtWidgets import QTextBrowser, QToolTip

from hexjourney.core.errors import Refusal
from hexjourney.text.document import MarkBadge
from hexjourney.text.parsing import parse
from hexjourney.ui.kit.known_lines import LineState, line_states, toggle_line
from hexjourney.ui.kit.prose import ScreenWriter, prose_style
from hexjourney.ui.kit.theme import icon
from hexjourney.ui.kit.widgets import tip
from hexjourney.ui.workspace import Workspace
from hexjourney.world.features import HexKey
from hexjourney.world.keys import resolve

_ENCODED = QUrl.ComponentFormattingOption.FullyEncoded
_EYE = 14
_PICTURE = QTextDocument.ResourceType.ImageResource.value


def follow_link(workspace: Workspace, target: str) -> None:
    if hex_map := workspace.hex_map:
        if place := resolve(workspace.campaign, hex_map, target):
            workspace.go_to(*place)
        else:
            workspace.refused.emit(Refusal(f"No hex has the number or the name “{target}”."))


class KeyReader(QTextBrowser):
    """Shows a key. An eye before each marked line tells whether the party knows it, and a click changes that."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._key: HexKey | None = None
        self._states: dict[str, LineState] = {}
        self._page = ("", "", False)
        self.setAccessibleName("Key")
        self.setOpenLinks(False)
        self.setPlaceholderText("This hex has no key.")
        self.document().setDefaultStyleSheet(prose_style())
        self.document().setIndentWidth(20)
        self.anchorClicked.connect(self._follow)

    def show_key(self, key: HexKey | None, heading: str = "") -> None:
        old_key = self._key
        old_states = self._states
        self._key = key
        self._states = line_states(self._workspace, key) if key else {}
        page = (heading, key.text if key else "", bool(self._states))
        if page != self._page:
            self._page = page
            same_hex = key is not None and old_key is not None and key.id == old_key.id
            scrolled = self.verticalScrollBar().value() if same_hex else 0
            title = f"<p><b>{escape(heading)}</b></p>" if heading else ""
            self.document().clear()
            if key and key.text:
                self.setHtml(title + ScreenWriter(before_mark=self._eye).blocks(parse(key.text)))
            self.verticalScrollBar().setValue(scrolled)
            return
        # Only the pictures change, as laying out a long key again would be slow.
        for digest, state in self._states.items():
            if state != old_states.get(digest):
                self.document().addResource(_PICTURE, QUrl(f"line:{digest}"), _picture_of(state))
        self.viewport().update()

    def _eye(self, badge: MarkBadge) -> str:
        if badge.digest not in self._states:
            return ""
        address = f"line:{badge.digest}"
        return f"<a href='{address}'><img src='{address}' width={_EYE} height={_EYE} align=middle></a>&nbsp;"

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            state = self._states.get(self.anchorAt(event.pos()).removeprefix("line:"))
            QToolTip.showText(event.globalPos(), tip(state.about) if state else "", self)
            return True
        return super().viewportEvent(event)

    def _follow(self, address: QUrl) -> None:
        path = unquote(address.path(_ENCODED))
        if address.scheme() == "hex":
            follow_link(self._workspace, path)
        elif self._key:
            toggle_line(self._workspace, self._key, path)

    def loadResource(self, type: int, name: QUrl | str) -> Any:
        state = self._states.get(QUrl(name).toString().removeprefix("line:"))
        return _picture_of(state) if state else ""


def _picture_of(state: LineState) -> QPixmap:
    return icon(state.picture, state.colour).pixmap(2 * _EYE, 2 * _EYE)
