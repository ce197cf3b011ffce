"""Making, resizing, numbering and deleting maps."""

import re
from collections.abc import Iterator
from functools import partial
from typing import Annotated, Literal

from pydantic import Field
from PySide6.QtCore import Qt

from hexjourney.core import layers
from hexjourney.core.errors import Refusal
from hexjourney.core.hexes import LAYOUTS, Bounds, Hex
from hexjourney.core.journal import place_id
from hexjourney.core.records import Ref, Value
from hexjourney.core.words import counted
from hexjourney.operations.map_changes import (
    change_layout,
    delete_with_knowledge,
    refuse_if_occupied,
    resize_with_parties,
)
from hexjourney.travel.party import Party
from hexjourney.ui.editor.choices import Choices
from hexjourney.ui.kit.dialogs import Dialog
from hexjourney.ui.kit.forms import ChoiceEditor, Form, NumberEditor, RecordForm, Spec
from hexjourney.ui.kit.keeping import keep_unsent, typing_for
from hexjourney.ui.kit.unfinished import subject_of
from hexjourney.ui.kit.widgets import ask, label, row
from hexjourney.ui.main_window import MainWindow
from hexjourney.world.features import Feature, HexKey, Label, MapPath
from hexjourney.world.keys import key_at
from hexjourney.world.map_editing import (
    corner_numbers,
    nearest_on,
    regrown,
    renumber,
)
from hexjourney.world.maps import MAX_SIDE, HexMap, Numbering, layout_name, new_map, palette_number, swatch_at
from hexjourney.world.zones import Zone

_LAYOUT_NAMES = dict(enumerate(map(layout_name, LAYOUTS)))
_SEPARATORS = {"": "None: 0402", ".": "Dot: 04.02", ",": "Comma: 04,02", "-": "Dash: 04-02", " ": "Space: 04 02"}


class MapPlan(Value):
    name: str = Field(min_length=1)
    columns: int = Field(24, ge=1, le=MAX_SIDE)
    rows: int = Field(18, ge=1, le=MAX_SIDE)
    layout: int = 0
    terrain: Annotated[str, Ref("terrain")] = Field("", title="Fill with")


class NewMapDialog(Dialog):
    """With `within`, the map is the child of that hex of the current map."""

    def __init__(self, window: MainWindow, within: Hex | None = None) -> None:
        super().__init__(window, "New Map" if within is None else "New Child Map", 400)
        self.main, self.workspace = window, window.workspace
        campaign, parent = self.workspace.campaign, self.workspace.hex_map
        self._parent: dict[str, object] = (
            {"parent": parent.id, "parent_hex": within} if parent and within is not None else {}
        )
        plan = MapPlan(name=f"Map {len(campaign.all(HexMap)) + 1}")
        if parent and within is not None:
            swatch = swatch_at(campaign, parent, within)
            name = key_at(campaign, parent.id, within).title or f"Inside {parent.number(within)}"
            plan = MapPlan(
                name=name,
                columns=9,
                rows=7,
                layout=LAYOUTS.index(parent.layout),
                terrain=swatch.terrain if swatch else "",
            )
            self._parent |= {"ti": parent.ti, "hi": parent.hi, "wheel": "1 mile"}
        self.form = Form(MapPlan, campaign, editors={"layout": lambda spec: ChoiceEditor(spec, _LAYOUT_NAMES)})
        self.form.set_value(plan)
        self.form.editors["terrain"].box.setPlaceholderText("Leave it unpainted")
        later = label("You can grow or crop it on any side later.", "quiet")
        self.frame(self.form, later, None, confirm=("Make Map", partial(self.workspace.attempt, self._make)))
        subject = f"map inside {place_id(parent.id, within)}" if parent and within is not None else "new map"
        keep_unsent(self, self.workspace.unfinished, subject)
        self.open()

    def _make(self) -> None:
        plan: MapPlan = self.form.value
        with self.workspace.session.edit("New map") as draft:
            made = new_map(draft, plan.name, plan.columns, plan.rows, LAYOUTS[plan.layout])
            draft.put(made.but(**self._parent))
            layers.write(draft, made.layer("terrain"), made.bounds, palette_number(draft, made.id, plan.terrain))
        self.workspace.set_map(made.id)
        self.workspace.set_mode("prepare")
        if not self._parent:
            self.main.part(Choices).set(tool="brush", ink="terrain")


