"""Meeting creatures: their number, distance and reaction, and all that can be tried short of a fight."""

from typing import get_args

from hexjourney.characters.character import Character
from hexjourney.characters.creatures import Creature, Group
from hexjourney.combat import road_harm
from hexjourney.combat.encounters import MAX_COMBATANTS, Encounter
from hexjourney.core.campaign import Campaign
from hexjourney.core.dice import Pool, chance_to_meet, pool, pool_of
from hexjourney.core.prompts import FOE_SIDE, WORLD, Actor, Option
from hexjourney.core.sums import Sum
from hexjourney.operations.mustering import roll_groups
from hexjourney.rulebooks.journey.creature import pools_of
from hexjourney.rulebooks.journey.items import worn_armour
from hexjourney.rulebooks.journey.sheet import sheet_of
from hexjourney.rulebooks.journey.travel.effects import exert
from hexjourney.rulebooks.journey.travel.energy import able
from hexjourney.rulebooks.journey.travel.land import Position
from hexjourney.rulebooks.journey.travel.rules import MeetingRules
from hexjourney.rulebooks.journey.travel.watch import Meeting, Turn, Watch
from hexjourney.travel.climate import Sky
from hexjourney.travel.locality import Locality
from hexjourney.travel.party import Party, present
from hexjourney.travel.views import FIGHT_CHOICE
from hexjourney.world.merged_tables import living
from hexjourney.world.obstacles import Reaction

REACTIONS: tuple[Reaction, ...] = get_args(Reaction)
_FURTHEST = 1000


def _feet_a_point(rules: MeetingRules, locality: Locality, sky: Sky) -> int:
    if sky.dark or not sky.kind.sight:
        return rules.feet_murk
    return rules.feet_open if locality.terrain.open_ground else rules.feet


def _reaction_to(rules: MeetingRules, roll: int) -> Reaction:
    thresholds = rules.unfriendly, rules.wary, rules.curious, rules.friendly
    return REACTIONS[len([least for least in thresholds if roll >= least])]


def _parley_shift(over: int, margin: int) -> int:
    """Count the steps by which a reaction improves, for a parley that is this far over its TN."""
    if over >= margin:
        return 2
    if over >= 0:
        return 1
    return -1 if over <= -margin else 0


def meet_creatures(turn: Turn, locality: Locality, sky: Sky) -> None:
    """Roll the number, distance and reaction of the creatures in hand."""
    draft = turn.draft
    roller = turn.roller
    meeting = turn.meeting
    rules = draft.settings(MeetingRules)
    obstacle = meeting.obstacle
    foes = []
    for group in living(draft, obstacle.groups):
        creature = draft.get(Creature, group.creature)
        dice = pool("1" if creature.unique else group.count)
        count = roller.roll("how_many", f"How many ({creature.name})", WORLD, dice, crits=False).total
        foes.append(group.but(count=str(min(MAX_COMBATANTS, max(1, count)))))
    each = _feet_a_point(rules, locality, sky)
    distance = roller.roll("creatures.distance", "Distance", WORLD, pool(rules.distance), crits=False)
    feet = min(_FURTHEST, max(5, distance.total * each))
    turn.note_meeting(
        foes=tuple(foes), feet=feet, noticed=meeting.caught, surprised="party" if meeting.caught else "nobody"
    )
    line = "{who}, at {roll} × {each} = {feet} feet."
    draft.log(
        "creatures.distance",
        "arithmetic",
        line,
        who=foes_text(draft, turn.meeting),
        roll=distance,
        each=each,
        feet=feet,
    )
    if obstacle.reaction == "rolled":
        roll = roller.roll("creatures.reaction", "Reaction", WORLD, pool(rules.reaction), crits=False)
        reaction = _reaction_to(rules, roll.total)
        line = "Reaction {roll}: {reaction}."
        draft.log("creatures.reaction", "arithmetic", line, roll=roll, reaction=reaction)
    else:
        reaction = obstacle.reaction
    turn.note_meeting(reaction=reaction)


