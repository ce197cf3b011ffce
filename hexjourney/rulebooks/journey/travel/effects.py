"""What hazards and falls take, and what discoveries give."""

from collections.abc import Mapping

from hexjourney.characters.character import Character
from hexjourney.combat import road_harm
from hexjourney.core.dice import Pool, pool
from hexjourney.core.hexes import within
from hexjourney.core.journal import Fact
from hexjourney.core.prompts import WORLD
from hexjourney.core.sums import Sum
from hexjourney.rulebooks.journey.sheet import JourneySheet, sheet_of
from hexjourney.rulebooks.journey.travel.burdens import burdens
from hexjourney.rulebooks.journey.travel.energy import able, is_down, maximum_energy, put_vigour, spend, vigour_of
from hexjourney.rulebooks.journey.travel.hours import watches_text
from hexjourney.rulebooks.journey.travel.land import POSITIONS, JourneyEffect, JourneyObstacle
from hexjourney.rulebooks.journey.travel.positions import position_pool
from hexjourney.rulebooks.journey.travel.supplies import share_out
from hexjourney.rulebooks.journey.travel.watch import Turn
from hexjourney.travel.holders import use_up
from hexjourney.travel.knowledge import SEEN, learn
from hexjourney.travel.party import Party, present
from hexjourney.travel.wording import log_each, short_names
from hexjourney.world.maps import HexMap
from hexjourney.world.obstacles import Effect, Obstacle


def _dice_of(effect: Effect) -> dict[str, str]:
    """The dice of each part that an effect has."""
    parts = {
        "energy": JourneyEffect.of(effect).energy,
        "hit_points": effect.hit_points,
        "rations": effect.rations,
        "water": effect.water,
    }
    return {part: dice for part, dice in parts.items() if dice}


def effect_text(effect: Effect) -> str:
    parts = [f"{dice} {_part_name(part)}" for part, dice in _dice_of(effect).items()]
    if watches := JourneyEffect.of(effect).watches:
        parts.append(watches_text(watches))
    return ", ".join(parts)


def skill_of(obstacle: Obstacle) -> str:
    return obstacle.skill.lower() or JourneyObstacle.of(obstacle).position


def check_pool(sheet: JourneySheet, obstacle: Obstacle) -> Pool:
    """Give a character's dice against an obstacle. A skill that they lack falls back on its Position."""
    skill = skill_of(obstacle)
    position = next((each for each in POSITIONS if each == skill), None)
    dice = sheet.check(skill)
    return (
        dice
        if position is None and dice.maximum
        else position_pool(sheet, position or JourneyObstacle.of(obstacle).position)
    )


def _amounts(turn: Turn, effect: Effect) -> dict[str, int]:
    """Roll each part of an effect."""
    amounts = {}
    for part, dice in _dice_of(effect).items():
        roll = turn.roller.roll(f"effect:{part}", _part_name(part).capitalize(), WORLD, pool(dice), crits=False)
        amounts[part] = max(0, roll.total)
    return amounts


def _part_name(part: str) -> str:
    return part.replace("_", " ")


def _worded(amounts: dict[str, int]) -> list[tuple[Fact, ...]]:
    return [(amount, _part_name(part)) for part, amount in amounts.items() if amount]


def suffer(turn: Turn, character: Character, effect: Effect) -> None:
    """Roll what a character loses, and take it. Lost time is the party's, and is counted by the caller."""
    draft = turn.draft
    lost = _amounts(turn, effect)
    if "rations" in lost:
        lost["rations"] = use_up(draft, turn.party.id, character.id, "ration", lost["rations"])
    if "water" in lost:
        lost["water"] = use_up(draft, turn.party.id, character.id, "water", lost["water"])
    damage = lost.pop("hit_points", 0)
    log_each(draft, "hazard.loses", "harm", "{who} loses ", "{#a} {#b}", _worded(lost), public=True, who=character.name)
    if lost.get("energy"):
        spend(draft, character, lost["energy"])
    road_harm.hurt(draft, turn.roller, character, damage, able(draft, turn.party))


def settle_collapses(turn: Turn) -> None:
    for character in present(turn.draft, turn.party):
        put_vigour(turn.draft, character, vigour_of(turn.draft, character))


