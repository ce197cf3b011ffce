"""The right dock: everything about the selected hex."""

from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QSizePolicy, QStackedWidget, QTabWidget, QWidget

from hexjourney.presentation.map_scene import look_of
from hexjourney.presentation.scene import Look
from hexjourney.render.art import swatch_icon
from hexjourney.ui.kit.panel import Panel
from hexjourney.ui.kit.widgets import column, framed, label, row
from hexjourney.ui.main_window import MainWindow
from hexjourney.world.keys import key_at
from hexjourney.world.maps import terrain_at
from hexjourney.world.zones import zones_by_hex

_TITLES = {"key": "Key", "land": "Land", "zones": "Zones", "table": "Table", "history": "History"}
TABS = tuple(_TITLES)


def _build(window: MainWindow, name: str) -> QWidget:
    # Each tab loads its own modules, so that launch pays for none of them.
    if name == "key":
        from hexjourney.ui.map_editor.key_tab import KeyTab

        return KeyTab(window.workspace)
    if name == "land":
        from hexjourney.ui.map_editor.land_tab import LandTab

        return LandTab(window)
    if name == "zones":
        from hexjourney.ui.map_editor.zone_tab import ZoneTab

        return ZoneTab(window)
    if name == "table":
        from hexjourney.ui.tables.merged_view import MergedTableView

        return MergedTableView(window.workspace)
    from hexjourney.ui.journal.history import HexHistory

    return HexHistory(window.workspace)


class HexPanel(Panel):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window.workspace)
        self._window = window
        self._built: dict[str, Any] = {}
        self._look: Look | None = None
        self.swatch = QLabel()
        self.number = label(role="title")
        self.summary = label(role="quiet")
        self.summary.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.tabs = QTabWidget()
        self._slots = {name: column(margin=6 if name in ("table", "history") else 0) for name in TABS}
        for name, slot in self._slots.items():
            self.tabs.addTab(framed(slot), _TITLES[name])
        self.tabs.currentChanged.connect(lambda index: self.tab(TABS[index]))
        heading = row(self.swatch, self.number, (self.summary, 1), margin=4, spacing=8)
        invitation = label(
            "Click a hex with the Pointer (V) to write its key, and to give it zones and a table.", "quiet", wrap=True
        )
        invitation.setAlignment(Qt.AlignmentFlag.AlignCenter)
        invitation.setMargin(24)
        self._pages = QStackedWidget()
        self._pages.addWidget(invitation)
        self._pages.addWidget(framed(column(heading, (self.tabs, 1), spacing=0)))
        self.setLayout(column(self._pages))
        self.setMinimumWidth(300)

    def tab(self, name: str) -> Any:
        """Bring a tab forward, and give its content."""
        if name not in self._built:
            content = self._built[name] = _build(self._window, name)
            self._slots[name].addWidget(content)
            content.show()
        self.tabs.setCurrentIndex(TABS.index(name))
        return self._built[name]

    def refresh(self) -> None:
        campaign = self.workspace.campaign
        hex_map = self.workspace.hex_map
        at = self.workspace.selected
        self._pages.setCurrentIndex(0 if at is None else 1)
        if hex_map is None or at is None:
            return
        self.tab(TABS[self.tabs.currentIndex()])
        terrain = terrain_at(campaign, hex_map, at)
        zones = len(zones_by_hex(campaign, hex_map.id).get(at, ()))
        if (look := look_of(campaign, terrain)) != self._look:
            self._look = look
            self.swatch.setPixmap(swatch_icon(look).pixmap(28, 28))
        self.number.setText(hex_map.number(at))
        self.summary.setText(" · ".join(filter(None, (key_at(campaign, hex_map.id, at).title, terrain.name))))
        title = _TITLES["zones"]
        self.tabs.setTabText(TABS.index("zones"), f"{title} ({zones})" if zones else title)