def _groups(campaign: Campaign, meeting: Meeting) -> tuple[Group, ...]:
    saved = campaign.find(Encounter, meeting.obstacle.encounter)
    return living(campaign, meeting.foes + (saved.groups if saved else ()))


def foes_text(campaign: Campaign, meeting: Meeting) -> str:
    named = [(group.count, campaign.get(Creature, group.creature).name) for group in _groups(campaign, meeting)]
    return ", ".join(name if count == "1" else f"{name} × {count}" for count, name in named) or meeting.obstacle.name


def creatures_in(campaign: Campaign, meeting: Meeting) -> list[Creature]:
    return [campaign.get(Creature, id) for id in dict.fromkeys(group.creature for group in _groups(campaign, meeting))]


def _their_pool(campaign: Campaign, meeting: Meeting, position: Position) -> Pool:
    """Find the creatures' best pool for a Position: their sharpest eyes, or their fastest legs."""
    sheets = [pools_of(campaign, creature.id) for creature in creatures_in(campaign, meeting)]
    pools = [pool(sheet.mobility if position == "mobility" else sheet.awareness) for sheet in sheets]
    return max(pools, key=lambda dice: dice.maximum, default=pool_of(()))


def _ambush_feet(campaign: Campaign, meeting: Meeting) -> int:
    return min(meeting.feet, campaign.settings(MeetingRules).ambush_feet)


def _at_their_mercy(campaign: Campaign, party: Party, meeting: Meeting) -> list[Option]:
    """List what creatures may do with a party that has nobody on their feet."""
    no_blows = "" if _groups(campaign, meeting) and present(campaign, party) else "There is nobody to strike a blow."
    hostile = ""
    if meeting.reaction == "hostile" and not no_blows:
        hostile = "They are hostile, and nobody is on their feet. Change the reaction to spare the party."
    return [
        Option("pass", "They go their way", "They leave the helpless alone.", hostile),
        Option("maul", "They fall on the helpless", "Each deals its damage once, less armour.", no_blows),
    ]


def maul(turn: Turn) -> str:
    """Have each creature strike one of the helpless, taking them in turn. Returns how it went."""
    draft = turn.draft
    draft.log("creatures.maul", "deed", "They fall on the helpless.", public=True)
    struck: dict[str, None] = {}
    for number, creature in enumerate(roll_groups(draft, turn.roller, _groups(draft, turn.meeting))):
        if not (victims := present(draft, turn.party)):
            break
        victim = victims[number % len(victims)]
        attacker = Actor("creatures", creature.name, FOE_SIDE)
        roll = turn.roller.roll("damage", "Damage", attacker, pool(pools_of(draft, creature.id).damage), role="harm")
        absorbed = worn_armour(victim)[1]
        dealt = Sum.of(("Damage", roll.total), ("absorbed", -absorbed)).at_least(0)
        line = "{name} strikes {who} for {dealt}."
        draft.log("creatures.strike", "arithmetic", line, name=creature.name, who=victim.name, dealt=dealt)
        road_harm.hurt(draft, turn.roller, victim, dealt.total, ())
        struck[victim.name] = None
    return f"They fell on {', '.join(struck) or 'nobody'}."


