"""Characters, creatures, items and harm with Journey's numbers, each made in one call."""

from typing import NamedTuple

from hexjourney.characters.character import Character
from hexjourney.characters.creatures import Creature
from hexjourney.characters.harm import Harm, harm_of
from hexjourney.characters.items import Item
from hexjourney.rulebooks.journey.creature import JourneyCreature
from hexjourney.rulebooks.journey.harm import JourneyHarm, injuries_of
from hexjourney.rulebooks.journey.items import JourneyItem
from hexjourney.rulebooks.journey.sheet import JourneySheet


class Pair(NamedTuple):
    """A shared record, and Journey's with the same id."""

    shared: object
    own: object

    def put(self, draft):
        draft.put(self.own)
        return draft.put(self.shared)


class Health(NamedTuple):
    lost: int = 0
    wounds: int = 0
    down: bool = False
    dead: bool = False


def _taken(kind, fields):
    return {name: fields.pop(name) for name in list(fields) if name in kind.model_fields and name != "id"}


def _pair(shared, own, fields):
    numbers = _taken(own, fields)
    return Pair(shared(**fields), own(id=fields["id"], **numbers))


def journey_character(**fields):
    return _pair(Character, JourneySheet, fields)


def journey_creature(**fields):
    return _pair(Creature, JourneyCreature, fields)


def journey_harm(**fields):
    return _pair(Harm, JourneyHarm, fields)


def journey_item(**fields):
    numbers = _taken(JourneyItem, fields)
    return Item(**fields, numbers={"journey": numbers})


def health_of(campaign, id):
    harm = harm_of(campaign, id)
    injuries = injuries_of(campaign, id)
    return Health(injuries.lost, injuries.wounds, harm.down, harm.dead)
