"""The dialog that goes to a hex by its number or name."""

from PySide6.QtWidgets import QLineEdit

from hexjourney.core.errors import Refusal
from hexjourney.ui.kit.dialogs import Dialog
from hexjourney.ui.kit.unfinished import mark_unkept
from hexjourney.ui.kit.widgets import label
from hexjourney.ui.main_window import MainWindow
from hexjourney.world.keys import resolve
from hexjourney.world.map_editing import corner_numbers
from hexjourney.world.maps import HexMap


class GoToDialog(Dialog):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window, "Go to Hex", 320)
        self.workspace = window.workspace
        self.box = QLineEdit()
        mark_unkept(self.box, "search")
        self.box.setAccessibleName("Hex")
        self.frame(label("A hex number or a place's name", "quiet"), self.box, None, confirm=("Go", self._go))
        self.open()

    def _go(self) -> None:
        hex_map = self.workspace.campaign.get(HexMap, self.workspace.map_id)
        typed = self.box.text().strip()
        place = resolve(self.workspace.campaign, hex_map, typed)
        if place is None:
            first, last = corner_numbers(hex_map)
            raise Refusal(f"No hex has the number or the name “{typed[:40]}”. This map runs from {first} to {last}.")
        self.workspace.go_to(*place)
