"""What the GM can do to any fight, whatever its system: change who is in it, and set their numbers."""

from collections.abc import Sequence
from typing import Literal

from hexjourney.characters.character import Character
from hexjourney.characters.creatures import Creature, Group
from hexjourney.combat.carrying import bring_out
from hexjourney.combat.fight import Combatant, Fight, Side, enter, roster, tell
from hexjourney.combat.health import health_named
from hexjourney.combat.hiding import keep_unknown
from hexjourney.combat.morale import check_morale, quit_fight
from hexjourney.combat.protocol import System
from hexjourney.combat.systems import system_named
from hexjourney.combat.view import FighterGauge
from hexjourney.core.campaign import Campaign
from hexjourney.core.draft import Draft
from hexjourney.core.errors import Refusal
from hexjourney.core.procedures import Call, procedure
from hexjourney.core.prompts import FOE_SIDE, Roller
from hexjourney.operations.fights import advance
from hexjourney.operations.mustering import living_characters, make_ready, minute_of, muster, roll_groups

MOST_DAMAGE = 9999


def under_way(draft: Draft, fight_id: str) -> tuple[Fight, System]:
    fight = enter(draft, fight_id)
    if not fight.started:
        raise Refusal("The fight has not started yet.")
    return fight, system_named(fight.system)


@procedure("fight.add")
def add(
    draft: Draft,
    roller: Roller,
    /,
    *,
    fight: str,
    source: str,
    side: Side,
    count: str = "1",
    hidden: bool = False,
    cover: str = "",
) -> Call:
    """Bring in a character, or some of a creature. This also duplicates one who is already there."""
    record, system = under_way(draft, fight)
    sources: list[Character | Creature] = [*living_characters(draft, [source])]
    sources = sources or [*roll_groups(draft, roller, [Group(creature=source, count=count)])]
    if not sources:
        raise Refusal("Nobody comes: they are dead, deleted or number none.")
    first = sources[0]
    present = roster(draft, draft.get(Fight, fight))
    if isinstance(first, Creature) and first.unique and any(who.source == source for who in present):
        raise Refusal(f"There is only one {first.name}.")
    joining = muster(draft, fight, sources, side, hidden=hidden, cover=cover.strip())
    make_ready(draft, roller, record, joining)
    for who in joining:
        if not who.gone:
            system.join(draft, roller, draft.get(Fight, fight), who)
    return advance.call(fight=fight)


def another_like(fighter: Combatant, *, hidden: bool) -> Call:
    """Make the call that adds one more of a creature, under the same cover name less its number."""
    cover = fighter.cover.rstrip("0123456789 ")
    return add.call(fight=fighter.fight, source=fighter.source, side=fighter.side, hidden=hidden, cover=cover)


def side_joined(campaign: Campaign, source: str, wanted: Side) -> Side:
    """Give the side that a newcomer is added to. A character always joins the party."""
    return "party" if campaign.find(Character, source) else wanted


@procedure("fight.remove")
def remove(draft: Draft, roller: Roller, /, *, fight: str, who: str) -> Call:
    record, system = under_way(draft, fight)
    fighter = draft.get(Combatant, who)
    tell(draft, "fight.removed", "overrule", "The GM takes {who} out of the fight.", fighter)
    keep_unknown(draft, record, [fighter])
    system.leave(draft, record, fighter)
    system.forget(draft, record, fighter)
    bring_out(draft, record, fighter, minute_of(draft, record))
    draft.delete(Combatant, who)
    record = draft.get(Fight, fight)
    draft.put(record.but(combatants=tuple(id for id in record.combatants if id != who)))
    return advance.call(fight=fight)


def tell_damage(draft: Draft, who: Combatant, amount: int) -> None:
    """Log the GM's damage or healing, or refuse an amount that is out of range."""
    if not 0 < abs(amount) <= MOST_DAMAGE:
        raise Refusal(f"Damage or healing runs from 1 to {MOST_DAMAGE:,}.")
    if amount > 0:
        tell(draft, "fight.damaged", "overrule", "The GM deals {who} {amount} damage.", who, amount=amount)
    else:
        tell(draft, "fight.healed", "overrule", "The GM heals {who} by {amount}.", who, amount=-amount)


