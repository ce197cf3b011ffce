"""A character's or creature's sheets for Jorune, Indivisible and OpenD20, and the harm that a character carries."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, ClassVar

from hexjourney.characters.creatures import Creature
from hexjourney.characters.harm import harm_of
from hexjourney.characters.sheet import Character
from hexjourney.combat.fight import Combatant
from hexjourney.core.draft import Draft
from hexjourney.core.journal import Page
from hexjourney.core.procedures import Procedure
from hexjourney.core.records import Record, Value
from hexjourney.operations.runner import waiting
from hexjourney.operations.systems import SYSTEMS
from hexjourney.rulebooks.indivisible import sheet as indivisible
from hexjourney.rulebooks.indivisible.turns import settle as settle_indivisible
from hexjourney.rulebooks.jorune import care, wounds
from hexjourney.rulebooks.jorune import sheet as jorune
from hexjourney.rulebooks.opend20 import sheet as opend20
from hexjourney.rulebooks.opend20.countdown import settle as settle_opend20
from hexjourney.travel.party import Party
from hexjourney.ui.kit.forms import ChoiceEditor, Form, RecordForm, Spec
from hexjourney.ui.kit.forms.compound import RowsEditor
from hexjourney.ui.kit.forms.form import Editors
from hexjourney.ui.kit.log_view import LogView
from hexjourney.ui.kit.prompt_panel import PromptPanel
from hexjourney.ui.kit.widgets import Part, button, column, framed, label, row, tip
from hexjourney.ui.library.pages import RecordEditor, card
from hexjourney.ui.workspace import Workspace

# Owns the prompts of a treatment that is given from a sheet.
CARE = "care"
_SYSTEMS = {name: listed.title for name, listed in SYSTEMS.items()}


class _SystemSheet(RecordEditor):
    """Offers the templates until there is a sheet. Only a character has harm outside a fight."""

    TITLE: ClassVar[str]
    SHEET: ClassVar[type[Record]]
    HARM: ClassVar[type[Record]]
    TEMPLATES: ClassVar[Mapping[str, Record]]
    HARM_FIELDS: ClassVar[str]

    def __init__(self, workspace: Workspace, settle: Callable[[Draft, str, str], object]) -> None:
        super().__init__(workspace)
        self._settle = settle
        self.templates = {name: button(name, partial(self._start_from, name)) for name in self.TEMPLATES}
        hint = label(f"There is no {self.TITLE} sheet yet. Start from a template, and change what you like.", "quiet")
        self._offer = card("", hint, row(*self.templates.values(), None))
        self.summary = label(wrap=True)
        self.harm = RecordForm(workspace, self.HARM, fields=self.HARM_FIELDS.split(), columns=4, save=self._save)
        self._harm_card = card("Harm", self.summary, *self.care(), self.harm)
        self.written_for = self.form(Creature, "system", 1, {"system": lambda spec: ChoiceEditor(spec, _SYSTEMS)})
        self.remove_button = button("Remove this sheet", self._remove, picture="delete-outline")
        self._sheet = framed(column(*self.cards(), self._harm_card, row(self.remove_button, None, self.written_for)))
        self.setLayout(column(self._offer, self._sheet, None))

    def cards(self) -> list[Part]:
        raise NotImplementedError

    def care(self) -> list[Part]:
        return []

    def draw(self, sheet: Any, harm: Any) -> None:
        raise NotImplementedError

    def sheet_form(self, fields: str, columns: int, editors: Editors | None = None) -> RecordForm:
        made = RecordForm(
            self.workspace, self.SHEET, fields=fields.split(), columns=columns, editors=editors, save=self._save
        )
        self.parts.append(made)
        self.fields |= made.editors
        return made

    def list_form(self, field: str, kind: type[Value], columns: int) -> RecordForm:
        """Each entry is a card of this many columns."""

        def entry(_: int) -> Form:
            return Form(kind, self.workspace.campaign, columns=columns)

        return self.sheet_form(field, 2, {field: lambda spec: RowsEditor(spec, entry, Spec(kind).blank)})

    def _save(self, draft: Draft, record: Record) -> None:
        """A change to the sheet or the harm can lay a character up, or put them back on their feet."""
        draft.put(record)
        if draft.find(Character, record.id):
            self._settle(draft, record.id, record.id)

    def _start_from(self, name: str) -> None:
        sheet = self.TEMPLATES[name].but(id=self.record_id)
        self.workspace.edit(f"Add a sheet for {self.TITLE}", lambda draft: self._save(draft, sheet))

    def _remove(self) -> None:
        def remove(draft: Draft) -> None:
            draft.delete(self.SHEET, self.record_id)
            draft.delete(self.HARM, self.record_id)
            self._settle(draft, self.record_id, self.record_id)

        self.workspace.edit(f"Remove the sheet for {self.TITLE}", remove)

    def show_record(self, id: str) -> None:
        super().show_record(id)
        self.harm.show_record(id, self.HARM(id=id) if id else None)

    def refresh(self) -> None:
        campaign, id = self.workspace.campaign, self.record_id
        sheet = campaign.find(self.SHEET, id)
        self._offer.setVisible(sheet is None)
        self._sheet.setVisible(sheet is not None)
        self._harm_card.setVisible(campaign.find(Character, id) is not None)
        self.written_for.setVisible(campaign.find(Creature, id) is not None)
        if sheet:
            self.draw(sheet, campaign.find(self.HARM, id) or self.HARM(id=id))

    def sum_up(self, text: str, working: str = "") -> None:
        harm = harm_of(self.workspace.campaign, self.record_id)
        self.summary.setText(text + (" Dead." if harm.dead else " Laid up." if harm.laid_up else ""))
        self.summary.setToolTip(tip(working))


class JoruneEditor(_SystemSheet):
    TITLE, SHEET, HARM, TEMPLATES = "Jorune", jorune.JoruneSheet, wounds.JoruneHarm, jorune.TEMPLATES
    HARM_FIELDS = "wounds strain arrigish"

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, wounds.settle)

    def cards(self) -> list[Part]:
        fields = (
            "constitution agility strength aim speed advantage defence armour armour_steps injury first_aid medicine"
        )
        return [card("", self.sheet_form(fields, 6)), card("", self.list_form("weapons", jorune.Weapon, 7))]

    def care(self) -> list[Part]:
        detail = "The party's best at First aid or Medicine tries each untreated wound."
        self.treat_button = button("Treat wounds", self._treat, picture="bandage", detail=detail)
        detail = "Five points of stamina, which close for good any wounds that they cover."
        self.launtra_button = button("Drain a launtra crystal", self._drain, picture="diamond-stone", detail=detail)
        self.prompt = PromptPanel(self.workspace, lambda: CARE)
        self.prompt.finished.connect(self._report)
        self.result = LogView()
        self.result.setFixedHeight(72)
        self.result.hide()
        self._before = self.workspace.campaign.latest(Page, 1)
        return [row(self.treat_button, self.launtra_button, None), self.prompt, self.result]

    def show_record(self, id: str) -> None:
        super().show_record(id)
        self.result.hide()

    def _save(self, draft: Draft, record: Record) -> None:
        """A wound whose grade is changed takes that grade's stamina."""
        had = wounds.harm_in(draft, record.id).wounds
        if isinstance(record, wounds.JoruneHarm) and len(had) == len(record.wounds):
            rules = draft.settings(jorune.JoruneRules)
            graded = (
                new if new.grade == old.grade else new.but(stamina=wounds.stamina_for(new.grade, rules))
                for old, new in zip(had, record.wounds, strict=True)
            )
            record = record.but(wounds=tuple(graded))
        super()._save(draft, record)

    def _give(self, text: str, procedure: Procedure[Any], *, with_company: bool = False) -> None:
        campaign, id = self.workspace.campaign, self.record_id
        party = next((party for party in campaign.all(Party) if id in party.members), None)
        call = procedure.call(who=id, party=party.id if party else "", minute=party.minute if party else None)
        company = [each for each in party.members if each not in party.absent] if party else []
        self._before = campaign.latest(Page, 1)
        if self.workspace.play(CARE, text, call.with_arguments(company=company or [id]) if with_company else call):
            self._report()

    def _treat(self) -> None:
        self._give("Treat wounds", care.treat, with_company=True)

    def _drain(self) -> None:
        self._give("Drain a launtra crystal", care.use_launtra)

    def _report(self) -> None:
        pages = self.workspace.campaign.latest(Page, 1)
        news = pages != self._before and not waiting(self.workspace.campaign, CARE)
        self.result.show_lines([line for page in pages for line in page.lines] if news else [])
        self.result.setVisible(news)

    def draw(self, sheet: jorune.JoruneSheet, harm: wounds.JoruneHarm) -> None:
        stamina, untreated = harm.stamina(sheet), sum(not wound.treated for wound in harm.wounds)
        text = f"Stamina {stamina.total} of {sheet.constitution}." + f" Advantage {-harm.penalty}." * bool(harm.penalty)
        self.sum_up(text + " An untreated wound festers in a week." * bool(untreated), stamina.explain())
        campaign = self.workspace.campaign
        free = campaign.find(Combatant, self.record_id) is None and not harm_of(campaign, self.record_id).dead
        self.treat_button.setEnabled(free and untreated > 0)
        self.launtra_button.setEnabled(free and bool(harm.wounds))


