"""What every window of one open campaign shares."""

from collections.abc import Callable
from typing import Any, Literal

from PySide6.QtCore import QObject, Signal

from hexjourney.app.session import Change, Session
from hexjourney.core.draft import Draft
from hexjourney.core.errors import Refusal
from hexjourney.core.hexes import Hex
from hexjourney.core.procedures import Call
from hexjourney.core.records import KINDS
from hexjourney.storage.store import Store
from hexjourney.travel.party import Party
from hexjourney.ui.kit.box_save import BoxSave
from hexjourney.ui.kit.keeping import finish_all_typing, save_typing, stop_typing_for
from hexjourney.ui.kit.leftovers import unfinished_of
from hexjourney.ui.kit.widgets import after_pause
from hexjourney.world.maps import HexMap

Mode = Literal["prepare", "play"]


class Workspace(QObject):
    """The session, and what the GM is looking at: a mode, a map, a hex and a party."""

    changed = Signal(object)  # a Change, after every commit, undo and redo
    focus_changed = Signal()  # the mode, map, selected hex or party
    hex_wanted = Signal(object)  # a Hex of the current map, to bring into view
    record_wanted = Signal(object, str)  # a kind and an id, to show in the Library
    refused = Signal(object)  # a Refusal, to show

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self._bookmarks: dict[str, Any] = {}
        self._bookmark_timer = after_pause(self, 1000, self.save_bookmarks)
        self.unfinished = unfinished_of(session)
        mode, map_id, party_id = self.recall("focus") or ("prepare", "", "")
        self.mode: Mode = "play" if mode == "play" else "prepare"
        self.map_id: str = map_id
        self.party_id: str = party_id
        self.selected: Hex | None = None
        self._keep_focus_valid()
        session.listeners.append(self._on_change)

    @property
    def campaign(self) -> Store:
        return self.session.campaign

    @property
    def hex_map(self) -> HexMap | None:
        return self.campaign.find(HexMap, self.map_id)

    @property
    def party(self) -> Party | None:
        return self.campaign.find(Party, self.party_id)

    def edit(self, label: str, change: Callable[[Draft], object]) -> bool:
        """Make one undoable change. A refusal is shown to the GM, and gives False."""

        def commit() -> None:
            burst = BoxSave.current.take_burst() if BoxSave.current else None
            with self.session.edit(label, burst=burst) as draft:
                change(draft)

        return self.attempt(commit)

    def play(self, owner: str, label: str, call: Call) -> bool:
        return self.attempt(lambda: self.session.play(owner, label, call))

    def attempt(self, work: Callable[[], object]) -> bool:
        save_typing()
        try:
            work()
        except Refusal as refusal:
            if not (BoxSave.current and BoxSave.current.take_refusal(refusal)):
                self.refused.emit(refusal)
            return False
        return True

    def set_mode(self, mode: Mode) -> None:
        self._focus(mode, self.map_id, self.party_id, self.selected)

    def set_map(self, map_id: str) -> None:
        self._focus(self.mode, map_id, self.party_id, self.selected if map_id == self.map_id else None)

    def set_party(self, party_id: str) -> None:
        self._focus(self.mode, self.map_id, party_id, self.selected)

    def select(self, at: Hex | None) -> None:
        self._focus(self.mode, self.map_id, self.party_id, at)

    def go_to(self, map_id: str, at: Hex) -> None:
        """Select a hex and bring it into view."""
        if self.campaign.find(HexMap, map_id):
            self._focus(self.mode, map_id, self.party_id, at)
            self.hex_wanted.emit(at)

    def _focus(self, mode: Mode, map_id: str, party_id: str, selected: Hex | None) -> None:
        if (mode, map_id, party_id, selected) != (self.mode, self.map_id, self.party_id, self.selected):
            finish_all_typing()
            self.mode = mode
            self.map_id = map_id
            self.party_id = party_id
            self.selected = selected
            self.remember("focus", [mode, map_id, party_id])
            self.focus_changed.emit()

    def _keep_focus_valid(self) -> None:
        hex_map = self.hex_map or next(iter(self.campaign.all(HexMap)), None)
        party = self.party or next(iter(self.campaign.all(Party)), None)
        at = self.selected
        kept = at if at is not None and hex_map and hex_map.id == self.map_id and hex_map.holds(at) else None
        self._focus(self.mode, hex_map.id if hex_map else "", party.id if party else "", kept)

    def _on_change(self, change: Change) -> None:
        self._keep_focus_valid()
        self._forget_deleted(change)
        self.changed.emit(change)

    def _forget_deleted(self, change: Change) -> None:
        """Undo frees a new record's id, and the next record to get it must not find her text in its boxes."""
        for subject in list(self.unfinished.texts):
            kind, _, id = subject.partition("/")
            if kind in KINDS and id in change.ids(KINDS[kind]) and not self.campaign.has(kind, id):
                self.unfinished.forget(subject)

    def remember(self, name: str, value: Any) -> None:
        """Keep a JSON value about the view, such as a camera, for the next launch. It never undoes."""
        self._bookmarks[name] = value
        self._bookmark_timer.start()

    def recall(self, name: str) -> Any:
        return self._bookmarks[name] if name in self._bookmarks else self.campaign.bookmark(name)

    def save_bookmarks(self) -> None:
        self._bookmark_timer.stop()
        try:
            self.campaign.set_bookmarks(self._bookmarks)
        except Refusal:
            return  # Only a view is lost, and the next real change will report the fault.
        self._bookmarks.clear()

    def release(self) -> None:
        """Stop listening to the session, which may outlive these windows."""
        finish_all_typing()
        stop_typing_for(self.unfinished)
        self.save_bookmarks()
        self.session.listeners.remove(self._on_change)
        self.blockSignals(True)
