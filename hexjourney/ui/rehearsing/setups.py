"""The forms of a fight's plan and a journey's."""

from collections.abc import Mapping
from functools import partial
from typing import Annotated, Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QGridLayout, QTabBar, QWidget

from hexjourney.characters.character import Character
from hexjourney.combat.encounters import Encounter
from hexjourney.core.campaign import Campaign
from hexjourney.core.errors import Refusal
from hexjourney.core.hexes import Hex
from hexjourney.core.manifests import load_part
from hexjourney.core.records import Ref
from hexjourney.core.rules_choice import listed, rulebook_name, travel_of
from hexjourney.rehearsal import plans
from hexjourney.rehearsal.journeys import journey_plan
from hexjourney.rehearsal.plans import FightPlan, JourneyPlan, Tactics, company, encounter_plan
from hexjourney.rehearsal.trek import trek_class
from hexjourney.ui.kit.forms import ChoiceEditor, Editor, Form, RefEditor, Spec, TextEditor
from hexjourney.ui.kit.record_editor import card
from hexjourney.ui.kit.rulebook_editor import RulebookEditor
from hexjourney.ui.kit.widgets import column, empty, label, literal, row
from hexjourney.ui.workspace import Workspace
from hexjourney.world.keys import read_number
from hexjourney.world.maps import HexMap

_SURPRISES: dict[tuple[str, ...], str] = {(): "Nobody", ("party",): "The party", ("foes",): "The foes"}


def _choices(worded: Mapping[Any, str]) -> Any:
    return lambda spec: ChoiceEditor(spec, {id: text[:1].upper() + text[1:] for id, text in worded.items()})


def _tactics(campaign: Campaign, *, foes: bool) -> Any:
    flights = {id: text for id, text in plans.FLIGHTS.items() if foes or id != "morale"}
    editors = {"target": _choices(plans.TARGETS), "defend": _choices(plans.DEFENCES), "flee": _choices(flights)}
    return lambda _: Form(Tactics, campaign, editors=editors)


class _People(Editor):
    wide = True

    def __init__(self, campaign: Campaign) -> None:
        super().__init__()
        self._campaign = campaign
        self._grid = QGridLayout()
        self.boxes: dict[str, QCheckBox] = {}
        self.hold(self._grid)

    def display(self) -> None:
        ids = company(self._campaign, None)
        if set(ids) != set(self.boxes):
            empty(self._grid)
            self.boxes = {id: QCheckBox() for id in sorted(ids, key=lambda id: id not in self.value)}
            for index, box in enumerate(self.boxes.values()):
                box.clicked.connect(self._on_click)
                box.setMinimumWidth(60)
                self._grid.addWidget(box, *divmod(index, 2))
        for id, box in self.boxes.items():
            box.setText(literal(self._campaign.get(Character, id).name))
            box.setChecked(id in self.value)

    def _on_click(self) -> None:
        self.offer(tuple(id for id, box in self.boxes.items() if box.isChecked()))


class _HexEditor(TextEditor):
    """A hex of the plan's map, by its number."""

    def __init__(self, setup: "JourneySetup", blank: str, spec: Spec) -> None:
        super().__init__(spec)
        self._setup = setup
        self.box.setPlaceholderText(blank)

    def text_of(self, value: Hex | None) -> str:
        hex_map = self._setup.hex_map
        return hex_map.number(value) if hex_map and value is not None else ""

    def read(self, text: str) -> Hex | None:
        hex_map = self._setup.hex_map
        at = read_number(hex_map, text) if hex_map else None
        if at is None and text.strip():
            raise Refusal("That is not the number of a hex on this map.")
        return at


