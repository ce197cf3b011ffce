"""Time and hardship, as the GM meets them in the window."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QListWidget, QSpinBox

from hexjourney.characters.character import Character
from hexjourney.characters.inventory import give
from hexjourney.characters.items import Item
from hexjourney.core.calendar import DAY_MINUTES, Reminder
from hexjourney.core.hexes import Bounds, Hex, neighbour
from hexjourney.core.prompts import WORLD_SIDE, RealDice
from hexjourney.operations.health import change_rulebook
from hexjourney.operations.runner import waiting
from hexjourney.rulebooks.journey.travel.energy import Vigour, is_down, maximum_energy, vigour_of
from hexjourney.rulebooks.journey.travel.hours import start_of
from hexjourney.rulebooks.journey.travel.land import JourneyTerrain
from hexjourney.rulebooks.journey.travel.party import journey_party
from hexjourney.rulebooks.journey.travel.rules import WatchRules
from hexjourney.rulebooks.journey.travel.supplies import SupplyRules
from hexjourney.rulebooks.journey.travel.watch import open_watch
from hexjourney.travel.holders import stock, use_up
from hexjourney.travel.knowledge import knowledge_of
from hexjourney.travel.party import Carrier, Party, present
from hexjourney.travel.roster import enlist
from hexjourney.ui.travel.party_window import PartyWindow
from hexjourney.world.features import Edge, Feature
from hexjourney.world.maps import HexMap
from hexjourney.world.obstacles import Effect, Obstacle
from hexjourney.world.tables import Entry, Table
from hexjourney.world.terrain import Terrain
from tests.health.bodies import in_each_rulebook
from tests.journey_records import Health, health_of, journey_harm
from tests.travelling import HOME, NORTH, READY, SOUTH, cover, watch_of

NEXT = neighbour(HOME, SOUTH)
FAR = Hex(5, 26)


def set_depth(table, depth):
    table.strip.own.by_id["depth"].click()
    table.pick(depth)


def long_map(table, terrain):
    with table.edit() as draft:
        draft.put(draft.get(HexMap, table.party.map).but(bounds=Bounds(0, 0, 12, 32)))
        cover(draft, terrain)


def journey_to(table, goal):
    table.window.map_view.centre_on(goal, 30)
    table.click(goal)
    table.dock.route.go.click()


def pass_days(table, days):
    table.window.commands["party.stay"].trigger()
    table.dialog().findChild(QSpinBox).setValue(days)
    table.dialog().go.click()


def set_clock(table, day, part):
    table.strip.date.click()
    calendar = table.dialog()
    calendar.day.setValue(day)
    calendar.part.setCurrentText(part)
    calendar.set_clock.click()
    shown = [calendar.rows.topLevelItem(row).text(1) for row in range(calendar.rows.topLevelItemCount())]
    calendar.reject()
    return shown


def split_off_dunya(table):
    table.window.commands["party.split"].trigger()
    table.dialog().findChild(QListWidget).item(3).setCheckState(Qt.CheckState.Checked)
    table.dialog().go.click()
    return table.campaign.all(Party)


def join(table, name):
    table.window.commands["party.edit"].trigger()
    window = table.window.part(PartyWindow)
    window.members.join.click()
    table.pick(name)
    window.close()


def supplies(table):
    return stock(table.campaign, table.party, "ration"), stock(table.campaign, table.party, "water")


def test_camping_at_lacking_depth_wakes_rests_and_heals_for_nothing(table):
    with table.edit() as draft:
        journey_harm(id="ansa", lost=10, wounds=1, down=True).put(draft)
        draft.put(Vigour(id="corvin", energy=0, exhaustion=12, collapsed=True))
    set_depth(table, "Lacking")
    before = supplies(table)
    for _ in range(12):
        table.dock.pad.buttons["camp"].click()
    assert health_of(table.campaign, "ansa") == Health()
    assert table.campaign.get(Vigour, "corvin") == Vigour(id="corvin", energy=12)
    assert (supplies(table), watch_of(table.party)) == (before, 14)


def test_a_shallow_trip_wakes_the_carried_and_gives_energy_back(table):
    with table.edit() as draft:
        journey_harm(id="ansa", lost=10, wounds=1, down=True).put(draft)
        draft.put(Vigour(id="corvin", energy=0))
        draft.put(table.party.but(carried={"ansa": ""}))
    set_depth(table, "Shallow")
    journey_to(table, Hex(5, 7))
    assert (table.party.hex, is_down(table.campaign, "ansa"), table.party.carried) == (Hex(5, 7), False, {})
    assert table.campaign.get(Vigour, "corvin").energy == 12


def test_24_desert_hexes_cost_the_same_one_by_one_as_in_one_go(table):
    long_map(table, "desert")
    set_depth(table, "Shallow")
    with table.edit() as draft:
        camel = Character(id="camel", name="Camel")
        for use in "ration", "water":
            camel = give(camel, draft.get(Item, use), 150)
        draft.put(table.party.but(carriers=(Carrier(id="c", name="Camel", capacity=99, inventory=camel.inventory),)))
    session, before = table.workspace.session, supplies(table)
    session.random.seed(5)
    journey_to(table, FAR)
    whole = (table.party, supplies(table), table.campaign.all(Vigour))
    session.undo()
    session.random.seed(5)
    for _ in range(24):
        table.window.map_view.centre_on(table.party.hex, 30)
        table.click(neighbour(table.party.hex, SOUTH))
    assert (table.party, supplies(table), table.campaign.all(Vigour)) == whole
    assert table.party.hex == FAR
    assert watch_of(table.party) >= 47
    assert before[0] - supplies(table)[0] >= 16


@pytest.mark.parametrize(("tokens", "why"), [(0, "Someone has died."), (11, "Someone can go no further.")])
def test_a_shallow_trip_stops_where_someone_dies_or_collapses(table, tokens, why):
    long_map(table, "desert")
    set_depth(table, "Shallow")
    with table.edit() as draft:
        use_up(draft, table.party.id, "ansa", "water", 999)
        draft.put(WatchRules(shallow_forage=0))
        draft.put(Vigour(id="ansa", energy=0, exhaustion=tokens))
    journey_to(table, FAR)
    assert table.party.hex != FAR
    assert table.party.route[-1] == FAR
    assert why in table.journal()
    assert "reaches" not in table.journal()


def test_a_week_in_a_haven_and_a_lacking_trip_keep_weather_dates_and_limits(table):
    long_map(table, "farmland")
    with table.edit() as draft:
        draft.put(RealDice(sides=(WORLD_SIDE,)))
        draft.put(Reminder(id="fair", text="The fair", minute=start_of(21)))
        draft.put(Reminder(id="debt", text="The debt", minute=start_of(62)))
    pass_days(table, 7)
    set_depth(table, "Lacking")
    weathers = set()
    for row in range(5, 27, 3):
        journey_to(table, Hex(5, row))
        weathers.add(table.party.weather)
        assert table.party.wi <= 8
    assert (table.party.hex, waiting(table.campaign, table.party.id)) == (FAR, None)
    assert len(weathers) > 1
    assert "Reminder: The fair (Afternoon, 4 Early Spring, year 1)" in table.journal()
    assert "Reminder: The debt (Morning, 11 Early Spring, year 1)" in table.journal()
    ansa = table.campaign.get(Character, "ansa")
    assert vigour_of(table.campaign, ansa).energy == maximum_energy(table.campaign, table.party, ansa).total < 12


def test_each_reminder_comes_up_once_however_the_clock_is_set(table):
    with table.edit() as draft:
        for id, watch in ("Eclipse", 0), ("Fair", 14), ("Debt", 20):
            draft.put(Reminder(id=id, text=id, minute=start_of(watch)))

    def counts():
        return [table.journal().count(f"Reminder: {text} (") for text in ("Eclipse", "Fair", "Debt")]

    shown = set_clock(table, 3, "Morning")
    assert counts() == [0, 1, 0]
    assert [when.partition("year 1")[2] for when in shown] == [" (past)", " (came up)", ""]
    table.workspace.session.undo()
    assert counts() == [0, 0, 0]
    set_clock(table, 5, "Night")
    assert "Reminder: Debt (Morning, 4 Early Spring, year 1)" in table.journal()
    set_clock(table, 1, "Night")
    set_clock(table, 6, "Night")
    assert counts() == [1, 1, 1]


def test_a_reminder_comes_up_for_each_party_but_not_again_as_they_join(table):
    with table.edit() as draft:
        draft.put(Reminder(id="fair", text="Fair", minute=start_of(8)))
        draft.put(Reminder(id="debt", text="Debt", minute=start_of(20)))
    host, guest = split_off_dunya(table)
    for party, day in (host, 5), (guest, 3):
        table.planner.switch_to(party.id)
        set_clock(table, day, "Night")
    join(table, "Us")
    set_clock(table, 1, "Night")
    set_clock(table, 9, "Night")
    assert [table.journal().count(f"Reminder: {text}") for text in ("Fair", "Debt")] == [2, 1]


@pytest.mark.parametrize("joiner", [0, 1])
def test_someone_left_collapsed_has_rested_and_eaten_by_the_time_of_the_join(table, joiner):
    with table.edit() as draft:
        draft.put(Vigour(id="dunya", energy=0, exhaustion=14, collapsed=True))
        time_out = dict.fromkeys(READY, 6 * DAY_MINUTES)
        draft.put(table.party.but(time_out=time_out))
        draft.put(table.own.but(roles={"survival": "dunya"}, sentry="dunya"))
    host, guest = split_off_dunya(table)
    hosts, guests = (journey_party(table.campaign, each.id) for each in (host, guest))
    assert (hosts.roles, hosts.sentry, guests.roles) == ({}, "", {"survival": "dunya"})
    table.planner.switch_to(host.id)
    pass_days(table, 3)
    before = sum(stock(table.campaign, party, "ration") for party in table.campaign.all(Party))
    table.planner.switch_to((host, guest)[joiner].id)
    join(table, (guest, host)[joiner].name)
    (party,) = table.campaign.all(Party)
    assert (watch_of(party), supplies(table)[0], is_down(table.campaign, "dunya")) == (20, before - 3, False)
    assert (party.days_out("ansa"), party.days_out("dunya"), table.own.roles) == (0, 9, {"survival": "dunya"})
    assert " can walk again." in table.journal()


@in_each_rulebook
def test_360_days_without_food_kill(table, rulebook):
    with table.edit() as draft:
        change_rulebook(draft, rulebook)
        draft.put(SupplyRules(haven_feeds=False))
        use_up(draft, table.party.id, "ansa", "ration", 999)
        well = give(Character(id="well", name="Well"), draft.get(Item, "water"), 999)
        draft.put(table.party.but(carriers=(Carrier(id="w", name="Cart", capacity=999, inventory=well.inventory),)))
    deaths = []
    while present(table.campaign, table.party) and len(deaths) < len(READY):
        pass_days(table, 360)
        deaths.append(table.party.minute // DAY_MINUTES)
    assert present(table.campaign, table.party) == []
    assert 20 <= min(deaths) <= max(deaths) <= 45
    assert "Hunger wounds" in table.journal()


def felling(rulebook):
    """What puts Ansa down whatever she rolls. In Journey she may stay up at 0 hit points, so only death is sure."""
    return Effect(hit_points="20" if rulebook == "journey" else "12")


def alone(table, draft, rulebook):
    change_rulebook(draft, rulebook)
    enlist(draft, table.party.id, ["ansa"])
    draft.put(WatchRules(room_die=1))
    draft.put(draft.get(Party, table.party.id).but(minute=start_of(3)))


def choose(table, id):
    QTest.mouseClick(table.page.choices[id], Qt.MouseButton.LeftButton)


@pytest.mark.parametrize("action", ["forage", "scout", "explore"])
@in_each_rulebook
def test_an_action_comes_to_nothing_if_it_fells_everyone(table, action, rulebook):
    with table.edit() as draft:
        alone(table, draft, rulebook)
        draft.put(Obstacle(id="o", name="Rockfall", kind="hazard", tn=99, effect=felling(rulebook)))
        draft.put(Table(id="t", name="Rocks", entries=(Entry(obstacle="o"),)))
        draft.put(JourneyTerrain.changed(draft.get(Terrain, "farmland").but(table="t"), forage_tn=0))
        draft.put(Feature(id="cache", map=table.party.map, hex=HOME, icon="ruin", visibility="hidden", tn=0))
    before = table.campaign.get(Character, "ansa").inventory
    table.dock.pad.buttons[action].click()
    choose(table, "face")
    choose(table, "on")
    assert (open_watch(table.campaign, table.party.id), table.campaign.get(Character, "ansa").inventory) == (
        None,
        before,
    )
    assert f"Nobody is left on their feet to {action}." in table.journal()
    assert "The scouts" not in table.journal()
    assert not knowledge_of(table.campaign, table.party.id, table.party.map).found


@in_each_rulebook
def test_a_cliff_is_not_crossed_by_one_who_lies_at_its_foot(table, rulebook):
    with table.edit() as draft:
        alone(table, draft, rulebook)
        draft.put(draft.get(Obstacle, "cliff").but(tn=99, effect=felling(rulebook)))
        draft.put(Edge(id="e", map=table.party.map, hex=NEXT, side=NORTH, kind="cliff"))
    table.click(NEXT)
    choose(table, "push")
    assert [id for id, button in table.page.choices.items() if button.isEnabled()] == ["back"]
    choose(table, "back")
    assert (table.party.hex, watch_of(table.party)) == (HOME, 4)
