"""Giving, taking and moving gear. Each change returns the changed character, for the caller to put."""

from hexjourney.characters.character import Character
from hexjourney.characters.items import Gear, Item, Place, Use
from hexjourney.core.errors import Refusal

HANDS = 2
MAX_STACK = 100_000


def gear_of(character: Character, gear_id: str) -> Gear:
    gear = next((gear for gear in character.inventory if gear.id == gear_id), None)
    if gear is None:
        raise Refusal(f"{character.name} no longer carries that.")
    return gear


def containers(character: Character) -> list[Gear]:
    return [gear for gear in character.inventory if gear.item.container]


def contents(character: Character, container_id: str) -> list[Gear]:
    return [gear for gear in character.inventory if gear.place == "packed" and gear.inside == container_id]


def free_slots(character: Character, container_id: str) -> int:
    """The room left in a container. A stack takes one slot, however many it holds."""
    container = gear_of(character, container_id).item.container
    return container.slots - len(contents(character, container_id)) if container else 0


def held(character: Character) -> list[Gear]:
    return [gear for gear in character.inventory if gear.place == "held"]


def free_hands(character: Character) -> int:
    return max(0, HANDS - sum(gear.item.hands for gear in held(character)))


def supply(character: Character, use: Use) -> int:
    return sum(gear.count for gear in character.inventory if gear.item.use == use)


def consume(character: Character, use: Use, count: int = 1) -> tuple[Character, int]:
    """Use up to `count` of a supply. Also returns how many there were to use."""
    left = count
    for gear in character.inventory:
        if gear.item.use == use and left > 0:
            used = min(left, gear.count)
            character = take(character, gear.id, used)
            left -= used
    return character, count - left


def with_gear(character: Character, changed: Gear) -> Character:
    """Replace the stack that has this one's id."""
    return character.but(inventory=tuple(changed if gear.id == changed.id else gear for gear in character.inventory))


def take(character: Character, gear_id: str, count: int | None = None) -> Character:
    """Remove some or all of a stack. A container goes with its contents."""
    gear = gear_of(character, gear_id)
    if count is not None and not 1 <= count <= gear.count:
        raise Refusal(f"{character.name} has {gear.count} of {gear.item.name}, so cannot part with {count}.")
    if count is not None and count < gear.count:
        return with_gear(character, gear.but(count=gear.count - count))
    gone = {gear_id, *(inner.id for inner in contents(character, gear_id))}
    return character.but(inventory=tuple(gear for gear in character.inventory if gear.id not in gone))


def give(
    character: Character, item: Item, count: int = 1, place: Place | None = None, inside: str = "", damage: int = 0
) -> Character:
    """Add an item. With no place it joins a stack of its like, or goes in the lightest container with room."""
    if count < 1:
        return character
    if item.container and count > 1:
        raise Refusal("Containers are added one at a time, since each has its own contents.")
    gear = Gear.model_construct(id=_new_id(character), item=item, count=count, damage=damage)
    if place is None:
        place, inside = _best_place(character, gear)
    return _placed(character, gear, place, inside)


def move(character: Character, gear_id: str, place: Place, inside: str = "") -> Character:
    """Move a stack. Only one of it goes into a hand."""
    gear = gear_of(character, gear_id)
    if (gear.place, gear.inside) == (place, inside):
        return character
    if place == "held" and gear.count > 1:
        return _placed(take(character, gear_id, 1), gear.but(id=_new_id(character), count=1), place, inside)
    rest = character.but(inventory=tuple(other for other in character.inventory if other.id != gear_id))
    return _placed(rest, gear, place, inside)


def hand_over(
    giver: Character, taker: Character, gear_id: str, count: int | None = None
) -> tuple[Character, Character]:
    """Pass some or all of a stack, or a container with its contents."""
    if giver.id == taker.id:
        return giver, taker
    gear = gear_of(giver, gear_id)
    after = take(giver, gear_id, count)
    passed = gear.but(id=_new_id(taker), count=count or gear.count)
    taker = _placed(taker, passed, *_best_place(taker, passed))
    for inner in contents(giver, gear_id):
        taker = taker.but(inventory=(*taker.inventory, inner.but(id=_new_id(taker), inside=passed.id)))
    return after, taker


def _new_id(character: Character) -> str:
    return str(1 + max((int(gear.id) for gear in character.inventory if gear.id.isdecimal()), default=0))


def _stacks(gear: Gear, other: Gear) -> bool:
    return other.item == gear.item and other.damage == gear.damage and not gear.item.container


def _best_place(character: Character, gear: Gear) -> tuple[Place, str]:
    if gear.item.container:
        return "worn", ""
    for other in character.inventory:
        if other.place in ("loose", "packed") and _stacks(gear, other):
            return other.place, other.inside
    roomy = [
        (other.item.container.factor, other.id)
        for other in character.inventory
        if other.item.container and free_slots(character, other.id) > 0
    ]
    return ("packed", min(roomy)[1]) if roomy else ("loose", "")


def _placed(character: Character, gear: Gear, place: Place, inside: str) -> Character:
    inside = inside if place == "packed" else ""
    here = (other for other in character.inventory if (other.place, other.inside) == (place, inside))
    stack = None if place == "held" else next((other for other in here if _stacks(gear, other)), None)
    count = gear.count + (stack.count if stack else 0)
    if count > MAX_STACK:
        raise Refusal(f"A stack can hold at most {MAX_STACK:,}.")
    if stack:
        return with_gear(character, stack.but(count=count))
    if place == "held" and gear.item.hands > free_hands(character):
        hands = "both hands" if gear.item.hands > 1 else "a hand"
        raise Refusal(f"{character.name} needs {hands} free to hold {gear.item.name}.")
    if place == "packed" and gear.item.container:
        raise Refusal("One container cannot go inside another.")
    if place == "packed" and free_slots(character, inside) < 1:
        raise Refusal(f"{gear_of(character, inside).item.name} has no free slot for {gear.item.name}.")
    return character.but(inventory=(*character.inventory, gear.but(place=place, inside=inside)))
