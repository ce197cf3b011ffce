"""The player view: all that the player window and the players' exports are given."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from hexjourney.characters.character import Character
from hexjourney.combat.fight import Fight
from hexjourney.combat.health import report_of
from hexjourney.combat.hiding import is_sprung
from hexjourney.combat.systems import is_running
from hexjourney.core.calendar import Date, date_of, is_dark
from hexjourney.core.campaign import Campaign
from hexjourney.core.hexes import Hex
from hexjourney.presentation.nights import Night, nights_of
from hexjourney.presentation.players.fight import SeenFight, seen_fight
from hexjourney.presentation.players.land import Land, holding, known_land, unexplored
from hexjourney.presentation.players.things import icon_name
from hexjourney.presentation.scene import Scene, Token
from hexjourney.travel.climate import sky_of
from hexjourney.travel.holders import stock
from hexjourney.travel.knowledge import grade_so_far, knowledge_of
from hexjourney.travel.party import Party, present
from hexjourney.travel.protocol import travel_rules_of
from hexjourney.travel.sight import outward_places, without_illustrations
from hexjourney.travel.views import Meter
from hexjourney.world.disguise import outward_terrain
from hexjourney.world.maps import HexMap


class Member(NamedTuple):
    """A member of the party as the players see them.

    `health` is its chief gauge, or the word for why they are down. Their conditions are not told.
    """

    name: str
    meter: Meter | None
    health: str
    hurt: bool


class SeenParty(NamedTuple):
    """The party, and what it can tell by looking around."""

    name: str
    date: Date
    dark: bool
    weather: str
    members: tuple[Member, ...]
    rations: int
    water: int


class Whereabouts(NamedTuple):
    """The hex where the party believes itself to be, and what is truly underfoot, which it can see even when lost."""

    hex: Hex
    number: str
    terrain: str
    names: tuple[str, ...]


@dataclass(frozen=True)
class PlayerView:
    land: Land | None = None
    company: SeenParty | None = None
    here: Whereabouts | None = None
    fight: SeenFight | None = None
    nights: tuple[Night, ...] = ()


def player_view(
    campaign: Campaign,
    party_id: str,
    *,
    map_id: str = "",
    fight_owner: str = "",
    all_land: bool = False,
    journal: bool = False,
) -> PlayerView:
    """What one party knows of a map, by default the one that it is on. With no party, nothing is known.

    `all_land` is for a handout: as if the party had walked every hex, and found nothing more.
    """
    party = campaign.find(Party, party_id)
    on_map = campaign.find(HexMap, party.map) if party else None
    hex_map = campaign.find(HexMap, map_id) or on_map
    land = here = None
    if hex_map:
        land = known_land(campaign, party_id, hex_map.id, travel_rules_of(campaign).hides_grid(campaign), all_land)
        if party and party.map == hex_map.id and not all_land:
            scene = replace(holding(land.scene, party.supposed), tokens=(Token(party.supposed),), title=hex_map.name)
            land = land._replace(scene=scene)
            here = _whereabouts(campaign, party, hex_map, scene)
        elif not land.scene.bounds.columns:
            land = land._replace(scene=unexplored(land.scene))
    fight = next((it for it in campaign.tagged(Fight, fight_owner) if is_running(it) and is_sprung(campaign, it)), None)
    return PlayerView(
        land,
        _company(campaign, party) if party and on_map else None,
        here,
        seen_fight(campaign, fight) if fight else None,
        nights_of(campaign, party_id, players=True) if journal else (),
    )


def known_maps(campaign: Campaign, party_id: str) -> list[HexMap]:
    """The maps of which a party knows anything, with the one that it is on first."""
    party = campaign.find(Party, party_id)
    if party is None:
        return []
    maps = sorted(campaign.all(HexMap), key=lambda hex_map: hex_map.id != party.map)
    gridless = travel_rules_of(campaign).hides_grid(campaign)
    return [
        hex_map
        for hex_map in maps
        if hex_map.id == party.map or known_land(campaign, party_id, hex_map.id, gridless, False).scene.bounds.columns
    ]


def _company(campaign: Campaign, party: Party) -> SeenParty:
    rules = travel_rules_of(campaign)
    return SeenParty(
        party.name,
        date_of(campaign, party.minute),
        is_dark(party.minute),
        # No degrees: they sum the true hex's own offsets.
        sky_of(campaign, party).name,
        tuple(_member(campaign, who, rules.meter(campaign, party, who)) for who in present(campaign, party)),
        stock(campaign, party, "ration"),
        stock(campaign, party, "water"),
    )


def _member(campaign: Campaign, who: Character, meter: Meter | None) -> Member:
    report = report_of(campaign, who)
    return Member(who.name, meter, report.state.lower() or report.brief, report.share < 1)


def _whereabouts(campaign: Campaign, party: Party, hex_map: HexMap, scene: Scene) -> Whereabouts:
    known = knowledge_of(campaign, party.id, party.map)
    grade = grade_so_far(campaign, party, hex_map, party.hex)
    things = [
        thing
        for thing in outward_places(campaign, hex_map, party.hex)
        if known.grade_of(thing.id, thing.visibility, grade, sighted=True) in ("seen", "visited")
    ]
    named = [(it.kind, icon_name(it.icon) or it.name) for it in without_illustrations(things)]
    names = [name for wanted in ("feature", "zone", "key") for kind, name in sorted(named) if kind == wanted]
    return Whereabouts(
        party.supposed,
        scene.number(party.supposed) if scene.number else "",
        outward_terrain(campaign, hex_map, party.hex).name,
        tuple(dict.fromkeys(names)),
    )
