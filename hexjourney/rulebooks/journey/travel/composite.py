"""Composite obstacles: each character's checks add up to a total."""

import math
from typing import NamedTuple

from hexjourney.characters.character import Character
from hexjourney.core.campaign import Campaign
from hexjourney.core.dice import Pool, Roll, chance_to_meet, chances, pool_of, take_average
from hexjourney.core.journal import Fact
from hexjourney.core.prompts import Option
from hexjourney.core.sums import Sum
from hexjourney.rulebooks.journey.sheet import sheet_of
from hexjourney.rulebooks.journey.travel.burdens import burdens, without_packs
from hexjourney.rulebooks.journey.travel.effects import check_pool, skill_of, suffer
from hexjourney.rulebooks.journey.travel.energy import able, full_energy, is_down, spend, vigour_of
from hexjourney.rulebooks.journey.travel.land import JourneyEffect
from hexjourney.rulebooks.journey.travel.readings import exhaustion_text
from hexjourney.rulebooks.journey.travel.rules import MeetingRules
from hexjourney.rulebooks.journey.travel.watch import Climb, Meeting, Turn
from hexjourney.travel.holders import stock
from hexjourney.travel.party import Party

# One press never makes more checks than this for one character, and a party that has needs no more convincing.
_MOST_CHECKS = 100


class Climber(NamedTuple):
    """One character's part, as it stands. `cost` is the energy of each check."""

    character: Character
    climb: Climb
    dice: Pool
    tn: Sum
    cost: int
    over: bool
    active: bool

    @property
    def steady(self) -> bool:
        """Whether taking the average makes progress."""
        return self.dice.average >= max(1, self.tn.total)


def climbers(campaign: Campaign, party: Party, meeting: Meeting) -> list[Climber]:
    obstacle = meeting.obstacle
    rules = campaign.settings(MeetingRules)
    loads = burdens(campaign, party)
    found = []
    for id, climb in meeting.climbs.items():
        if id in loads and (character := campaign.find(Character, id)):
            aid = "assist" if climb.helper else ""
            if "rope" in meeting.tried:
                aid = "rope"
            tn = Sum.of(("TN", obstacle.tn), (aid, -rules.aid if aid else 0))
            burden = without_packs(campaign, character) if climb.hauled else loads[id]
            over = climb.progress >= meeting.numbers.ctn
            active = not (over or is_down(campaign, id))
            cost = meeting.numbers.energy * burden.multiplier
            dice = check_pool(sheet_of(campaign, id), obstacle)
            found.append(Climber(character, climb, dice, tn, cost, over, active))
    return found


def checks_needed(dice: Pool, tn: int, progress: int) -> int:
    """Count the checks to make this much progress: at the average if that meets the TN, or else as is likely."""
    if dice.average >= max(1, tn):
        return math.ceil(progress / dice.average)
    pace = sum(result * chance for result, chance in chances(dice).items() if result >= max(1, tn))
    return math.ceil(progress / pace) if progress < pace * _MOST_CHECKS else _MOST_CHECKS


def checks_left(meeting: Meeting, climber: Climber) -> int:
    return checks_needed(climber.dice, climber.tn.total, max(0, meeting.numbers.ctn - climber.climb.progress))


def _haul_price(campaign: Campaign, meeting: Meeting, climber: Climber) -> int | None:
    """Give the energy of hauling a climber's packs, or None if it would cost them more than it saves."""
    light = meeting.numbers.energy * without_packs(campaign, climber.character).multiplier
    price = light * campaign.settings(MeetingRules).haul_checks
    return price if (climber.cost - light) * checks_left(meeting, climber) > price else None


def _spent_out(campaign: Campaign, climber: Climber) -> bool:
    tokens = vigour_of(campaign, climber.character).exhaustion
    return tokens >= full_energy(campaign, climber.character) or climber.climb.checks >= _MOST_CHECKS


def _averages_detail(campaign: Campaign, meeting: Meeting, left: list[Climber]) -> str:
    def collapses(climber: Climber) -> bool:
        vigour = vigour_of(campaign, climber.character)
        short = max(0, checks_left(meeting, climber) * climber.cost - vigour.energy)
        return climber.steady and vigour.exhaustion + short >= full_energy(campaign, climber.character)

    names = ", ".join(climber.character.name for climber in left if collapses(climber))
    return "Whoever can goes the whole way, with no fall." + (
        f" It would collapse {names}, before the watch's own cost." if names else ""
    )


