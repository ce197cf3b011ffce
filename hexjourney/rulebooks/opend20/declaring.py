"""Declarations, which invest Combat Score and split the attack bonus, and the course that a fighter moves on."""

import re
from collections.abc import Sequence
from typing import Literal, LiteralString

from hexjourney.combat import rounds
from hexjourney.combat.fight import Combatant, Fight, enter, tell
from hexjourney.combat.morale import quit_fight
from hexjourney.core.campaign import Campaign
from hexjourney.core.draft import Draft
from hexjourney.core.errors import Refusal
from hexjourney.core.hexes import Hex, distance
from hexjourney.core.procedures import procedure
from hexjourney.core.prompts import Roller
from hexjourney.rulebooks.opend20.countdown import advance, leave
from hexjourney.rulebooks.opend20.sheet import FOR_DEFENSE, FOR_INITIATIVE, TICKS, counts_of, sheet_of
from hexjourney.rulebooks.opend20.state import AttackPlan, Course, Gait, OpenD20Fighter, OpenD20Round, Way, mark

_COURSES: dict[Way, LiteralString] = {
    "stay": "{who} will stand still.",
    "toward": "{who} will {gait} toward {whom}.",
    "into": "{who} will {gait} into {whom}'s hex.",
    "away": "{who} will {gait} away.",
    "hex": "{who} will {gait} to another hex.",
}


def read_split(typed: str) -> tuple[int, ...]:
    words = re.split(r"[\s,;/]+", typed.strip())
    if not all(re.fullmatch(r"\+?[0-9]{1,4}", word) for word in words):
        raise Refusal("Write a split as each attack's bonus, such as 6 2. None can be below 0.")
    return tuple(map(int, words))


def planned(campaign: Campaign, who: Combatant, foe: Combatant, wanted: AttackPlan, attacks: int = 1) -> AttackPlan:
    """Refuse an attack plan, or give it with its rank.

    With no split of its own, the bonus is shared evenly among `attacks`.
    """
    sheet = sheet_of(campaign, who.source)
    if not 0 <= wanted.weapon < len(sheet.weapons):
        raise Refusal(f"{who.name} has no such weapon.")
    if min(wanted.defense, wanted.initiative, attacks - 1) < 0:
        raise Refusal("There must be at least one attack, and an investment cannot be below 0.")
    weapon = sheet.weapons[wanted.weapon]
    score = sheet.combat_score.total
    if (points := FOR_DEFENSE * wanted.defense + FOR_INITIATIVE * wanted.initiative) > score:
        costs = f"{FOR_DEFENSE} for +1 Defense and {FOR_INITIATIVE} for +1 initiative"
        raise Refusal(f"That invests {points} points, at {costs}, and {who.name}'s Combat Score is {score}.")
    rank = sheet.rank(weapon, distance(who.hex, foe.hex), wanted.initiative, who.slowed)
    most = len(counts_of(rank.total))
    attacks = len(wanted.split) or attacks
    if attacks > most:
        raise Refusal(f"Initiative rank {rank.total} allows {'one attack' if most == 1 else f'{most} attacks'}.")
    bonus = sheet.attack_bonus(weapon).total - points
    share, over = divmod(bonus, attacks)
    split = wanted.split or tuple([share + 1 if index < over else share for index in range(attacks)])
    if sum(split) > bonus:
        raise Refusal(f"That split comes to {sum(split):+}, and there is {bonus:+} to share.")
    return wanted.but(target=foe.id, split=split, rank=rank)


def usual_gait(campaign: Campaign, who: Combatant, index: int, foe: Combatant) -> Gait:
    """Pick a gait: a charge, if a walk would not bring the foe within reach by the count of the attack."""
    sheet = sheet_of(campaign, who.source)
    hexes = distance(who.hex, foe.hex)
    weapon = sheet.weapons[index]
    ticks = min(TICKS, TICKS + 1 - sheet.rank(weapon, hexes, 0, who.slowed).total)
    return "charge" if hexes > max(weapon.reach, weapon.prime + ticks) else "walk"


def _declarer(draft: Draft, fight: str, who: str) -> tuple[Fight, Combatant]:
    record = enter(draft, fight)
    fighter = draft.get(Combatant, who)
    if not (draft.get(OpenD20Round, fight).must_declare(who) and rounds.fights_on(draft, fighter)):
        raise Refusal(f"{fighter.name} has nothing to declare now.")
    return record, fighter


def _foe(draft: Draft, who: Combatant, target: str) -> Combatant:
    foe = draft.get(Combatant, target)
    if foe.side == who.side or not rounds.fights_on(draft, foe):
        raise Refusal(f"{foe.name} is not a foe who is still fighting.")
    return foe


def _note_attack(draft: Draft, who: Combatant, foe: Combatant, plan: AttackPlan, course: Course) -> None:
    """Store and log a declared attack. A course that the GM has already set for this round stands."""
    assert plan.rank
    attacks = tuple(zip(counts_of(plan.rank.total), plan.split, strict=False))
    mark(draft, who, plan=plan, attacks=attacks, course=draft.get(OpenD20Round, who.fight).of(who.id).course or course)
    when = ", ".join([f"{bonus:+} on count {count}" for count, bonus in attacks])
    bought = f", with +{plan.defense} Defense" if plan.defense else ""
    weapon = sheet_of(draft, who.source).weapons[plan.weapon].name
    line = "{who} will attack {whom}: {weapon} {when}."
    public = "{who} will attack {whom}."
    tell(draft, "opend20.declares_attack", "plan", line, who, foe, public=public, weapon=weapon, when=when + bought)