class NumberStyle(Value):
    column: int = Field(ge=-99_999, le=99_999, title="First column")
    row: int = Field(ge=-99_999, le=99_999, title="First row")
    digits: Literal[1, 2, 3, 4]
    separator: str
    row_first: bool = Field(title="Row before column")


class MapProperties(Dialog):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window, "Map Properties")
        self.main, self.workspace = window, window.workspace
        campaign = self.workspace.campaign
        self.form = RecordForm(self.workspace, HexMap, fields=("name", "wheel", "ti", "hi"))
        self.form.titles["wheel"].setText("One hex is")
        for index in ("ti", "hi"):
            self.form.titles[index].setText(f"{index.upper()} everywhere")
        self.numbers = Form(NumberStyle, campaign, editors={"separator": lambda spec: ChoiceEditor(spec, _SEPARATORS)})
        self.numbers.edited.connect(self._renumber)
        self.example = label(role="quiet", wrap=True)
        self.layouts = ChoiceEditor(Spec.of(int, "Layout"), _LAYOUT_NAMES)
        self.layouts.edited.connect(self._relay)
        self.form.refreshed.connect(self._show_numbers)
        self.form.show_record(self.workspace.map_id)
        title = label("Layout", "quiet")
        for each in (title, *self.form.titles.values(), *self.numbers.titles.values()):
            each.setMinimumWidth(self.fontMetrics().horizontalAdvance("HI everywhere") + 4)
        layout = row(title, (self.layouts, 1), spacing=8)
        self.frame(self.form, layout, label("Hex numbers", "heading"), self.numbers, self.example, None)
        self.open()

    def _relay(self, number: int) -> None:
        self.complain("")
        try:
            with self.workspace.session.edit("Change layout") as draft:
                change_layout(draft, draft.get(HexMap, self.form.record_id), LAYOUTS[number])
        except Refusal as refusal:
            self.complain(str(refusal))
            self._show_numbers()
        else:
            self.main.map_view.fit()

    def _show_numbers(self) -> None:
        if (hex_map := self.form.value) is None:
            return
        self.layouts.set_value(LAYOUTS.index(hex_map.layout))
        bounds, style = hex_map.bounds, hex_map.numbering
        first, last = corner_numbers(hex_map)
        left, top = bounds.left + style.column_shift, bounds.top + style.row_shift
        numbers = NumberStyle.model_construct(
            column=left, row=top, digits=style.digits, separator=style.separator, row_first=style.row_first
        )
        with typing_for(self.numbers, self.workspace.unfinished, subject_of(HexMap, hex_map.id)):
            self.numbers.set_value(numbers)
        self.example.setText(f"From {first} to {last}. Links in the keys follow a change.")

    def _renumber(self, style: NumberStyle) -> None:
        hex_map: HexMap = self.form.value
        numbering = Numbering(
            column_shift=style.column - hex_map.bounds.left, row_shift=style.row - hex_map.bounds.top,
            digits=style.digits, separator=style.separator, row_first=style.row_first,
        )  # fmt: skip
        self.workspace.edit("Renumber hexes", lambda draft: renumber(draft, hex_map, numbering))


class Margins(Value):
    left: int = 0
    top: int = 0
    right: int = 0
    bottom: int = 0


