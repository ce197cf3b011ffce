"""Food, water and gear, and who holds them. A pack animal or boat holds gear as a character does."""

from typing import Literal

from hexjourney.characters.character import Character
from hexjourney.characters.inventory import consume, gear_of, give, hand_over, supply, take
from hexjourney.characters.items import Item
from hexjourney.core.campaign import Campaign, derived
from hexjourney.core.draft import Draft
from hexjourney.core.errors import Refusal
from hexjourney.travel.party import Party, members_of, present

Supply = Literal["ration", "water"]
SUPPLIES: tuple[Supply, ...] = ("ration", "water")
_PLAIN = {
    "ration": Item.model_construct(id="ration", name="Ration", weight=0.1, use="ration"),
    "water": Item.model_construct(id="water", name="Water", weight=0.2, use="water"),
}


@derived
def supply_item(campaign: Campaign, use: Supply) -> Item:
    items = [item for item in campaign.all(Item) if item.use == use]
    return next((item for item in items if item.id == use), items[0] if items else _PLAIN[use])


def carriers_as_holders(party: Party) -> list[Character]:
    return [Character.model_construct(id=each.id, name=each.name, inventory=each.inventory) for each in party.with_it]


def holders(campaign: Campaign, party: Party) -> list[Character]:
    """List the members who are present, and the carriers that are with them."""
    return present(campaign, party) + carriers_as_holders(party)


def put_holder(draft: Draft, party_id: str, holder: Character) -> None:
    party = draft.get(Party, party_id)
    if holder.id in party.members:
        draft.put(holder)
    else:
        changed = [each.but(inventory=holder.inventory) if each.id == holder.id else each for each in party.carriers]
        draft.put(party.but(carriers=tuple(changed)))


def stock(campaign: Campaign, party: Party, use: Supply | Literal["rope"]) -> int:
    return sum([supply(holder, use) for holder in holders(campaign, party)])


def use_up(draft: Draft, party_id: str, character_id: str, use: Supply, count: int) -> int:
    """Take supplies from a character's pack, and then from whoever has the most. Returns how many there were."""
    own = draft.find(Character, character_id)
    eaten, used = consume(own, use, count) if own else (None, 0)
    if eaten and used:
        draft.put(eaten)
    if used < count:
        for holder in sorted(holders(draft, draft.get(Party, party_id)), key=lambda each: -supply(each, use)):
            holder, taken = consume(holder, use, count - used)
            if taken:
                put_holder(draft, party_id, holder)
                used += taken
    return used


def all_holders(campaign: Campaign, party: Party) -> list[Character]:
    """List the members and carriers, with the dead and the absent, who can be relieved of their gear."""
    return members_of(campaign, party) + carriers_as_holders(party)


def holder_of(campaign: Campaign, party: Party, id: str) -> Character:
    holder = next((each for each in all_holders(campaign, party) if each.id == id), None)
    if holder is None:
        raise Refusal("They are no longer with the party.")
    return holder


def pass_gear(
    draft: Draft, party: Party, giver_id: str, gear_id: str, count: int, taker_id: str, onto: str = ""
) -> None:
    """Move gear to a holder, or into the container that `onto` is or lies in. Onto its own holder, it comes loose."""
    giver = holder_of(draft, party, giver_id)
    taker = holder_of(draft, party, taker_id)
    gear = gear_of(giver, gear_id)
    target = gear_of(taker, onto) if onto else None
    inside = ""
    if target:
        inside = target.id if target.item.container else target.inside
    if giver_id != taker_id and (gear.item.container or not inside):
        giver, taker = hand_over(giver, taker, gear_id, count)
    elif not gear.item.container:
        giver = take(giver, gear_id, count)
        taker = giver if giver_id == taker_id else taker
        taker = give(taker, gear.item, count, "packed" if inside else "loose", inside, damage=gear.damage)
    elif inside and inside != gear_id:
        raise Refusal("One container cannot go inside another.")
    put_holder(draft, party.id, giver)
    put_holder(draft, party.id, taker)
