"""Watches through the session: whole or not at all, and undone to the last record."""

from random import Random
from typing import get_args

import pytest

from hexjourney.app.samples import stock_sample
from hexjourney.app.session import Session
from hexjourney.core.errors import Refusal
from hexjourney.core.journal import Page, wording
from hexjourney.operations import fights, health
from hexjourney.operations.runner import waiting
from hexjourney.operations.starting_library import stock_library
from hexjourney.rulebooks.journey.sheet import sheet_of
from hexjourney.rulebooks.journey.travel import meetings, procedures
from hexjourney.rulebooks.journey.travel.depth import DEPTHS, DepthChoice
from hexjourney.rulebooks.journey.travel.energy import full_energy, maximum_energy, vigour_of
from hexjourney.rulebooks.journey.travel.figures import overrule_figure
from hexjourney.rulebooks.journey.travel.hours import WATCHES_A_DAY
from hexjourney.rulebooks.journey.travel.party import Action
from hexjourney.rulebooks.journey.travel.watch import open_watch
from hexjourney.travel import roster
from hexjourney.travel.knowledge import knowledge_of
from hexjourney.travel.party import Party, members_of, present
from hexjourney.world.maps import HexMap
from hexjourney.world.tables import Entry, Table
from tests.journey_records import health_of
from tests.scripted import Script, contents
from tests.travelling import HOME, READY, SOUTH, cover, watch_of


@pytest.mark.parametrize(
    ("entries", "why"),
    [
        ((Entry(text="Wolves"), Entry(text="Crows", weight=None)), "row 2"),
        ((), "empty"),
        ((Entry(table="forest"),), "row 1"),
    ],
)
def test_a_faulty_table_is_named_and_leaves_no_half_watch(session, entries, why):
    with session.edit("Prepare") as draft:
        cover(draft, "forest")
        party = roster.make_party(draft, "Us", READY, draft.all(HexMap)[0].id, HOME)
        draft.put(Table(id="forest", name="Woods", entries=entries))
    before = contents(session)
    with pytest.raises(Refusal, match=f"(?i)Woods.*{why}|{why}.*Woods"):
        session.play(party.id, "Travel", procedures.take_watch.call(party=party.id, action="travel", side=SOUTH))
    assert contents(session) == before


def random_call(campaign, party, random):
    if fight := fights.open_fight(campaign, party.id):
        return fights.close.call(fight=fight.id)
    if options := [option.id for option in meetings.choices(campaign, party) if not option.reason]:
        return procedures.meet.call(party=party.id, choice=random.choice(options))
    if random.random() < 0.05:
        goal = campaign.get(HexMap, party.map).numbered(random.randint(7, 20), random.randint(3, 16))
        return procedures.set_out.call(party=party.id, goal=goal, aim="safest")
    action = random.choice((*get_args(Action), "travel", "travel", "forage", "camp", "camp"))
    special = random.choice(("", "", "", "Track", "Trailblaze", "Read the Weather"))
    return procedures.take_watch.call(party=party.id, action=action, side=random.randrange(6), special=special)


def check_invariants(campaign, party, before):
    assert watch_of(party) >= watch_of(before)
    assert campaign.get(HexMap, party.map).holds(party.hex)
    assert party.lost or not knowledge_of(campaign, party.id, party.map).sightings
    for who in present(campaign, party):
        vigour = vigour_of(campaign, who)
        assert health_of(campaign, who.id).lost <= sheet_of(campaign, who.id).hit_points
        assert vigour.energy <= full_energy(campaign, who)
        if not open_watch(campaign, party.id):
            assert vigour.collapsed or vigour.exhaustion < full_energy(campaign, who)
            assert vigour.energy <= maximum_energy(campaign, party, who).total


@pytest.mark.parametrize("seed", [1, 2])
def test_thirty_days_of_random_play_keep_the_invariants_and_undo_to_the_start(seed):
    random = Random(seed)
    with Session(None, Random(seed)) as session:
        with session.edit("Start", undoable=False) as draft:
            stock_library(draft)
            stock_sample(draft)
        campaign, start = session.campaign, contents(session)
        (party,) = campaign.all(Party)
        while watch_of(party) < 30 * WATCHES_A_DAY:
            if not open_watch(campaign, party.id) and (not present(campaign, party) or random.random() < 0.04):
                with session.edit("Overrule") as draft:
                    draft.put(DepthChoice(depth=random.choices(DEPTHS, (1, 1, 4, 4))[0]))
                    for who in members_of(campaign, party):
                        health.set_gauges(draft, Script(), party=party.id, who=who.id, values={"wounds": 0})
                        overrule_figure(draft, party.id, who, "energy", 1)
            try:
                session.play(party.id, "Play", random_call(campaign, party, random))
            except Refusal:
                continue
            while run := waiting(campaign, party.id):
                session.answer(party.id, random.choice([each.id for each in run.prompt.options if not each.reason]))
            party, before = campaign.get(Party, party.id), party
            check_invariants(campaign, party, before)
        lines = [line for page in campaign.all(Page) for line in page.lines]
        assert all(wording(line) for line in lines)
        assert not any(word in wording(line, players=True) for line in lines for word in ("veers", "finds itself"))
        session.jump_to(0)
        assert contents(session) == start


def test_undo_redo_and_reopening_never_roll_the_weather_again(campaign_path):
    with Session(campaign_path, Random(1)) as session:
        with session.edit("Prepare") as draft:
            cover(draft, "farmland")
            party = roster.make_party(draft, "Us", READY, draft.all(HexMap)[0].id, HOME)
            draft.put(party.but(wi=20, weather="storm"))
        session.play(party.id, "Camp", procedures.take_watch.call(party=party.id, action="camp"))
        assert session.campaign.get(Party, party.id).wi == -3
        after = contents(session)
    with Session(campaign_path, Random(2)) as session:
        assert contents(session) == after
        session.undo()
        assert session.campaign.get(Party, party.id).wi == 20
        session.redo()
        assert contents(session) == after
