"""The six Party Positions, and what the world sets against them."""

from hexjourney.characters.character import Character
from hexjourney.core.campaign import Campaign
from hexjourney.core.dice import Pool
from hexjourney.core.draft import Draft
from hexjourney.core.journal import Fact
from hexjourney.core.prompts import Roller
from hexjourney.core.sums import Sum
from hexjourney.rulebooks.journey.ranks import ranked
from hexjourney.rulebooks.journey.sheet import JourneySheet, Skill, sheet_of
from hexjourney.rulebooks.journey.travel.energy import able, exhaustion_penalty
from hexjourney.rulebooks.journey.travel.land import JourneyPlace, JourneyTerrain, Position
from hexjourney.rulebooks.journey.travel.party import Action, journey_party
from hexjourney.rulebooks.journey.travel.rules import WatchRules
from hexjourney.travel.climate import Sky
from hexjourney.travel.locality import Locality
from hexjourney.travel.party import Party
from hexjourney.travel.wording import log_each, short_names
from hexjourney.world.zones import Zone

KEEPS_HIGHEST = ("navigation", "survival", "awareness")
POSITION_OF: dict[Action, Position] = {
    "travel": "navigation",
    "explore": "mobility",
    "forage": "survival",
    "scout": "awareness",
    "camp": "cunning",
    "rest": "endurance",
}
_OLDER_NAMES = {"cunning": "stealth", "endurance": "fortitude"}


def position_pool(sheet: JourneySheet, position: Position) -> Pool:
    if position == "endurance":
        return sheet.check("fortitude")
    if position == "cunning":
        return max(sheet.check("cunning"), sheet.check("stealth"), key=lambda dice: dice.maximum)
    return sheet.check(position)


def stand_in(sheet: JourneySheet, position: Position) -> Skill | None:
    """The character's best skill for this Position, such as Mapping for Navigation."""
    names = position, _OLDER_NAMES.get(position)
    skills = [skill for skill in sheet.skills if skill.position.lower() in names]
    return max(skills, key=lambda skill: sheet.check(skill.name).maximum) if skills else None


def _speciality(campaign: Campaign, party: Party, sheet: JourneySheet, position: Position) -> Skill | None:
    """The skill that a character rolls for a Position, unless the role is another's."""
    if not sheet.skills:
        return None
    holder = journey_party(campaign, party.id).roles.get(position, sheet.id)
    return stand_in(sheet, position) if holder == sheet.id else None


def _pools_text(campaign: Campaign, party: Party, rollers: list[Character], position: Position) -> str:
    """Word what each player must roll, less any exhaustion."""
    plain = []
    skilled = []
    for each, who in zip(rollers, short_names(rollers), strict=True):
        sheet = sheet_of(campaign, each.id)
        less = -exhaustion_penalty(campaign, each.id)
        plain.append(f"{who} {position_pool(sheet, position) + less}")
        if skill := _speciality(campaign, party, sheet, position):
            skilled.append(f"{who}'s {skill.name} {sheet.check(skill.name) + less}")
    return ", ".join(plain) + (f"; or, if higher, {', '.join(skilled)}." if skilled else ".")


def roll_position(draft: Draft, roller: Roller, party: Party, position: Position) -> int:
    """Have everyone roll a Position, and keep one result. The best specialist's replaces it if that is higher."""
    rollers = able(draft, party)
    name = position.capitalize()
    highest = position in KEEPS_HIGHEST
    keep = "highest" if highest else "lowest"
    if not rollers:
        return 0
    if any(roller.asks(character.actor) for character in rollers):
        hint = f"Type the {keep} result of {_pools_text(draft, party, rollers, position)}"
        typed = roller.number(f"position:{position}", name, party.actor, 0, 99, blank="Roll each", hint=hint)
        if typed is not None:
            line = "{position} is {result}, from real dice."
            draft.log("position.typed", "arithmetic", line, position=name, result=typed)
            return typed
    shown: list[tuple[Fact, ...]] = []

    def rolled(character: Character, key: str, what: str, dice: Pool, who: str) -> int:
        roll = roller.roll(key, what, character.actor, dice)
        penalty = exhaustion_penalty(draft, character.id)
        shown.append((who, Sum.of((roll.dice, roll.total), ("exhaustion", -penalty)) if penalty else roll))
        return roll.total - penalty

    sheets = [sheet_of(draft, each.id) for each in rollers]
    named = list(zip(rollers, sheets, short_names(rollers), strict=True))
    results = [
        rolled(each, f"check:{position}", name, position_pool(sheet, position), who) for each, sheet, who in named
    ]
    result = max(results) if highest else min(results)
    for each, sheet, who in named:
        if skill := _speciality(draft, party, sheet, position):
            key = f"check:{skill.name.lower()}"
            result = max(result, rolled(each, key, skill.name, sheet.check(skill.name), f"{who}'s {skill.name}"))
    line = "{position} {result}, the {keep} of "
    log_each(draft, "position.rolled", "arithmetic", line, "{#a} {#b}", shown, position=name, result=result, keep=keep)
    return result


def hex_tn(campaign: Campaign, locality: Locality, zone: Zone | None, sky: Sky, position: Position) -> Sum:
    rules = campaign.settings(WatchRules)
    return Sum.of(
        ("Base", rules.base_tn),
        ("hex danger", locality.danger),
        ("zone", zone.danger if zone else 0),
        (sky.name, sky.danger),
        ("dark", rules.dark_tn if sky.dark else 0),
        ("the world's Position", world_offset(locality, position, zone)),
    )


def world_pool(campaign: Campaign, locality: Locality, zone: Zone | None, position: Position) -> Pool:
    rules = campaign.settings(WatchRules)
    rank = rules.world_rank_high if position in KEEPS_HIGHEST else rules.world_rank_low
    return ranked(rank + locality.danger + (zone.danger if zone else 0) + world_offset(locality, position, zone))


def relief(campaign: Campaign, result: int, tn: int) -> int:
    return max(0, (result - tn) // campaign.settings(WatchRules).relief_step)


def world_offset(locality: Locality, position: Position, zone: Zone | None) -> int:
    """Add up what the terrain, the hex's key and the zone put on the world's side of a Position."""
    total: int = getattr(JourneyTerrain.of(locality.terrain).positions, position)
    for place in locality.key, zone:
        if place:
            total += getattr(JourneyPlace.of(place).positions, position)
    return total
