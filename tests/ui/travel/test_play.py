from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QListWidget, QSpinBox

from hexjourney.characters.character import Character
from hexjourney.characters.inventory import supply
from hexjourney.core.hexes import Bounds, Hex, neighbour
from hexjourney.operations.map_changes import resize_map
from hexjourney.rulebooks.journey.forms.energy_chart import SeasonOfEnergy
from hexjourney.rulebooks.journey.travel.energy import Vigour
from hexjourney.rulebooks.journey.travel.hours import start_of
from hexjourney.travel.holders import stock
from hexjourney.travel.knowledge import knowledge_of
from hexjourney.travel.party import Party
from hexjourney.travel.views import MOVE, Intent
from hexjourney.ui.travel.key_panel import KeyPanel
from hexjourney.ui.travel.party_window import PartyWindow
from hexjourney.ui.travel.play_tool import PlayTool
from hexjourney.world.features import Feature
from hexjourney.world.keys import blank_key
from hexjourney.world.maps import HexMap, paint
from hexjourney.world.terrain import Terrain
from hexjourney.world.zones import Zone
from tests.scripted import contents
from tests.travelling import HOME, READY, SOUTH, cover, watch_of

NEXT = neighbour(HOME, SOUTH)
CONTROL = Qt.KeyboardModifier.ControlModifier


def test_the_empty_dock_leads_to_a_party_and_a_click_plays_a_watch(bare):
    bare.dock.place.click()
    bare.click(HOME)
    assert (bare.party.members, bare.party.hex) == (READY, HOME)
    assert [token.hex for token in bare.window.map_view.options.tokens] == [HOME]
    bare.click(NEXT)
    assert (bare.party.hex, bare.strip.date.text()) == (NEXT, "Afternoon, 1 Early Spring, year 1")
    assert len(bare.dock.own_panel.chart.series[0].values) == 2
    assert not bare.window.grab().isNull()


def test_the_cost_shown_on_hover_is_the_cost_paid(table):
    with table.edit() as draft:
        draft.put(table.party.but(minute=start_of(3)))
        paint(draft, table.party.map, [NEXT], "hills")
        draft.put(draft.get(Terrain, "hills").but(table="", danger=0))
    QTest.mouseMove(table.window.map_view, table.point(NEXT))
    card = table.dock.cards.cards["brannoch"]
    assert card.face.change == -5
    lines = table.window.part(PlayTool).cost_of(table.party, SOUTH)
    assert "3 to 5 energy" in lines[1]
    table.window.grab()
    table.click(NEXT)
    assert card.face.meter.value == 14 - 5


def test_a_day_by_keyboard_and_undo_and_redo_never_roll_again(table):
    start = contents(table.workspace.session)
    for key in "xclfsm":
        table.press(key)
    assert (watch_of(table.party), table.party.hex, table.own.camp) == (8, Hex(6, 3), "hidden")
    end = contents(table.workspace.session)
    for _ in range(6):
        table.press("z", CONTROL)
    assert contents(table.workspace.session) == start
    for _ in range(6):
        table.press("y", CONTROL)
    assert contents(table.workspace.session) == end


def test_an_impossible_move_is_explained_and_overruled(table):
    with table.edit() as draft:
        paint(draft, table.party.map, [NEXT], "lake")
        draft.put(draft.get(Terrain, "lake").but(table="", danger=0))
    before = contents(table.workspace.session)
    table.click(NEXT)
    assert "no boat" in table.dock.notice.text()
    assert contents(table.workspace.session) == before
    table.press("o")
    assert (table.party.hex, table.dock.banner.isVisible()) == (NEXT, False)


def test_a_far_click_forecasts_a_route_which_t_follows(table, qtbot):
    goal = Hex(5, 7)
    table.click(goal)
    qtbot.waitUntil(lambda: table.dock.route.summary.text() == "5 hexes in 1 day, 2 watches.")
    assert "8 rations (has 20)" in table.dock.route.supplies.text()
    table.window.grab()
    table.press("t")
    assert (table.party.hex, watch_of(table.party), stock(table.campaign, table.party, "ration")) == (goal, 10, 12)
    assert not table.dock.route.isVisible()


