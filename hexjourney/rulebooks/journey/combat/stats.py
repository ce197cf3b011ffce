"""The numbers that a fight needs, worked out once from a character or a creature."""

from collections.abc import Callable
from dataclasses import dataclass

from hexjourney.characters.character import Character
from hexjourney.characters.inventory import held
from hexjourney.combat.fight import Combatant
from hexjourney.core.campaign import Campaign
from hexjourney.core.dice import Pool, pool, pool_of
from hexjourney.core.sums import Sum
from hexjourney.rulebooks.journey.combat.rules import BASE, cost_of, moves_of
from hexjourney.rulebooks.journey.combat.scale import Scale
from hexjourney.rulebooks.journey.creature import ORDINARY_CREATURE, JourneyCreature
from hexjourney.rulebooks.journey.items import (
    ActionType,
    AttackSkill,
    JourneyWeapon,
    held_shield,
    usable_weapon,
    worn_armour,
)
from hexjourney.rulebooks.journey.powers import Power
from hexjourney.rulebooks.journey.ranks import ranked
from hexjourney.rulebooks.journey.sheet import ORDINARY_PERSON, SKILLS, JourneySheet, Skill
from hexjourney.rulebooks.journey.travel.load import LoadRules, load_of

_COVERS = ("torso", "head", "arms", "legs")
_USED_IN_COMBAT = ("initiative", "melee", "parry", "ranged", "dodge", "firearm", "block", "tumble")
_CREATURE_POOLS = ("health", "speed", "acumen", "movement", "initiative", "dodge", "reflex", "awareness", "mobility")
UNARMED = "unarmed"
_BARE_HANDS = JourneyWeapon(skill="unarmed")


@dataclass(slots=True)
class Arm:
    """One way to attack. `called` is its attack one rank lower, for a called shot."""

    id: str
    name: str
    skill: AttackSkill
    attack: Pool
    called: Pool
    damage: Pool
    action: ActionType
    reach: int


@dataclass(slots=True)
class Guard:
    """A Block or a Parry, and the id of the gear that takes the blow, if any."""

    dice: Pool
    gear: str = ""


class Stats:
    """A fighter's numbers. `character` is None for a creature. `armour` is (rating, absorbed) by what it covers.

    `modifier` is what conditions add to a roll. It is already in the pools of `arms`, the guards and `tried`.
    """

    check: Callable[[str], Pool]
    arms: tuple[Arm, ...]
    block: Guard | None
    parry: Guard | None
    armour: dict[str, tuple[int, int]]
    talents: dict[str, ActionType]
    skills: tuple[Skill, ...]
    powers: tuple[Power, ...]

    def __init__(
        self,
        character: Character | None,
        sheet: JourneySheet | JourneyCreature,
        worn_factor: float = 0,
        speed_penalty: int = 0,
        modifier: int = 0,
    ) -> None:
        self.character = character
        self.sheet = sheet
        self.powers = sheet.powers
        self.modifier = modifier
        if isinstance(sheet, JourneyCreature):
            self._read_creature(sheet)
        else:
            assert character
            self._read_character(character, sheet, worn_factor)
        self.health = self.check("health")
        self.dodge = self.tried("dodge")
        for arm in self.arms:
            arm.attack = arm.attack + modifier
            arm.called = arm.called + modifier
        for guard in filter(None, (self.block, self.parry)):
            guard.dice += modifier
        self.hit_points = max(1, self.health.maximum)
        self.wound_limit = max(1, self.health.average)
        self.speed = max(0, self.check("speed").average - speed_penalty)
        self.acumen = max(0, self.check("acumen").average)
        self.moves = moves_of(self.check("movement"))
        self.costs = {action: cost_of(action, self.speed, self.weight) for action in BASE}

    def _read_character(self, character: Character, sheet: JourneySheet, worn_factor: float) -> None:
        self.check = sheet.check
        self.minor = False
        self.weight = int(load_of(character.inventory, worn_factor))
        self.talents = {talent.changes: talent.action for talent in sheet.talents}
        weapons = [(gear, weapon) for gear in held(character) if (weapon := usable_weapon(gear))]
        blade = next((gear for gear, weapon in weapons if weapon.attack == "melee"), None)
        shield = held_shield(character)
        arms = [_arm(sheet, gear.id, gear.item.name, weapon) for gear, weapon in weapons]
        self.arms = (*arms, *([] if blade else [_arm(sheet, UNARMED, "Unarmed", _BARE_HANDS)]))
        self.block = Guard(sheet.check("block"), shield.id) if shield else None
        self.parry = Guard(sheet.check("parry"), blade.id) if blade else None
        self.armour = {covers: worn_armour(character, covers) for covers in _COVERS}
        self.skills = sheet.skills

    def _read_creature(self, creature: JourneyCreature) -> None:
        pools = {name: pool(getattr(creature, name)) for name in _CREATURE_POOLS}
        pools |= {"vitality": pools["health"], "tumble": pools["mobility"]}
        # A creature has no attributes, so its Reflex stands in for any trait that it lacks.
        self.check = lambda name: pools.get(name.lower(), pools["reflex"])
        self.minor = creature.minor
        self.weight = creature.weight
        self.talents = {}
        attack = pool(creature.attack)
        damage = pool(creature.damage)
        skill = creature.attack_skill
        self.arms = (Arm("own", "", skill, attack, _shrunk(attack), damage, "medium", creature.reach),)
        self.block = Guard(pool(creature.block)) if creature.block else None
        self.parry = Guard(pool(creature.parry)) if creature.parry else None
        self.armour = dict.fromkeys(_COVERS, (creature.armor_rating, creature.absorbs))
        self.skills = ()

    def tried(self, name: str) -> Pool:
        """The pool of a skill, or of a trait that resists."""
        return self.check(name) + self.modifier

    def cost(self, doing: str, usual: ActionType) -> Sum:
        """The cost of a physical action, whose type a talent may change."""
        return self.costs[self.talents.get(doing, usual)]

    def power_cost(self, power: Power) -> Sum:
        action = self.talents.get("power", power.action)
        return cost_of(action, self.acumen, power.rank, True) if power.mental else self.costs[action]

    def move_cost(self, hexes: int) -> Sum | None:
        """The cheapest move that covers this distance, if any does."""
        action = next((action for action, most in self.moves.items() if most >= hexes), None)
        # A talent for moving never makes a move dearer.
        return action and self.costs[min(action, self.talents.get("move", action), key=BASE.__getitem__)]

    def usable_skills(self) -> dict[str, Skill]:
        """The skills that can be used, by name: its own, then the common ones that have no action of their own."""
        names = SKILLS if self.character else ("awareness", "mobility")
        common = [Skill(name=name.title()) for name in names if name not in _USED_IN_COMBAT]
        own = {skill.name.lower(): skill for skill in self.skills}
        return own | {skill.name.lower(): skill for skill in common if skill.name.lower() not in own}


