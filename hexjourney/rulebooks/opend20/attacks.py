"""An attack, whose margin is its damage."""

from hexjourney.combat import rounds
from hexjourney.combat.board import FEET
from hexjourney.combat.fight import Combatant, Fight, enter, out_of_reach, tell, walk
from hexjourney.core.dice import pool
from hexjourney.core.draft import Draft
from hexjourney.core.errors import Refusal
from hexjourney.core.hexes import distance
from hexjourney.core.procedures import procedure
from hexjourney.core.prompts import Roller
from hexjourney.core.sums import Sum
from hexjourney.rulebooks.opend20.countdown import advance
from hexjourney.rulebooks.opend20.health import hurt
from hexjourney.rulebooks.opend20.sheet import OpenD20Rules, OpenD20Weapon
from hexjourney.rulebooks.opend20.state import OpenD20Round, defense_of, mark, put_fighter, weapon_of

D20 = pool("d20")
_VERBS = {"hit": "hits", "miss": "misses", "graze": "grazes"}


def to_hit(bonus: int, weapon: OpenD20Weapon, who: Combatant, foe: Combatant) -> Sum:
    return Sum.of(("Bonus", bonus), weapon.band(distance(who.hex, foe.hex)))


def _take_count(draft: Draft, fight: str, who: str) -> tuple[Fight, OpenD20Round, Combatant]:
    record = enter(draft, fight)
    state = draft.get(OpenD20Round, fight)
    fighter = rounds.take_turn(draft, state.acting, who)
    if state.count is None or not state.of(who).attacks:
        raise Refusal(f"{fighter.name} has no attack on this count.")
    return record, state, fighter


@procedure("opend20.attack")
def attack(draft: Draft, roller: Roller, /, *, fight: str, who: str, target: str) -> None:
    record, state, attacker = _take_count(draft, fight, who)
    me = state.of(who)
    foe = draft.get(Combatant, target)
    if (weapon := weapon_of(draft, attacker, me)) is None:
        raise Refusal(f"{attacker.name} no longer has that weapon.")
    rounds.refuse(out_of_reach(record.board, attacker, foe, FEET * weapon.reach))
    attacker = walk(draft, attacker, (), foe.hex)
    mark(draft, attacker, attacks=me.attacks[1:])
    bonus = to_hit(me.attacks[0][1], weapon, attacker, foe)
    defense = defense_of(draft, state, foe)
    hint = f"{bonus.total:+} against {foe.name}'s Defense of {defense.total}." if roller.explains else ""
    roll = roller.roll("attack", "Attack", attacker.actor, D20, crits=False, hint=hint)
    total = Sum.of(("d20 shows", roll.total), ("bonus", me.attacks[0][1]), weapon.band(distance(attacker.hex, foe.hex)))
    margin = total.total - defense.total
    if margin > 0:
        outcome = "hit"
    elif margin:
        outcome = "miss"
    else:
        outcome = "graze"
    line = "Count {count}: {who} {verb} {whom} with {weapon}, {total:sum} against Defense {defense}."
    public = "Count {count}: {who} {verb} {whom}."
    tell(
        draft,
        f"opend20.attack:{outcome}",
        "deed",
        line,
        attacker,
        foe,
        public=public,
        count=state.count or 0,
        verb=_VERBS[outcome],
        weapon=weapon.name,
        total=total,
        defense=defense,
    )
    rules = draft.settings(OpenD20Rules)
    if margin > 0 and weapon.manoeuvre:
        mark(draft, foe, hindered=state.number + 1)
        line = "{who} is hindered until the next round ends."
        tell(draft, "opend20.hindered", "harm", line, foe, public="{who} is hindered.")
    if margin > 0 and (rules.manoeuvres_hurt or not weapon.manoeuvre):
        wounding = margin // rules.heavy_margin if weapon.heavy else 0
        if wounding:
            line = "{who} takes {damage} damage, and {more} more to wound points."
            tell(
                draft,
                "opend20.heavy_damage",
                "harm",
                line,
                foe,
                damage=Sum.of(("Attack", total.total), ("Defense", -defense.total)),
                more=wounding,
            )
        else:
            line = "{who} takes {damage} damage."
            tell(
                draft,
                "opend20.damage",
                "harm",
                line,
                foe,
                damage=Sum.of(("Attack", total.total), ("Defense", -defense.total)),
            )
        hurt(draft, foe, margin, wounding)
    advance(draft, roller, record)


@procedure("opend20.hold_back")
def hold_back(draft: Draft, roller: Roller, /, *, fight: str, who: str, forgo: bool) -> None:
    """Give up the attack that is due, or put it off by one count."""
    record, state, fighter = _take_count(draft, fight, who)
    me = state.of(who)
    put_fighter(draft, fighter, me.but(attacks=me.attacks[1:]) if forgo else me.delayed())
    if forgo:
        tell(draft, "opend20.forgoes", "plan", "{who} forgoes an attack.", fighter, public=True)
    else:
        tell(draft, "opend20.waits", "plan", "{who} waits a count.", fighter, public=True)
    advance(draft, roller, record)


@procedure("opend20.set_count")
def set_count(draft: Draft, roller: Roller, /, *, fight: str, who: str, count: int) -> None:
    record = enter(draft, fight)
    state = draft.get(OpenD20Round, fight)
    fighter = draft.get(Combatant, who)
    me = state.of(who)
    if not me.attacks or not 0 <= count <= state.top_count:
        raise Refusal(f"An attack that is still to come can go on a count from {state.top_count} to 0.")
    put_fighter(draft, fighter, me.delayed(me.attacks[0][0] - count))
    line = "The GM puts {who}'s next attack on count {count}."
    tell(draft, "opend20.count_set", "overrule", line, fighter, count=count)
    advance(draft, roller, record)
