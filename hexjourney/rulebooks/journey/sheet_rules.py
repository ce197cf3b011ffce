"""Journey's sheets, as the rest of the app sees them."""

from collections.abc import Mapping

from hexjourney.characters.character import Character
from hexjourney.characters.sheet_rules import (
    ARCHER,
    BRUTE,
    FIGHTER,
    MINION,
    Bestiary,
    FieldGroup,
    HarmForm,
    SheetKind,
    SheetRules,
)
from hexjourney.core.campaign import Campaign
from hexjourney.core.dice import Pool, pool
from hexjourney.rulebooks.journey import figures, stat_blocks
from hexjourney.rulebooks.journey.combat.rules import cost_of
from hexjourney.rulebooks.journey.combat.stats import Stats
from hexjourney.rulebooks.journey.creature import ORDINARY_CREATURE, JourneyCreature
from hexjourney.rulebooks.journey.harm import injuries_of
from hexjourney.rulebooks.journey.sheet import ATTRIBUTES, ORDINARY_PERSON, SKILLS, TRAITS, JourneySheet, sheet_of

_BRUTE_HEALTH = 16
_ONE_LINE = (
    "health", "speed", "weight", "movement", "initiative", "attack", "damage", "dodge", "armor_rating", "absorbs",
    "minor",
)  # fmt: skip
_COMFORT = FieldGroup("warmth shade humidity", 4, "Comfort")
_HEADINGS = {
    "health": "health( pool)?|hp|hit points",
    "armor_rating": "armou?r( rating)?|ar",
    "absorbs": "absorbs?|absorption",
    "movement": "move(ment)?",
    "initiative": "init(iative)?",
    "damage": "damage|dmg",
    "reach": "reach( or range)?( feet)?|range",
}
_FIGHTING_ONLY = {name for names in figures.ABILITIES.values() for name in names} - {
    name for names in figures.TRAVEL_ABILITIES.values() for name in names
}


def _role(sheet: JourneyCreature) -> str:
    if sheet.attack_skill != "melee":
        return ARCHER
    if pool(sheet.health).maximum >= _BRUTE_HEALTH:
        return BRUTE
    return MINION if sheet.minor else FIGHTER


def _facts(sheet: JourneyCreature) -> Mapping[str, object]:
    stats = Stats(None, sheet)
    costs = {
        "physical": {action: stats.costs[action].total for action in figures.PAID_ACTIONS},
        "mental": {action: cost_of(action, stats.acumen, 0, True).total for action in figures.PAID_ACTIONS},
    }
    return {"hit_points": stats.hit_points, "wound_limit": stats.wound_limit, "costs": costs}


def _checks(campaign: Campaign, character: Character) -> Mapping[str, Pool]:
    return sheet_of(campaign, character.id).checks


def _travel_checks(campaign: Campaign, character: Character) -> Mapping[str, Pool]:
    return {name: dice for name, dice in _checks(campaign, character).items() if name not in _FIGHTING_ONLY}


SHEETS = SheetRules(
    character=SheetKind(JourneySheet, {"Ordinary": ORDINARY_PERSON}),
    creature=SheetKind(JourneyCreature, {"Ordinary": ORDINARY_CREATURE}, columns=_ONE_LINE),
    harm=HarmForm("lost wounds", "down dead", wounds=lambda campaign, id: injuries_of(campaign, id).wounds),
    role=_role,
    figures=figures.character_figures,
    stat_block=stat_blocks.stat_block,
    facts=_facts,
    check_names=(*ATTRIBUTES, *TRAITS, *SKILLS),
    checks=_checks,
    item_layout=(FieldGroup("hit_points weapon armour", 3, "Fighting"), _COMFORT),
    gear_text=stat_blocks.gear_text,
    load_text=stat_blocks.load_text,
    bestiary=Bestiary("health", "d6+d4", _HEADINGS),
)
TRAVEL_SHEETS = SHEETS._replace(
    figures=figures.traveller_figures,
    stat_block=stat_blocks.travel_block,
    check_names=tuple(name for name in SHEETS.check_names if name not in _FIGHTING_ONLY),
    checks=_travel_checks,
    item_layout=(_COMFORT,),
    gear_text=stat_blocks.travel_gear_text,
)