class IndivisibleEditor(_SystemSheet):
    TITLE, SHEET, HARM = "Indivisible", indivisible.IndivisibleSheet, indivisible.IndivisibleHarm
    TEMPLATES, HARM_FIELDS = indivisible.TEMPLATES, "lost iddhi"

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, settle_indivisible)

    def cards(self) -> list[Part]:
        fields = "physique vitality agility intellect wisdom will iddhi defense soak wounds swarm flying"
        return [card("", self.sheet_form(fields, 7)), card("", self.list_form("attacks", indivisible.Attack, 8))]

    def draw(self, sheet: indivisible.IndivisibleSheet, harm: indivisible.IndivisibleHarm) -> None:
        self.sum_up(f"{max(0, sheet.wounds - harm.lost)} of {sheet.wounds} wounds left.")


class OpenD20Editor(_SystemSheet):
    TITLE, SHEET, HARM, TEMPLATES = "OpenD20", opend20.OpenD20Sheet, opend20.OpenD20Harm, opend20.TEMPLATES
    HARM_FIELDS = "vitality wounds"

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, settle_opend20)

    def cards(self) -> list[Part]:
        self.figures = label(wrap=True)
        numbers = card("", self.sheet_form("vitality wound_points size reflex defense heavy_weapons", 6))
        skills, derived = card("", self.sheet_form("skills", 2), None), card("What follows", self.figures, None)
        return [numbers, row((skills, 2), (derived, 3)), card("", self.list_form("weapons", opend20.Weapon, 6))]

    def draw(self, sheet: opend20.OpenD20Sheet, harm: opend20.OpenD20Harm) -> None:
        base = self.workspace.campaign.settings(opend20.OpenD20Rules).base_defense
        lines = [f"Combat Score {sheet.combat_score.total}, Defense {base + sheet.defense}"]
        for weapon in sheet.weapons:
            rank = sheet.rank(weapon, 1).total
            counts = ", ".join(map(str, opend20.counts_of(rank)))
            lines.append(f"{sheet.attack_bonus(weapon).explain()}. Rank {rank} at prime range: acts on {counts}.")
        self.figures.setText("\n".join(lines))
        self.figures.setToolTip(tip(f"Combat Score: {sheet.combat_score.explain()}"))
        vitality, left = harm.left(sheet)
        self.sum_up(f"{vitality} of {sheet.vitality} vitality, and {left} of {sheet.wound_points} wound points.")
