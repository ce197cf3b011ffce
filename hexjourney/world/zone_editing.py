"""Adding, linking, spreading and removing zones, and the templates that they start from."""

from collections.abc import Iterable
from typing import Any, ClassVar

from pydantic import Field, field_validator

from hexjourney.core.campaign import Campaign
from hexjourney.core.draft import Draft
from hexjourney.core.errors import Refusal
from hexjourney.core.hexes import Hex, Point
from hexjourney.core.journal import Stamp, place_id
from hexjourney.core.records import Record
from hexjourney.world.maps import HexMap
from hexjourney.world.zone_graph import zone_graph
from hexjourney.world.zones import SIDES, Link, Zone, ZoneLinks

_NOWHERE = {"map": "", "hexes": (Hex(0, 0),)}

LARGEST_ZONE = 10_000


class ZoneTemplate(Record):
    """Zones and links to copy into a hex."""

    KIND: ClassVar[str] = "zone_template"
    name: str = Field(min_length=1)
    zones: tuple[Zone, ...] = Field(min_length=1)
    links: tuple[Link, ...] = ()

    @field_validator("zones", mode="before")
    @classmethod
    def _on_no_map(cls, zones: Any) -> Any:
        if not isinstance(zones, list):
            return zones
        return [_NOWHERE | zone if isinstance(zone, dict) else zone for zone in zones]


def links_at(campaign: Campaign, map_id: str, at: Hex) -> ZoneLinks:
    place = place_id(map_id, at)
    return campaign.find(ZoneLinks, place) or ZoneLinks(id=place, map=map_id, hex=at)


def put_links(draft: Draft, links: ZoneLinks) -> None:
    if links.links or links.spots:
        draft.put(links)
    else:
        draft.delete(ZoneLinks, links.id)


def renamed(links: Iterable[Link], ids: dict[str, str]) -> tuple[Link, ...]:
    """The same links between copies of their zones."""
    return tuple(link.but(start=ids.get(link.start, link.start), end=ids.get(link.end, link.end)) for link in links)


def add_zone(draft: Draft, map_id: str, hexes: Iterable[Hex]) -> Zone:
    taken = {zone.name for zone in draft.tagged(Zone, map_id)}
    name = next(name for number in range(1, len(taken) + 2) if (name := f"Zone {number}") not in taken)
    return draft.put(Zone(id=draft.new_id(), map=map_id, name=name, hexes=tuple(hexes)))


def apply_template(draft: Draft, map_id: str, at: Hex, template: ZoneTemplate) -> list[Zone]:
    ids = {zone.id: draft.new_id() for zone in template.zones}
    stored = links_at(draft, map_id, at)
    drawn = {(link.start, link.end): link for link in stored.links + renamed(template.links, ids)}
    put_links(draft, stored.but(links=tuple(drawn.values())))
    return [draft.put(zone.but(id=ids[zone.id], map=map_id, hexes=(at,))) for zone in template.zones]


def save_template(draft: Draft, map_id: str, at: Hex) -> ZoneTemplate:
    """Keep a hex's zones as a template, named for the first of them. It replaces one of that name."""
    graph = zone_graph(draft, map_id, at)
    zones = tuple(zone.but(cleared=False, **_NOWHERE) for zone in graph.zones.values())
    if not zones:
        raise Refusal("This hex has no zones to keep as a template.")
    old = next((old for old in draft.all(ZoneTemplate) if old.name == zones[0].name), None)
    links = tuple(link for link in graph.links if link in graph.drawn)
    return draft.put(ZoneTemplate(id=old.id if old else draft.new_id(), name=zones[0].name, zones=zones, links=links))


def add_link(draft: Draft, map_id: str, at: Hex, start: str, end: str) -> None:
    """Link two nodes. A zone linked to another keeps its way to open ground, which she can then delete."""
    graph = zone_graph(draft, map_id, at)
    stored = links_at(draft, map_id, at)
    if start == end or any({link.start, link.end} == {start, end} for link in graph.drawn):
        return
    # The zone that a link leads to is then reached only by that link, as she would expect of an inner room.
    kept = [link for link in graph.implied if link.end == start and start not in SIDES and link.start != end]
    put_links(draft, stored.but(links=(*graph.drawn, *kept, Link(start=start, end=end))))


def change_link(draft: Draft, map_id: str, at: Hex, old: Link, new: Link | None) -> None:
    """Replace or remove a link. Changing an implied one makes it hers."""
    if old != new:
        others = [link for link in zone_graph(draft, map_id, at).drawn if link != old]
        put_links(draft, links_at(draft, map_id, at).but(links=(*others, *([new] if new else []))))


def place_nodes(draft: Draft, map_id: str, at: Hex, spots: dict[str, Point]) -> None:
    kept = {node: (round(x, 3), round(y, 3)) for node, (x, y) in spots.items() if node not in SIDES}
    put_links(draft, links_at(draft, map_id, at).but(spots=kept))


def spread_zone(draft: Draft, zone: Zone, hexes: Iterable[Hex]) -> None:
    draft.put(zone.but(hexes=tuple(dict.fromkeys((*zone.hexes, *hexes)))))


def check_zone_size(hexes: int) -> None:
    if hexes > LARGEST_ZONE:
        raise Refusal(f"A zone can cover {LARGEST_ZONE:,} hexes at most. Use a region for more.")


def set_cleared(draft: Draft, zone: Zone, at: Hex, *, cleared: bool) -> None:
    """Clear a lair or restock it, and say so in the journal of this hex."""
    hex_map = draft.get(HexMap, zone.map)
    draft.put(zone.but(cleared=cleared))
    draft.stamp = Stamp(map=hex_map.id, hex=at)
    done = "cleared" if cleared else "restocked"
    line = "{zone} in {place} is {done}."
    draft.log("zone.changed", "overrule", line, zone=zone.name, place=hex_map.place(at), done=done)


def withdraw_zone(draft: Draft, zone: Zone, hexes: Iterable[Hex]) -> None:
    """Take a zone and its links out of these hexes. Out of its last hex, it is deleted."""
    gone = set(hexes).intersection(zone.hexes)
    for at in sorted(gone):
        stored = links_at(draft, zone.map, at)
        links = tuple(link for link in stored.links if zone.id not in (link.start, link.end))
        spots = {node: spot for node, spot in stored.spots.items() if node != zone.id}
        put_links(draft, stored.but(links=links, spots=spots))
    if left := tuple(at for at in zone.hexes if at not in gone):
        draft.put(zone.but(hexes=left))
    else:
        draft.delete(Zone, zone.id)
