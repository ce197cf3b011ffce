"""The house rules of food and water, and sharing out what the party gains."""

from typing import ClassVar, Literal

from pydantic import Field

from hexjourney.characters.character import Character
from hexjourney.characters.inventory import give, supply
from hexjourney.core.draft import Draft
from hexjourney.core.records import HouseRules
from hexjourney.rulebooks.journey.sheet import sheet_of
from hexjourney.rulebooks.journey.travel.burdens import Burden
from hexjourney.rulebooks.journey.travel.load import LoadRules, load_of
from hexjourney.travel.holders import Supply, carriers_as_holders, put_holder, stock, supply_item
from hexjourney.travel.party import Party, present
from hexjourney.world.terrain import Offset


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


def share_out(draft: Draft, party_id: str, use: Supply, count: int) -> int:
    """Give supplies to the animals, and then to whoever has the least, overloading nobody. Returns how many."""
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
            endurance = sheet_of(draft, character.id).endurance
            before = Burden(load_of(character.inventory, worn), endurance)
            after = Burden(load_of(laden.inventory, worn), endurance)
            if after.multiplier > before.multiplier:
                line = "New supplies raise {who}'s multiplier to {times}."
                draft.log("supplies.heavier", "deed", line, public=True, who=character.name, times=after.multiplier)
    return count - left


def top_up(draft: Draft, party_id: str, use: Supply, days: int) -> int:
    """Bring the party's stock up to this many days. Returns how many are added."""
    party = draft.get(Party, party_id)
    short = days * len(present(draft, party)) - stock(draft, party, use)
    return share_out(draft, party_id, use, short) if short > 0 else 0
