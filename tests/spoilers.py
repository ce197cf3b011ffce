"""A small campaign with a party in it, and secrets that its players must never see."""

import dataclasses
from random import Random

from hexjourney.app.journal import write_note
from hexjourney.core import layers
from hexjourney.core.hexes import Hex, line, within
from hexjourney.core.journal import Stamp
from hexjourney.travel.knowledge import SEEN, VISITED, raise_grades, set_thing
from hexjourney.travel.party import Party
from hexjourney.travel.roster import make_party
from hexjourney.world.features import Edge, Feature, Label, MapPath, Region
from hexjourney.world.keys import key_at
from hexjourney.world.maps import HexMap, Swatch, paint, palette_number, set_values
from hexjourney.world.terrain import Terrain
from hexjourney.world.zones import Zone
from tests.fighting import PARTY

HOME, TOWER = Hex(5, 2), Hex(6, 2)
KNOWN = tuple(within(HOME, 2))
RIVER = tuple(line(Hex(3, 3), Hex(7, 1)))


def the_map(campaign):
    return campaign.all(HexMap)[0]


def the_party(campaign):
    return campaign.all(Party)[0]


def add(draft, kind, /, **fields):
    return draft.put(kind(id=draft.new_id(), map=the_map(draft).id, **fields))


def add_to_key(draft, at, text):
    key = key_at(draft, the_map(draft).id, at)
    draft.put(key.but(text=f"{text}\n{key.text}"))


def drawn(view):
    """A players' view as plain values, which can be compared."""
    if view.land is None:
        return vars(view)
    scene = view.land.scene
    fields = {field.name: getattr(scene, field.name) for field in dataclasses.fields(scene)}
    fields |= {"terrain": scene.terrain.tolist(), "number": scene.number and scene.number(Hex(0, 0))}
    return fields | vars(view) | view.land.things._asdict() | {"land": view.land.terrains}


def settle(draft):
    """The party stands at HOME, and has seen two hexes around it."""
    hex_map = the_map(draft)
    layers.write(draft, hex_map.layer("terrain"), hex_map.bounds, palette_number(draft, hex_map.id, "plains"))
    paint(draft, hex_map.id, KNOWN[:3], "lake")
    paint(draft, hex_map.id, KNOWN[-6:], "forest")
    add(draft, Feature, hex=TOWER, icon="tower", name="Old Tower", visibility="landmark")
    add(draft, Feature, hex=HOME, icon="inn", name="The Heron")
    add(draft, MapPath, kind="river", hexes=RIVER, name="The Lode")
    add(draft, Zone, name="The Common", hexes=(HOME, TOWER))
    add(draft, Label, hex=KNOWN[4], text="Long Meadow")
    add_to_key(draft, TOWER, "Landmark: A leaning tower. Rooks circle it.")
    party = make_party(draft, "The party", PARTY, hex_map.id, HOME)
    raise_grades(draft, party.id, the_map(draft), dict.fromkeys(KNOWN, SEEN) | {HOME: VISITED})
    write_note(draft, party, hex_map, "We swore an oath.", shared=True)


def add_secrets(draft, seed):
    """Every one that has words has CANARY among them."""
    random, hex_map, party = Random(seed), the_map(draft), the_party(draft)
    unknown = [at for at in within(HOME, 5) if at not in KNOWN and hex_map.holds(at)]
    unvisited = [at for at in KNOWN if at != HOME]
    terrains = [terrain.id for terrain in draft.all(Terrain)]

    def unseen():
        return {"name": "CANARY", "visibility": random.choice(("hidden", "secret"))}

    def anywhere():
        return random.choice((*KNOWN, HOME, TOWER))

    def reorder_the_palette():
        old, layer = the_map(draft), hex_map.layer("terrain")
        draft.put(old.but(palette=(Swatch(terrain="sea", source=f"CANARY {len(old.palette)}"), *old.palette[::-1])))
        cells = layers.read(draft, layer, old.bounds)
        layers.write(draft, layer, old.bounds, (len(old.palette) + 2 - cells) * (cells > 0))

    def lengthen_the_river():
        river = draft.all(MapPath)[0]
        draft.put(river.but(hexes=(*line(Hex(1, random.randint(3, 5)), RIVER[0])[:-1], *RIVER, Hex(8, 1))))

    def widen_the_zone():
        zone = draft.all(Zone)[0]
        draft.put(zone.but(hexes=(*random.sample(unknown, 4), HOME, TOWER), notes="CANARY", danger=3, haven=True))

    def log_in_secret():
        draft.stamp = party.stamp
        draft.log("{who} lies in wait.", who="CANARY")
        draft.log("In {place}.", public="In {place}, CANARY.", place=hex_map.place(HOME))
        write_note(draft, party, hex_map, "CANARY", shared=False)
        draft.stamp = Stamp("another party", 40)
        draft.log("CANARY", public="CANARY")

    def map_a_region():
        add(draft, Region, number=1, name="CANARY")
        set_values(draft, hex_map, "region", KNOWN, 1)

    def tell_another_party():
        hidden = add(draft, Feature, hex=HOME, icon="cave", **unseen())
        raise_grades(draft, "another party", hex_map, dict.fromkeys(unknown, VISITED))
        set_thing(draft, "another party", hex_map.id, hidden.id, "visited")

    secrets = [
        reorder_the_palette, lengthen_the_river, widen_the_zone, log_in_secret, map_a_region, tell_another_party,
        lambda: [paint(draft, hex_map.id, [at], random.choice(terrains)) for at in unknown],
        lambda: paint(draft, hex_map.id, unknown, "sea"),
        lambda: draft.put(the_map(draft).but(bounds=hex_map.bounds.grown(random.randint(1, 70)))),
        lambda: add(draft, Feature, hex=anywhere(), icon="city", **unseen()),
        lambda: add(draft, Feature, hex=random.choice(unvisited), icon="city", name="CANARY"),
        lambda: add(draft, Feature, hex=random.choice(unknown), icon="city", name="CANARY", visibility="landmark"),
        lambda: add(draft, Label, hex=anywhere(), text="CANARY", size="large", secret=True),
        lambda: add(draft, Label, hex=random.choice(unknown), text="CANARY " * 5, size="large"),
        lambda: add(draft, MapPath, kind=random.choice(("river", "road")), hexes=line(KNOWN[0], HOME), **unseen()),
        lambda: add(draft, MapPath, kind="river", hexes=(Hex(2, 3), RIVER[0]), name="CANARY"),
        lambda: add(draft, Zone, hexes=(HOME, *random.sample(unvisited, random.randint(0, 3))), **unseen()),
        lambda: add(draft, Edge, hex=random.choice(unknown), side=random.randrange(6), kind="wall"),
        lambda: add_to_key(draft, anywhere(), random.choice(("", "Hidden 9: ", "Secret: ")) + "CANARY"),
        lambda: add_to_key(draft, random.choice(unknown), "Landmark: CANARY"),
        lambda: draft.put(key_at(draft, hex_map.id, anywhere()).but(title="CANARY")),
        lambda: set_values(draft, hex_map, "secret", random.sample(unknown, 5), 1),
        lambda: set_values(draft, hex_map, random.choice(("danger", "ti", "wi")), KNOWN, random.randint(1, 4)),
    ]  # fmt: skip
    for secret in random.sample(secrets, random.randint(len(secrets) // 2, len(secrets))):
        secret()