def test_real_dice_take_the_kept_result_or_each_ones_faces_and_a_roll_can_be_changed(table):
    table.strip.dice.click()
    table.pick("The party")
    table.dock.pad.buttons["forage"].click()
    entry = table.dock.prompt.entry
    QTest.keyClicks(entry, "6\r")
    assert "find 5 rations" in table.journal()
    table.dock.pad.buttons["scout"].click()
    QTest.keyClicks(entry, "\r9 9\r")
    assert "cannot show 9" in table.dock.prompt.error.text()
    entry.clear()
    QTest.keyClicks(entry, "1 2\r\r\r\r\r")
    assert watch_of(table.party) == 4
    table.dock.rolls.click()
    table.pick("The world: Weather check")
    QTest.keyClicks(entry, "6 6\r")
    assert "The GM changes The world's Weather check" in table.journal()


def test_weather_depth_and_a_special_are_set_from_menus(table):
    table.strip.weather.click()
    table.pick("Storm")
    assert (table.strip.weather.text(), table.strip.hi.text()) == ("Storm", "HI 2 (70%)")
    table.dock.own.by_id["special"].click()
    table.pick("Read the Weather")
    table.dock.pad.buttons["camp"].click()
    assert "Dunya Farrow tries Read the Weather" in table.journal()
    assert table.dock.own.by_id["special"].text() == "Special"
    table.strip.own.by_id["depth"].click()
    table.pick("Lacking")
    table.click(Hex(9, 3))
    table.dock.route.go.click()
    assert table.party.hex == Hex(9, 3)


def test_a_card_overrules_numbers_carries_a_casualty_and_marks_an_absence(table):
    card = table.dock.cards.cards["corvin"]
    card.click()
    table.pick("Change Energy")
    table.dialog().findChildren(QSpinBox)[1].setValue(12)
    table.dialog().go.click()
    assert card.face.states == "Collapsed · Exhaustion 12"
    table.click(NEXT)
    assert "Corvin Ashlock cannot walk" in table.dock.notice.text()
    card.click()
    table.pick("Carried By", "Everyone")
    table.click(NEXT)
    assert table.party.hex == NEXT
    table.dock.cards.cards["ansa"].click()
    table.pick("Absent")
    assert table.dock.cards.cards["ansa"].face.away


def test_gear_moves_to_a_mule_and_the_routine_can_be_changed(table):
    table.window.commands["party.edit"].trigger()
    window = table.window.part(PartyWindow)
    window.members.add_animal.click()
    window.setCurrentWidget(gear := window.gear)
    gear.tree.setCurrentItem(gear.tree.findItems("Water", Qt.MatchFlag.MatchRecursive)[0])
    gear.count.setValue(3)
    gear.target.setCurrentText("Mule")
    gear.move_button.click()
    assert supply(table.campaign.get(Character, "ansa"), "water") == 2
    assert "Mule: load 0.6 of 20" in table.dock.stores.text()
    gear.target.setCurrentText("Brannoch Tull: Belt loop")
    gear.move_button.click()
    assert [each.count for each in table.campaign.get(Character, "brannoch").inventory if each.item.id == "water"] == [
        5,
        2,
    ]
    window.setCurrentWidget(routine := window.pages["routine"])
    QTest.keyClick(routine.hours[1], Qt.Key.Key_Up)
    QTest.keyClick(routine.roles["navigation"], "n")
    assert (table.own.routine[1], table.own.roles) == ("scout", {"navigation": ""})


def test_a_haven_is_entered_on_arrival_and_resupplies_and_passes_days(table):
    with table.edit() as draft:
        draft.put(Zone(id="inn", map=table.party.map, name="Inn", hexes=(NEXT,), haven=True))
        draft.put(Vigour(id="ansa", energy=0, exhaustion=5))
    table.click(NEXT)
    for text, days in ("Resupply", 8), ("Pass Days", 3):
        table.strip.own_here.by_id["haven"].click()
        table.pick(text)
        table.dialog().findChild(QSpinBox).setValue(days)
        table.dialog().go.click()
    assert (watch_of(table.party), stock(table.campaign, table.party, "ration")) == (21, 32)
    assert table.campaign.get(Vigour, "ansa") == Vigour(id="ansa", energy=12)
    table.dock.tabs.setCurrentIndex(1)
    zones = table.dock.zones_page.zones
    QTest.mouseClick(zones, Qt.MouseButton.LeftButton, pos=zones.point_of("open").toPoint())
    assert (table.party.zone, watch_of(table.party)) == ("", 22)


