"""The dialog of a map's name, climate, layout and numbering."""

from typing import Literal

from pydantic import Field

from hexjourney.core.errors import Refusal
from hexjourney.core.hexes import LAYOUTS
from hexjourney.core.records import Value
from hexjourney.operations.map_changes import change_layout
from hexjourney.ui.kit.dialogs import Dialog
from hexjourney.ui.kit.forms import ChoiceEditor, Form, RecordForm, Spec
from hexjourney.ui.kit.keeping import typing_for
from hexjourney.ui.kit.unfinished import subject_of
from hexjourney.ui.kit.widgets import label, row
from hexjourney.ui.main_window import MainWindow
from hexjourney.ui.map_editor.maps import LAYOUT_NAMES
from hexjourney.world.map_editing import (
    corner_numbers,
    renumber,
)
from hexjourney.world.maps import HexMap, Numbering

_SEPARATORS = {"": "None: 0402", ".": "Dot: 04.02", ",": "Comma: 04,02", "-": "Dash: 04-02", " ": "Space: 04 02"}


class NumberStyle(Value):
    column: int = Field(ge=-99_999, le=99_999, title="First column")
    row: int = Field(ge=-99_999, le=99_999, title="First row")
    digits: Literal[1, 2, 3, 4]
    separator: str
    row_first: bool = Field(title="Row before column")


class MapProperties(Dialog):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window, "Map Properties")
        self.main = window
        self.workspace = window.workspace
        campaign = self.workspace.campaign
        self.form = RecordForm(self.workspace, HexMap, fields=("name", "wheel", "ti", "hi"))
        self.form.titles["wheel"].setText("One hex is")
        for index in ("ti", "hi"):
            self.form.titles[index].setText(f"{index.upper()} everywhere")
        self.numbers = Form(NumberStyle, campaign, editors={"separator": lambda spec: ChoiceEditor(spec, _SEPARATORS)})
        self.numbers.edited.connect(self._renumber)
        self.example = label(role="quiet", wrap=True)
        self.layouts = ChoiceEditor(Spec.of(int, "Layout"), LAYOUT_NAMES)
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
        bounds = hex_map.bounds
        style = hex_map.numbering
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
