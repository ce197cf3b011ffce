"""An attack, from its roll to its damage."""

from hexjourney.characters.harm import harm_of
from hexjourney.combat.board import Aspect, aspect
from hexjourney.combat.fight import Combatant, Fight, out_of_reach, tell, walk
from hexjourney.core.campaign import Campaign
from hexjourney.core.dice import Roll
from hexjourney.core.draft import Draft
from hexjourney.core.errors import Refusal
from hexjourney.core.procedures import Call, procedure
from hexjourney.core.prompts import Roller
from hexjourney.core.sums import Sum
from hexjourney.rulebooks.journey.combat.defences import Blow, choose_defence, defend
from hexjourney.rulebooks.journey.combat.rules import JourneyRules
from hexjourney.rulebooks.journey.combat.scale import take_turn
from hexjourney.rulebooks.journey.combat.stats import Arm, stats_of
from hexjourney.rulebooks.journey.combat.turns import spend
from hexjourney.rulebooks.journey.combat.wounds import LOCATIONS, add_trauma, hurt, spent, stay_conscious


def why_not_target(campaign: Campaign, fight: Fight, who: Combatant, target: Combatant, reach: int) -> str:
    if target.gone == "fled":
        return f"{target.name} has fled."
    if harm_of(campaign, target.id).dead:
        return f"{target.name} is dead."
    return out_of_reach(fight.board, who, target, reach)


@procedure("journey.attack")
def attack(
    draft: Draft,
    roller: Roller,
    /,
    *,
    fight: str,
    who: str,
    arm: str,
    target: str,
    side: Aspect = "front",
    aim: str = "",
) -> Call | None:
    """Attack with one of a fighter's arms.

    `side` counts only with the board off. `aim` is the location of a called shot.
    """
    record, attacker = take_turn(draft, fight, who)
    stats = stats_of(draft, attacker)
    victim = draft.get(Combatant, target)
    for weapon in stats.arms:
        if weapon.id == arm:
            break
    else:
        raise Refusal(f"{attacker.name} no longer holds that weapon.")
    if reason := why_not_target(draft, record, attacker, victim, weapon.reach):
        raise Refusal(reason)
    if record.board.on:
        attacker = walk(draft, attacker, (), victim.hex)
        side = aspect(victim.hex, victim.facing, attacker.hex)
    cost = stats.cost("attack", weapon.action)
    strike(draft, roller, attacker, weapon, victim, cost, side, aim)
    return spend(draft, roller, attacker, cost)


def strike(
    draft: Draft,
    roller: Roller,
    attacker: Combatant,
    arm: Arm,
    target: Combatant,
    cost: Sum,
    side: Aspect | None,
    aim: str = "",
) -> None:
    """Roll one blow, and deal its damage. With no `side` it is a reaction, which allows no defence."""
    rating, absorbs = stats_of(draft, target).armour[LOCATIONS[aim][0] if aim else "torso"]
    blow = Blow(attacker, arm, target, side)
    dice = arm.called if aim else arm.attack
    defend_first = draft.settings(JourneyRules).defend_first
    strained = spent(draft, target)
    defence = choose_defence(draft, roller, blow, dice) if defend_first else None
    hint = f"Against {target.name}, Armor Rating {rating}." if roller.explains else ""
    roll = roller.roll("attack", "Attack", attacker.actor, dice, hint=hint)
    how = (f" with {arm.name}" if arm.name else "") + blow.whence + (f", aiming at the {aim}" if aim else "")
    line = "{who} attacks {whom}{how} ({cost:sum}) and rolls {roll}."
    public = "{who} attacks {whom}{how}."
    tell(draft, "journey.attack", "deed", line, attacker, target, public=public, how=how, cost=cost, roll=roll)
    # Once the roll is known, a defence against a blow that cannot land could only waste ticks.
    if not defend_first and roll.total > rating:
        defence = choose_defence(draft, roller, blow, roll.total)
    if defence and defend(draft, roller, blow, defence, roll.total):
        pass
    elif roll.total <= rating:
        line = "It fails to beat {whom}'s Armor Rating of {rating}."
        tell(draft, "journey.misses", "deed", line, attacker, target, public="It misses.", rating=rating)
    elif aim:
        line = "It hits. A called shot deals no damage, but {damage} is the measure of its effect."
        public = "It hits."
        tell(
            draft,
            "journey.called_shot",
            "harm",
            line,
            attacker,
            target,
            public=public,
            damage=roller.roll("damage", "Damage", attacker.actor, arm.damage, role="harm"),
        )
        add_trauma(draft, roller, target, aim)
    else:
        land(
            draft,
            roller,
            attacker,
            target,
            roller.roll("damage", "Damage", attacker.actor, arm.damage, role="harm"),
            absorbs,
        )
    if defence and strained and spent(draft, target):
        stay_conscious(draft, roller, target)


def land(draft: Draft, roller: Roller, attacker: Combatant, target: Combatant, damage: Roll, absorbs: int) -> None:
    dealt = Sum((("Damage", damage.total), ("absorbed", -absorbs)), damage.total - absorbs).at_least(0)
    line = "It hits {whom} for {dealt}, from a roll of {damage}."
    public = "It hits for {dealt}."
    tell(draft, "journey.hits", "harm", line, attacker, target, public=public, dealt=dealt, damage=damage)
    hurt(draft, roller, target, dealt.total)
