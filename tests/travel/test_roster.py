"""Nothing is dropped when parties split or join."""

from itertools import product

import pytest

from hexjourney.core.calendar import Reminder
from hexjourney.core.hexes import Hex
from hexjourney.operations import parties
from hexjourney.presentation.nights import nights_of
from hexjourney.rulebooks.journey.travel.hours import start_of
from hexjourney.rulebooks.journey.travel.party import journey_party
from hexjourney.rulebooks.journey.travel.readings import EnergyReading
from hexjourney.travel import roster
from hexjourney.travel.knowledge import SEEN, VISITED, grade_at, knowledge_of, learn, raise_grades, set_thing
from hexjourney.travel.party import Carrier, Party
from hexjourney.world.features import Feature
from hexjourney.world.maps import new_map
from tests.travelling import HOME, Dice, Land, walker

GRADES = ("unknown", "rumoured", "seen", "visited")
FAR = Hex(10, 2)


def four():
    return Land(people=[walker(name) for name in ("ada", "bo", "cy", "di")])


def split(land, *members):
    return roster.split_party(land.draft, land.party, "Scouts", members).id


def join(land, other):
    land.run(parties.join, other=other)


def test_joining_keeps_the_higher_grade_of_everything_on_every_map():
    land = four()
    other, maps = split(land, "bo"), [land.map, new_map(land.draft, "Below", 12, 10)]
    for hex_map, mine, theirs in product(maps, GRADES, GRADES):
        set_thing(land.draft, land.id, hex_map.id, f"{mine} {theirs}", mine)
        set_thing(land.draft, other, hex_map.id, f"{mine} {theirs}", theirs)
    raise_grades(land.draft, land.id, maps[1], {HOME: VISITED, FAR: SEEN})
    raise_grades(land.draft, other, maps[1], {HOME: SEEN, FAR: VISITED})
    join(land, other)
    for hex_map in maps:
        things = knowledge_of(land.draft, land.id, hex_map.id).things
        assert things == {f"{a} {b}": max(a, b, key=GRADES.index) for a, b in product(GRADES, GRADES)}
    assert [grade_at(land.draft, land.id, maps[1], at) for at in (HOME, FAR)] == [VISITED, VISITED]


@pytest.mark.parametrize("stated", ["unknown", "rumoured"])
def test_a_rumour_does_not_hide_what_the_others_know_by_its_hex(stated):
    land = four()
    inn = land.draft.put(Feature(id="inn", map=land.map_id, hex=FAR, icon="inn"))
    other = split(land, "bo")
    set_thing(land.draft, land.id, land.map_id, inn.id, stated)
    raise_grades(land.draft, other, land.map, {FAR: VISITED})
    join(land, other)
    assert knowledge_of(land.draft, land.id, land.map_id).grade_of(inn.id, "open", VISITED) == "visited"


def test_casualties_and_duties_go_with_their_people_and_come_back():
    land = four()
    mule = Carrier(id="mule", name="Mule")
    carried = {"ada": "mule", "bo": "cy"}
    land.set(carriers=(mule,), carried=carried)
    land.set_own(roles={"navigation": "cy", "survival": "di"}, sentry="cy")
    duties = land.own
    other = land.draft.get(Party, split(land, "bo", "cy"))
    theirs = journey_party(land.draft, other.id)
    assert (other.carried, theirs.roles, theirs.sentry) == ({"bo": "cy"}, {"navigation": "cy"}, "cy")
    assert (land.party.carried, land.own.roles, land.own.sentry) == ({"ada": "mule"}, {"survival": "di"}, "")
    join(land, other.id)
    assert (land.party.carried, land.own) == (carried, duties)


def test_everyone_shares_a_casualty_whose_bearer_has_gone():
    land = four()
    land.set(carried={"ada": "bo"})
    split(land, "bo")
    assert land.party.carried == {"ada": ""}


def test_the_journal_goes_back_through_splits_and_joins():
    land = four()

    def say(party, words):
        land.draft.stamp = land.draft.get(Party, party).stamp
        land.draft.log("test", "deed", "{words}", public="{words}", words=words)
        land.draft.bind_journal()

    def told(party):
        return [line.text for night in nights_of(land.draft, party, players=True) for line in night.lines]

    say(land.id, "Together")
    other = split(land, "bo")
    say(land.id, "At home")
    say(other, "Away")
    assert told(other) == ["Together", "Scouts splits off from The party.", "Away"]
    assert told(land.id) == ["Together", "Scouts splits off from The party.", "At home"]
    parties.join(land.draft, Dice(), party=other, other=land.id)
    assert told(other) == ["Together", "Scouts splits off from The party.", "At home", "Away"]


def test_reminders_and_the_energy_chart_outlast_the_party_that_had_them():
    land = four()
    land.draft.put(Reminder(id="feast", text="Feast", minute=start_of(20), party=land.id))
    other = split(land, "bo")
    assert sorted(reminder.party for reminder in land.draft.all(Reminder)) == [land.id, other]
    land.draft.put(Reminder(id="debt", text="Debt", minute=start_of(30), party=other))
    parties.set_clock(land.draft, Dice(), party=other, minute=start_of(4))
    join(land, other)
    assert sorted((it.text, it.party) for it in land.draft.all(Reminder)) == [("Debt", land.id), ("Feast", land.id)]
    assert "bo" in land.draft.tagged(EnergyReading, land.id)[-1].levels


def test_two_lost_parties_stay_lost_and_one_that_knows_its_place_sets_the_other_right():
    land = four()
    roster.set_believed(land.draft, land.party, Hex(6, 2))
    other = split(land, "bo")
    learn(land.draft, land.draft.get(Party, other), land.map, {FAR: SEEN})
    join(land, other)
    assert land.party.lost and not grade_at(land.draft, land.id, land.map, FAR)
    other = split(land, "bo")
    roster.set_believed(land.draft, land.draft.get(Party, other), None)
    join(land, other)
    assert not land.party.lost and grade_at(land.draft, land.id, land.map, FAR) == SEEN
