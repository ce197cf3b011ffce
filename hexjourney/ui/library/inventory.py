"""A character's gear: where each thing is, and what it adds to the load."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from hexjourney.characters import inventory
from hexjourney.characters.character import Character
from hexjourney.characters.items import Gear, Item
from hexjourney.core.draft import Draft
from hexjourney.presentation.sheets import PLACES, gear_text_of, listed_gear, load_text_of
from hexjourney.text.parsing import parse
from hexjourney.ui.kit.forms import ChoiceEditor, Form, Spec, leave_fields
from hexjourney.ui.kit.forms.form import Editors
from hexjourney.ui.kit.keeping import finish_typing, put_typing_aside, typing_for
from hexjourney.ui.kit.picker import Picker
from hexjourney.ui.kit.prose import label_html
from hexjourney.ui.kit.record_editor import RecordEditor, card, scrolling
from hexjourney.ui.kit.widgets import button, column, label, row, tip
from hexjourney.ui.library.item import ItemNumbersEditor
from hexjourney.ui.workspace import Workspace

_ID = Qt.ItemDataRole.UserRole


class InventoryEditor(RecordEditor):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        campaign = workspace.campaign
        self.gear_id = ""
        self.picker = Picker("item", campaign, "Add an item from the library")
        self.picker.edited.connect(self._add)
        self.tree = QTreeWidget()
        self.tree.setAccessibleName("Gear")
        self.tree.setHeaderLabels(["Item", "Where", "Count", "Weight", "Load"])
        self.tree.setRootIsDecorated(False)
        self.tree.setItemsExpandable(False)
        self.tree.setStyleSheet("QTreeView::item { padding: 2px 4px; }")
        header = self.tree.header()
        header.setStretchLastSection(False)
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.tree.currentItemChanged.connect(self._on_row)
        QShortcut(QKeySequence("Del"), self.tree, self.remove).setContext(Qt.ShortcutContext.WidgetShortcut)
        self.total = label(role="quiet")
        self.stack = Form(Gear, campaign, fields=("count", "damage"))
        self.place = ChoiceEditor(Spec(str, title="Where"), {})
        self.place.edited.connect(self._move)
        self.stack.edited.connect(self._restack)
        editors: Editors = {"numbers": lambda _: ItemNumbersEditor(campaign, narrow=True)}
        self.copy = Form(Item, campaign, fields=("name", "weight", "hands", "notes", "numbers"), editors=editors)
        self.copy.edited.connect(lambda item: self._restack(self.stack.value.but(item=item)))
        self.taker = Picker("character", campaign, "Give to…")
        self.taker.edited.connect(self._hand_over)
        self.remove_button = button("Remove", self.remove, picture="delete-outline")
        self._summary = label(role="quiet", wrap=True)
        self._detail = scrolling(
            card("", self._summary, self.place, self.stack, row((self.taker, 1), self.remove_button)),
            card("This copy", self.copy),
        )
        self._detail.setFixedWidth(340)
        self.setLayout(row((column(self.picker, (self.tree, 1), self.total), 1), self._detail, spacing=8))

    def _character(self) -> Character | None:
        return self.workspace.campaign.find(Character, self.record_id)

    def show_record(self, id: str) -> None:
        if id != self.record_id:
            leave_fields(self, self.workspace)
            self.gear_id = ""
        super().show_record(id)

    def refresh(self) -> None:
        character = self._character()
        campaign = self.workspace.campaign
        listed = listed_gear(character) if character else []
        if all(gear.id != self.gear_id for gear, _ in listed):
            self.gear_id = listed[0][0].id if listed else ""
        scroll = self.tree.verticalScrollBar().value()
        self.tree.blockSignals(True)
        self.tree.clear()
        lines: dict[str, QTreeWidgetItem] = {}
        for gear, where in listed:
            assert character
            weight = gear.item.weight * gear.count
            described = gear_text_of(campaign, character, gear)
            share = described.share
            name = f"{gear.item.name} (broken)" if described.broken else gear.item.name
            line = lines[gear.id] = QTreeWidgetItem(
                [name, where, f"{gear.count:,}", f"{weight:g}", f"{weight * share:g}"]
            )
            line.setData(0, _ID, gear.id)
            line.setToolTip(0, label_html(parse(gear.item.notes)))
            line.setToolTip(4, tip(f"Weight {weight:g} × {share:g} for where it is"))
            lines.get(gear.inside, self.tree.invisibleRootItem()).addChild(line)
        self.tree.expandAll()
        self.tree.verticalScrollBar().setValue(scroll)
        if self.gear_id:
            self.tree.setCurrentItem(lines[self.gear_id])
        self.tree.blockSignals(False)
        if character:
            totals = (
                load_text_of(campaign, character),
                f"rations {inventory.supply(character, 'ration')}",
                f"water {inventory.supply(character, 'water')}",
                f"free hands {inventory.free_hands(character)}",
            )
            self.total.setText(" · ".join(filter(None, totals)))
        self._show_gear()

    def _on_row(self, line: QTreeWidgetItem | None) -> None:
        self.gear_id = line.data(0, _ID) if line else ""
        put_typing_aside(self._detail)
        self._show_gear()

    def _show_gear(self) -> None:
        character = self._character()
        self._detail.setVisible(bool(character and self.gear_id))
        if not (character and self.gear_id):
            return
        gear = inventory.gear_of(character, self.gear_id)
        places: dict[Any, str] = {(place, ""): text for place, text in PLACES.items()}
        if not gear.item.container:
            places |= {("packed", each.id): f"In {each.item.name}" for each in inventory.containers(character)}
        self.place.set_value(None)
        self.place.set_choices(places)
        self.place.set_value(next((place for place in places if place == (gear.place, gear.inside)), ("loose", "")))
        subject = f"gear {gear.id} of {character.id}"
        with typing_for(self.stack, self.workspace.unfinished, subject):
            self.stack.set_value(gear)
        with typing_for(self.copy, self.workspace.unfinished, subject, "as typed"):
            self.copy.set_value(gear.item)
        self.stack.show_field("count", not gear.item.container and gear.place != "held")
        described = gear_text_of(self.workspace.campaign, character, gear)
        self.stack.show_field("damage", described.can_wear)
        self._summary.setText(" · ".join(filter(None, (gear.item.name, described.summary))))

    def _change(self, verb: str, change: Callable[[Character], Character]) -> None:
        """Change the gear. The selection follows a stack that is new, or that has grown."""
        if (before := self._character()) is None:
            return

        def commit(draft: Draft) -> None:
            counts = {gear.id: gear.count for gear in before.inventory}
            after = draft.put(change(before))
            self.gear_id = next((g.id for g in after.inventory if g.count > counts.get(g.id, 0)), self.gear_id)

        if not self.workspace.edit(f"{verb} {before.name}'s gear", commit):
            self.refresh()

    def _add(self, item_id: str) -> None:
        item = self.workspace.campaign.get(Item, item_id)
        self._change("Add to", partial(inventory.give, item=item))

    def _move(self, to: tuple[Any, str]) -> None:
        self._change("Move", lambda character: inventory.move(character, self.gear_id, *to))

    def _restack(self, gear: Gear) -> None:
        self._change("Edit", partial(inventory.with_gear, changed=gear))

    def remove(self) -> None:
        finish_typing(self._detail)
        self._change("Remove from", partial(inventory.take, gear_id=self.gear_id))

    def _hand_over(self, taker_id: str) -> None:
        def hand_over(draft: Draft) -> None:
            giver = draft.get(Character, self.record_id)
            taker = draft.get(Character, taker_id)
            for changed in inventory.hand_over(giver, taker, self.gear_id):
                draft.put(changed)

        self.workspace.edit("Hand over gear", hand_over)