class ResizeDialog(Dialog):
    """Says what a crop would delete, before anything changes."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window, "Grow or Crop", 420)
        self.workspace = window.workspace
        self._map = self.workspace.campaign.get(HexMap, self.workspace.map_id)
        self.form = Form(Margins, self.workspace.campaign, columns=4)
        self.form.set_value(Margins())
        self.form.edited.connect(self._explain)
        self.outcome, self.losses = label(), label(role="warning", wrap=True)
        self.losses.setMinimumHeight(4 * self.fontMetrics().height())
        self.losses.setAlignment(Qt.AlignmentFlag.AlignTop)
        for editor in self.form.editors.values():
            # The warning must be up before she presses Enter.
            editor.box.textChanged.connect(partial(self._on_typing, editor))
        how = label(
            "Columns or rows to add on each side. A negative number crops. No hex changes its number.",
            "quiet",
            wrap=True,
        )
        resize = partial(self.workspace.attempt, self._resize)
        self.frame(how, self.form, self.outcome, self.losses, None, confirm=("Resize", resize))
        self._explain()
        keep_unsent(self, self.workspace.unfinished, f"margins of {self._map.id}")
        self.open()

    @staticmethod
    def _on_typing(editor: NumberEditor, text: str) -> None:
        if editor.kept.typing and re.fullmatch(r"\s*[-−+]?\d+\s*", text):
            editor.finish()

    def _bounds(self) -> Bounds:
        margins: Margins = self.form.value
        return regrown(self._map.bounds, margins.left, margins.top, margins.right, margins.bottom)

    def _explain(self) -> None:
        try:
            bounds = self._bounds()
        except Refusal as refusal:
            self.outcome.clear()
            self.losses.clear()
            self.complain(str(refusal))
            return
        self.complain("")
        old = self._map.bounds
        self.outcome.setText(f"{old.columns:,} × {old.rows:,} becomes {bounds.columns:,} × {bounds.rows:,}.")
        self.losses.setText(" ".join(self._losses(self._map.but(bounds=bounds))))
        self.go.setText("Crop and Delete" if self.losses.text() else "Resize")

    def _losses(self, resized: HexMap) -> Iterator[str]:
        campaign, id = self.workspace.campaign, resized.id

        def cut(*hexes: Hex) -> bool:
            return any(self._map.holds(at) and not resized.holds(at) for at in hexes)

        if keys := [key for key in campaign.tagged(HexKey, id) if cut(key.hex)]:
            named = ", ".join(f"{resized.number(key.hex)} {key.title[:30]}".strip() for key in keys[:4])
            yield f"This deletes {counted(len(keys), 'keyed hex', 'keyed hexes')}: {named}{'…' if keys[4:] else '.'}"
        counts = {
            "icon": sum(cut(it.hex) for it in campaign.tagged(Feature, id)),
            "label": sum(cut(it.hex) for it in campaign.tagged(Label, id)),
            "zone": sum(cut(*it.hexes) for it in campaign.tagged(Zone, id)),
            "path": sum(cut(*it.hexes) for it in campaign.tagged(MapPath, id)),
        }
        if others := [counted(count, noun) for noun, count in counts.items() if count]:
            yield f"It cuts off all or part of {', '.join(others)}."
        for party in campaign.all(Party):
            if party.map == id and cut(party.hex):
                yield f"{party.name} moves to {resized.number(nearest_on(resized, party.hex))}."

    def _resize(self) -> None:
        with self.workspace.session.edit("Resize map") as draft:
            resize_with_parties(draft, draft.get(HexMap, self._map.id), self._bounds())


def ask_to_delete(window: MainWindow) -> None:
    workspace = window.workspace
    hex_map = workspace.campaign.get(HexMap, workspace.map_id)
    refuse_if_occupied(workspace.campaign, hex_map)
    delete = partial(delete_with_knowledge, map_id=hex_map.id)

    keys = counted(len(workspace.campaign.tagged(HexKey, hex_map.id)), "keyed hex", "keyed hexes")
    question = f"Delete “{hex_map.name}”, with its {keys}? Undo brings it back."
    ask(window, "Delete Map", question, {"Delete": lambda: workspace.edit("Delete map", delete), "Cancel": None})
