"""A Journey fight as plain data."""

from functools import lru_cache

from hexjourney.characters.character import Character
from hexjourney.characters.creatures import Creature
from hexjourney.characters.inventory import held
from hexjourney.characters.items import Gear
from hexjourney.combat.board import FEET
from hexjourney.combat.casualties import standing
from hexjourney.combat.fight import Combatant, Fight, roster
from hexjourney.combat.view import (
    FighterCard,
    FighterGauge,
    FightView,
    OrderBar,
    OrderSlot,
    OrderTime,
    TurnOrder,
    health_word,
    token_of,
)
from hexjourney.core.campaign import Campaign
from hexjourney.rulebooks.journey.combat import turns
from hexjourney.rulebooks.journey.combat.health import gauges as health_gauges
from hexjourney.rulebooks.journey.combat.rules import TICKS_A_SECOND
from hexjourney.rulebooks.journey.combat.scale import Scale
from hexjourney.rulebooks.journey.combat.skills import conditions_of
from hexjourney.rulebooks.journey.combat.stats import Stats, stats_of
from hexjourney.rulebooks.journey.harm import injuries_of
from hexjourney.rulebooks.journey.items import JourneyItem, is_broken

MOST_TICK = 1_000_000


def health(campaign: Campaign, who: Combatant) -> float:
    lost = injuries_of(campaign, who.id).lost
    return max(0.0, 1 - lost / stats_of(campaign, who).hit_points) if lost else 1.0


def seconds_of(scale: Scale) -> float:
    return (scale.now - scale.opened) / TICKS_A_SECOND


def view(campaign: Campaign, fight: Fight) -> FightView:
    scale = campaign.get(Scale, fight.id)
    cards = tuple(_card(campaign, scale, who) for who in roster(campaign, fight))
    result = turns.outcome(campaign, fight)
    return FightView(cards, _order(scale), fight.board, scale.acting, seconds_of(scale), result, flanks=True)


def _card(campaign: Campaign, scale: Scale, who: Combatant) -> FighterCard:
    stats = stats_of(campaign, who)
    state = standing(campaign, who)
    gauges = health_gauges(campaign, who)
    if state != "dead" and not who.gone:
        gauges.append(FighterGauge("tick", "Tick", scale.ticks.get(who.id, scale.now), -MOST_TICK, MOST_TICK))
    conditions = [label for _, label in conditions_of(campaign, scale, who.id)] if state != "dead" else []
    if who.id in scale.ongoing:
        conditions.append(scale.ongoing[who.id].label.capitalize())
    if who.id in scale.waiting:
        conditions.append("Waiting")
    if campaign.find(Character if who.is_character else Creature, who.source) is None:
        conditions.append("Deleted from the library")
    token = token_of(who, state, health_word(state, health(campaign, who)), stats.arms[0].reach)
    return FighterCard(token, who.cover, tuple(gauges), tuple(conditions), _facts(stats, who.speed_penalty))


@lru_cache(maxsize=256)
def _facts(stats: Stats, exhaustion: int) -> tuple[tuple[str, str], ...]:
    rating, absorbs = stats.armour["torso"]
    tired = f"Exhaustion takes {exhaustion} from SPD.\n" if exhaustion else ""
    guards = (
        ("Dodge", stats.dodge),
        ("Block", stats.block and stats.block.dice),
        ("Parry", stats.parry and stats.parry.dice),
    )
    facts = [
        (f"Armour {rating}/{absorbs}", f"Armor Rating {rating}, absorbs {absorbs}"),
        (
            f"SPD {stats.speed}, Weight {stats.weight}",
            tired + "\n".join(cost.explain() for cost in stats.costs.values()),
        ),
        ("Move " + "/".join(str(FEET * hexes) for hexes in stats.moves.values()), "Feet: Quick, Short, Medium, Long"),
        *((f"{name} {dice}", "") for name, dice in guards if dice),
    ]
    if stats.character:
        facts += [(_with_wear(gear), "In hand") for gear in held(stats.character)]
    return tuple(facts)


def _with_wear(gear: Gear) -> str:
    if is_broken(gear):
        return f"{gear.item.name} (broken)"
    most = JourneyItem.of(gear.item).hit_points
    return f"{gear.item.name} {most - gear.damage}/{most}" if gear.damage else gear.item.name


def _order(scale: Scale) -> TurnOrder:
    slots = []
    for id in scale.due:
        # A reaction on this tick is paid on top of the action that is still to come.
        owed = scale.ticks.get(id, scale.now) - scale.now
        pick = None if id == scale.acting else turns.go_first.call(fight=scale.id, who=id)
        note = f"+{owed}" if owed > 0 else ""
        slots.append(OrderSlot(id, scale.now + min(0, owed), "due" if pick else "acting", note, pick))
    later = sorted((id for id in scale.ticks if id not in scale.due), key=scale.ticks.__getitem__)
    slots += [OrderSlot(id, scale.ticks[id]) for id in later]
    slots += [OrderSlot(id, None, note="waiting") for id in scale.waiting]
    stretches = [OrderBar(id, doing.label, doing.since, scale.ticks[id], True) for id, doing in scale.ongoing.items()]
    stretches += [OrderBar(e.who, e.text, e.since, e.until) for e in scale.effects if e.until is not None]
    return TurnOrder("scale", OrderTime("Tick", scale.now), scale.now, tuple(slots), tuple(stretches), "tick")
