"""Drawing, finding, putting away, dropping and picking up. Weight follows at once."""

from hexjourney.characters import inventory
from hexjourney.characters.character import Character
from hexjourney.characters.items import Gear
from hexjourney.combat.fight import Combatant, Dropped, enter, tell
from hexjourney.core.draft import Draft
from hexjourney.core.errors import Refusal
from hexjourney.core.hexes import distance
from hexjourney.core.procedures import Call, procedure
from hexjourney.core.prompts import Roller
from hexjourney.core.sums import Sum
from hexjourney.rulebooks.journey.combat.rules import finding
from hexjourney.rulebooks.journey.combat.scale import take_turn
from hexjourney.rulebooks.journey.combat.stats import Stats, stats_of
from hexjourney.rulebooks.journey.combat.turns import begin_ongoing, spend


def why_no_hand(character: Character, gear: Gear) -> str:
    hands = gear.item.hands
    if hands <= inventory.free_hands(character):
        return ""
    return f"{gear.item.name} needs {'both hands' if hands > 1 else 'a free hand'}. Drop or put away something first."


def draw_cost(stats: Stats, gear: Gear) -> Sum:
    """The cost of drawing a piece of gear.

    Loose gear is to hand, as is something that was found with no hand free, so taking it is Instant.
    """
    return stats.cost("draw", "quick" if gear.place == "ready" else "instant")


def find_cost(stats: Stats, character: Character, gear: Gear) -> Sum:
    holder = next((each.item.container for each in character.inventory if each.id == gear.inside), None)
    action, times = finding(holder.slots if holder else 1)
    once = stats.cost("find", action)
    return once if times == 1 else Sum(once.terms, once.total * times, f"{times} times")


def _report(draft: Draft, who: Combatant, does: str, gear: Gear, cost: Sum) -> None:
    weight = stats_of(draft, who).weight
    line = "{who} {does} {item} ({cost:sum}). Weight is {weight}."
    public = "{who} {does} {item}."
    tell(
        draft,
        "journey.handles",
        "deed",
        line,
        who,
        public=public,
        does=does,
        item=gear.item.name,
        cost=cost,
        weight=weight,
    )


@procedure("journey.draw")
def draw(draft: Draft, roller: Roller, /, *, fight: str, who: str, target: str) -> Call | None:
    _, fighter = take_turn(draft, fight, who)
    character = draft.get(Character, who)
    gear = inventory.gear_of(character, target)
    if gear.place not in ("ready", "loose"):
        raise Refusal(f"{gear.item.name} is not to hand.")
    cost = draw_cost(stats_of(draft, fighter), gear)
    draft.put(inventory.move(character, target, "held"))
    _report(draft, fighter, "draws", gear, cost)
    return spend(draft, roller, fighter, cost)


@procedure("journey.put_away")
def put_away(draft: Draft, roller: Roller, /, *, fight: str, who: str, target: str) -> Call | None:
    _, fighter = take_turn(draft, fight, who)
    character = draft.get(Character, who)
    cost = stats_of(draft, fighter).costs["quick"]
    draft.put(inventory.move(character, target, "ready"))
    _report(draft, fighter, "puts away", inventory.gear_of(character, target), cost)
    return spend(draft, roller, fighter, cost)


@procedure("journey.find")
def find(draft: Draft, roller: Roller, /, *, fight: str, who: str, target: str) -> Call | None:
    _, fighter = take_turn(draft, fight, who)
    character = draft.get(Character, who)
    gear = inventory.gear_of(character, target)
    cost = find_cost(stats_of(draft, fighter), character, gear)
    return begin_ongoing(draft, roller, fighter, cost, f"finding {gear.item.name}", found.call(who=who, gear=target))


@procedure("journey.found")
def found(draft: Draft, roller: Roller, /, *, who: str, gear: str) -> None:
    fighter = draft.get(Combatant, who)
    character = draft.find(Character, who)
    sought = next((each for each in character.inventory if each.id == gear), None) if character else None
    if character is None or sought is None:
        tell(draft, "journey.finds_nothing", "deed", "{who} finds nothing.", fighter, public=True)
        return
    full = why_no_hand(character, sought)
    draft.put(inventory.move(character, gear, "loose" if full else "held"))
    if full:
        line = "{who} finds {item}, but has no hand free for it."
        tell(draft, "journey.hands_full", "deed", line, fighter, public=True, item=sought.item.name)
    else:
        tell(draft, "journey.in_hand", "deed", "{who} has {item} in hand.", fighter, public=True, item=sought.item.name)


@procedure("journey.drop")
def drop(draft: Draft, roller: Roller, /, *, fight: str, who: str, target: str) -> None:
    """Drop a piece of gear, which is free and needs no turn. A container takes its contents with it."""
    record = enter(draft, fight)
    fighter = draft.get(Combatant, who)
    character = draft.get(Character, who)
    gear = inventory.gear_of(character, target)
    dropped = Dropped(owner=who, gear=(gear, *inventory.contents(character, target)), hex=fighter.hex)
    draft.put(inventory.take(character, target))
    draft.put(record.but(ground=(*record.ground, dropped)))
    _report(draft, fighter, "drops", gear, stats_of(draft, fighter).costs["free"])


def why_no_pick_up(who: Combatant, dropped: Dropped) -> str:
    return f"{dropped.gear[0].item.name} is out of reach." if distance(who.hex, dropped.hex) > 1 else ""


@procedure("journey.pick_up")
def pick_up(draft: Draft, roller: Roller, /, *, fight: str, who: str, target: str) -> Call | None:
    """Pick up a piece of gear. `target` is its place in the list of what lies on the ground."""
    record, fighter = take_turn(draft, fight, who)
    index = int(target)
    if index >= len(record.ground):
        raise Refusal("That is no longer on the ground.")
    dropped = record.ground[index]
    cost = stats_of(draft, fighter).costs["quick"]
    if reason := why_no_pick_up(fighter, dropped):
        raise Refusal(reason)
    draft.put(dropped.taken_by(draft.get(Character, who)))
    draft.put(record.but(ground=record.ground[:index] + record.ground[index + 1 :]))
    _report(draft, fighter, "picks up", dropped.gear[0], cost)
    return spend(draft, roller, fighter, cost)