def composite_choices(campaign: Campaign, party: Party, meeting: Meeting) -> list[Option]:
    """List what the whole party can do at a composite obstacle, with the prudent choice first."""
    rules = campaign.settings(MeetingRules)
    everyone = climbers(campaign, party, meeting)
    left = [climber for climber in everyone if climber.active]
    back = Option("back", "Turn back", "The watch is spent all the same.")
    fallen = ", ".join(climber.character.name for climber in everyone if not climber.over)
    if everyone and not fallen:
        return [Option("on", "Go on")]
    if not left and (hauler := _hauler(campaign, everyone)):
        detail = f"{hauler.character.name} pays for {rules.haul_checks} checks for each."
        return [Option("on", f"Haul {fallen} across", detail), back]
    roped = "rope" in meeting.tried
    hauled = "haul" in meeting.tried
    lighter = any(_haul_price(campaign, meeting, climber) is not None for climber in left)
    nobody = "" if left else "Nobody is on their feet."
    no_rope = "" if stock(campaign, party, "rope") else "Nobody has a rope."
    no_gain = "" if lighter else "That would save nobody any energy."
    options = [
        Option(
            "rope", "Fix a rope", f"Lowers everyone's TN by {rules.aid}.",
            nobody or ("The rope is fixed." if roped else no_rope),
        ),
        Option(
            "haul", "Haul the packs", f"Whoever gains by it pays for {rules.haul_checks} checks, and goes unladen.",
            "The packs are across." if hauled else no_gain,
        ),
        Option(
            "average", "Take averages", _averages_detail(campaign, meeting, left),
            "" if any(climber.steady for climber in left) else "Nobody's average meets the TN.",
        ),
        Option("push", "Roll on", "Each rolls until they are over, fall or are spent.", nobody),
        Option("round", "One check each", "", nobody),
    ]  # fmt: skip
    hopeless = any(_spent_out(campaign, climber) and not climber.steady for climber in left)
    return [back, *options] if hopeless else [*options, back]


def _hauler(campaign: Campaign, everyone: list[Climber]) -> Climber | None:
    """The freshest of those who are over and on their feet."""
    across = [climber for climber in everyone if climber.over and not is_down(campaign, climber.character.id)]
    return max(across, key=lambda climber: vigour_of(campaign, climber.character).energy, default=None)


def haul_the_fallen(turn: Turn) -> None:
    """Have someone who is over bring across each who was felled on the way."""
    draft = turn.draft
    everyone = climbers(draft, turn.party, turn.meeting)
    for climber in everyone:
        if not climber.over and (hauler := _hauler(draft, everyone)):
            cost = hauler.cost * draft.settings(MeetingRules).haul_checks
            spend(draft, hauler.character, cost)
            line = "{hauler} hauls {who} across, for {cost} energy."
            draft.log(
                "climb.hauls_fallen",
                "deed",
                line,
                public=True,
                hauler=hauler.character.name,
                who=climber.character.name,
                cost=cost,
            )


def own_choices(campaign: Campaign, party: Party, meeting: Meeting, climber: Climber) -> list[Option]:
    id = climber.character.id
    done = "" if climber.active else "They have no more checks to make."
    chance = chance_to_meet(climber.dice, pool_of((), climber.tn.total))
    helper = _helper(campaign, party, id)
    rules = campaign.settings(MeetingRules)
    aided = "They have help already." if climber.climb.helper or "rope" in meeting.tried else ""
    checks = checks_left(meeting, climber)
    low = "" if climber.steady else f"An average of {climber.dice.average} is below the TN."
    return [
        Option(f"roll:{id}", "Roll", f"One check of {climber.dice}: {chance:.0%} to meet the TN.", done, chance),
        Option(f"average:{id}", "Average", f"{checks} checks, for {checks * climber.cost} energy.", done or low),
        Option(
            f"assist:{id}", "Assist", f"{helper.name if helper else ''} lowers their TN by {rules.aid}.",
            done or aided or ("" if helper else "There is nobody to help."),
        ),
    ]  # fmt: skip


def _helper(campaign: Campaign, party: Party, id: str) -> Character | None:
    others = [character for character in able(campaign, party) if character.id != id]
    return max(others, key=lambda character: vigour_of(campaign, character).energy, default=None)


def _note(turn: Turn, id: str, climb: Climb) -> None:
    turn.note_meeting(climbs=turn.meeting.climbs | {id: climb})


