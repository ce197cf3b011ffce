from PySide6.QtCore import QPointF, Qt, QUrl
from PySide6.QtTest import QTest

from hexjourney.storage.errors import NotSaved
from hexjourney.text.parsing import parse
from hexjourney.ui.kit.prose import ScreenWriter
from hexjourney.ui.map_editor.hex_panel import TABS
from hexjourney.ui.map_editor.zone_forms import ZoneCard
from hexjourney.world.features import Feature, HexKey
from hexjourney.world.keys import key_at, things_at
from hexjourney.world.maps import value_at
from hexjourney.world.zone_editing import ZoneTemplate
from hexjourney.world.zone_graph import zone_graph
from hexjourney.world.zones import Zone


def text_at(hand, column, row):
    return key_at(hand.campaign, hand.map.id, hand.hex(column, row)).text


def graph_of(hand):
    return zone_graph(hand.campaign, hand.map.id, hand.workspace.selected)


def use_template(tab, name):
    tab.menu.aboutToShow.emit()
    next(action for action in tab.menu.actions() if action.text() == name).trigger()


def test_typing_is_kept_after_a_pause_on_a_change_of_hex_and_on_closing(hand, qtbot):
    tab = hand.tab("key", (2, 2))
    hand.type(tab.text, "A mill")
    qtbot.waitUntil(lambda: text_at(hand, 2, 2) == "A mill")
    QTest.keyClicks(tab.text.box, ", burnt")
    hand.workspace.select(hand.hex(3, 3))
    assert (text_at(hand, 2, 2), tab.text.box.toPlainText()) == ("A mill, burnt", "")
    QTest.keyClicks(tab.text.box, "Wolves")
    hand.window.close()
    assert text_at(hand, 3, 3) == "Wolves"


def test_a_refused_save_leaves_her_words_in_the_box(hand, monkeypatch):
    def full(_):
        raise NotSaved("The disk is full.")

    tab = hand.tab("key", (2, 2))
    with monkeypatch.context() as patched:
        patched.setattr(hand.campaign, "write", full)
        hand.enter(tab.text, "A mill")
    hand.click((3, 3))
    assert text_at(hand, 2, 2) == "A mill"


def test_the_buttons_mark_a_line_and_links_lead_to_their_hex(hand):
    tab = hand.tab("key", (2, 2))
    hand.type(tab.text, "Trapdoor. To [[0405]]")
    tab.buttons["secret"].click()
    tab.buttons["hidden"].click()
    tab.read.click()
    assert [thing[1:4] for thing in things_at(hand.campaign, hand.map.id, hand.hex(2, 2))] == [
        ("hidden", 8, "Trapdoor")
    ]
    assert tab.reader.toPlainText().strip() == "Hidden, TN 8: Trapdoor. To 0405"
    tab.reader.anchorClicked.emit(QUrl("hex:0405"))
    assert hand.workspace.selected == hand.hex(4, 5)


def test_a_rendered_key_holds_no_image_address_or_markup_of_hers():
    page = ScreenWriter().blocks(
        parse("![a](map.png) <img src='map.png'> [b](notes.txt) <file:notes.txt> [[' onclick='x]]")
    )
    assert "<img" not in page and page.count("<a ") == 1 and "href='hex:%27%20onclick%3D%27x'" in page


def test_a_half_typed_offset_goes_to_its_own_hex_and_the_total_is_explained(hand):
    tab = hand.tab("land", (2, 2))
    hand.enter(tab.terrain, "Desert")
    hand.type(tab.offsets["ti"], "2")
    hand.workspace.select(hand.hex(3, 3))
    assert [value_at(hand.campaign, hand.map, "ti", hand.hex(n, n)) for n in (2, 3)] == [2, 0]
    assert (tab.offsets["ti"].box.text(), tab.terrain.box.text()) == ("0", "")
    hand.click((2, 2))
    assert "Desert 3 + 2 hex = 5" in tab.totals["ti"].toolTip()


def test_an_icon_is_named_hidden_and_deleted_in_the_panel(hand):
    hand.take("icon")
    hand.click((2, 2))
    (card,) = hand.tab("land").cards[Feature]
    hand.enter(card.form.editors["name"], "Oxley")
    card.form.editors["visibility"].box.setCurrentText("Hidden")
    hand.enter(card.form.editors["tn"], "11")
    assert [(it.name, it.visibility, it.tn) for it in hand.campaign.all(Feature)] == [("Oxley", "hidden", 11)]
    card.remove.click()
    assert not hand.campaign.all(Feature) and card.isHidden()


