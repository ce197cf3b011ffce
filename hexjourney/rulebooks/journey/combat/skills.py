"""Skills, first aid, conditions and the free-form action."""

from hexjourney.characters.harm import harm_of
from hexjourney.combat.board import FEET
from hexjourney.combat.conditions import drop_condition
from hexjourney.combat.fight import Combatant, enter, feet_between, out_of_reach, tell
from hexjourney.core.campaign import Campaign
from hexjourney.core.draft import Draft
from hexjourney.core.errors import Refusal
from hexjourney.core.procedures import Call, procedure
from hexjourney.core.prompts import Roller
from hexjourney.core.sums import Sum
from hexjourney.rulebooks.journey.combat.rules import TICKS_A_MINUTE, cost_of
from hexjourney.rulebooks.journey.combat.scale import Scale, add_effect, less, react, take_turn, why_no_reaction
from hexjourney.rulebooks.journey.combat.stats import Stats, stats_of
from hexjourney.rulebooks.journey.combat.turns import begin_ongoing, spend
from hexjourney.rulebooks.journey.combat.wounds import bind_wounds, spent, stay_conscious
from hexjourney.rulebooks.journey.items import ActionType
from hexjourney.rulebooks.journey.sheet import Skill

TICKS_IN = {"ticks": 1, "minutes": TICKS_A_MINUTE, "hours": 60 * TICKS_A_MINUTE}


def _timed(amount: int, unit: str) -> Sum:
    time = f"{amount} {unit.removesuffix('s') if amount == 1 else unit}:"
    return Sum.of(("Ticks" if unit == "ticks" else time, amount * TICKS_IN[unit]))


def skill_cost(stats: Stats, skill: Skill) -> Sum:
    return _timed(skill.minutes, "minutes") if skill.minutes else stats.costs[skill.action]


@procedure("journey.skill")
def use_skill(
    draft: Draft,
    roller: Roller,
    /,
    *,
    fight: str,
    who: str,
    target: str,
    needs: int = 0,
    takes: int = 0,
    unit: str = "minutes",
) -> Call | None:
    """Use a skill in a fight.

    `takes` and `unit` replace the skill's own time. Anything measured in minutes or hours is ongoing.
    """
    _, user = take_turn(draft, fight, who)
    stats = stats_of(draft, user)
    if (skill := stats.usable_skills().get(target)) is None:
        raise Refusal(f"{user.name} no longer has that skill.")
    cost = _timed(takes, unit) if takes else skill_cost(stats, skill)
    check = roll_skill.call(who=who, skill=skill.name, needs=needs)
    if skill.ongoing or (unit != "ticks" if takes else skill.minutes):
        return begin_ongoing(draft, roller, user, cost, skill.name, check)
    line = "{who} uses {skill} ({cost:sum})."
    tell(draft, "journey.skill", "deed", line, user, public="{who} uses {skill}.", skill=skill.name, cost=cost)
    check.run(draft, roller)
    return spend(draft, roller, user, cost)


@procedure("journey.roll_skill")
def roll_skill(draft: Draft, roller: Roller, /, *, who: str, skill: str, needs: int) -> None:
    user = draft.get(Combatant, who)
    roll = roller.roll(f"check:{skill.lower()}", skill, user.actor, stats_of(draft, user).tried(skill))
    verdict = ""
    if needs:
        verdict = f" against {needs}: {'success' if roll.total >= needs else 'failure'}"
    line = "{who} rolls {roll} for {skill}{verdict}."
    public = "{who} rolls {roll} for {skill}."
    tell(draft, "journey.skill_roll", "deed", line, user, public=public, roll=roll, skill=skill, verdict=verdict)


@procedure("journey.first_aid")
def first_aid(draft: Draft, roller: Roller, /, *, fight: str, who: str, target: str) -> Call | None:
    record, medic = take_turn(draft, fight, who)
    if reason := out_of_reach(record.board, medic, draft.get(Combatant, target), FEET):
        raise Refusal(reason)
    cost = stats_of(draft, medic).cost("first aid", "full")
    return begin_ongoing(draft, roller, medic, cost, "first aid", aided.call(who=who, target=target))