def test_the_calendar_adds_a_reminder_and_sets_the_clock(table):
    table.strip.date.click()
    calendar = table.dialog()
    calendar.day.setValue(3)
    calendar.set_clock.click()
    calendar.part.setCurrentText("Afternoon")
    QTest.keyClicks(calendar.text, "<b>Market</b>\r")
    calendar.reject()
    table.dock.pad.buttons["rest"].click()
    assert watch_of(table.party) == 15
    assert "Reminder: <b>Market</b>" in table.journal()


def test_a_hex_menu_gives_rumours_and_loses_the_party(table):
    far = Hex(9, 2)
    with table.edit() as draft:
        draft.put(Feature(id="keep", map=table.party.map, hex=far, icon="ruin", name="Old Keep"))
    table.click(far, Qt.MouseButton.RightButton)
    table.pick("Give a Rumour", "Old Keep")
    assert knowledge_of(table.campaign, table.party.id, table.party.map).things == {"keep": "rumoured"}
    table.click(far, Qt.MouseButton.RightButton)
    table.pick("Lost")
    assert [token.hex for token in table.window.map_view.options.tokens] == [HOME, far]
    assert table.strip.where.text().startswith("Lost")


def test_a_split_party_is_switched_to_and_keeps_its_own_clock(table):
    table.window.commands["party.split"].trigger()
    table.dialog().findChild(QListWidget).item(3).setCheckState(Qt.CheckState.Checked)
    table.dialog().go.click()
    table.click(NEXT)
    table.strip.party.click()
    table.pick("Party 2")
    assert (list(table.dock.cards.cards), table.party.hex) == (["dunya"], HOME)
    assert [watch_of(party) for party in table.campaign.all(Party)] == [3, 2]


def test_a_party_whose_map_is_gone_can_be_put_on_another(table):
    with table.edit() as draft:
        draft.put(draft.get(HexMap, table.party.map).but(id="other"))
        draft.delete(HexMap, table.party.map)
    table.press("x")
    table.dock.place.click()
    table.click(NEXT)
    assert (table.party.map, table.party.hex) == ("other", NEXT)


def test_a_neighbours_key_is_read_without_going_there_and_the_key_follows_the_party(table):
    panel = table.window.part(KeyPanel)
    with table.edit() as draft:
        draft.put(blank_key(table.party.map, NEXT).but(title="<b>Oak", text="A carter sits here."))
    assert not panel.key.isVisible()
    table.click(NEXT, Qt.MouseButton.RightButton)
    table.pick("Read the Key")
    assert (panel.key.toPlainText().strip(), table.party.hex) == ("A carter sits here.", HOME)
    table.workspace.select(HOME)
    table.dock.pad.arrows["south"].click()
    assert (panel.title.text(), panel.key.isVisible()) == ("0506 <b>Oak", True)


def test_dry_air_halves_the_days_of_water(table):
    assert "water for 5 " in table.dock.stores.text()
    with table.edit() as draft:
        cover(draft, "desert")
    assert "water for 2 (dry air)" in table.dock.stores.text()


def test_placing_a_party_leaves_a_close_map_still(bare):
    view = bare.window.map_view
    view.centre_on(neighbour(HOME, SOUTH), 40)
    before = view.camera
    bare.dock.place.click()
    bare.click(HOME)
    assert (bare.party.hex, view.camera) == (HOME, before)


def test_picking_the_way_is_a_switch_that_undoes(table):
    switch = table.window.commands["party.pick"]
    switch.trigger()
    assert switch.isChecked()
    assert table.planner.rules.attempt(table.campaign, table.party, Intent(MOVE, SOUTH)).call.arguments["pick"]
    table.workspace.session.undo()
    assert not switch.isChecked()


def test_the_energy_chart_opens_in_one_window_of_its_own(table):
    table.click(NEXT)
    for _ in range(2):
        table.window.commands["party.chart"].trigger()
    (chart,) = table.window.findChildren(SeasonOfEnergy)
    assert chart.isWindow() and chart.isVisible()
    assert [len(each.values) for each in chart.chart.series] == [2] * len(READY)


def test_a_crop_that_moves_the_party_breaks_its_camp(table):
    table.press("m")
    assert table.strip.where.text().endswith(" camp")
    with table.edit() as draft:
        resize_map(draft, draft.get(HexMap, table.party.map), Bounds(1, 1, 2, 2))
    assert (table.own.camp, table.party.hex != HOME) == ("none", True)
