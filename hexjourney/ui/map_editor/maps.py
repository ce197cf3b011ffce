"""The dialogs that make and delete maps."""

from functools import partial
from typing import Annotated

from pydantic import Field

from hexjourney.core import layers
from hexjourney.core.draft import Draft
from hexjourney.core.hexes import LAYOUTS, Hex
from hexjourney.core.journal import place_id
from hexjourney.core.records import Ref, Value
from hexjourney.core.words import counted
from hexjourney.operations.map_changes import refuse_if_occupied, remove_map
from hexjourney.ui.kit.dialogs import Dialog
from hexjourney.ui.kit.forms import ChoiceEditor, Form
from hexjourney.ui.kit.keeping import keep_unsent
from hexjourney.ui.kit.widgets import ask, label
from hexjourney.ui.main_window import MainWindow
from hexjourney.ui.map_editor.choices import ToolChoices
from hexjourney.world.features import HexKey
from hexjourney.world.keys import key_at
from hexjourney.world.map_editing import make_child
from hexjourney.world.maps import MAX_SIDE, HexMap, layout_name, new_map, palette_number, swatch_at

LAYOUT_NAMES = dict(enumerate(map(layout_name, LAYOUTS)))


class MapPlan(Value):
    name: str = Field(min_length=1)
    columns: int = Field(24, ge=1, le=MAX_SIDE)
    rows: int = Field(18, ge=1, le=MAX_SIDE)
    layout: int = 0
    terrain: Annotated[str, Ref("terrain")] = Field("", title="Fill with")


class NewMapDialog(Dialog):
    """Asks for the size and layout of a new map. With `within`, the map is the child of that hex of the current map."""

    def __init__(self, window: MainWindow, within: Hex | None = None) -> None:
        super().__init__(window, "New Map" if within is None else "New Child Map", 400)
        self.main = window
        self.workspace = window.workspace
        campaign = self.workspace.campaign
        parent = self.workspace.hex_map
        self._inside = (parent, within) if parent and within is not None else None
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
        self.form = Form(MapPlan, campaign, editors={"layout": lambda spec: ChoiceEditor(spec, LAYOUT_NAMES)})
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
            if self._inside:
                make_child(draft, made, *self._inside)
            layers.write(draft, made.layer("terrain"), made.bounds, palette_number(draft, made.id, plan.terrain))
        self.workspace.set_map(made.id)
        self.workspace.set_mode("prepare")
        if not self._inside:
            self.main.part(ToolChoices).set(tool="brush", ink="terrain")


def ask_to_delete(window: MainWindow) -> None:
    workspace = window.workspace
    hex_map = workspace.campaign.get(HexMap, workspace.map_id)
    refuse_if_occupied(workspace.campaign, hex_map)

    def delete(draft: Draft) -> None:
        remove_map(draft, draft.get(HexMap, hex_map.id))

    keys = counted(len(workspace.campaign.tagged(HexKey, hex_map.id)), "keyed hex", "keyed hexes")
    question = f"Delete “{hex_map.name}”, with its {keys}? Undo brings it back."
    ask(window, "Delete Map", question, {"Delete": lambda: workspace.edit("Delete map", delete), "Cancel": None})
