"""A hex's key in Play, always in view."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent

from hexjourney.core.hexes import Hex
from hexjourney.travel.knowledge import GRADES, grade_at
from hexjourney.travel.locality import locality_at
from hexjourney.ui.kit.key_reader import KeyReader
from hexjourney.ui.kit.panel import Panel
from hexjourney.ui.kit.widgets import after_pause, column, icon_button, label, row
from hexjourney.ui.main_window import MainWindow
from hexjourney.ui.travel.planner import Planner
from hexjourney.world.features import HexKey

# The share of the window's height that a long key takes from the journal.
_TALLEST = 0.32
# A key of more lines is sure to need all that, and slow to measure.
_MOST_MEASURED = 100


class KeyPanel(Panel):
    """Shows the selected hex, or else the party's. Its dock grows and shrinks with the key."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window.workspace)
        self._window = window
        self.planner = window.part(Planner)
        self._text: str | None = None
        self._soon = after_pause(self, 30, self._fit)
        self.title = label(role="heading", wrap=True)
        self.facts = label(role="quiet", wrap=True)
        self.key = KeyReader(self.workspace)
        self.key.setMinimumHeight(30)
        self.home = icon_button("flag-variant", "Back to the party's hex", lambda: self.workspace.select(None))
        self.edit = icon_button("pencil-outline", "Edit this key in Prepare", self._edit)
        heading = row((self.title, 1), self.home, self.edit, spacing=0)
        self.setLayout(column(heading, self.facts, (self.key, 100), None, spacing=2))
        self.setContentsMargins(6, 0, 6, 2)

    def _edit(self) -> None:
        self.workspace.select(self.planner.hex_in_view)
        self.workspace.set_mode("prepare")

    def refresh(self) -> None:
        at = self.planner.hex_in_view
        party = self.planner.on_screen
        self.home.setVisible(party is not None and at != party.hex)
        self.edit.setEnabled(at is not None)
        if at is not None and self.workspace.hex_map:
            self._show(at)
        else:
            self.title.setText("Click a hex to read its key")
            self.facts.clear()
            self._read(None)

    def _show(self, at: Hex) -> None:
        campaign = self.workspace.campaign
        party = self.workspace.party
        locality = locality_at(campaign, self.workspace.map_id, at)
        known = GRADES[grade_at(campaign, party.id, locality.map, at)] if party else ""
        facts = (
            locality.terrain.name,
            f"danger {locality.danger}",
            self.planner.rules.terrain_note(locality.terrain),
            known,
        )
        self.title.setText(f"{locality.map.number(at)} {locality.key.title[:80] if locality.key else ''}")
        self.facts.setText(", ".join(filter(None, facts)))
        self._read(locality.key)

    def _read(self, key: HexKey | None) -> None:
        self.key.show_key(key)
        text = key.text if key else ""
        if text != self._text:
            self._text = text
            self.key.setVisible(bool(text))
            self._soon.start()

    def _fit(self) -> None:
        dock = self._window.dock("key")
        journal = self._window.dock("journal")
        if not (journal.isVisible() and journal.x() == dock.x() and journal.y() != dock.y()):
            return
        text = _TALLEST * self._window.height() if self._text else 0
        if self.key.document().blockCount() < _MOST_MEASURED:
            text = min(text, self.key.document().size().height() + 8)
        wanted = self.y() + self.facts.y() + self.facts.heightForWidth(self.facts.width()) + int(text) + 4
        heights = [wanted, dock.height() + journal.height() - wanted]
        self._window.resizeDocks([dock, journal], heights, Qt.Orientation.Vertical)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._soon.start()
