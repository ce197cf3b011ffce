"""Laying down the records of a clip, and noting where each came from, so that the parties' knowledge can follow."""

from collections.abc import Callable, Iterable

from hexjourney.core.draft import Draft
from hexjourney.core.hexes import Hex
from hexjourney.core.moves import Move, Placement, Visibility
from hexjourney.world.features import Edge, Feature, HexKey, Label, MapPath
from hexjourney.world.keys import key_at
from hexjourney.world.maps import HexMap
from hexjourney.world.paths import stretches
from hexjourney.world.tables import Entry, Table
from hexjourney.world.zone_editing import links_at, put_links, renamed, spread_zone
from hexjourney.world.zone_graph import link_id
from hexjourney.world.zones import Zone, ZoneLinks

InOneHex = Feature | Label | Edge | HexKey | ZoneLinks


class Paster:
    """Lays a clip's records down on a map.

    What is moved keeps its id where it can. `is_gm_only` asks about the hexes that the records come from.
    """

    def __init__(
        self, draft: Draft, hex_map: HexMap, by: Hex, is_gm_only: Callable[[Hex], bool], *, moving: bool
    ) -> None:
        self._draft = draft
        self._map = hex_map
        self._by = by
        self._is_gm_only = is_gm_only
        self._moving = moving
        self._zone_ids: dict[str, str] = {}

    def _slid(self, hexes: Iterable[Hex]) -> tuple[Hex, ...]:
        return tuple(Hex(q + self._by.q, r + self._by.r) for q, r in hexes)

    def _note(self, old: Placement, id: str, hexes: tuple[Hex, ...] = ()) -> None:
        seen_in = tuple(at for at in old.hexes if not self._is_gm_only(at))
        new = Placement(id, self._map.id, hexes, old.visibility)
        self._draft.moves.append(Move(old._replace(hexes=seen_in), new, copied=not self._moving))

    def lay_zone(self, zone: Zone) -> None:
        """Lay zones before the links between them."""
        rest = self._draft.find(Zone, zone.id)
        if not (self._moving and (rest is None or rest.map == self._map.id)):
            rest = zone.but(id=self._draft.new_id(), map=self._map.id, hexes=())
        rest = rest or zone.but(map=self._map.id, hexes=())
        self._zone_ids[zone.id] = rest.id
        if hexes := tuple(filter(self._map.holds, self._slid(zone.hexes))):
            spread_zone(self._draft, rest, hexes)
            self._note(
                Placement(zone.id, zone.map, zone.hexes + rest.hexes, zone.visibility), rest.id, hexes + rest.hexes
            )

    def lay_path(self, path: MapPath) -> None:
        slid = path.but(hexes=self._slid(path.hexes), waypoints=self._slid(path.waypoints), map=self._map.id)
        for part in stretches(slid, self._map.holds):
            laid = self._draft.put(part.but(id=self._id_for(path)))
            self._note(Placement(path.id, path.map), laid.id)

    def lay(self, thing: InOneHex) -> None:
        (at,) = self._slid([thing.hex])
        if not self._map.holds(at):
            return
        if isinstance(thing, HexKey):
            self._lay_key(thing, at)
        elif isinstance(thing, ZoneLinks):
            self._lay_links(thing, at)
        else:
            laid = self._draft.put(thing.but(id=self._id_for(thing), map=self._map.id, hex=at))
            if isinstance(thing, Feature):
                self._note(Placement(thing.id, thing.map, (thing.hex,), thing.visibility), laid.id, (at,))

    def _id_for(self, thing: Feature | Label | Edge | MapPath) -> str:
        free = self._moving and self._draft.find(type(thing), thing.id) is None
        return thing.id if free else self._draft.new_id()

    def _lay_links(self, old: ZoneLinks, at: Hex) -> None:
        there = links_at(self._draft, self._map.id, at)
        links = renamed(old.links, self._zone_ids)
        spots = {self._zone_ids.get(node, node): spot for node, spot in old.spots.items()}
        put_links(self._draft, there.but(links=there.links + links, spots=spots | there.spots))
        for was, link in zip(old.links, links, strict=True):
            if link.hidden:
                self._note(Placement(link_id(old.id, was), old.map), link_id(there.id, link))

    def _lay_key(self, key: HexKey, at: Hex) -> None:
        there = key_at(self._draft, self._map.id, at)
        lines = key.marked()
        brought = {digest: key.id_of(line) for digest, line in lines.items()} if self._moving else {}
        heading = f"## {key.title}" if there.title and key.title not in ("", there.title) else ""
        texts = [there.text] if (there.title, there.text) == (key.title, key.text) else [there.text, heading, key.text]
        laid = self._draft.put(
            there.but(
                title=there.title or key.title,
                text="\n\n".join(filter(None, texts)),
                line_ids=brought | there.line_ids,
                table=self._table_of_both(there, key),
                numbers=key.numbers | there.numbers,
            )
        )
        for digest, line in lines.items():
            # A line that was there already is known as well as it was, or as the one that joins it.
            if digest in laid.line_ids:
                visibility: Visibility | None = None if digest in there.line_ids else line.mark
                self._note(Placement(key.id_of(line), key.map, (key.hex,), visibility), laid.line_ids[digest], (at,))

    def _table_of_both(self, there: HexKey, key: HexKey) -> str:
        """Give a hex one table of its own, which rolls on either if each key had one."""
        tables = [table for id in dict.fromkeys((there.table, key.table)) if (table := self._draft.find(Table, id))]
        if len(tables) < 2:
            return tables[0].id if tables else there.table or key.table
        name = " and ".join(table.name for table in tables)
        entries = tuple(Entry(table=table.id) for table in tables)
        return self._draft.put(Table(id=self._draft.new_id(), name=name, entries=entries)).id
