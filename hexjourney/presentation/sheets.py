"""A character's or creature's sheets and gear in words, for its editor and for print."""

from hexjourney.characters import inventory
from hexjourney.characters.character import Character
from hexjourney.characters.creatures import Creature
from hexjourney.characters.items import Gear, Place
from hexjourney.characters.sheet_rules import Figure, GearText, SheetRules, StatBlock
from hexjourney.characters.sheets import shown_sheet_rules
from hexjourney.combat.carrying import CreatureWounds, share_by
from hexjourney.combat.conditions import outlasting, with_time_left
from hexjourney.combat.health import report_of
from hexjourney.core.campaign import Campaign
from hexjourney.core.records import Value
from hexjourney.operations.mustering import latest_minute

PLACES: dict[Place, str] = {"held": "In hand", "ready": "Ready to draw", "worn": "Worn", "loose": "Carried loose"}


def figures_of(campaign: Campaign, character: Character) -> list[Figure]:
    """The numbers that head a character's page: their health, and then what follows from their sheets."""
    shown = shown_sheet_rules(campaign).values()
    following = [figure for rules in shown if rules.figures for figure in rules.figures(campaign, character)]
    return health_figures(campaign, character) + following


def health_figures(campaign: Campaign, character: Character) -> list[Figure]:
    gauges = report_of(campaign, character).gauges
    return [Figure(gauge.label, f"{gauge.value} of {gauge.high}", gauge.detail) for gauge in gauges]


def creature_harm_text(campaign: Campaign, creature_id: str) -> str:
    """The harm that a unique creature still carries from its last fight, or blank."""
    kept = campaign.find(CreatureWounds, creature_id)
    if kept is None:
        return ""
    minute = latest_minute(campaign)
    share = share_by(campaign, kept, minute)
    parts = [with_time_left(condition) for condition in outlasting(kept.conditions, max(0, minute - kept.minute))]
    if share < 1:
        parts.insert(0, f"Hurt: it has {share:.0%} of its health")
    return " · ".join(parts)


def stat_block_of(campaign: Campaign, rules: SheetRules, who: Character | Creature) -> StatBlock | None:
    """Someone's sheet in one rulebook, or None if they have none."""
    sheet = campaign.find(rules.kind_for(who).kind, who.id)
    if sheet is None:
        return None
    return rules.stat_block(campaign, who, sheet) if rules.stat_block else _by_fields(sheet)


def stat_blocks_of(campaign: Campaign, who: Character | Creature) -> dict[str, StatBlock]:
    """Those of someone's sheets that the campaign shows, by rulebook."""
    blocks = {name: stat_block_of(campaign, rules, who) for name, rules in shown_sheet_rules(campaign).items()}
    return {name: block for name, block in blocks.items() if block is not None}


def _by_fields(sheet: Value) -> StatBlock:
    """A sheet by its fields' titles: the numbers, and then a line for each weapon or attack."""
    lines = [("", _fields_text(sheet))]
    for name in type(sheet).model_fields:
        if isinstance(parts := getattr(sheet, name), tuple):
            lines += [(getattr(part, "name", ""), _fields_text(part)) for part in parts if isinstance(part, Value)]
    return StatBlock(lines=lines)


def _fields_text(value: Value) -> str:
    parts = []
    for name, field in type(value).model_fields.items():
        held = getattr(value, name)
        title = field.title or name.replace("_", " ").capitalize()
        if isinstance(held, dict):
            parts += [f"{key}\u00a0{rank}" for key, rank in held.items()]
        elif held and name not in ("id", "name") and not isinstance(held, tuple):
            parts.append(title if held is True else f"{title}\u00a0{held}")
    return " · ".join(parts)


def gear_text_of(campaign: Campaign, character: Character, gear: Gear) -> GearText:
    """What the campaign's rules make of a stack, and how full it is if it is a container."""
    describe = next((rules.gear_text for rules in shown_sheet_rules(campaign).values() if rules.gear_text), None)
    text = describe(campaign, character, gear) if describe else GearText()
    if container := gear.item.container:
        slots = f"{len(inventory.contents(character, gear.id))} of {container.slots} slots used"
        return text._replace(summary=" · ".join(filter(None, (text.summary, slots))))
    return text


def load_text_of(campaign: Campaign, character: Character) -> str:
    """How laden a character is. Blank if the campaign's rules do not say."""
    shown = shown_sheet_rules(campaign).values()
    return next((rules.load_text(campaign, character) for rules in shown if rules.load_text), "")


def listed_gear(character: Character) -> list[tuple[Gear, str]]:
    """Each stack and where it is: what is to hand first, then each container followed by its contents."""
    bags = {bag.id for bag in inventory.containers(character)}
    order = [*PLACES, "packed"]
    outside = [gear for gear in character.inventory if gear.place != "packed" or gear.inside not in bags]
    outside.sort(key=lambda gear: (gear.id in bags, order.index(gear.place), gear.item.name.casefold()))
    listed = []
    for gear in outside:
        listed.append((gear, PLACES.get(gear.place, PLACES["loose"])))
        if gear.id in bags:
            inside = sorted(inventory.contents(character, gear.id), key=lambda inner: inner.item.name.casefold())
            listed += [(inner, "Packed") for inner in inside]
    return listed
