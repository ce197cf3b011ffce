"""A party on a painted map, for the tests of exploration."""

from random import Random

from hexjourney.characters.items import Gear, Item
from hexjourney.core import layers
from hexjourney.core.campaign import Snapshot
from hexjourney.core.dice import Roll
from hexjourney.core.draft import Draft
from hexjourney.core.hexes import Hex, line
from hexjourney.core.journal import wording
from hexjourney.core.procedures import run_through
from hexjourney.core.prompts import SeededRoller
from hexjourney.operations.starting_library import starting_library
from hexjourney.rulebooks.journey.travel import procedures
from hexjourney.rulebooks.journey.travel.hours import WATCH_MINUTES
from hexjourney.rulebooks.journey.travel.land import POSITIONS
from hexjourney.rulebooks.journey.travel.party import change_journey_party, journey_party
from hexjourney.travel.party import Party
from hexjourney.travel.roster import make_party
from hexjourney.world.features import MapPath
from hexjourney.world.maps import HexMap, new_map, palette_number
from hexjourney.world.terrain import Terrain
from hexjourney.world.zones import Zone
from tests.journey_records import journey_character
from tests.scripted import Script

HOME = Hex(5, 2)
READY = ("ansa", "brannoch", "corvin", "dunya")
NORTH, NORTH_EAST, SOUTH_EAST, SOUTH, SOUTH_WEST, NORTH_WEST = range(6)


def walker(id, dice="d8+d4", load=0, **fields):
    """Endurance 12, with these dice for every Position, for climbing and for Vitality."""
    pools = dict.fromkeys((*POSITIONS[:5], "fortitude", "climb", "vitality", "health"), dice) | {"strength": "d12"}
    pools |= fields.pop("pools", {})
    gear = (Gear(id="1", item=Item(id="load", name="Load", weight=load)),) if load else ()
    return journey_character(id=id, name=id.title(), pools=pools, inventory=gear, **fields)


def watch_of(party):
    """The party's clock in watches, which is a whole number only as a watch begins."""
    return party.minute / WATCH_MINUTES


def cover(draft, terrain):
    hex_map = draft.all(HexMap)[0]
    layers.write(draft, hex_map.layer("terrain"), hex_map.bounds, palette_number(draft, hex_map.id, terrain))


class Land:
    """One terrain all over, with a party in it. Without `wild`, its table is gone, so rooms stay quiet."""

    def __init__(self, terrain="plains", people=None, *, wild=False, size=(12, 10), layout=None, at=HOME):
        self.draft = draft = Draft(Snapshot(starting_library()))
        self.map_id = new_map(draft, "Land", *size, layout).id
        cover(draft, terrain)
        if not wild:
            for each in draft.all(Terrain):
                draft.put(each.but(table=""))
        ids = [each.put(draft).id for each in people or [walker("ada")]] if people != READY else READY
        self.id = make_party(draft, "The party", ids, self.map_id, at).id

    @property
    def party(self):
        return self.draft.get(Party, self.id)

    @property
    def map(self):
        return self.draft.get(HexMap, self.map_id)

    @property
    def own(self):
        return journey_party(self.draft, self.id)

    def set_own(self, **changes):
        change_journey_party(self.draft, self.id, **changes)

    def set(self, **changes):
        self.draft.put(self.party.but(**changes))

    def path(self, kind, start, end, **fields):
        hexes = tuple(line(start, end))
        return self.draft.put(MapPath(id=self.draft.new_id(), map=self.map_id, kind=kind, hexes=hexes, **fields))

    def zone(self, id, *hexes, **fields):
        return self.draft.put(Zone(id=id, map=self.map_id, name=id.title(), hexes=hexes, **fields))

    def run(self, procedure, roller=None, **arguments):
        attempt = Draft(self.draft)
        run_through(attempt, roller or Dice(), procedure.call(party=self.id, **arguments))
        self.draft.absorb(attempt)

    def take(self, action, roller=None, **arguments):
        self.run(procedures.take_watch, roller, action=action, **arguments)

    def meet(self, choice, roller=None):
        self.run(procedures.meet, roller, choice=choice)

    def journal(self, players=False):
        return "\n".join(filter(None, (wording(line, players=players) for _, line in self.draft.lines)))


class Dice(Script):
    """Answers by the question's name: `Dice(Navigation=10)`. A list is used in turn. Other rolls are uneventful."""

    def __init__(self, **answers):
        super().__init__()
        self.answers = {name.replace("_", " "): value for name, value in answers.items()}

    def roll(self, key, what, actor, dice, *, role="deed", crits=True, faces_only=False, hint=""):
        self.asked.append((actor.name, what))
        given = self.answers.get(what, {"Room": 2, "Weather check": 2}.get(what, dice.maximum))
        return Roll(dice.text, (), given.pop(0) if isinstance(given, list) else given)

    def _next(self, what, actor):
        self.asked.append((actor.name, what))
        return self.answers[what.rstrip("?")].pop(0)


def seeded(seed):
    return SeededRoller(Random(seed))
