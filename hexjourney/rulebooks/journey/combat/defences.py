"""Dodge, Block and Parry, and what they cost the defender and the gear."""

from functools import lru_cache
from typing import NamedTuple

from hexjourney.characters.character import Character
from hexjourney.characters.inventory import gear_of, with_gear
from hexjourney.combat.board import Aspect
from hexjourney.combat.fight import Combatant, tell
from hexjourney.core.dice import Pool, chance_to_meet, chances, pool
from hexjourney.core.draft import Draft
from hexjourney.core.prompts import Option, Roller
from hexjourney.core.sums import Sum
from hexjourney.rulebooks.journey.combat.rules import JourneyRules
from hexjourney.rulebooks.journey.combat.scale import Scale, react, why_no_reaction
from hexjourney.rulebooks.journey.combat.stats import Arm, Guard, Stats, stats_of
from hexjourney.rulebooks.journey.combat.wounds import spent
from hexjourney.rulebooks.journey.items import JourneyItem, is_broken

_TAKE_IT = Option("none", "Take it", "No defence, and no ticks.")
_FROM = {"front": "", "weapon side": " from the flank", "shield side": " from the flank", "rear": " from behind"}
_DEFENDS = {"dodge": "dodges", "block": "blocks", "parry": "parries"}


class Blow(NamedTuple):
    """One attack on one target. With no `side` it is a reaction."""

    attacker: Combatant
    arm: Arm
    target: Combatant
    side: Aspect | None

    @property
    def whence(self) -> str:
        return _FROM[self.side] if self.side else " as a reaction"


class Defence(NamedTuple):
    name: str
    guard: Guard


@lru_cache(maxsize=4096)
def chance_of(dice: str, against: int | Pool) -> float:
    """The chance to meet a number, or a roll that is still to be made."""
    if isinstance(against, Pool):
        return chance_to_meet(pool(dice), against)
    return sum(chance for total, chance in chances(pool(dice)).items() if total >= against)


def _guards(stats: Stats, blow: Blow, rules: JourneyRules) -> dict[str, Guard | str]:
    """Give each defence, or the reason against it."""
    side = blow.side
    block: Guard | str = stats.block or "There is no shield in hand."
    parry: Guard | str = stats.parry or "There is no melee weapon in hand."
    dodge: Guard | str = Guard(stats.dodge + -rules.rear_penalty if side == "rear" else stats.dodge)
    if side == "rear" or (side != "front" and not rules.flank_guards):
        block = parry = f"Only a Dodge meets an attack{blow.whence}."
    elif side == "weapon side":
        block = "The attack comes from the weapon side."
    elif side == "shield side":
        parry = "The attack comes from the shield side."
    if blow.arm.skill != "melee":
        parry = "A Ranged or Firearm attack cannot be parried."
    if blow.arm.skill == "firearm":
        dodge = "A Firearm attack cannot be dodged."
    return {"dodge": dodge, "block": block, "parry": parry}


def choose_defence(draft: Draft, roller: Roller, blow: Blow, against: int | Pool) -> Defence | None:
    """Ask how the target of a blow defends.

    `against` is the attack's total, or its dice if it is not rolled yet. Nobody is asked without a chance.
    """
    who = blow.target
    scale = draft.get(Scale, blow.target.fight)
    if blow.side is None or who.gone:
        return None
    if reason := why_no_reaction(draft, scale, who):
        tell(draft, "journey.no_reaction", "arithmetic", "{reason}", who, reason=reason)
        return None
    stats = stats_of(draft, who)
    guards = _guards(stats, blow, draft.settings(JourneyRules))
    options = []
    for name, guard in guards.items():
        if isinstance(guard, str):
            options.append(Option(name, name.title(), reason=guard, role="defence"))
        elif not (chance := chance_of(guard.dice.text, against)):
            options.append(Option(name, name.title(), reason=f"{guard.dice} cannot reach {against}.", role="defence"))
        elif roller.explains:
            cost = stats.cost(name, "quick")
            label = f"{name.title()}, {cost.total} ticks:"
            detail = f"Rolls {guard.dice}. Costs {cost.explain()} ticks."
            lands = who.id, scale.after(who.id, cost)
            options.append(Option(name, label, detail, chance=chance, lands=lands, role="defence"))
        else:
            options.append(Option(name, name, "", "", chance, None, "defence"))
    if all(option.reason for option in options):
        tell(draft, "journey.no_defence", "arithmetic", "{who} has no defence that could meet it.", who)
        return None
    hint = ""
    if roller.explains:
        hint = (
            f"{blow.attacker.name} {'rolled' if isinstance(against, int) else 'attacks with'} {against}{blow.whence}."
        )
        hint += f" A defence breaks off {scale.ongoing[who.id].label}." if who.id in scale.ongoing else ""
        if spent(draft, who):
            hint += " At 0 hit points, a defence calls for a check to stay conscious."
    choice = roller.choose("defence", "Defence", who.actor, [*options, _TAKE_IT], role="defence", hint=hint)
    return Defence(choice, used) if isinstance(used := guards.get(choice), Guard) else None


def defend(draft: Draft, roller: Roller, blow: Blow, defence: Defence, attack: int) -> bool:
    """Roll a defence, and return whether it holds. It costs its ticks either way."""
    who = blow.target
    (name, guard) = defence
    stats = stats_of(draft, who)
    cost = stats.cost(name, "quick")
    roll = roller.roll(
        f"check:{name}", name.title(), who.actor, guard.dice, role="defence", hint=f"{attack} or more holds."
    )
    held = roll.total >= attack
    does = _DEFENDS[name] if held else f"fails to {name}"
    line = "{who} {does} with {roll} ({cost:sum})."
    public = "{who} {does}."
    tell(draft, "journey.defence", "defence", line, who, blow.attacker, public=public, does=does, roll=roll, cost=cost)
    react(draft, who, cost)
    if held and guard.gear and draft.settings(JourneyRules).item_wear and stats.character:
        _wear(draft, roller, blow, stats.character, guard.gear, roll.total - attack)
    return held


def _wear(draft: Draft, roller: Roller, blow: Blow, owner: Character, id: str, margin: int) -> None:
    gear = gear_of(owner, id)
    who = blow.target
    most = JourneyItem.of(gear.item).hit_points
    if not most:
        return
    damage = roller.roll(
        "damage", "Damage", blow.attacker.actor, blow.arm.damage, role="harm", hint=f"To {who.name}'s {gear.item.name}."
    )
    dealt = Sum.of(("Damage", damage.total), ("margin of the defence", -margin)).at_least(0)
    if dealt.total:
        gear = gear.but(damage=min(most, gear.damage + dealt.total))
        draft.put(with_gear(owner, gear))
    line = "{who}'s {item} takes {dealt}, and has {left} hit points."
    tell(draft, "journey.item_wear", "arithmetic", line, who, item=gear.item.name, dealt=dealt, left=most - gear.damage)
    if is_broken(gear):
        tell(draft, "journey.item_breaks", "harm", "{who}'s {item} breaks.", who, public=True, item=gear.item.name)
