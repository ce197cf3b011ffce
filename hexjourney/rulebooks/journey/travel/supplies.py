"""Food and water, and who holds what. A pack animal or boat holds gear as a character does."""

from typing import ClassVar, Literal

from pydantic import Field

from hexjourney.characters.character import Character
from hexjourney.characters.inventory import consume, gear_of, give, hand_over, supply, take
from hexjourney.characters.items import Item
from hexjourney.core.campaign import Campaign, derived
from hexjourney.core.draft import Draft
from hexjourney.core.errors import Refusal
from hexjourney.core.records import HouseRules
from hexjourney.rulebooks.journey.sheet import sheet_of
from hexjourney.rulebooks.journey.travel.burdens import Burden
from hexjourney.rulebooks.journey.travel.load import LoadRules, load_of
from hexjourney.travel.party import Party, members_of, present
from hexjourney.world.terrain import Offset

Supply = Literal["ration", "water"]
SUPPLIES: tuple[Supply, ...] = ("ration", "water")
_PLAIN = {
    "ration": Item.model_construct(id="ration", name="Ration", weight=0.1, use="ration"),
    "water": Item.model_construct(id="water", name="Water", weight=0.2, use="water"),
}


class SupplyRules(HouseRules):
    KIND: ClassVar[str] = "supply_rules"
    TITLE: ClassVar[str] = "Food and water"
    meal: Literal["Night", "Dawn", "Morning", "Afternoon", "Evening", "Dusk"] = Field(
        "Morning", title="The day's meal ends the watch of"
    )
    ration_energy: int = Field(2, ge=0, le=50, title="Energy from a ration")
    water_energy: int = Field(2, ge=0, le=50, title="Energy from water")
    missed: int = Field(1, ge=0, le=50, title="Exhaustion for each that is missed")
    thirst_wounds: int = Field(1, ge=0, le=50, title="Wounds for a second day without water, rising after")
    dry_water: int = Field(2, ge=1, le=20, title="Water a day in air drier than the comfort band")
    haven_feeds: bool = Field(True, title="A haven feeds the party")
    foraged: int = Field(4, ge=0, le=100, title="Rations and water from foraging")
    foraged_a_point: int = Field(1, ge=0, le=100, title="More of each for each point over the TN")
    waterless: Offset = Field(-3, title="Foraging finds no water at or below HI")


@derived
def supply_item(campaign: Campaign, use: Supply) -> Item:
    items = [item for item in campaign.all(Item) if item.use == use]
    return next((item for item in items if item.id == use), items[0] if items else _PLAIN[use])


def carriers_as_holders(party: Party) -> list[Character]:
    return [Character.model_construct(id=each.id, name=each.name, inventory=each.inventory) for each in party.with_it]


def holders(campaign: Campaign, party: Party) -> list[Character]:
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
    """From the character's own pack, and then from whoever has the most. Returns how many there were."""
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


def share_out(draft: Draft, party_id: str, use: Supply, count: int) -> int:
    """Animals take what they can, then whoever has the least. Nobody is overloaded: returns how many are taken."""
    party = draft.get(Party, party_id)
    item = supply_item(draft, use)
    worn = draft.settings(LoadRules).worn_factor
    capacities = {each.id: each.capacity for each in party.with_it if not each.boat}

    def room(holder: Character) -> int:
        capacity = capacities.get(holder.id, sheet_of(draft, holder.id).endurance)
        spare = capacity - load_of(holder.inventory, 1 if holder.id in capacities else worn)
        return max(0, int(spare / item.weight + 1e-6)) if item.weight else count

    left = count
    for animal in carriers_as_holders(party):
        if animal.id in capacities and (taken := min(left, room(animal))):
            put_holder(draft, party_id, give(animal, item, taken))
            left -= taken
    people = present(draft, party)
    rooms = [room(each) for each in people]
    has = [supply(each, use) for each in people]
    gets = [0] * len(people)
    while left and (free := [n for n in range(len(people)) if gets[n] < rooms[n]]):
        gets[min(free, key=lambda n: has[n] + gets[n])] += 1
        left -= 1
    for character, taken in zip(people, gets, strict=True):
        if taken:
            laden = draft.put(give(character, item, taken))
            before, after = (
                Burden(load_of(each.inventory, worn), sheet_of(draft, each.id).endurance) for each in (character, laden)
            )
            if after.multiplier > before.multiplier:
                line = "New supplies raise {who}'s multiplier to {times}."
                draft.log("supplies.heavier", "deed", line, public=True, who=character.name, times=after.multiplier)
    return count - left


def top_up(draft: Draft, party_id: str, use: Supply, days: int) -> int:
    """Bring the party's stock up to this many days. Returns how many are added."""
    party = draft.get(Party, party_id)
    short = days * len(present(draft, party)) - stock(draft, party, use)
    return share_out(draft, party_id, use, short) if short > 0 else 0


def all_holders(campaign: Campaign, party: Party) -> list[Character]:
    """The dead and the absent too, who can be relieved of their gear."""
    return members_of(campaign, party) + carriers_as_holders(party)


def holder_of(campaign: Campaign, party: Party, id: str) -> Character:
    holder = next((each for each in all_holders(campaign, party) if each.id == id), None)
    if holder is None:
        raise Refusal("They are no longer with the party.")
    return holder


def pass_gear(
    draft: Draft, party: Party, giver_id: str, gear_id: str, count: int, taker_id: str, onto: str = ""
) -> None:
    """To another holder, or into the container that `onto` is or lies in. Onto its own holder, it comes loose."""
    giver = holder_of(draft, party, giver_id)
    taker = holder_of(draft, party, taker_id)
    gear = gear_of(giver, gear_id)
    target = gear_of(taker, onto) if onto else None
    inside = "" if target is None else target.id if target.item.container else target.inside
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
