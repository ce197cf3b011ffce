"""Journey's fields of terrain, zones, keys, table rows and obstacles move into their `numbers`."""

from collections.abc import Iterator

from hexjourney.migrations.step import Before, Fields, StoredEntry

KINDS = ("terrain", "zone", "zone_template", "key", "table", "obstacle", "watch", "way_rules")
# The house rules that become Journey's, with their defaults.
_ROAD_RULES = {
    "road_energy": 1, "road_rooms": 2, "trail_energy": 1, "trail_rooms": 1, "trail_navigation": 3, "border_rooms": 1,
}  # fmt: skip


def convert(entry: StoredEntry, before: Before) -> Iterator[StoredEntry]:
    kind, fields = entry
    if kind == "terrain":
        fields["roughness"] = fields.get("energy", 1)
        _move(fields, "energy", "forage_tn", "positions")
    elif kind in ("zone", "key"):
        _convert_place(fields)
    elif kind == "zone_template":
        for zone in fields["zones"]:
            _convert_place(zone)
    elif kind == "table":
        for row in fields.get("entries", ()):
            if row.get("position") == "awareness":
                del row["position"]
            _move(row, "position")
    elif kind == "obstacle":
        _convert_obstacle(fields)
    elif kind == "watch":
        for holder in (*fields.get("rooms", ()), fields.get("meeting")):
            if holder and holder.get("obstacle"):
                _convert_obstacle(holder["obstacle"])
    else:
        moved = {name: fields.pop(name) for name in _ROAD_RULES if name in fields}
        if _ROAD_RULES | moved != _ROAD_RULES:
            yield StoredEntry("road_rules", {"id": fields["id"]} | moved)
    yield entry


def _move(fields: Fields, *names: str) -> None:
    numbers = {name: fields.pop(name) for name in names if name in fields}
    fields["numbers"] = {"journey": numbers} if numbers else {}


def _convert_place(fields: Fields) -> None:
    if not any(fields.get("positions", {}).values()):
        fields.pop("positions", None)
    _move(fields, "positions")


def _convert_obstacle(obstacle: Fields) -> None:
    _move(obstacle, "position", "ctn", "energy", "watches")
    if "effect" in obstacle:
        _move(obstacle["effect"], "energy", "watches")
