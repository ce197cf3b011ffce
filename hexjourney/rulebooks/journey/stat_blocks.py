"""Journey's sheets and gear in words."""

from collections.abc import Mapping, Sequence

from hexjourney.characters.character import Character
from hexjourney.characters.creatures import Creature
from hexjourney.characters.items import Gear
from hexjourney.characters.sheet_rules import Figure, GearText, StatBlock, StatTable
from hexjourney.core.campaign import Campaign
from hexjourney.core.dice import pool
from hexjourney.rulebooks.journey import figures
from hexjourney.rulebooks.journey.creature import JourneyCreature
from hexjourney.rulebooks.journey.items import JourneyItem, is_broken
from hexjourney.rulebooks.journey.sheet import SKILLS, JourneySheet, sheet_of
from hexjourney.rulebooks.journey.travel.load import LoadRules, load_carried, share_of


def stat_block(campaign: Campaign, who: Character | Creature, sheet: JourneySheet | JourneyCreature) -> StatBlock:
    if isinstance(sheet, JourneyCreature):
        return _creature_block(sheet)
    assert isinstance(who, Character)
    costs = figures.cost_rows(figures.character_stats(campaign, who))
    cost_headings = ("Action costs", *(action.title() for action in figures.PAID_ACTIONS))
    talents = [(talent.name, f"{talent.changes.capitalize()} is {talent.action.title()}") for talent in sheet.talents]
    return StatBlock(
        about=_about(sheet),
        figures=figures.character_figures(campaign, who),
        listings=[
            [_boxes("Hit points now", "Wounds", "Energy now", "Exhaustion")],
            _abilities(sheet, figures.ABILITIES),
            [StatTable(cost_headings, [(title, *(cost.value for cost in row)) for title, row in costs.items()])],
            [_skills(sheet)],
            [StatTable(("Talents", ""), talents)],
            [StatTable(("Powers", ""), [(power.name, power.summary) for power in sheet.powers])],
        ],
    )


def travel_block(campaign: Campaign, who: Character | Creature, sheet: JourneySheet | JourneyCreature) -> StatBlock:
    """Make a stat block of only what travel reads."""
    if isinstance(sheet, JourneyCreature):
        return StatBlock(lines=[("Travel", _pools_text({"Awareness": sheet.awareness, "Mobility": sheet.mobility}))])
    assert isinstance(who, Character)
    return StatBlock(
        about=_about(sheet),
        figures=figures.traveller_figures(campaign, who),
        listings=[[_boxes("Energy now", "Exhaustion")], _abilities(sheet, figures.TRAVEL_ABILITIES), [_skills(sheet)]],
    )


def _about(sheet: JourneySheet) -> list[str]:
    about = [sheet.species, sheet.age]
    if sheet.explorer:
        about.append("explorer")
    return [*about, "comfortable at TI {} to {} and HI {} to {}".format(*sheet.ti_band, *sheet.hi_band)]


def _boxes(*headings: str) -> StatTable:
    """Blank boxes, for the player's pencil."""
    return StatTable(headings, [("\u00a0",) * len(headings)])


def _abilities(sheet: JourneySheet, groups: Mapping[str, Sequence[str]]) -> list[StatTable]:
    return [
        StatTable(
            (title, "Rank", "Pool"), [(name.title(), sheet.ranks.get(name, 0), sheet.check(name)) for name in names]
        )
        for title, names in groups.items()
    ]


def _skills(sheet: JourneySheet) -> StatTable:
    rows = [(skill.name, skill.rank, sheet.check(skill.name), skill.position.title()) for skill in sheet.skills]
    return StatTable(("Skills", "Rank", "Pool", "Position"), rows)


def _pools_text(pools: Mapping[str, str]) -> str:
    return " · ".join(f"{name}\u00a0{dice}" for name, dice in pools.items() if dice)


def _creature_block(sheet: JourneyCreature) -> StatBlock:
    pools = {
        "Dodge": sheet.dodge,
        "Block": sheet.block,
        "Parry": sheet.parry,
        "Reflex": sheet.reflex,
        "Initiative": sheet.initiative,
        "Movement": sheet.movement,
        "Awareness": sheet.awareness,
        "Mobility": sheet.mobility,
    }
    fighting = f"attack {sheet.attack}, damage {sheet.damage}, armour {sheet.armor_rating}/{sheet.absorbs}"
    return StatBlock(
        about=["minor"] if sheet.minor else [],
        figures=[
            *figures.creature_figures(sheet),
            Figure("Weight", str(sheet.weight)),
            Figure("Armour", f"{sheet.armor_rating} / {sheet.absorbs}"),
        ],
        lines=[
            ("Attack", f"{sheet.attack} {sheet.attack_skill}, {sheet.reach}\u00a0ft, damage {sheet.damage}"),
            ("", _pools_text(pools)),
            *((power.name, power.summary) for power in sheet.powers),
        ],
        brief=f"{pool(sheet.health).maximum} hit points, {fighting}",
    )


def travel_gear_text(campaign: Campaign, character: Character, gear: Gear) -> GearText:
    return GearText(share=share_of(gear, character.inventory, campaign.settings(LoadRules).worn_factor))


def gear_text(campaign: Campaign, character: Character, gear: Gear) -> GearText:
    sheet = sheet_of(campaign, character.id)
    numbers = JourneyItem.of(gear.item)
    parts = []
    if weapon := numbers.weapon:
        damage = weapon.damage or sheet.check(weapon.skill, SKILLS[weapon.attack]).text
        attack = sheet.check(weapon.attack)
        parts.append(f"{weapon.action.title()} attack {attack}, damage {damage}, {weapon.reach}\u00a0ft")
    if numbers.armour:
        parts.append(f"Armour {numbers.armour.rating} / {numbers.armour.absorbs}")
    if numbers.hit_points:
        parts.append(f"{max(0, numbers.hit_points - gear.damage)} hit points")
    return travel_gear_text(campaign, character, gear)._replace(
        summary=" · ".join(parts), can_wear=numbers.hit_points > 0, broken=is_broken(gear)
    )


def load_text(campaign: Campaign, character: Character) -> str:
    return f"Load {load_carried(campaign, character):g} of {sheet_of(campaign, character.id).endurance}"
