"""The list of maps on the toolbar."""

from PySide6.QtWidgets import QComboBox

from hexjourney.ui.kit.panel import Panel
from hexjourney.ui.kit.widgets import row
from hexjourney.ui.workspace import Workspace
from hexjourney.world.maps import HexMap


def _nested(maps: list[HexMap]) -> dict[str, str]:
    """Each map's id and name, with a child indented under its parent."""
    ids = {each.id for each in maps}
    waiting = [(each, 0) for each in reversed(maps) if each.parent not in ids]
    names: dict[str, str] = {}
    while waiting:
        hex_map, depth = waiting.pop()
        indent = "   " * depth + "↳ " if depth else ""
        names[hex_map.id] = indent + hex_map.name
        waiting += [(each, depth + 1) for each in reversed(maps) if each.parent == hex_map.id]
    return names | {each.id: each.name for each in maps if each.id not in names}


class MapChooser(Panel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._names: list[tuple[str, str]] = []
        self.box = QComboBox()
        self.box.setAccessibleName("Map")
        self.box.setToolTip("The map that is shown")
        self.box.setPlaceholderText("No map")
        self.box.setFixedWidth(180)
        self.box.activated.connect(lambda index: workspace.set_map(self._names[index][0]))
        self.setLayout(row(self.box))

    def refresh(self) -> None:
        if (names := list(_nested(self.workspace.campaign.all(HexMap)).items())) != self._names:
            self._names = names
            self.box.clear()
            for id, name in names:
                self.box.addItem(name, id)
        self.box.setCurrentIndex(self.box.findData(self.workspace.map_id))
