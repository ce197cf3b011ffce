"""Giving a party pack animals and boats, and taking them away."""

from hexjourney.core.draft import Draft
from hexjourney.core.errors import Refusal
from hexjourney.travel.party import Carrier, Party

_ANIMAL = Carrier.model_construct(id="", name="Mule", capacity=20)
_BOAT = Carrier.model_construct(id="", name="Boat", boat=True, capacity=60)


def add_carrier(draft: Draft, party: Party, *, boat: bool) -> None:
    carrier = (_BOAT if boat else _ANIMAL).but(id=draft.new_id())
    draft.put(party.but(carriers=(*party.carriers, carrier)))


def change_carrier(draft: Draft, party: Party, changed: Carrier) -> None:
    draft.put(party.but(carriers=tuple(changed if each.id == changed.id else each for each in party.carriers)))


def remove_carrier(draft: Draft, party: Party, carrier_id: str) -> None:
    if any(each.inventory for each in party.carriers if each.id == carrier_id):
        raise Refusal("It still carries gear. Move or drop that first, or leave it behind.")
    draft.put(party.but(carriers=tuple(each for each in party.carriers if each.id != carrier_id)))