def _shrunk(dice: Pool) -> Pool:
    """A typed pool one rank lower: its smallest plain die loses two sides."""
    if not dice.plain:
        return dice
    *kept, smallest = dice.plain
    return pool_of((*kept, smallest - 2) if smallest > 2 else tuple(kept), dice.bonus, dice.special)


def _arm(sheet: JourneySheet, id: str, name: str, weapon: JourneyWeapon) -> Arm:
    skill = weapon.attack
    root = SKILLS[weapon.attack]
    attack = sheet.check(skill)
    lower = ranked(sheet.ranks.get(skill, 0) - 1) + sheet.check(root)
    called = _shrunk(attack) if skill in sheet.pools else lower
    damage = pool(weapon.damage) if weapon.damage else sheet.check(weapon.skill, root)
    return Arm(id, name, skill, attack, called, damage, weapon.action, weapon.reach)


# Keyed by the identities of the records, which each entry keeps alive. So one dented shield costs one
# recalculation, where a cache by kind would redo the whole party.
_known: dict[tuple[int, int, float, int, int], Stats] = {}


def stats_of(campaign: Campaign, who: Combatant) -> Stats:
    """A combatant's numbers. Someone deleted from the library in mid-fight plays on as an ordinary creature."""
    find = campaign.find
    sheet: JourneySheet | JourneyCreature
    character = find(Character, who.id) if who.id == who.source else None
    if character is None:
        sheet = find(JourneyCreature, who.source) or ORDINARY_CREATURE
        factor = 0.0
    else:
        sheet = find(JourneySheet, who.id) or ORDINARY_PERSON
        factor = campaign.settings(LoadRules).worn_factor
    slowed = who.speed_penalty
    modifier = 0
    if (scale := find(Scale, who.fight)) is not None:
        for effect in scale.effects:
            if effect.who == who.id:
                slowed -= effect.speed
                modifier += effect.modifier
    key = id(character), id(sheet), factor, slowed, modifier
    stats = _known.get(key)
    if stats is None:
        if len(_known) > 1000:
            _known.clear()
        stats = _known[key] = Stats(character, sheet, factor, slowed, modifier)
    return stats