@procedure("journey.aided")
def aided(draft: Draft, roller: Roller, /, *, who: str, target: str) -> None:
    medic = draft.get(Combatant, who)
    patient = draft.find(Combatant, target)
    if patient and target in draft.get(Scale, medic.fight).bleeding and feet_between(medic, patient) <= FEET:
        bind_wounds(draft, medic, patient)
    else:
        tell(draft, "journey.aid_wasted", "routine", "{who}'s first aid has no bleeding left to stop.", medic)


@procedure("journey.improvise")
def improvise(
    draft: Draft,
    roller: Roller,
    /,
    *,
    fight: str,
    who: str,
    text: str = "",
    action: ActionType = "medium",
    ticks: int = 0,
    mental: bool = False,
    rank: int = 0,
    ongoing: bool = False,
) -> Call | None:
    """Take an action that is on no list, of a type or else of a cost in `ticks`. Out of turn it is a reaction."""
    enter(draft, fight)
    fighter = draft.get(Combatant, who)
    scale = draft.get(Scale, fight)
    stats = stats_of(draft, fighter)
    text = text.strip() or "an action"
    cost = cost_of(action, stats.acumen, rank, True) if mental else stats.costs[action]
    cost = _timed(ticks, "ticks") if ticks else cost
    if scale.acting == who and ongoing:
        return begin_ongoing(draft, roller, fighter, cost, text, finished.call(who=who, text=text))
    if scale.acting != who and cost.total and (reason := why_no_reaction(draft, scale, fighter)):
        raise Refusal(reason)
    tell(draft, "journey.improvises", "deed", "{who}: {text} ({cost:sum}).", fighter, text=text, cost=cost)
    if scale.acting == who:
        return spend(draft, roller, fighter, cost)
    react(draft, fighter, cost)
    if cost.total and spent(draft, fighter):
        stay_conscious(draft, roller, fighter)
    return None


@procedure("journey.finished")
def finished(draft: Draft, roller: Roller, /, *, who: str, text: str) -> None:
    tell(draft, "journey.completes", "deed", "{who} completes {text}.", draft.get(Combatant, who), text=text)


@procedure("journey.add_condition")
def add_condition(
    draft: Draft,
    roller: Roller,
    /,
    *,
    fight: str,
    who: str,
    text: str = "",
    ticks: int = 0,
    modifier: int = 0,
    speed: int = 0,
    holds: bool = False,
) -> None:
    enter(draft, fight)
    if not text.strip():
        raise Refusal("A condition needs a name.")
    add_effect(draft, draft.get(Combatant, who), text.strip(), ticks, modifier, speed, holds)


@procedure("journey.end_condition")
def end_condition(draft: Draft, roller: Roller, /, *, fight: str, who: str, target: str) -> None:
    """End the condition that has the id `target` among `conditions_of`."""
    enter(draft, fight)
    scale = draft.get(Scale, fight)
    fighter = draft.get(Combatant, who)
    label = dict(conditions_of(draft, scale, who)).get(target)
    if label is None:
        raise Refusal(f"{fighter.name} no longer has that condition.")
    kind, _, name = target.partition(":")
    if kind == "surprised":
        draft.put(scale.but(surprised=less(scale.surprised, who)))
    elif kind == "bleeding":
        draft.put(scale.but(bleeding=less(scale.bleeding, who)))
    elif kind == "lasting":
        drop_condition(draft, who, name)
    else:
        draft.put(scale.but(effects=tuple(each for each in scale.effects if (each.who, each.name) != (who, name))))
    tell(draft, "journey.condition_ends", "routine", "{who}: {name} ends.", fighter, name=label)


def conditions_of(campaign: Campaign, scale: Scale, who: str) -> list[tuple[str, str]]:
    """The id and the label of each condition that a fighter has."""
    conditions = []
    if who in scale.surprised:
        conditions.append(("surprised", "Surprised"))
    if who in scale.bleeding:
        conditions.append(("bleeding", "Bleeding"))
    conditions += [(f"lasting:{each.name}", each.text) for each in harm_of(campaign, who).conditions]
    return conditions + [(f"effect:{effect.name}", effect.text) for effect in scale.effects if effect.who == who]
