"""What the menus of Play offer in every rulebook: real dice, the weather, and what can be done at a hex."""

from collections.abc import Callable
from functools import partial

from hexjourney.characters.character import Character
from hexjourney.core.campaign import Campaign
from hexjourney.core.draft import Draft
from hexjourney.core.hexes import Hex
from hexjourney.core.prompts import FOE_SIDE, PARTY_SIDE, WORLD_SIDE, RealDice
from hexjourney.travel import roster
from hexjourney.travel.climate import WeatherRules
from hexjourney.travel.knowledge import UNKNOWN, grade_at
from hexjourney.travel.party import Party, members_of
from hexjourney.travel.sight import hear_of, unheard_of
from hexjourney.travel.views import MenuOffer, PlainEdit
from hexjourney.world.maps import HexMap

_SIDES = {PARTY_SIDE: "The party", FOE_SIDE: "Foes", WORLD_SIDE: "Weather and tables"}


def edit_of(party: Party, label: str, change: Callable[[Draft, Party], object]) -> PlainEdit:
    """Make an edit of the party as it then stands."""
    return PlainEdit(label, lambda draft: change(draft, draft.get(Party, party.id)))


def _dice_edit(real: RealDice) -> PlainEdit:
    return PlainEdit("Change Who Rolls Real Dice", lambda draft: draft.put(real))


def own_dice_offer(campaign: Campaign, who: Character, text: str) -> MenuOffer:
    real = campaign.settings(RealDice)
    asks = real.asks(who.actor)
    return MenuOffer(text, _dice_edit(real.but(actors=real.actors | {who.id: not asks})), ticked=asks)


def dice_offers(campaign: Campaign, party: Party | None) -> list[MenuOffer]:
    real = campaign.settings(RealDice)
    offers = [MenuOffer("Type in real dice for:")]
    for side, name in _SIDES.items():
        toggled = set(real.sides) ^ {side}
        sides = tuple(other for other in _SIDES if other in toggled)
        # The party's switch speaks for all of its members.
        kept = {id: own for id, own in real.actors.items() if side != PARTY_SIDE or not campaign.find(Character, id)}
        offers.append(MenuOffer(name, _dice_edit(real.but(sides=sides, actors=kept)), ticked=side in real.sides))
    members = members_of(campaign, party) if party else []
    return [*offers, MenuOffer(), *(own_dice_offer(campaign, who, who.name) for who in members)]


def weather_offers(campaign: Campaign, party: Party | None) -> list[MenuOffer]:
    rules = campaign.settings(WeatherRules)
    offers = []
    for kind in rules.kinds:
        edit = edit_of(party, "Set the Weather", partial(roster.set_weather, kind=kind.name)) if party else None
        offers.append(MenuOffer(kind.name.capitalize(), edit, ticked=bool(party and party.weather == kind.name)))
    celsius = rules.scale == "Celsius"
    other = rules.but(scale="Fahrenheit" if celsius else "Celsius")
    rescale = PlainEdit("Change the Scale", lambda draft: draft.put(other))
    return [*offers, MenuOffer(), MenuOffer("Show Celsius", rescale, ticked=celsius)]


def absence_offer(party: Party, who: Character) -> MenuOffer:
    away = who.id in party.absent
    change = partial(roster.set_absent, character_id=who.id, absent=not away)
    return MenuOffer("Absent", edit_of(party, "Change Who Is Absent", change), ticked=away)


def hex_offers(campaign: Campaign, party: Party, hex_map: HexMap, at: Hex) -> list[MenuOffer]:
    """Offer to make the party lost or found at a hex, and to give it a rumour of something there."""
    offers = []
    believe = edit_of(party, "Set Where It Thinks It Is", partial(roster.set_believed, at=at))
    on_map = party.map == hex_map.id
    if at != party.hex:
        offers.append(MenuOffer("Lost, and Thinks It Is Here", believe, enabled=on_map))
    elif party.lost:
        offers.append(MenuOffer("The Party Finds Itself", believe, enabled=on_map))
    rumours = []
    if grade_at(campaign, party.id, hex_map, at) == UNKNOWN:
        describe = partial(roster.hear_of_land, hex_map=hex_map, at=at)
        rumours.append(MenuOffer("The Land Itself", edit_of(party, "Give a Rumour", describe)))
    for thing in unheard_of(campaign, party, hex_map, at):
        tell = partial(hear_of, hex_map=hex_map, at=at, thing=thing)
        rumours.append(MenuOffer(thing.name, edit_of(party, "Give a Rumour", tell)))
    return [*offers, MenuOffer("Give a Rumour Of", entries=lambda: rumours, enabled=bool(rumours))]
