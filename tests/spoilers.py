"""A small campaign with a party in it, and secrets that its players must never see."""

import dataclasses
import re
import zlib
from collections.abc import Sequence
from functools import cached_property
from random import Random
from string import ascii_lowercase

from pypdf import PdfReader

from hexjourney.app.journal import write_note
from hexjourney.core import layers
from hexjourney.core.draft import Draft
from hexjourney.core.hexes import Hex, line, neighbour, within
from hexjourney.core.journal import Stamp
from hexjourney.core.procedures import run_through
from hexjourney.core.prompts import SeededRoller
from hexjourney.exports.formats import Request, prepare, suggested_name
from hexjourney.operations import fights
from hexjourney.rulebooks.journey.travel import procedures
from hexjourney.rulebooks.journey.travel.energy import able
from hexjourney.travel.knowledge import SEEN, VISITED, raise_grades, set_thing
from hexjourney.travel.party import Party
from hexjourney.travel.readiness import why_idle
from hexjourney.travel.roster import make_party
from hexjourney.world.features import Edge, Feature, Label, MapPath, Region
from hexjourney.world.keys import key_at
from hexjourney.world.map_editing import regrown
from hexjourney.world.maps import HexMap, Swatch, new_map, paint, palette_number, set_values
from hexjourney.world.obstacles import Obstacle
from hexjourney.world.terrain import Terrain
from hexjourney.world.zones import Zone
from tests.fighting import PARTY, against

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


def handouts(campaign, folder):
    """Each players' export by its suggested name."""
    made = {}
    for suffix, book in (".png", False), (".svg", False), (".pdf", False), (".pdf", True), (".md", False):
        request = Request(the_map(campaign).id, the_party(campaign).id, True, width=400, gazetteer=book)
        path = folder / suggested_name(campaign, request, suffix)
        prepare(campaign, request, path)(lambda _: None)
        made[path.name] = _pdf_contents(path) if suffix == ".pdf" else path.read_bytes()
    return made


def _pdf_contents(path):
    """Its metadata but the dates, and its streams but the numbers, as Qt's glyph outlines vary from run to run."""
    about = {name: value for name, value in PdfReader(path).metadata.items() if "Date" not in name}
    streams = re.findall(rb"stream\n(x.*?)endstream", path.read_bytes(), re.DOTALL)
    assert streams
    unpacked = [zlib.decompressobj().decompress(stream) for stream in streams]
    return about, [re.sub(rb"(?<!\S)[-.0-9]+ ", b"", stream) for stream in unpacked]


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


@dataclasses.dataclass
class Twin:
    """One of two campaigns that differ only in secrets, during one change.

    `shared` gives both twins the same draws, and `own` gives each its own. The parties may come to know the `near`
    hexes, but never the `far` ones. They may see the `veiled` ones, but never walk in them.
    """

    draft: Draft
    shared: Random
    own: Random
    near: Sequence[Hex]
    far: Sequence[Hex]
    veiled: Sequence[Hex]

    @property
    def map(self):
        return the_map(self.draft)

    @cached_property
    def party_id(self):
        return self.shared.choice(self.draft.all(Party)).id

    @property
    def party(self):
        return self.draft.get(Party, self.party_id)

    def words(self):
        """Words that the players must never get. No two are alike, or an import would take one for the other."""
        return "CANARY" + "".join(self.own.choices(ascii_lowercase, k=self.own.randint(12, 30)))

    def anywhere(self):
        return self.own.choice(self.own.choice((self.near, list(within(self.party.hex, 1)))))

    def unfindable(self):
        return {"name": self.words(), "visibility": self.own.choice(("hidden", "secret")), "tn": 99}

    def run(self, call, random=None):
        run_through(self.draft, SeededRoller(random or self.shared), call)


SECRETS = []


def secret(function):
    """Add a kind of secret to the tests: a change to one `Twin` that must make no difference to its players."""
    SECRETS.append(function)
    return function


