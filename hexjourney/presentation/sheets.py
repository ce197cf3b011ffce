"""A character's or creature's sheet in words, for its editor and for print."""

from typing import NamedTuple

from hexjourney.characters import inventory
from hexjourney.characters.creatures import Creature
from hexjourney.characters.harm import harm_of
from hexjourney.characters.items import Gear, Place
from hexjourney.characters.load import LoadRules
from hexjourney.characters.sheet import ATTRIBUTES, SKILLS, TRAITS, Character
from hexjourney.core.campaign import Campaign
from hexjourney.core.dice import Pool, pool, ranked
from hexjourney.rulebooks.journey.combat.rules import BASE, cost_of
from hexjourney.rulebooks.journey.combat.stats import Stats
from hexjourney.rulebooks.journey.travel.energy import full_energy

_FIRST_OF_THE_ROAD = list(SKILLS).index("climb")
ABILITIES = {
    "Attributes": ATTRIBUTES,
    "Traits": tuple(TRAITS),
    "Fighting": tuple(SKILLS)[:_FIRST_OF_THE_ROAD],
    "Travel": tuple(SKILLS)[_FIRST_OF_THE_ROAD:],
}
PLACES: dict[Place, str] = {"held": "In hand", "ready": "Ready to draw", "worn": "Worn", "loose": "Carried loose"}


class Figure(NamedTuple):
    name: str
    value: str
    why: str


def explain_pool(character: Character, name: str) -> str:
    """Such as `Rank 2 (d4) + Strength (d6) = d6+d4`."""
    dice = character.check(name)
    spread = f"{dice.minimum} to {dice.maximum}, average {dice.average}"
    if name in character.pools:
        return f"Typed in place of the ranks' dice: {spread}"
    rank, root = character.ranks.get(name, 0), (TRAITS | SKILLS).get(name)
    rooted = f" + {root.title()} ({character.check(root).text}) = {dice.text}" if root else ""
    return f"Rank {rank} ({ranked(rank).text if rank else 'no dice'}){rooted}\n{spread}"


def _health(health: Pool, lost: int = 0, wounds: int = 0) -> list[Figure]:
    most, limit = max(1, health.maximum), max(1, health.average)
    return [
        Figure(
            "Hit points", f"{max(0, most - lost)} of {most}" if lost else str(most), f"The maximum of Health, {health}"
        ),
        Figure(
            "Wounds" if wounds else "Wound limit",
            f"{wounds} of {limit}" if wounds else str(limit),
            f"Dies at the average of Health, {health}",
        ),
    ]


def _quickness(speed: Pool, acumen: Pool) -> list[Figure]:
    return [
        Figure("SPD", str(speed.average), f"The average of Speed, {speed}"),
        Figure("ACU", str(acumen.average), f"The average of Acumen, {acumen}"),
    ]


def figures(campaign: Campaign, who: Character | Creature, *, hurt: bool = True) -> list[Figure]:
    """The numbers that follow from the sheet, each with its reason."""
    if isinstance(who, Creature):
        return [*_health(pool(who.health)), *_quickness(pool(who.speed), pool(who.acumen))]
    harm, load = harm_of(campaign, who.id), inventory.load(campaign, who)
    trained = who.ranks.get("endurance", 0)
    endurance = (
        f"Endurance: the better maximum of Strength and Constitution, {who.endurance - trained}, + {trained} rank"
    )
    rating, absorbs = inventory.worn_armour(who)
    return [
        *_health(who.check("health"), harm.lost * hurt, harm.wounds * hurt),
        *_quickness(who.check("speed"), who.check("acumen")),
        Figure("Weight", str(int(load)), f"The load, {load:g}, rounded down"),
        Figure("Overloaded" if load > who.endurance else "Load", f"{load:.4g} of {who.endurance}", endurance),
        Figure("Armour", f"{rating} / {absorbs}", f"Armor Rating {rating}, absorbing {absorbs}: the best piece worn"),
        Figure("Energy", str(full_energy(who)), f"The maximum of Vitality, {who.check('vitality')}, before road wear"),
    ]


def cost_rows(campaign: Campaign, who: Character | Creature) -> dict[str, list[Figure]]:
    """For each type of action: its physical and mental cost in ticks, and how far it moves this fighter."""
    stats = Stats(who, campaign.settings(LoadRules).worn_factor, 0)
    actions = [action for action, base in BASE.items() if base]
    lines = {
        "Physical": [stats.costs[action] for action in actions],
        "Mental, at rank 0": [cost_of(action, stats.acumen, 0, True) for action in actions],
    }
    rows = {
        title: [
            Figure(action.title(), str(cost.total), cost.explain()) for action, cost in zip(actions, costs, strict=True)
        ]
        for title, costs in lines.items()
    }
    feet = {action: str(5 * hexes) for action, hexes in stats.moves.items()}
    why = f"Movement {stats.check('movement')}: 5 feet × its minimum, average or maximum, and 10 × its maximum for Long"
    return rows | {"Move, in feet": [Figure(action.title(), feet.get(action, "–"), why) for action in actions]}


def gear_summary(character: Character, gear: Gear) -> str:
    item, parts = gear.item, []
    if weapon := item.weapon:
        damage = weapon.damage or character.check(weapon.skill, SKILLS[weapon.attack]).text
        parts.append(
            f"{weapon.action.title()} attack {character.check(weapon.attack)}, damage {damage}, {weapon.reach}\u00a0ft"
        )
    if item.armour:
        parts.append(f"Armour {item.armour.rating} / {item.armour.absorbs}")
    if item.container:
        parts.append(f"{len(inventory.contents(character, gear.id))} of {item.container.slots} slots used")
    if item.hit_points:
        parts.append(f"{max(0, item.hit_points - gear.damage)} hit points")
    return " · ".join(parts)


def listed_gear(character: Character) -> list[tuple[Gear, str]]:
    """Each stack and where it is: what is to hand first, then each container followed by its contents."""
    bags = inventory.containers(character)
    ids, order = {bag.id for bag in bags}, [*PLACES, "packed"]
    outside = [gear for gear in character.inventory if gear.place != "packed" or gear.inside not in ids]
    listed = []
    for gear in sorted(outside, key=lambda gear: (gear.id in ids, order.index(gear.place), gear.item.name.casefold())):
        listed.append((gear, PLACES.get(gear.place, PLACES["loose"])))
        inside = sorted(inventory.contents(character, gear.id), key=lambda inner: inner.item.name.casefold())
        listed += [(inner, "Packed") for inner in inside if gear.id in ids]
    return listed
