"""One trial of a fight."""

from random import Random
from typing import NamedTuple

from hexjourney.characters.character import Character
from hexjourney.characters.creatures import Creature
from hexjourney.characters.harm import harm_of
from hexjourney.characters.sheets import sheet_rules_of
from hexjourney.combat.encounters import MAX_COMBATANTS
from hexjourney.combat.fight import Combatant, Fight, Result, roster
from hexjourney.core.campaign import Campaign
from hexjourney.core.dice import pool
from hexjourney.core.draft import Draft
from hexjourney.core.errors import Refusal
from hexjourney.core.manifests import rulebook_named
from hexjourney.core.rules_choice import rulebook_name
from hexjourney.operations import fights
from hexjourney.rehearsal.plans import FightPlan, rulebook_for
from hexjourney.rehearsal.tactics import Ability, ActionPicker
from hexjourney.rehearsal.trial_runner import TrialRunner, clear_harm
from hexjourney.travel.protocol import travel_rules_of
from hexjourney.world.merged_tables import living

# A stalemate is a spell of this many actions a fighter in which nobody's health changes, or this many spells in all.
SPELL = 80
MOST_SPELLS = 6


class FighterOutcome(NamedTuple):
    """How one character came out of a trial. `down` is at any moment, and `health` is the share left at the end."""

    down: bool
    dead: bool
    wounds: int
    health: float


class FightTrial(NamedTuple):
    """The outcome of one rehearsed fight. A stalemate's result is "ended". `outcomes` follow the plan's `fighters`."""

    result: Result
    turns: int
    seconds: float
    outcomes: tuple[FighterOutcome, ...]
    known: frozenset[Ability]
    used: frozenset[Ability]

    @property
    def badness(self) -> tuple[float, ...]:
        down, dead, wounds, health = map(sum, zip(*self.outcomes, strict=True))
        return dead, self.result != "won", down, wounds, -health


def fighters(campaign: Campaign, plan: FightPlan) -> tuple[str, ...]:
    """The plan's characters who can fight. As on the road, the collapsed take no part."""
    travel = travel_rules_of(campaign)
    return tuple(id for id in plan.characters if not travel.has_collapsed(campaign, id))


def _wounds(campaign: Campaign, ids: tuple[str, ...]) -> list[int]:
    """Each character's wounds, if the campaign's own rulebook counts them apart from health."""
    count = sheet_rules_of(rulebook_named(rulebook_name(campaign))).harm.wounds
    return [count(campaign, id) if count else 0 for id in ids]


def set_up_fight(draft: Draft, plan: FightPlan) -> None:
    rulebook_for(draft, plan)
    if not plan.characters:
        raise Refusal("There is nobody on the party's side to fight.")
    for id in plan.characters:
        name = draft.get(Character, id).name
        if harm_of(draft, id).dead:
            raise Refusal(f"{name} is dead, and cannot fight.")
    groups = living(draft, plan.groups)
    most = sum(1 if draft.get(Creature, each.creature).unique else max(0, pool(each.count).maximum) for each in groups)
    if not most:
        raise Refusal("There is nobody to fight: the foes are dead, deleted or number none.")
    if most + len(plan.characters) > MAX_COMBATANTS:
        raise Refusal(f"A fight can have at most {MAX_COMBATANTS} combatants, and this could have {most:,} foes.")
    if plan.rested:
        clear_harm(draft, plan.characters)
    if not fighters(draft, plan):
        raise Refusal("Everyone has collapsed, so there is nobody to fight. Rehearse them fully rested instead.")


def fight_out(runner: TrialRunner, picker: ActionPicker, watched: tuple[str, ...] = ()) -> tuple[Result, int, set[str]]:
    """Play until it is decided or a stalemate. Gives the result, the actions taken and who of `watched` fell."""
    campaign = runner.campaign
    system = picker.system
    fight = picker.fight
    spell = SPELL * len(fight.combatants)
    turns = 0
    fallen = set[str]()
    people = [campaign.get(Combatant, id) for id in watched]
    healths: list[float] = []
    while True:
        fallen.update([who.id for who in people if system.standing(campaign, who) != "up"])
        if result := system.outcome(campaign, fight):
            return result, turns, fallen
        if turns % spell == 0:
            before = healths
            healths = [system.health(campaign, who) for who in roster(campaign, fight)]
            if before == healths or turns == spell * MOST_SPELLS:
                return "ended", turns, fallen
        if (call := picker.next_call(fight)) is None:
            return "ended", turns, fallen
        runner.run(call)
        fight = campaign.get(Fight, fight.id)
        turns = turns + 1


def play_fight(runner: TrialRunner, plan: FightPlan, tie_breaker: Random, surveys: bool) -> FightTrial:
    campaign = runner.campaign
    ids = fighters(runner.campaign, plan)
    had = _wounds(campaign, ids)
    setup = fights.Setup(
        characters=ids,
        groups=plan.groups,
        name=plan.name,
        system=plan.system,
        distance=plan.distance,
        board=plan.board,
        surprised=plan.surprised,
    )
    try:
        runner.run(fights.begin.call(setup=setup))
    except Refusal:
        if all(pool(group.count).minimum > 0 for group in plan.groups):
            raise
        # Dice such as d4-2 sometimes bring nobody.
        return FightTrial("won", 0, 0, tuple(FighterOutcome(False, False, 0, 1) for _ in ids), frozenset(), frozenset())
    fight = fights.open_fight(campaign, "")
    assert fight
    picker = ActionPicker(campaign, fight, plan, tie_breaker, surveys)
    result, turns, fallen = fight_out(runner, picker, ids)
    people = [campaign.get(Combatant, id) for id in ids]
    system = picker.system
    healths = [system.health(campaign, who) for who in people]
    seconds = system.view(campaign, fight).seconds
    # The fallen may yet bleed to death as it closes.
    runner.run(fights.close.call(fight=fight.id))
    outcomes = []
    for id, before, after, health in zip(ids, had, _wounds(campaign, ids), healths, strict=True):
        dead = harm_of(campaign, id).dead
        outcomes.append(FighterOutcome(id in fallen, dead, max(0, after - before), 0 if dead else health))
    return FightTrial(result, turns, seconds, tuple(outcomes), frozenset(picker.known), frozenset(picker.used))
