"""The numbers that follow from a Journey sheet, each with its reason."""

from hexjourney.characters.character import Character
from hexjourney.characters.sheet_rules import Figure
from hexjourney.combat.board import FEET
from hexjourney.core.campaign import Campaign
from hexjourney.core.dice import Pool, pool
from hexjourney.core.sums import Sum
from hexjourney.rulebooks.journey.combat.rules import BASE, cost_of
from hexjourney.rulebooks.journey.combat.stats import Stats
from hexjourney.rulebooks.journey.creature import JourneyCreature
from hexjourney.rulebooks.journey.items import worn_armour
from hexjourney.rulebooks.journey.ranks import ranked
from hexjourney.rulebooks.journey.sheet import ATTRIBUTES, SKILLS, TRAITS, JourneySheet, sheet_of
from hexjourney.rulebooks.journey.travel.load import LoadRules, load_carried

_FIRST_OF_THE_ROAD = list(SKILLS).index("climb")
ABILITIES = {
    "Attributes": ATTRIBUTES,
    "Traits": tuple(TRAITS),
    "Fighting": tuple(SKILLS)[:_FIRST_OF_THE_ROAD],
    "Travel": tuple(SKILLS)[_FIRST_OF_THE_ROAD:],
}
TRAVEL_ABILITIES = {
    "Attributes": ATTRIBUTES,
    "Body": ("health", "vitality", "endurance", "reflex", "dodge", "tumble"),
    "Travel": ABILITIES["Travel"],
}
PAID_ACTIONS = tuple(action for action, base in BASE.items() if base)


def explain_pool(sheet: JourneySheet, name: str) -> str:
    """Where a pool comes from, such as `Rank 2 (d4) + Strength (d6) = d6+d4`."""
    dice = sheet.check(name)
    spread = f"{dice.minimum} to {dice.maximum}, average {dice.average}"
    if name in sheet.pools:
        return f"Typed in place of the ranks' dice: {spread}"
    rank = sheet.ranks.get(name, 0)
    root = (TRAITS | SKILLS).get(name)
    rooted = f" + {root.title()} ({sheet.check(root).text}) = {dice.text}" if root else ""
    return f"Rank {rank} ({ranked(rank).text if rank else 'no dice'}){rooted}\n{spread}"


def _health(health: Pool) -> list[Figure]:
    return [
        Figure("Hit points", str(max(1, health.maximum)), f"The maximum of Health, {health}"),
        Figure("Wound limit", str(max(1, health.average)), f"Dies at the average of Health, {health}"),
    ]


def _quickness(speed: Pool, acumen: Pool) -> list[Figure]:
    return [
        Figure("SPD", str(speed.average), f"The average of Speed, {speed}"),
        Figure("ACU", str(acumen.average), f"The average of Acumen, {acumen}"),
    ]


def _load(sheet: JourneySheet, load: float) -> Figure:
    trained = sheet.ranks.get("endurance", 0)
    why = f"Endurance: the better maximum of Strength and Constitution, {sheet.endurance - trained}, + {trained} rank"
    return Figure("Overloaded" if load > sheet.endurance else "Load", f"{load:.4g} of {sheet.endurance}", why)


def _energy(sheet: JourneySheet) -> Figure:
    why = f"The maximum of Vitality, {sheet.check('vitality')}, before road wear"
    return Figure("Energy", str(sheet.full_energy), why)


def creature_figures(sheet: JourneyCreature) -> list[Figure]:
    return [*_health(pool(sheet.health)), *_quickness(pool(sheet.speed), pool(sheet.acumen))]


def character_figures(campaign: Campaign, character: Character) -> list[Figure]:
    sheet = sheet_of(campaign, character.id)
    load = load_carried(campaign, character)
    rating, absorbs = worn_armour(character)
    return [
        *_quickness(sheet.check("speed"), sheet.check("acumen")),
        Figure("Weight", str(int(load)), f"The load, {load:g}, rounded down"),
        _load(sheet, load),
        Figure("Armour", f"{rating} / {absorbs}", f"Armor Rating {rating}, absorbing {absorbs}: the best piece worn"),
        _energy(sheet),
    ]


def traveller_figures(campaign: Campaign, character: Character) -> list[Figure]:
    sheet = sheet_of(campaign, character.id)
    return [_load(sheet, load_carried(campaign, character)), _energy(sheet)]


def character_stats(campaign: Campaign, character: Character) -> Stats:
    return Stats(character, sheet_of(campaign, character.id), campaign.settings(LoadRules).worn_factor)


def cost_rows(stats: Stats) -> dict[str, list[Figure]]:
    """For each type of action: its physical and mental cost in ticks, and how far it moves this fighter."""

    def priced(action: str, cost: Sum) -> Figure:
        return Figure(action.title(), str(cost.total), cost.explain())

    feet = {action: str(FEET * hexes) for action, hexes in stats.moves.items()}
    why = f"Movement {stats.check('movement')}: 5 feet × its minimum, average or maximum, and 10 × its maximum for Long"
    return {
        "Physical": [priced(action, stats.costs[action]) for action in PAID_ACTIONS],
        "Mental, at rank 0": [priced(action, cost_of(action, stats.acumen, 0, True)) for action in PAID_ACTIONS],
        "Move, in feet": [Figure(action.title(), feet.get(action, "–"), why) for action in PAID_ACTIONS],
    }
