"""What each character carries, what that does to their energy, and the weather that they can bear."""

from typing import NamedTuple

from hexjourney.characters.character import Character
from hexjourney.core.campaign import Campaign, derived
from hexjourney.rulebooks.journey.items import JourneyItem
from hexjourney.rulebooks.journey.sheet import sheet_of
from hexjourney.rulebooks.journey.travel.energy import EnergyRules, able, is_down
from hexjourney.rulebooks.journey.travel.load import LoadRules, load_carried, load_of
from hexjourney.travel.party import Carrier, Party, present

MAX_MULTIPLIER = 4


class Burden(NamedTuple):
    load: float
    endurance: int

    @property
    def multiplier(self) -> int:
        """The factor on energy: 1, and 1 more for each quarter of Endurance that is carried."""
        return min(MAX_MULTIPLIER, 1 + int(4 * self.load / max(1, self.endurance)))

    @property
    def overloaded(self) -> bool:
        return self.load > self.endurance

    @property
    def penalty(self) -> int:
        """The penalty in other rulebooks' fights: 1 from half of Endurance, 2 from three quarters, 3 above it."""
        return 3 if self.overloaded else max(0, self.multiplier - 2)


class Kit(NamedTuple):
    """What follows from one character's sheet and gear. The bands include gear."""

    burden: Burden
    ti_band: tuple[int, int]
    hi_band: tuple[int, int]


@derived
def kit_of(campaign: Campaign, character_id: str) -> Kit:
    character = campaign.get(Character, character_id)
    warmth = 0
    shade = 0
    humidity = 0
    for item in {gear.item.name: gear.item for gear in character.inventory}.values():
        numbers = JourneyItem.of(item)
        warmth += numbers.warmth
        shade += numbers.shade
        humidity += numbers.humidity
    sheet = sheet_of(campaign, character_id)
    cold, hot = sheet.ti_band
    dry, damp = sheet.hi_band
    burden = Burden(load_carried(campaign, character), sheet.endurance)
    return Kit(burden, (cold - warmth, hot + shade), (dry - humidity, damp + humidity))


def without_packs(campaign: Campaign, character: Character) -> Burden:
    """Weigh only what is worn or in hand, for a climb with the rest hauled up."""
    kept = [gear for gear in character.inventory if gear.place not in ("packed", "loose") and not gear.item.container]
    return Burden(load_of(kept, campaign.settings(LoadRules).worn_factor), sheet_of(campaign, character.id).endurance)


def _casualties(campaign: Campaign, party: Party) -> list[tuple[str, float]]:
    """The bearer and the weight of each casualty who is being carried."""
    body = campaign.settings(EnergyRules).body
    return [
        (party.carried[each.id], body + kit_of(campaign, each.id).burden.load)
        for each in present(campaign, party)
        if each.id in party.carried and is_down(campaign, each.id)
    ]


def cargo(campaign: Campaign, party: Party, carrier: Carrier) -> Burden:
    riders = sum(weight for bearer, weight in _casualties(campaign, party) if bearer == carrier.id)
    return Burden(round(load_of(carrier.inventory, 1) + riders, 6), carrier.capacity)


def burdens(campaign: Campaign, party: Party, *, afloat: bool = False) -> dict[str, Burden]:
    """Give the burden of each member present. Afloat, the boat bears everything."""
    own = {each.id: kit_of(campaign, each.id).burden for each in present(campaign, party)}
    if afloat:
        return {id: Burden(0, burden.endurance) for id, burden in own.items()}
    if not (party.carried or party.carriers):
        return own
    extra = {each.id: 0.0 for each in able(campaign, party)}
    walkers = len(extra)
    carriers = {carrier.id for carrier in party.with_it}
    hull = campaign.settings(EnergyRules).boat
    shared = sum(hull + cargo(campaign, party, boat).load for boat in party.with_it if boat.boat)
    for bearer, weight in _casualties(campaign, party):
        if bearer in extra:
            extra[bearer] += weight
        elif bearer not in carriers:
            shared += weight
    for id, weight in extra.items():
        own[id] = own[id]._replace(load=round(own[id].load + weight + shared / walkers, 6))
    return own