@procedure("opend20.declare")
def declare(
    draft: Draft, roller: Roller, /, *, fight: str, who: str, target: str, weapon: int = 0, attacks: int = 1,
    split: str = "", defense: int = 0, initiative: int = 0, gait: Gait | Literal["stay"] = "walk",
) -> None:  # fmt: skip
    record, fighter = _declarer(draft, fight, who)
    foe = _foe(draft, fighter, target)
    shares = read_split(split) if split.strip() else ()
    wanted = AttackPlan(weapon=weapon, defense=defense, initiative=initiative, split=shares)
    course = Course() if gait == "stay" else Course(way="toward", gait=gait, target=target)
    _note_attack(draft, fighter, foe, planned(draft, fighter, foe, wanted, attacks), course)
    advance(draft, roller, record)


def _note_no_attack(draft: Draft, who: Combatant) -> None:
    """Declare that a fighter makes no attack. With no attack to spend it on, the whole Combat Score goes to Defense."""
    defense = sheet_of(draft, who.source).combat_score.total // FOR_DEFENSE
    mark(draft, who, plan=AttackPlan(defense=defense))
    if defense:
        line = "{who} declares no attack, with +{defense} Defense."
        tell(draft, "opend20.declares_defence", "plan", line, who, public="{who} will not attack.", defense=defense)
    else:
        line = "{who} declares no attack."
        tell(draft, "opend20.declares_nothing", "plan", line, who, public="{who} will not attack.")


@procedure("opend20.declare_no_attack")
def declare_no_attack(draft: Draft, roller: Roller, /, *, fight: str, who: str, away: Gait | Literal[""] = "") -> None:
    record, fighter = _declarer(draft, fight, who)
    if away:
        set_course(draft, roller, fight=fight, who=who, way="away", gait=away)
    _note_no_attack(draft, fighter)
    advance(draft, roller, record)


def _repeat(draft: Draft, who: Combatant, me: OpenD20Fighter, foes: Sequence[Combatant]) -> None:
    """Declare a fighter's last attack again.

    A split or an investment that is no longer allowed gives way to one attack with the same weapon.
    """
    last = me.last or AttackPlan()
    weapons = len(sheet_of(draft, who.source).weapons)
    # A hex was somewhere to get to, and not a way of fighting.
    course = me.last_course if me.last_course and me.last_course.way != "hex" else None
    if not foes or not weapons or (me.last and not last.split):
        mark(draft, who, course=me.course or course)
        _note_no_attack(draft, who)
        return
    foe = next((foe for foe in foes if foe.id == last.target), foes[0])
    try:
        plan = planned(draft, who, foe, last)
    except Refusal:
        plan = planned(draft, who, foe, AttackPlan(weapon=last.weapon if last.weapon < weapons else 0))
    course = course or Course(way="toward", gait=usual_gait(draft, who, plan.weapon, foe))
    _note_attack(draft, who, foe, plan, course.but(target=foe.id) if course.way in ("toward", "into") else course)


@procedure("opend20.start_countdown")
def start_countdown(draft: Draft, roller: Roller, /, *, fight: str) -> None:
    """End the declarations, and start the count.

    Whoever has not declared repeats their last declaration if they can, or else attacks the nearest foe.
    """
    record = enter(draft, fight)
    state = draft.get(OpenD20Round, fight)
    everyone = rounds.fighting(draft, record)
    for who in (who for who in everyone if state.must_declare(who.id)):
        _repeat(draft, who, state.of(who.id), rounds.foes_of(who, everyone))
    advance(draft, roller, record)


@procedure("opend20.call_on")
def call_on(draft: Draft, roller: Roller, /, *, fight: str, who: str) -> None:
    """Let this fighter declare next, since declarations come in any order."""
    _declarer(draft, fight, who)
    draft.put(draft.get(OpenD20Round, fight).but(acting=who))


@procedure("opend20.take_back")
def take_back(draft: Draft, roller: Roller, /, *, fight: str, who: str) -> None:
    record = enter(draft, fight)
    fighter = draft.get(Combatant, who)
    if draft.get(OpenD20Round, fight).count is not None:
        raise Refusal("The countdown has begun.")
    tell(draft, "fight.thinks_again", "plan", "{who} thinks again.", fighter, public=True)
    mark(draft, fighter, plan=None, attacks=(), course=None)
    advance(draft, roller, record)


@procedure("opend20.set_course")
def set_course(
    draft: Draft, roller: Roller, /, *, fight: str, who: str, way: Way, gait: Gait = "walk", target: str = "",
    to: tuple[int, int] | None = None,
) -> None:  # fmt: skip
    """Set a fighter's course. It can be changed at any time, and holds until the round ends."""
    enter(draft, fight)
    fighter = draft.get(Combatant, who)
    foe = _foe(draft, fighter, target) if way in ("toward", "into") else None
    if gait == "charge" and foe is None:
        raise Refusal("A charge is made at a foe. To cover two hexes a tick anywhere else, run or dodge.")
    mark(draft, fighter, course=Course(way=way, gait=gait, target=target, to=Hex(*to) if to else None))
    tell(draft, f"opend20.course:{way}", "plan", _COURSES[way], fighter, foe, gait=gait)


@procedure("opend20.flee")
def flee(draft: Draft, roller: Roller, /, *, fight: str, who: str) -> None:
    record, fighter = _declarer(draft, fight, who)
    leave(draft, record, quit_fight(draft, fighter, "fled"))
    advance(draft, roller, record)