def creature_choices(campaign: Campaign, party: Party, watch: Watch, meeting: Meeting) -> list[Option]:
    """List what the party can do about creatures, with a cautious party's preference first."""
    peaceful = meeting.reaction not in ("hostile", "unfriendly")
    if not able(campaign, party):
        return _at_their_mercy(campaign, party, meeting)
    seen = "They have noticed the party." if meeting.noticed else ""

    def opposed(id: str, label: str, mine: Position, theirs: Position, detail: str, reason: str) -> Option:
        dice = _their_pool(campaign, meeting, theirs)
        known = watch.positions.get(mine)
        chance = None if known is None else 1 - chance_to_meet(dice, pool_of((), known))
        return Option(
            id, label, f"{mine.capitalize()} against their {theirs.capitalize()}, {dice}. {detail}", reason, chance
        )

    def once(id: str) -> str:
        return "That has been tried." if id in meeting.tried else ""

    foes = "" if _groups(campaign, meeting) else "There are no creatures to fight."
    tn = campaign.settings(MeetingRules).parley_tn
    sprung = f"If it works they start surprised, {_ambush_feet(campaign, meeting)} feet away."
    barring = ""
    if not (peaceful or foes):
        barring = f"They are {meeting.reaction}. Change the reaction if they are won over."
    guarded = "They hold the only way." if meeting.static else ""
    if meeting.static and watch.goal and not meeting.noticed:
        retreat = Option("back", "Turn back", "Unnoticed, so with no roll. The watch is spent all the same.")
    else:
        retreat = opposed("flee", "Flee", "mobility", "mobility", "It costs energy either way.", once("flee"))
    return [
        Option("pass", "Part ways", "Each side goes its own way.", barring),
        opposed("avoid", "Avoid", "cunning", "awareness", "If it fails they notice.", seen or guarded),
        opposed("ambush", "Ambush", "cunning", "awareness", sprung, seen or foes),
        Option("parley", "Parley", f"The best Charisma against TN {tn} shifts their reaction.", once("parley")),
        Option(FIGHT_CHOICE, "Fight", "Open the tracker.", foes),
        retreat,
    ]


def _oppose(turn: Turn, what: str, mine: Position, theirs: Position) -> bool:
    """Set the party's Position against the creatures' roll. The party begins it, and so wins only if higher."""
    result = turn.position(mine)
    name = turn.meeting.obstacle.name
    dice = _their_pool(turn.draft, turn.meeting, theirs)
    roll = turn.roller.roll(
        f"check:{theirs}",
        theirs.capitalize(),
        Actor("creatures", name, FOE_SIDE),
        dice,
        hint=f"The party has {result}.",
    )
    line = "{what}: {mine} {result} against their {roll}, and it {how}."
    public = "{what}: it {how}."
    turn.draft.log(
        "creatures.opposed",
        "deed",
        line,
        public=public,
        what=what,
        mine=mine.capitalize(),
        result=result,
        roll=roll,
        how="works" if result > roll.total else "fails",
    )
    return result > roll.total


def sneak(turn: Turn, ambush: bool) -> bool:
    worked = _oppose(turn, "Ambush" if ambush else "Slipping past", "cunning", "awareness")
    turn.note_meeting(noticed=True, surprised="foes" if worked and ambush else "nobody")
    if worked and ambush:
        # Surprise ends on their first turn, and so is worth nothing from further than a move away.
        turn.note_meeting(feet=_ambush_feet(turn.draft, turn.meeting))
    return worked


def flee(turn: Turn) -> bool:
    base = turn.draft.settings(MeetingRules).flight
    escaped = _oppose(turn, "Flight", "mobility", "mobility")
    exert(turn, "running", base)
    turn.note_meeting(noticed=True, tried=(*turn.meeting.tried, "flee"))
    return escaped


def parley(turn: Turn) -> None:
    draft = turn.draft
    meeting = turn.meeting
    rules = turn.draft.settings(MeetingRules)

    def eloquence(character: Character) -> Pool:
        return sheet_of(draft, character.id).check("parley", "charisma")

    speaker = max(able(draft, turn.party), key=lambda character: eloquence(character).maximum)
    dice = eloquence(speaker)
    roll = turn.roller.roll("check:parley", "Parley", speaker.actor, dice, hint=f"Against TN {rules.parley_tn}")
    shift = _parley_shift(roll.total - rules.parley_tn, rules.parley_margin)
    reaction = REACTIONS[min(len(REACTIONS) - 1, max(0, REACTIONS.index(meeting.reaction) + shift))]
    turn.note_meeting(reaction=reaction, noticed=True, tried=(*meeting.tried, "parley"))
    line = "{who} parleys: {roll} against TN {tn}. They are {reaction}."
    public = "{who} parleys. They seem {reaction}."
    draft.log(
        "creatures.parley",
        "deed",
        line,
        public=public,
        who=speaker.name,
        roll=roll,
        tn=rules.parley_tn,
        reaction=reaction,
    )
