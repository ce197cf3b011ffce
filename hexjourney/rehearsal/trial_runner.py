"""The copy of a campaign that trials are played on."""

from collections import defaultdict
from collections.abc import Callable
from random import Random
from typing import Any, Protocol

from hexjourney.characters.harm import Harm, harm_of
from hexjourney.combat.carrying import FormerWounds
from hexjourney.combat.fight import Combatant, Fight
from hexjourney.combat.health import health_named
from hexjourney.core.campaign import Campaign, R, S
from hexjourney.core.draft import Draft
from hexjourney.core.journal import Page
from hexjourney.core.kinds import all_kinds
from hexjourney.core.layers import Chunk
from hexjourney.core.manifests import installed
from hexjourney.core.pictures import Picture, PictureBytes
from hexjourney.core.procedures import Call, run_through
from hexjourney.core.prompts import Policy, SeededRoller
from hexjourney.core.records import KINDS, Record
from hexjourney.operations.runner import Run
from hexjourney.rehearsal.plans import FightPlan, Plan
from hexjourney.travel.knowledge import Knowledge
from hexjourney.travel.protocol import travel_rules_of


class TrialRunner(Protocol):
    """Runs the calls of a trial, on a draft or in a session."""

    @property
    def campaign(self) -> Campaign: ...

    def run(self, call: Call) -> None: ...

    def edit(self, change: Callable[[Draft], object]) -> None: ...


class _TrialDraft(Draft):
    """A copy of a draft on a snapshot. Much of a trial is looking records up, so each is found in one step."""

    def __init__(self, start: Draft) -> None:
        super().__init__(start.base)
        self._found: defaultdict[type[Record], dict[str, Any]] = defaultdict(dict)
        self._settings: dict[type[Record], Any] = {}
        self.write_all(start.written)

    def find(self, kind: type[R], id: str) -> R | None:
        record: R | None
        try:
            record = self._found[kind][id]
        except KeyError:
            record = self._found[kind][id] = super().find(kind, id)
        return record

    def get(self, kind: type[R], id: str) -> R:
        record: R | None = self._found[kind].get(id)
        return super().get(kind, id) if record is None else record

    def settings(self, kind: type[S]) -> S:
        settings: S
        try:
            settings = self._settings[kind]
        except KeyError:
            settings = self._settings[kind] = super().settings(kind)
        return settings

    def _write(self, kind: str, id: str, record: Record | None) -> None:
        self._found[KINDS[kind]][id] = record
        self._settings.pop(KINDS[kind], None)
        super()._write(kind, id, record)


class DraftRunner:
    def __init__(self, start: Draft, dice: Random, policy: Policy) -> None:
        self.campaign: Draft = _TrialDraft(start)
        self._roller = SeededRoller(dice, policy)

    def run(self, call: Call) -> None:
        run_through(self.campaign, self._roller, call)

    def edit(self, change: Callable[[Draft], object]) -> None:
        change(self.campaign)


def unneeded_kinds(campaign: Campaign, plan: Plan) -> list[type[Record]]:
    """The kinds to leave out of a snapshot: the long ones that it never reads, and whatever is under way."""
    kinds: list[type[Record]] = [Page, Picture, PictureBytes, Run, Fight, Combatant]
    travel = travel_rules_of(campaign)
    kinds += travel.TRANSIENT
    if travel.TURN:
        kinds.append(travel.TURN)
    if isinstance(plan, FightPlan):
        kinds += [Chunk, Knowledge, *(kind for kind in all_kinds().values() if ".world." in kind.__module__)]
    return kinds


def clear_harm(draft: Draft, characters: tuple[str, ...]) -> None:
    """Take away these characters' harm and fatigue, in every rulebook. No rest raises the dead."""
    harms = (health_named(name).HARM for name in installed())
    kinds: list[type[Record]] = [Harm, FormerWounds, *travel_rules_of(draft).FATIGUE, *harms]
    for id in characters:
        if not harm_of(draft, id).dead:
            for kind in kinds:
                draft.delete(kind, id)
