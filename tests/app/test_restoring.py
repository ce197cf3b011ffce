"""Restoring a deleted record brings back the links that its deletion removed, and undoes nothing else."""

import pytest

from hexjourney.app.restoring import deleted_records, restore_record
from hexjourney.characters.character import Character
from hexjourney.core.hexes import Hex
from hexjourney.operations.library import delete_record
from hexjourney.rulebooks.journey.travel.party import JourneyParty
from hexjourney.travel.party import Party
from hexjourney.world import zone_editing
from hexjourney.world.maps import HexMap
from hexjourney.world.zones import SIDES, Zone, ZoneLinks

AT = Hex(2, 2)


DUTIES = JourneyParty(id="p", roles={"awareness": "bob"}, sentry="bob")


@pytest.fixture
def party(session):
    with session.edit("Party") as draft:
        for id in ("ann", "bob", "cy"):
            draft.put(Character(id=id, name=id.title()))
        draft.put(DUTIES)
        return draft.put(
            Party(
                id="p", name="Band", map=draft.all(HexMap)[0].id, hex=AT, members=("ann", "bob", "cy"), absent=("bob",),
                carried={"cy": "bob"},
            )
        )  # fmt: skip


def delete(session, id):
    with session.edit("Delete") as draft:
        delete_record(draft, draft.get(Character, id))


def restore(session, id):
    restore_record(session, next(gone for gone in deleted_records(session) if gone.record.id == id))


def change_party(session, **fields):
    with session.edit("Play on") as draft:
        draft.put(draft.get(Party, "p").but(**fields))


@pytest.mark.parametrize("id", ["ann", "bob", "cy"])
def test_a_character_is_back_in_place_with_role_absence_and_bearer(session, party, id):
    delete(session, id)
    change_party(session, hex=Hex(3, 3))
    restore(session, id)
    assert session.campaign.get(Party, "p") == party.but(hex=Hex(3, 3))
    assert session.campaign.get(JourneyParty, "p") == DUTIES
    session.undo()
    assert id not in session.campaign.get(Party, "p").members


def test_what_she_has_given_to_another_since_stays_theirs(session, party):
    delete(session, "bob")
    given = DUTIES.but(roles={"awareness": "ann"}, sentry="ann")
    with session.edit("Give") as draft:
        draft.put(given)
    change_party(session, carried={"cy": "ann"})
    restore(session, "bob")
    assert session.campaign.get(Party, "p") == party.but(carried={"cy": "ann"})
    assert session.campaign.get(JourneyParty, "p") == given


def test_nobody_is_carried_by_someone_who_has_left(session, party):
    delete(session, "cy")
    delete(session, "bob")
    restore(session, "cy")
    now = session.campaign.get(Party, "p")
    assert (now.members, now.carried, session.campaign.get(JourneyParty, "p").roles) == (("ann", "cy"), {}, {})


@pytest.mark.parametrize("others", [0, 1])
def test_a_zone_gets_its_links_and_its_place_in_the_graph_back(session, others):
    with session.edit("Zones") as draft:
        map_id = draft.all(HexMap)[0].id
        zones = [zone_editing.add_zone(draft, map_id, [AT]) for _ in range(others + 1)]
        for zone in zones:
            zone_editing.add_link(draft, map_id, AT, SIDES[0], zone.id)
            zone_editing.place_nodes(draft, map_id, AT, {zone.id: (0.25, 0.5)})
    before = session.campaign.all(Zone), session.campaign.all(ZoneLinks)
    with session.edit("Delete") as draft:
        zone_editing.withdraw_zone(draft, zones[0], [AT])
    restore(session, zones[0].id)
    assert (session.campaign.all(Zone), session.campaign.all(ZoneLinks)) == before