def tell_gauge(draft: Draft, who: Combatant, gauges: Sequence[FighterGauge], gauge: str, value: int) -> None:
    """Log the GM's change to one of these gauges, or refuse a value that is out of its range."""
    old = next((each for each in gauges if each.id == gauge), None)
    if old is None:
        raise Refusal(f"{who.name} has no {gauge} to set.")
    if not old.low <= value <= old.high:
        raise Refusal(f"{old.label} must be from {old.low:,} to {old.high:,}.")
    line = "The GM changes {who}'s {gauge} from {old} to {new}."
    tell(draft, "fight.gauge_set", "overrule", line, who, gauge=old.label.lower(), old=old.value, new=value)


@procedure("fight.damage")
def damage(draft: Draft, roller: Roller, /, *, fight: str, who: str, amount: int) -> Call:
    """Deal damage, or with a negative amount heal."""
    record, system = under_way(draft, fight)
    fighter = draft.get(Combatant, who)
    tell_damage(draft, fighter, amount)
    if fighter.gone not in ("", "helpless") or system.standing(draft, fighter) == "dead":
        raise Refusal(f"{fighter.name} is out of the fight. Set their numbers instead.")
    health_named(record.system).damage(draft, roller, fighter, amount)
    return advance.call(fight=fight)


@procedure("fight.set_gauge")
def set_gauge(draft: Draft, roller: Roller, /, *, fight: str, who: str, gauge: str, value: int) -> Call:
    record, system = under_way(draft, fight)
    fighter = draft.get(Combatant, who)
    card = next(card for card in system.view(draft, record).cards if card.token.id == who)
    tell_gauge(draft, fighter, card.gauges, gauge, value)
    health = health_named(record.system)
    if any(each.id == gauge for each in health.gauges(draft, fighter)):
        health.set_gauge(draft, fighter, gauge, value)
    else:
        system.overrule(draft, record, fighter, gauge, value)
    return advance.call(fight=fight)


def _fighting(draft: Draft, fight: Fight, system: System, whom: str) -> list[Combatant]:
    named = (who for who in roster(draft, fight) if whom in (who.id, who.side))
    return [who for who in named if not who.gone and system.standing(draft, who) == "up"]


@procedure("fight.withdraw")
def withdraw(draft: Draft, roller: Roller, /, *, fight: str, who: str, how: Literal["fled", "surrendered"]) -> Call:
    """Make a combatant, or a whole side, flee or surrender."""
    record, system = under_way(draft, fight)
    if not (going := _fighting(draft, record, system, who)):
        raise Refusal("Only those who are still fighting can flee or surrender.")
    for fighter in going:
        system.leave(draft, record, quit_fight(draft, fighter, how))
    return advance.call(fight=fight)


@procedure("fight.rejoin")
def rejoin(draft: Draft, roller: Roller, /, *, fight: str, who: str) -> Call:
    record, system = under_way(draft, fight)
    fighter = draft.get(Combatant, who)
    if not fighter.gone:
        raise Refusal(f"{fighter.name} has not left the fight.")
    system.join(draft, roller, record, draft.put(fighter.but(gone="")))
    return advance.call(fight=fight)


@procedure("fight.change_sides")
def change_sides(draft: Draft, roller: Roller, /, *, fight: str, who: str) -> Call:
    """Move someone to the other side. They keep their place in the order."""
    under_way(draft, fight)
    fighter = draft.get(Combatant, who)
    tell(draft, "fight.changes_sides", "deed", "{who} changes sides.", fighter, public=True)
    draft.put(fighter.but(side="party" if fighter.side == FOE_SIDE else "foes"))
    return advance.call(fight=fight)


@procedure("fight.morale")
def morale(draft: Draft, roller: Roller, /, *, fight: str) -> Call:
    record, system = under_way(draft, fight)
    if not (up := _fighting(draft, record, system, FOE_SIDE)):
        raise Refusal("No foe is still fighting.")
    for fighter in check_morale(draft, roller, record, up):
        system.leave(draft, draft.get(Fight, fight), fighter)
    return advance.call(fight=fight)
