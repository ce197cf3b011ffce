"""The part of a member's menu that changes their health, whichever rulebook counts it."""

from functools import partial
from typing import Literal

from pydantic import Field
from PySide6.QtWidgets import QMenu, QWidget

from hexjourney.characters.character import Character
from hexjourney.characters.harm import harm_of
from hexjourney.combat.conditions import LONGEST, with_time_left
from hexjourney.combat.health import report_of
from hexjourney.core.records import Value
from hexjourney.operations import health
from hexjourney.operations.overrules import MOST_DAMAGE
from hexjourney.ui.kit.dialogs import Dialog
from hexjourney.ui.kit.forms import Form
from hexjourney.ui.kit.keeping import keep_unsent
from hexjourney.ui.kit.number_dialog import ask_numbers
from hexjourney.ui.kit.widgets import label, literal
from hexjourney.ui.workspace import Workspace


class _NewCondition(Value):
    name: str = Field("", title="Condition")
    lasts: int = Field(0, ge=0, le=LONGEST, title="Lasts (0 for no end)")
    unit: Literal["minutes", "hours", "days"] = Field("hours", title="In")


def _ask_for_amount(workspace: Workspace, who: Character, parent: QWidget, *, healing: bool) -> None:
    verb = "Heal" if healing else "Damage"

    def deal(numbers: list[int]) -> bool:
        amount = -numbers[0] if healing else numbers[0]
        call = health.damage.call(party=workspace.party_id, who=who.id, amount=amount)
        return workspace.play(workspace.party_id, f"{verb} {who.name}", call)

    note = f"{who.name}. {report_of(workspace.campaign, who).detail}"
    ask_numbers(parent, verb, note, {"Points": (1, 1, MOST_DAMAGE)}, deal)


def _ask_for_gauges(workspace: Workspace, who: Character, parent: QWidget) -> None:
    gauges = report_of(workspace.campaign, who).gauges

    def change(numbers: list[int]) -> bool:
        typed = zip(gauges, numbers, strict=True)
        values = {gauge.id: number for gauge, number in typed if number != min(gauge.value, gauge.high)}
        call = health.set_gauges.call(party=workspace.party_id, who=who.id, values=values)
        return not values or workspace.play(workspace.party_id, f"Overrule {who.name}", call)

    fields = {gauge.label: (gauge.value, gauge.low, gauge.high) for gauge in gauges}
    ask_numbers(parent, "Set Health", who.name, fields, change)


class ConditionDialog(Dialog):
    def __init__(self, workspace: Workspace, who: Character, parent: QWidget) -> None:
        super().__init__(parent, "Add a Condition")
        self._workspace = workspace
        self._who = who
        self.form = Form(_NewCondition, workspace.campaign)
        self.form.set_value(_NewCondition())
        self.frame(label(who.name, "heading"), self.form, confirm=("Add", self._add))
        keep_unsent(self, workspace.unfinished, f"condition {who.id}")
        self.form.setFocus()

    def _add(self) -> None:
        wanted = self.form.value
        with self._workspace.session.edit("Add a Condition") as draft:
            health.add_condition(draft, self._workspace.party_id, self._who.id, wanted.name, wanted.lasts, wanted.unit)


def _end_condition(workspace: Workspace, who: Character, name: str) -> None:
    workspace.edit("End a Condition", lambda draft: health.end_condition(draft, workspace.party_id, who.id, name))


def add_health_actions(menu: QMenu, workspace: Workspace, who: Character, parent: QWidget) -> None:
    harm = harm_of(workspace.campaign, who.id)
    for text, healing in ("Damage…", False), ("Heal…", True):
        action = menu.addAction(text, partial(_ask_for_amount, workspace, who, parent, healing=healing))
        action.setEnabled(not harm.dead)
    menu.addAction("Set Health…", partial(_ask_for_gauges, workspace, who, parent))
    menu.addAction("Add a Condition…", lambda: ConditionDialog(workspace, who, parent).open())
    endings = menu.addMenu("End a Condition")
    endings.setEnabled(bool(harm.conditions))
    for condition in harm.conditions:
        endings.addAction(literal(with_time_left(condition)), partial(_end_condition, workspace, who, condition.name))