class FightSetup(QWidget):
    """The form of a fight to rehearse.

    Picking a saved encounter fills in the rest, which she can then change without changing the encounter.
    """

    edited = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        campaign = workspace.campaign
        self.encounter = RefEditor(Spec.of(Annotated[str, Ref("encounter")], "Encounter"), campaign)
        self.encounter.edited.connect(self._load)
        editors = {
            "characters": lambda _: _People(campaign),
            "system": RulebookEditor,
            "surprised": _choices(_SURPRISES),
            "ours": _tactics(campaign, foes=False),
            "theirs": _tactics(campaign, foes=True),
        }
        fields = "groups system distance surprised board characters rested ours theirs"
        self.form = Form(FightPlan, campaign, fields=fields.split(), editors=editors)
        self.form.edited.connect(self.edited)
        self.setLayout(column(card("", row(label("Encounter", "quiet"), (self.encounter, 1)), self.form), None))
        self._whose = workspace.party_id
        self.form.set_value(FightPlan(characters=company(campaign, workspace.party), system=rulebook_name(campaign)))
        if first := next(iter(listed(campaign, Encounter)), None):
            self._load(first.id)

    def _load(self, id: str) -> None:
        campaign = self.workspace.campaign
        old = self.form.value
        if saved := campaign.find(Encounter, id):
            kept = {name: getattr(old, name) for name in ("characters", "rested", "board", "ours", "theirs")}
            self.show_plan(encounter_plan(campaign, saved, None).but(**kept), id)
            self.edited.emit()

    def show_plan(self, plan: FightPlan, encounter_id: str = "") -> None:
        self.encounter.set_value(encounter_id)
        self.form.set_value(plan)
        self.form.editors["surprised"].set_choices(
            _SURPRISES | {plan.surprised: _SURPRISES.get(plan.surprised, "Sleepers")}
        )

    def plans(self) -> list[FightPlan]:
        """Give the plan. Whoever has died or been deleted drops out, and another party brings its own people."""
        workspace = self.workspace
        plan = self.form.value
        if self._whose != workspace.party_id:
            self._whose = workspace.party_id
            plan = plan.but(characters=company(workspace.campaign, workspace.party))
        living = company(workspace.campaign, None)
        self.form.set_value(plan.but(characters=tuple(id for id in plan.characters if id in living)))
        return [self.form.value]


class JourneySetup(QWidget):
    """The forms of a journey to rehearse. One form shows plan A or plan B, which begins as a copy of A."""

    edited = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        campaign = workspace.campaign
        travel = travel_of(campaign)
        self._plans = [JourneyPlan()]
        editors = {
            "start": partial(_HexEditor, self, "Where the party is"),
            "goal": partial(_HexEditor, self, "A hex's number"),
            "via": partial(_HexEditor, self, "Any way"),
            "aim": _choices(travel.aims),
            **{name: load_part(address) for name, address in travel.forms.plan_editors.items()},
            "creatures": _choices({"avoid": "avoid, parley or run", "fight": "always fight"}),
            "ours": _tactics(campaign, foes=False),
            "theirs": _tactics(campaign, foes=True),
        }
        fields = "start goal via aim rations water cargo rested numbers creatures ours theirs"
        self.form = Form(JourneyPlan, campaign, fields=fields.split(), editors=editors)
        self.form.show_field("aim", len(travel.aims) > 1)
        for name in "rations", "water":
            self.form.editors[name].box.setPlaceholderText("As they carry now")
        self.form.edited.connect(self._on_edit)
        self.compare = QCheckBox("Compare two routes or loads")
        self.which = QTabBar()
        self.compare.toggled.connect(self._on_compare)
        for name in "Plan A", "Plan B":
            self.which.addTab(name)
        self.which.hide()
        self.which.currentChanged.connect(self._show)
        self.setLayout(column(card("", self.compare, self.which, self.form), None))
        self._follow_party()

    @property
    def hex_map(self) -> HexMap | None:
        return self.workspace.campaign.find(HexMap, self._plans[0].map)

    def _follow_party(self) -> None:
        """Start the plans afresh for another party or map, since each has its own habits and hexes."""
        party = self.workspace.party
        party_id = party.id if party else ""
        map_id = party.map if party else self.workspace.map_id
        if (party_id, map_id) != (self._plans[0].party, self._plans[0].map):
            self._plans = [journey_plan(self.workspace.campaign, party, map_id)] * len(self._plans)
        self._show()

    def _show(self) -> None:
        self.form.set_value(self._plans[min(self.which.currentIndex(), len(self._plans) - 1)])

    def _on_edit(self, plan: JourneyPlan) -> None:
        self._plans[self.which.currentIndex()] = plan
        self.edited.emit()

    def _on_compare(self, on: bool) -> None:
        self._plans = [self._plans[0]] * (2 if on else 1)
        self.which.setVisible(on)
        self.which.setCurrentIndex(1 if on else 0)
        self.edited.emit()

    def aim_at(self, goal: Hex | None, aim: str) -> None:
        """Make plan A the party's own route, with its own habits."""
        self._follow_party()
        campaign = self.workspace.campaign
        plan = self._plans[0].but(start=None, goal=goal, via=None, aim=aim)
        if party := self.workspace.party:
            plan = trek_class(campaign).plan_like(campaign, party, plan)
        self._plans[0] = plan
        self.which.setCurrentIndex(0)
        self._show()

    def plans(self) -> list[JourneyPlan]:
        self._follow_party()
        return list(self._plans)
