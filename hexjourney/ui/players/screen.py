"""Keeps the player window and its thumbnail in step with the campaign."""

from PySide6.QtCore import QObject, QPointF, QRectF
from PySide6.QtWidgets import QWidget

from hexjourney.core.errors import Refusal
from hexjourney.presentation.players.chart import as_drawn
from hexjourney.presentation.players.view import player_view
from hexjourney.ui.kit.keeping import in_mid_sentence
from hexjourney.ui.kit.widgets import after_pause
from hexjourney.ui.main_window import MainWindow
from hexjourney.ui.players.choices import ScreenChoices
from hexjourney.ui.players.player_map import Framing
from hexjourney.ui.players.screen_guard import ScreenGuard
from hexjourney.ui.players.thumbnail import Thumbnail, is_busy
from hexjourney.ui.players.window import PlayerWindow
from hexjourney.ui.tracker.showing import shown_owner


class PlayerScreen(QObject):
    """Shows the players' view after each change.

    The GM's own frame is always drawn first: the players' follows once she pauses.
    """

    def __init__(self, gm: MainWindow) -> None:
        super().__init__(gm)
        self._gm = gm
        self._workspace = gm.workspace
        self._choices = gm.part(ScreenChoices)
        self.window = PlayerWindow(gm)
        self.display = self.window.display
        ScreenGuard(gm, self.window)
        self.thumbnail = Thumbnail(gm, self.display)
        self._hers: QRectF | None = None
        self._open = False
        self._soon = after_pause(self, 120, self._when_free)
        self._next_piece = after_pause(self, 2, self._sharpen)
        self.display.map.rough.connect(self._next_piece.start)
        self._workspace.changed.connect(self._refresh_soon)
        self._workspace.focus_changed.connect(self._refresh_soon)
        gm.map_view.camera_changed.connect(self._on_camera)
        gm.closed.connect(self._soon.stop)
        self._choices.changed.connect(self.apply)
        self.window.changed.connect(self.thumbnail.retake)
        self.window.dismissed.connect(lambda: self._choices.set(open=False))
        self.window.unplugged.connect(
            lambda: gm.say("The players' screen is unplugged. Its window will return with it.")
        )
        self.thumbnail.pointed.connect(self._point_at_share)

    def apply(self) -> None:
        """Open, close or blank the window and its preview, as the GM has chosen."""
        choices = self._choices
        if choices["blank"]:
            self.display.hide()
        self.thumbnail.setVisible(bool(choices["preview"]))
        self.refresh()
        self.display.setVisible(not choices["blank"])
        if choices["open"] != self._open:
            self._open = not self._open
            if self._open:
                self.window.open()
            else:
                self.window.close()
        self._gm.commands.refresh()

    def resume(self) -> None:
        """Go on as she left it. She did not ask for the window just now, so it goes behind her own."""
        self.apply()
        for window in (self._gm, *self._gm.children()):
            if isinstance(window, QWidget) and window.isWindow() and window.isVisible() and window is not self.window:
                window.raise_()

    def _refresh_soon(self) -> None:
        if not self._soon.isActive():
            self._soon.start()

    def _on_camera(self) -> None:
        if self._choices["follow"] == "gm":
            self._soon.start()

    def _when_free(self) -> None:
        # Half of [[Lich's tomb|a barrow]] is the half that they must not read.
        if is_busy(self._gm.map_view) or in_mid_sentence():
            self._soon.start()
        else:
            self.refresh()

    def _sharpen(self) -> None:
        if is_busy(self._gm.map_view):
            self._refresh_soon()
        elif not self._soon.isActive():
            self.display.map.update()

    def refresh(self) -> None:
        self._soon.stop()
        choices = self._choices
        workspace = self._workspace
        if choices["open"] or choices["preview"]:
            owner = shown_owner(workspace) if choices["fights"] else ""
            self.display.show_view(
                player_view(workspace.campaign, workspace.party_id, fight_owner=owner), self._framing()
            )
            self.thumbnail.retake()

    def _framing(self) -> Framing:
        party = self._workspace.party
        canvas = self._gm.map_view
        if self._choices["follow"] != "gm" or party is None:
            self._hers = None
            return "whole" if self._choices["follow"] == "whole" else "party"
        if not party.lost and party.map == self._workspace.map_id:
            self._hers = canvas.view().rect()
        elif self._hers and (land := self.display.view.land):
            # She looks at where a lost party truly is, so its screen stays put and only keeps the party in sight.
            believed = QPointF(*land.scene.layout.centre(party.supposed))
            if not self._hers.adjusted(2, 2, -2, -2).contains(believed):
                self._hers.moveCenter(believed)
        return QRectF(self._hers) if self._hers else "party"

    def point(self) -> None:
        """Point on the players' screen at the hex under the GM's pointer, or else the selected one."""
        workspace = self._workspace
        hovered = self._gm.map_view.hover
        at = workspace.selected if hovered is None else hovered
        party = workspace.party
        self.refresh()
        if self.display.view.fight:
            raise Refusal("In a fight, point by clicking the preview of the players' screen.")
        if party is None or party.map != workspace.map_id:
            raise Refusal("The players' screen shows the party's map, and this is not it.")
        if at is None:
            raise Refusal("Put the pointer over a hex, or select one, to point at it.")
        self.display.point_at(as_drawn(workspace.campaign, party, at))
        self.thumbnail.retake()

    def _point_at_share(self, across: float, down: float) -> None:
        self.display.point_at(QPointF(across * self.display.width(), down * self.display.height()))
        self.thumbnail.retake()
