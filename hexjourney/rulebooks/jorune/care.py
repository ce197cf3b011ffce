"""Between fights: treatment, festering, weekly healing, arrigish and launtra."""

from collections.abc import Sequence

from hexjourney.characters.character import Character
from hexjourney.characters.harm import harm_of
from hexjourney.combat.casualties import tell_fall
from hexjourney.combat.fight import Combatant, tell
from hexjourney.combat.health import Day, body_of
from hexjourney.core.campaign import Campaign
from hexjourney.core.dice import pool
from hexjourney.core.draft import Draft
from hexjourney.core.errors import Refusal
from hexjourney.core.journal import Stamp
from hexjourney.core.procedures import procedure
from hexjourney.core.prompts import Roller
from hexjourney.core.sums import Sum
from hexjourney.rulebooks.jorune.sheet import JoruneRules, JoruneSheet, check, sheet_of
from hexjourney.rulebooks.jorune.wounds import (
    GRADES,
    MOST_STAMINA,
    WEEK,
    Wound,
    harm_in,
    settle,
    stamina_for,
)

ARRIGISH = 2


def _living(campaign: Campaign, ids: Sequence[str]) -> list[Character]:
    return [found for id in ids if (found := campaign.find(Character, id)) and not harm_of(campaign, id).dead]


def _skill_for(wound: Wound) -> str:
    return "first_aid" if wound.grade in GRADES[:2] else "medicine"


def _healer(campaign: Campaign, company: Sequence[Character], skill: str) -> tuple[int, Character] | None:
    """The best at a skill of those who are trained in it and on their feet."""
    able = (each for each in company if not harm_of(campaign, each.id).down)
    ranks = [(getattr(campaign.find(JoruneSheet, each.id), skill, 0), each) for each in able]
    return max((entry for entry in ranks if entry[0]), key=lambda entry: entry[0], default=None)


def _treat(draft: Draft, roller: Roller, patient: Character, company: Sequence[Character]) -> int:
    """Try once to treat each untreated wound. Returns how many had someone to try."""
    harm = harm_in(draft, patient.id)
    tries = 0
    wounds = list(harm.wounds)
    for index, wound in enumerate(wounds):
        if wound.treated or not (found := _healer(draft, company, _skill_for(wound))):
            continue
        rank, healer = found
        skill = _skill_for(wound).replace("_", " ").capitalize()
        tries += 1
        roll, passed = check(roller, "treat", f"{skill} for {patient.name}", healer.actor, rank)
        does = "treats" if passed else "fails to treat"
        line = "{healer} {does} {who}'s {grade} wound: {roll} against {skill} {rank}."
        draft.log(
            "jorune.treats",
            "deed",
            line,
            public=True,
            healer=healer.name,
            does=does,
            who=patient.name,
            grade=wound.grade,
            roll=roll,
            skill=skill,
            rank=rank,
        )
        wounds[index] = wound.but(treated=True, days=0) if passed else wound
    if tries:
        draft.put(harm.but(wounds=tuple(wounds)))
    return tries


def tend(draft: Draft, roller: Roller, patients: Sequence[str], company: Sequence[str]) -> None:
    """Treat wounds unasked, if the house rule says so."""
    for patient in _living(draft, patients) if draft.settings(JoruneRules).tends else ():
        _treat(draft, roller, patient, _living(draft, company))


@procedure("jorune.treat")
def treat(
    draft: Draft, roller: Roller, /, *, who: str, company: Sequence[str], party: str = "", minute: int | None = None
) -> None:
    draft.stamp = Stamp(party, minute)
    patient = draft.get(Character, who)
    if all(wound.treated for wound in harm_in(draft, who).wounds):
        raise Refusal(f"{patient.name} has no untreated wound.")
    if not _treat(draft, roller, patient, _living(draft, company)):
        raise Refusal("Nobody who is on their feet has the First aid or Medicine that those wounds need.")