def exert(turn: Turn, doing: str, base: int) -> None:
    """Take this much energy, times their multiplier, from everyone who is on their feet."""
    draft = turn.draft
    people = present(turn.draft, turn.party)
    loads = burdens(turn.draft, turn.party)
    costs = []
    for character, name in zip(people, short_names(people), strict=True):
        if character.id not in turn.watch.down:
            times = loads[character.id].multiplier
            spend(draft, character, base * times)
            costs.append((name, Sum((("Base", base), (f"for load ×{times}", base * times - base)), base * times)))
    line = "Energy spent on {doing}: "
    log_each(draft, "energy.spent", "routine", line, "{#a} {#b}", costs, public=True, doing=doing)
    settle_collapses(turn)


def _escapes(turn: Turn, character: Character) -> bool:
    """Roll a character's check against the hazard in hand."""
    obstacle = turn.meeting.obstacle
    what = skill_of(obstacle).capitalize()
    dice = check_pool(sheet_of(turn.draft, character.id), obstacle)
    roll = turn.roller.roll(
        f"check:{skill_of(obstacle)}", what, character.actor, dice, hint=f"Against TN {obstacle.tn}"
    )
    passed = roll.total >= obstacle.tn
    turn.draft.log(
        "hazard.check",
        "deed",
        "{who}: {what} {roll} against TN {tn}, and {how}.",
        public="{who} {how}.",
        who=character.name,
        what=what,
        roll=roll,
        tn=obstacle.tn,
        how="escapes" if passed else "is caught",
    )
    return passed


def _borne_clear(party: Party, character_id: str, escaped: Mapping[str, bool]) -> bool:
    """Whether a casualty escapes: with their bearer, or on a litter or an animal with most of the walkers."""
    bearer = party.carried.get(character_id)
    if bearer is None:
        return False
    if bearer in escaped:
        return escaped[bearer]
    clear = [id for id, passed in escaped.items() if passed]
    return 2 * len(clear) > len(escaped)


def face_hazard(turn: Turn) -> str:
    """Each character on their feet checks, and those who fail suffer with the helpless. Returns how it went."""
    draft = turn.draft
    obstacle = turn.meeting.obstacle
    draft.log("hazard.strikes", "deed", "{name} strikes.", public=True, name=obstacle.name)
    helpless = [character for character in present(draft, turn.party) if is_down(draft, character.id)]
    escaped = {}
    caught = []
    for character in able(draft, turn.party):
        escaped[character.id] = _escapes(turn, character)
        if not escaped[character.id]:
            caught.append(character.name)
            suffer(turn, character, obstacle.effect)
    for character in helpless:
        if not _borne_clear(turn.party, character.id, escaped):
            draft.log("hazard.helpless", "deed", "{who} is helpless, and is caught.", public=True, who=character.name)
            caught.append(character.name)
            suffer(turn, character, obstacle.effect)
    if caught:
        turn.note(delay=turn.watch.delay + JourneyEffect.of(obstacle.effect).watches)
    settle_collapses(turn)
    return f"It caught {', '.join(caught)}." if caught else "Everyone escaped it."


def take_discovery(turn: Turn) -> None:
    """Give a discovery's energy and hit points to each character, and its supplies to the party."""
    draft = turn.draft
    obstacle = turn.meeting.obstacle
    party = turn.party
    gains = _amounts(turn, obstacle.effect)
    if "rations" in gains:
        gains["rations"] = share_out(draft, party.id, "ration", gains["rations"])
    if "water" in gains:
        gains["water"] = share_out(draft, party.id, "water", gains["water"])
    for character in present(draft, party):
        vigour = vigour_of(draft, character)
        if energy := gains.get("energy"):
            draft.put(vigour.but(energy=min(maximum_energy(draft, party, character).total, vigour.energy + energy)))
        road_harm.heal(draft, turn.roller, character, gains.get("hit_points", 0))
    log_each(draft, "discovery.gains", "deed", "The party gains ", "{#a} {#b}", _worded(gains), public=True)
    if obstacle.reveals:
        learn(draft, party, draft.get(HexMap, party.map), dict.fromkeys(within(party.hex, obstacle.reveals), SEEN))
        line = "The party learns the land for {hexes} hexes around."
        public = "The party learns the lie of the land."
        draft.log("discovery.land", "deed", line, public=public, hexes=obstacle.reveals)
    turn.note(delay=turn.watch.delay + JourneyEffect.of(obstacle.effect).watches)