def add_secrets(draft, seed):
    """Add many secrets to a settled campaign, right up to the edge of what its party knows."""
    random = Random(seed)
    unknown = [at for at in within(HOME, 5) if at not in KNOWN and the_map(draft).holds(at)]
    for each in random.sample(SECRETS, random.randint(len(SECRETS) // 2, len(SECRETS))):
        each(Twin(draft, random, random, KNOWN, unknown, unknown))
    # These are secrets only for as long as the party stays where it is.
    hex_map, river = the_map(draft), draft.all(MapPath)[0]
    draft.put(river.but(hexes=(*line(Hex(1, random.randint(3, 5)), RIVER[0])[:-1], *RIVER, Hex(8, 1))))
    add(draft, MapPath, kind="river", hexes=(Hex(2, 3), RIVER[0]), name="CANARY")
    add(draft, MapPath, kind="river", hexes=line(KNOWN[0], HOME), name="CANARY", visibility="hidden")
    add(draft, Zone, hexes=(HOME, *random.sample(KNOWN[:5], 3)), name="CANARY", visibility="hidden")
    add(draft, Feature, hex=random.choice([at for at in KNOWN if at != HOME]), icon="city", name="CANARY")
    set_values(draft, hex_map, random.choice(("danger", "ti", "wi")), KNOWN, random.randint(1, 4))
    draft.put(hex_map.but(bounds=hex_map.bounds.grown(random.randint(1, 70))))


@secret
def unfound_feature(twin):
    add(twin.draft, Feature, hex=twin.anywhere(), icon=twin.own.choice(("city", "bridge")), **twin.unfindable())


@secret
def unfound_road(twin):
    hexes = line(*twin.own.sample(twin.near, 2))
    add(twin.draft, MapPath, kind=twin.own.choice(("road", "trail")), hexes=hexes, **twin.unfindable())


@secret
def secret_zones(twin):
    """Each has one hex. A wider one lies over the land, and the party bears its danger without knowing why."""
    at = twin.anywhere()
    for _ in range(twin.own.randint(1, 4)):
        add(
            twin.draft,
            Zone,
            hexes=(at,),
            name=twin.words(),
            visibility="secret",
            danger=3,
            haven=twin.own.random() < 0.3,
        )


@secret
def secret_label(twin):
    add(twin.draft, Label, hex=twin.anywhere(), text=twin.words(), size="large", secret=True)


@secret
def private_line(twin):
    form = twin.own.choice((
        "{}", "Hidden 99: {}", "Secret: {}", "Secret: A leaning tower, {}", "# {}", "%%Landmark: {}%%",
        "<!--\nLandmark: {}\n-->",
    ))  # fmt: skip
    add_to_key(twin.draft, twin.own.choice((twin.anywhere(), TOWER)), form.format(twin.words()) + "\n")


@secret
def key_title(twin):
    twin.draft.put(key_at(twin.draft, twin.map.id, twin.anywhere()).but(title=twin.words()))


@secret
def zone_notes_and_far_reaches(twin):
    zone = twin.draft.all(Zone)[0]
    hexes = dict.fromkeys((*zone.hexes, *twin.own.sample(twin.far, 4)))
    twin.draft.put(zone.but(hexes=tuple(hexes), notes=twin.words()))


@secret
def region(twin):
    number = len(twin.draft.all(Region)) + 1
    add(twin.draft, Region, number=number, name=twin.words())
    set_values(twin.draft, twin.map, "region", twin.near, number)


@secret
def private_journal(twin):
    draft, party = twin.draft, twin.party
    draft.stamp = party.stamp
    draft.log("test", "deed", "{who} lies in wait.", who=twin.words())
    draft.log("test", "deed", "In {place}.", public="In {place}, CANARY.", place=twin.map.place(HOME))
    write_note(draft, party, twin.map, twin.words(), shared=False)
    draft.stamp = Stamp("another party", 40)
    draft.log("test", "deed", "CANARY", public="CANARY")


@secret
def what_another_party_knows(twin):
    hidden = add(twin.draft, Feature, hex=twin.anywhere(), icon="cave", **twin.unfindable())
    raise_grades(twin.draft, "another party", twin.map, dict.fromkeys(twin.far, VISITED))
    set_thing(twin.draft, "another party", twin.map.id, hidden.id, "visited")


@secret
def order_of_the_palette(twin):
    draft, old = twin.draft, twin.map
    draft.put(old.but(palette=(Swatch(terrain="sea", source=f"CANARY {len(old.palette)}"), *old.palette[::-1])))
    cells = layers.read(draft, old.layer("terrain"), old.bounds)
    layers.write(draft, old.layer("terrain"), old.bounds, (len(old.palette) + 2 - cells) * (cells > 0))


@secret
def extent_of_the_map(twin):
    twin.draft.put(twin.map.but(bounds=regrown(twin.map.bounds, 0, 0, twin.own.randint(1, 70), twin.own.randint(0, 9))))


@secret
def another_map(twin):
    hex_map = new_map(twin.draft, twin.words(), 5, 5)
    twin.draft.put(hex_map.but(parent=twin.map.id, parent_hex=twin.anywhere()))


@secret
def far_land(twin):
    """A handout of all the land has it, so its words are FAR and not CANARY."""
    draft, random = twin.draft, twin.own
    paint(draft, twin.map.id, random.sample(twin.far, 20), random.choice(draft.all(Terrain)).id)
    set_values(draft, twin.map, random.choice(("danger", "ti", "wi", "secret")), random.sample(twin.far, 5), 1)
    add(draft, Feature, hex=random.choice(twin.far), icon="city", name="FAR", visibility="landmark")
    add(draft, Label, hex=random.choice(twin.far), text="FAR " * 5, size="large")
    add(draft, Edge, hex=random.choice(twin.far), side=random.randrange(6), kind="wall")
    add_to_key(draft, random.choice(twin.far), "Landmark: FAR")


@secret
def gm_only_hexes(twin):
    draft, random = twin.draft, twin.own
    hexes = random.sample(twin.veiled, random.randint(1, len(twin.veiled)))
    set_values(draft, twin.map, "secret", hexes, 1)
    set_values(draft, twin.map, "danger", hexes, random.randint(0, 4))
    paint(draft, twin.map.id, hexes, random.choice(("mountains", "desert", "plains")))
    add(draft, Feature, hex=random.choice(hexes), icon="city", name=twin.words(), visibility="landmark")
    add(draft, Zone, hexes=tuple(hexes[:3]), name=twin.words(), visibility=random.choice(("landmark", "open")))
    add(draft, Label, hex=random.choice(hexes), text=twin.words())
    add_to_key(draft, random.choice(hexes), f"Landmark: {twin.words()}")
    if sides := [side for side in range(6) if neighbour(hexes[0], side) in hexes]:
        add(draft, Edge, hex=hexes[0], side=sides[0], kind="cliff")
        add(draft, MapPath, kind="trail", hexes=(hexes[0], neighbour(hexes[0], sides[0])), name=twin.words())


@secret
def skipped_obstacle(twin):
    if is_free(twin):
        kind = twin.own.choice(("creature", "hazard", "composite", "discovery", "text"))
        obstacle = twin.draft.put(Obstacle(id=twin.draft.new_id(), name=twin.words(), kind=kind))
        twin.run(procedures.overrule_obstacle.call(party=twin.party_id, how="insert", obstacle=obstacle.id), twin.own)
        twin.run(procedures.overrule_obstacle.call(party=twin.party_id, how="skip"), twin.own)


@secret
def ambush_never_sprung(twin):
    if is_free(twin) and (fit := tuple(each.id for each in able(twin.draft, twin.party))):
        twin.draft.stamp = twin.party.stamp
        twin.run(against(characters=fit, party=twin.party_id, hidden=True, name=twin.words()), twin.own)
        twin.run(fights.close.call(fight=fights.open_fight(twin.draft, twin.party_id).id), twin.own)


def is_free(twin):
    return not (why_idle(twin.draft, twin.party) or fights.open_fight(twin.draft, twin.party_id))