@procedure("jorune.use_launtra")
def use_launtra(draft: Draft, roller: Roller, /, *, who: str, party: str = "", minute: int | None = None) -> None:
    """Use a launtra crystal on a character outside a fight.

    Outside a fight the lent stamina is gone before it can matter.
    """
    draft.stamp = Stamp(party, minute)
    patient = draft.get(Character, who)
    harm = harm_in(draft, who)
    after = harm.with_launtra().but(boost=harm.boost)
    if not (closed := len(harm.wounds) - len(after.wounds)):
        raise Refusal(f"A crystal gives 5 stamina, which would close none of {patient.name}'s wounds.")
    draft.put(after)
    settle(draft, body_of(draft, patient))
    line = "A launtra crystal closes {closed} of {who}'s wounds."
    draft.log("jorune.launtra_closes", "deed", line, public=True, who=patient.name, closed=closed)


def pass_day(draft: Draft, roller: Roller, who: Combatant, company: Sequence[Character], day: Day) -> None:
    """Bring each wound a day nearer to healing or to festering, and give back what no wound took."""
    harm = harm_in(draft, who.id)
    if not (harm.wounds or harm.strain or harm.wasting):
        return
    patient = draft.get(Character, who.id)
    resting = day in ("camp", "haven")
    if resting:
        tend(draft, roller, [who.id], [each.id for each in company])
        harm = harm_in(draft, who.id)
    wounds = list[Wound]()
    for wound in harm.wounds:
        if wound.treated and not resting:
            wounds.append(wound)
        elif wound.days + 1 < WEEK:
            wounds.append(wound.but(days=wound.days + 1, rested=wound.treated))
        elif wound.treated:
            wounds += _mend(draft, roller, patient, wound, harm.arrigish)
        elif wound.grade != "critical":
            wounds.append(_fester(draft, patient, wound))
        else:
            tell(draft, "jorune.dies_untreated", "casualty", "{who} dies of an untreated wound.", who, public=True)
            draft.put(harm_of(draft, who.id).but(dead=True, down=False))
            return
    rules = draft.settings(JoruneRules)
    restored = {"camp": rules.camp_recovery, "haven": rules.haven_recovery}.get(day, 0)
    after = harm.but(
        wounds=tuple(wounds),
        strain=harm.strain if day == "wanting" else 0,
        wasting=max(0, harm.wasting - restored),
        arrigish=harm.arrigish and bool(wounds),
    )
    tell_fall(draft, who, draft.put(after).keeps_down(sheet_of(draft, who.source)))


def _fester(draft: Draft, patient: Character, wound: Wound) -> Wound:
    rules = draft.settings(JoruneRules)
    worse = GRADES[GRADES.index(wound.grade) + 1]
    line = "{who}'s untreated {grade} wound festers, and is now {worse}."
    draft.log("jorune.festers", "harm", line, public=True, who=patient.name, grade=wound.grade, worse=worse)
    stamina = wound.stamina + stamina_for(worse, rules) - stamina_for(wound.grade, rules)
    return Wound(grade=worse, stamina=min(MOST_STAMINA, stamina))


def _mend(draft: Draft, roller: Roller, patient: Character, wound: Wound, arrigish: bool) -> list[Wound]:
    """Give a treated wound a week of rest, and return what is left of it."""
    rank = sheet_of(draft, patient.id).constitution
    roll, passed = check(roller, "check:constitution", "Constitution", patient.actor, rank)
    more = roller.roll("healing", "Healing", patient.actor, pool("d3"), role="harm", crits=False).total if passed else 0
    mends = Sum.of(("A week's rest", 1), ("Constitution's d3", more), ("arrigish", ARRIGISH if arrigish else 0))
    left = wound.stamina - mends.total
    state = f"has {left} stamina to go" if left > 0 else "is healed"
    line = "{who}'s {grade} wound mends by {mends}, and {state}: {roll} against Constitution {rank}."
    draft.log(
        "jorune.mends",
        "harm",
        line,
        public=True,
        who=patient.name,
        grade=wound.grade,
        mends=mends,
        state=state,
        roll=roll,
        rank=rank,
    )
    return [wound.but(stamina=left, days=0, rested=True)] if left > 0 else []
