"""Everything that the party carries, to be passed between people, packs, animals and boats."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QComboBox, QHeaderView, QTreeWidget, QTreeWidgetItem

from hexjourney.characters.inventory import MAX_STACK, containers, give, take
from hexjourney.characters.items import Gear, Item
from hexjourney.core.draft import Draft
from hexjourney.presentation.sheets import listed_gear
from hexjourney.travel.holders import all_holders, holder_of, pass_gear, put_holder
from hexjourney.travel.party import Party
from hexjourney.ui.kit.number_dialog import spin
from hexjourney.ui.kit.panel import Panel
from hexjourney.ui.kit.picker import Picker
from hexjourney.ui.kit.widgets import button, column, label, row
from hexjourney.ui.main_window import MainWindow
from hexjourney.ui.travel.planner import Planner

# A holder's id, and the id of one of its stacks or blank.
Address = tuple[str, str]
_ADDRESS = Qt.ItemDataRole.UserRole


def _address(item: QTreeWidgetItem | None) -> Address:
    holder, gear = item.data(0, _ADDRESS) if item else ("", "")
    return holder, gear


class GearTree(QTreeWidget):
    def __init__(self, page: "GearPage") -> None:
        super().__init__()
        self._page = page
        self.setAccessibleName("The party's gear")
        self.setHeaderLabels(["Holder and gear", "Where", "Count", "Weight"])
        self.setDragDropMode(self.DragDropMode.DragDrop)
        self.header().setStretchLastSection(False)
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)

    def dropEvent(self, event: QDropEvent) -> None:
        # The campaign changes, and the tree follows it; Qt must not move the rows itself.
        event.ignore()
        target = self.itemAt(event.position().toPoint())
        if event.source() is self and target:
            self._page.move_to(_address(target))


class GearPage(Panel):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window.workspace)
        self.planner = window.part(Planner)
        self.tree = GearTree(self)
        self.tree.currentItemChanged.connect(self._on_row)
        self.count = spin(1, 1, MAX_STACK, "How many")
        self.target = QComboBox()
        self.target.setAccessibleName("To whom")
        self.target.setMaxVisibleItems(20)
        self.move_button = button("Move", lambda: self.move_to(self.target.currentData()), picture="swap-horizontal")
        self.drop_button = button("Drop", self._drop, picture="delete-outline")
        self.picker = Picker("item", self.workspace.campaign, "Add an item…")
        self.picker.edited.connect(self._add)
        moving = row(self.count, label("to"), (self.target, 1), self.move_button, self.drop_button, (self.picker, 1))
        hint = label("Drag gear onto a holder or a container, or choose it and use Move.", "quiet")
        self.setLayout(column(hint, (self.tree, 1), moving, margin=10))

    def refresh(self) -> None:
        campaign = self.workspace.campaign
        party = self.workspace.party
        current = _address(self.tree.currentItem())
        scroll = self.tree.verticalScrollBar().value()
        aimed = self.target.currentData()
        self.tree.clear()
        self.target.clear()
        if party is None:
            return
        loads = self.planner.rules.loads(campaign, party)
        items: dict[Address, QTreeWidgetItem] = {}
        for holder in all_holders(campaign, party):
            load = loads[holder.id]
            top = QTreeWidgetItem(self.tree, [holder.name, load.effect, "", load.weight])
            items[holder.id, ""] = top
            font = top.font(0)
            font.setBold(True)
            top.setFont(0, font)
            for gear, where in listed_gear(holder):
                cells = [gear.item.name, where, str(gear.count), f"{gear.item.weight * gear.count:g}"]
                items[holder.id, gear.id] = QTreeWidgetItem(items.get((holder.id, gear.inside), top), cells)
            self.target.addItem(holder.name, (holder.id, ""))
            for container in containers(holder):
                self.target.addItem(f"{holder.name}: {container.item.name}", (holder.id, container.id))
        for address, item in items.items():
            item.setData(0, _ADDRESS, address)
        self.tree.expandAll()
        if chosen := items.get(current) or items.get((current[0], "")) or next(iter(items.values()), None):
            self.tree.setCurrentItem(chosen)
        addresses = [self.target.itemData(index) for index in range(self.target.count())]
        self.target.setCurrentIndex(addresses.index(aimed) if aimed in addresses else 0)
        self.tree.verticalScrollBar().setValue(scroll)
        self._on_row()

    def _chosen(self) -> Gear | None:
        party = self.workspace.party
        (holder_id, gear_id) = _address(self.tree.currentItem())
        holders = all_holders(self.workspace.campaign, party) if party else []
        return next(
            (gear for each in holders if each.id == holder_id for gear in each.inventory if gear.id == gear_id), None
        )

    def _on_row(self) -> None:
        gear = self._chosen()
        for widget in self.count, self.move_button, self.drop_button:
            widget.setEnabled(gear is not None)
        self.picker.setEnabled(self.tree.currentItem() is not None)
        self.count.setMaximum(gear.count if gear else 1)
        self.count.setValue(self.count.maximum())

    def move_to(self, target: Address) -> None:
        giver, gear_id = _address(self.tree.currentItem())
        if gear_id:
            count = self.count.value()
            self.planner.edit("Move Gear", lambda draft, party: pass_gear(draft, party, giver, gear_id, count, *target))

    def _drop(self) -> None:
        (holder, gear_id) = _address(self.tree.currentItem())
        count = self.count.value()

        def drop(draft: Draft, party: Party) -> None:
            put_holder(draft, party.id, take(holder_of(draft, party, holder), gear_id, count))

        self.planner.edit("Drop Gear", drop)

    def _add(self, item_id: str) -> None:
        holder = _address(self.tree.currentItem())[0]

        def add(draft: Draft, party: Party) -> None:
            put_holder(draft, party.id, give(holder_of(draft, party, holder), draft.get(Item, item_id)))

        if item_id:
            self.planner.edit("Add Gear", add)