def test_looking_at_every_tab_and_dialog_changes_nothing(hand):
    use_template(hand.tab("zones", (2, 2)), "Lair")
    before = hand.state(), hand.steps()
    for place in ((2, 2), (5, 5), (2, 2)):
        for name in TABS:
            hand.tab(name, place).focusNextChild()
    hand.dialog("map.properties").cancel.click()
    hand.dialog("map.resize").go.click()
    hand.push(hand.panel, "Edit…")
    hand.dialog().cancel.click()
    assert (hand.state(), hand.steps()) == before and not hand.campaign.all(HexKey)


def test_zones_are_added_dragged_linked_and_warned_about(hand):
    tab = hand.tab("zones", (2, 2))
    view = tab.view
    for name in ("Gate", "Vault"):
        tab.add.click()
        hand.enter(tab.zone.form.editors["name"], name)
    gate, vault = graph_of(hand).zones
    spot = view.point_of("open") + QPointF(50, 45)
    hand.drag(view.point_of(vault), spot, widget=view)
    assert (view.point_of(vault) - spot).manhattanLength() < 1
    hand.drag(view.point_of(gate), spot, widget=view)
    assert graph_of(hand).cheapest("side0", vault).nodes == ("side0", "open", gate, vault)
    tab.link.form.editors["one_way"].box.click()
    assert tab.warnings.text() == "⚠ No way leads out of Vault."
    tab.link.turn.click()
    assert tab.warnings.text() == "⚠ No way leads to Vault."
    hand.drag(view.point_of("side2"), spot, widget=view)
    tab.link.form.editors["hidden"].box.click()
    hand.enter(tab.link.form.editors["obstacle"], "Cliff")
    assert tab.warnings.isHidden() and graph_of(hand).cheapest("side2", vault).links[0].obstacle == "cliff"
    hand.click((view.point_of("side2") + spot) * 0.5, widget=view)
    QTest.keyClick(view, Qt.Key.Key_Delete)
    assert tab.warnings.text() == "⚠ No way leads to Vault."
    hand.click(spot, widget=view)
    QTest.keyClick(view, Qt.Key.Key_Delete)
    assert [zone.name for zone in hand.campaign.all(Zone)] == ["Gate"]


def test_a_click_where_two_links_cross_picks_the_one_that_she_drew(hand):
    tab = hand.tab("zones", (2, 2))
    tab.add.click()
    tab.add.click()
    left, right = (tab.view.point_of(zone) for zone in graph_of(hand).zones)
    hand.drag(left, right, widget=tab.view)
    tab.choose(None)
    hand.click(QPointF(tab.view.point_of("open").x(), left.y() + 2), widget=tab.view)
    assert {tab.view.chosen.start, tab.view.chosen.end} == set(graph_of(hand).zones)


def test_a_cliff_template_is_crossed_until_it_is_destroyed(hand):
    tab = hand.tab("zones", (2, 2))
    use_template(tab, "Cliff")
    assert tab.preview.text().startswith("2 rooms: Cliff (")
    hand.push(tab, "Destroy")
    assert "Cliff" not in tab.preview.text()
    hand.push(tab, "Restore")
    tab.zone.sides.buttons[0].click()
    assert "Cliff" not in tab.preview.text()


def test_every_template_is_sound_and_she_can_keep_her_own(hand):
    for row, template in enumerate(hand.campaign.all(ZoneTemplate), 1):
        tab = hand.tab("zones", (2, row))
        use_template(tab, template.name)
        assert len(graph_of(hand).zones) == len(template.zones) and tab.warnings.isHidden()
    hand.enter(tab.zone.form.editors["name"], "Salt & Iron")
    use_template(tab, "Keep These Zones as a Template")
    use_template(hand.tab("zones", (9, 9)), "Salt && Iron")
    assert next(iter(graph_of(hand).zones.values())).name == "Salt & Iron"


def test_enter_in_the_title_goes_on_to_the_key(hand):
    tab = hand.tab("key", (2, 2))
    title = tab.title.editors["title"]
    hand.type(title, "Mill")
    QTest.keyClick(title.box, Qt.Key.Key_Return)
    assert key_at(hand.campaign, hand.map.id, hand.hex(2, 2)).title == "Mill"
    assert hand.window.focusWidget() is tab.text.box


def test_a_new_table_change_is_ready_for_a_name(hand):
    tab = hand.tab("zones", (2, 2))
    use_template(tab, "Ruin")
    changes = tab.findChild(ZoneCard).lists.editors["table_changes"]
    changes.add_button.click()
    assert changes.rows[-1].editors["table"].isAncestorOf(hand.window.focusWidget())