def _pay(turn: Turn, climber: Climber, climb: Climb, cost: int) -> Climb:
    dry = climb.dry_after is None and cost > vigour_of(turn.draft, climber.character).energy
    spend(turn.draft, climber.character, cost)
    return climb.but(spent=climb.spent + cost, dry_after=climb.checks if dry else climb.dry_after)


def _make_checks(turn: Turn, climber: Climber, most: int, average: bool) -> None:
    """Make a climber's checks, until they are over, fall, or are worn out by rolling."""
    draft = turn.draft
    obstacle = turn.meeting.obstacle
    rules = turn.draft.settings(MeetingRules)
    who = climber.character
    climb = climber.climb
    tn = climber.tn
    what = skill_of(obstacle).capitalize()
    ctn = turn.meeting.numbers.ctn
    results: list[Roll] = []
    fell = False
    while climb.progress < ctn and not fell and len(results) < most:
        hint = f"Against TN {tn.total}, with {climb.progress} of {ctn} made"
        if average:
            roll = take_average(climber.dice)
        else:
            roll = turn.roller.roll(f"check:{skill_of(obstacle)}", what, who.actor, climber.dice, hint=hint)
        results.append(roll)
        fell = tn.total - roll.total >= rules.fall
        climb = _pay(turn, climber, climb, climber.cost)
        climb = climb.but(checks=climb.checks + 1)
        if fell:
            climb = climb.but(progress=int(climb.progress * rules.kept_in_fall), falls=climb.falls + 1)
        elif roll.total >= tn.total:
            climb = climb.but(progress=climb.progress + roll.total)
        if not average and _spent_out(draft, climber):
            break
    _note(turn, who.id, climb)
    rolls: Fact = results[0]
    if len(results) > 1:
        rolls = f"{len(results)} averages" if average else ", ".join(str(roll.total) for roll in results)
    end = " Over." if climb.progress >= ctn else ""
    line = "{who}: {rolls} against TN {tn} makes {progress}/{ctn}, for {cost} energy{tokens}.{end}"
    public = "{who}: {rolls}, for {cost} energy{tokens}.{end}"
    draft.log(
        "climb.checks",
        "routine",
        line,
        public=public,
        who=who.name,
        tn=tn,
        progress=min(climb.progress, ctn),
        ctn=ctn,
        rolls=rolls,
        cost=climber.cost * len(results),
        tokens=exhaustion_text(vigour_of(draft, who).exhaustion),
        end=" A fall!" if fell else end,
    )
    if fell:
        suffer(turn, who, obstacle.effect)
        if sum(each.falls for each in turn.meeting.climbs.values()) == 1:
            turn.note(delay=turn.watch.delay + JourneyEffect.of(obstacle.effect).watches)


def work_at(turn: Turn, choice: str) -> None:
    """Act on any choice of `composite_choices` or `own_choices`, but for going on and turning back."""
    draft = turn.draft
    meeting = turn.meeting
    rules = turn.draft.settings(MeetingRules)
    verb, _, id = choice.partition(":")
    if verb in ("rope", "haul"):
        turn.note_meeting(tried=(*meeting.tried, verb))
        if verb == "rope":
            draft.log("climb.rope", "deed", "The party fixes a rope.", public=True)
        else:
            draft.log("climb.packs", "deed", "The party hauls packs across.", public=True)
    everyone = climbers(draft, turn.party, turn.meeting)
    for climber in everyone:
        who = climber.character
        if not climber.active or id not in ("", who.id):
            continue
        if verb == "haul" and (price := _haul_price(draft, meeting, climber)) is not None:
            _note(turn, who.id, _pay(turn, climber, climber.climb.but(hauled=True), price))
            line = "{who} goes unladen, for {price} energy."
            draft.log("climb.unladen", "routine", line, public=True, who=who.name, price=price)
        elif verb == "assist" and (helper := _helper(draft, turn.party, who.id)):
            cost = rules.assist_checks * next((each.cost for each in everyone if each.character.id == helper.id), 1)
            spend(draft, helper, cost)
            _note(turn, who.id, climber.climb.but(helper=helper.name))
            line = "{helper} assists {who}, for {cost} energy."
            draft.log("climb.assists", "routine", line, public=True, helper=helper.name, who=who.name, cost=cost)
        elif verb == "average" and climber.steady:
            _make_checks(turn, climber, meeting.numbers.ctn, average=True)
        elif verb in ("roll", "round", "push"):
            _make_checks(turn, climber, _MOST_CHECKS if verb == "push" else 1, average=False)
