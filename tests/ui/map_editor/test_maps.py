import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest

from hexjourney.core.hexes import LAYOUTS
from hexjourney.core.references import broken_links
from hexjourney.travel.party import Party
from hexjourney.ui.map_editor.finder import Finder
from hexjourney.ui.map_editor.hex_panel import TABS
from hexjourney.ui.map_editor.map_chooser import MapChooser
from hexjourney.ui.map_editor.toolbox import TOOLS
from hexjourney.ui.map_editor.zone_forms import ZoneCard
from hexjourney.world.features import HexKey, Label, MapPath
from hexjourney.world.keys import key_at, put_key
from hexjourney.world.maps import HexMap
from hexjourney.world.zone_editing import ZoneTemplate, apply_template
from hexjourney.world.zones import Zone


@pytest.fixture
def settled(hand):
    """A road, two keys, a label, a lair and a party."""
    hand.take("path", path="road")
    hand.drag((2, 5), (11, 5))
    id = hand.map.id
    with hand.session.edit("Settle") as draft:
        put_key(draft, key_at(draft, id, hand.hex(11, 5)).but(title="Old Mill", text="A GRINDING ghost"))
        put_key(draft, key_at(draft, id, hand.hex(3, 3)).but(title="Well", text="Drains to [[1105]] in three days"))
        draft.put(Label(id="label", map=id, hex=hand.hex(6, 2), text="Millers' Vale"))
        apply_template(draft, id, hand.hex(12, 8), draft.get(ZoneTemplate, "lair"))
        draft.put(Party(id="party", name="The Lanterns", map=id, hex=hand.hex(12, 5)))
    return hand


@pytest.mark.parametrize("layout", range(4))
def test_a_new_map_has_the_chosen_layout_and_is_shown(hand, layout):
    dialog = hand.dialog("map.new")
    hand.type(dialog.form.editors["columns"], "2001")
    dialog.go.click()
    assert "2,000" in dialog.form.editors["columns"].problem and len(hand.campaign.all(HexMap)) == 1
    hand.enter(dialog.form.editors["terrain"], "Ocean")
    dialog.form.editors["layout"].box.setCurrentIndex(layout)
    hand.type(dialog.form.editors["columns"], "7")
    dialog.go.click()
    assert (hand.map.layout, hand.map.bounds.columns, hand.terrain(7, 18)) == (LAYOUTS[layout], 7, "ocean")
    box = hand.window.findChild(MapChooser).box
    QTest.keyClick(box, Qt.Key.Key_Up)
    assert hand.map.name == "Test map"


def test_a_column_added_on_the_left_moves_and_renumbers_nothing(settled):
    before = [row for row in settled.state() if row[0] != "map"]
    dialog = settled.dialog("map.resize")
    settled.type(dialog.form.editors["left"], "1")
    dialog.go.click()
    assert settled.map.bounds.columns == 13 and [row for row in settled.state() if row[0] != "map"] == before
    assert [settled.map.number(settled.hex(column, 5)) for column in (0, 11)] == ["0005", "1105"]


def test_a_crop_is_explained_first_and_undoes_whole(settled):
    before = settled.state()
    dialog = settled.dialog("map.resize")
    settled.type(dialog.form.editors["right"], "-12")
    dialog.go.click()
    assert "not 0 x 10" in dialog.problem.text()
    settled.type(dialog.form.editors["right"], "-4")
    assert "1105 Old Mill" in dialog.losses.text() and "The Lanterns moves to 0805" in dialog.losses.text()
    assert settled.state() == before
    dialog.go.click()
    (road,) = settled.campaign.all(MapPath)
    assert all(map(settled.map.holds, (*road.hexes, settled.workspace.party.hex)))
    assert len(settled.campaign.all(HexKey)) == 1 and not settled.campaign.all(Zone)
    settled.window.commands["undo"].trigger()
    assert settled.state() == before


def test_links_follow_a_change_of_numbering(settled):
    dialog = settled.dialog("map.properties")
    settled.enter(dialog.numbers.editors["column"], "0")
    dialog.numbers.editors["separator"].box.setCurrentIndex(1)
    dialog.numbers.editors["row_first"].box.click()
    assert "[[05.10]]" in key_at(settled.campaign, settled.map.id, settled.hex(3, 3)).text


def test_a_child_map_is_made_entered_left_and_deleted(settled):
    parent, refusals = settled.map.id, settled.refusals()
    settled.window.commands["map.delete"].trigger()
    assert "The Lanterns is on this map" in refusals[0]
    before = settled.state()
    settled.tab("land", (11, 5)).child.click()
    settled.dialog().go.click()
    assert (settled.map.name, settled.map.parent) == ("Old Mill", parent)
    settled.window.commands["map.parent"].trigger()
    assert (settled.map.id, settled.workspace.selected) == (parent, settled.hex(11, 5))
    settled.double_click((11, 5))
    assert settled.map.name == "Old Mill"
    settled.choices.set(tool="brush")
    settled.click((2, 2))
    settled.push(settled.dialog("map.delete"), "Delete")
    assert settled.state() == before and not broken_links(settled.campaign)


def test_search_finds_keys_labels_zones_creatures_and_numbers(settled):
    settled.window.commands["find"].trigger()
    listing = settled.window.part(Finder).search

    def found(words):
        listing.box.setText(words)
        listing.refresh()
        return [(hit.kind.title(), hit.name) for hit in listing.model.rows]

    assert found("mill")[:2] == [("Key", "Old Mill"), ("Label", "Millers' Vale")]
    assert found("hunting gro") == [("Zone", "Hunting ground")]
    assert {("Creature", "Bandit"), ("Zone", "Lair")} <= set(found("bandit"))
    assert found("0303") == [("Hex", "Test map")]
    assert found("ghost grinding") == [("Key", "Old Mill")]
    QTest.keyClick(listing.box, Qt.Key.Key_Return)
    assert settled.workspace.selected == settled.hex(11, 5)


def test_go_to_takes_a_number_or_a_name(settled):
    dialog = settled.dialog("go_to")
    QTest.keyClicks(dialog.box, "4040")
    QTest.keyClick(dialog.box, Qt.Key.Key_Return)
    assert "0101 to 1210" in dialog.problem.text()
    dialog.box.setText("well")
    QTest.keyClick(dialog.box, Qt.Key.Key_Return)
    assert settled.workspace.selected == settled.hex(3, 3)


def test_the_keyed_list_sorts_and_the_unkeyed_list_follows_the_party(settled):
    finder = settled.window.part(Finder)
    settled.window.commands["find.keyed"].trigger()
    assert [key.title for key in finder.keyed.model.rows] == ["Well", "Old Mill"]
    finder.keyed.table.sortByColumn(1, Qt.SortOrder.AscendingOrder)
    finder.keyed.table.selectRow(0)
    assert settled.workspace.selected == settled.hex(11, 5)
    settled.window.commands["find.unkeyed"].trigger()
    finder.unkeyed.steps.setValue(1)
    numbers = {settled.map.number(gap.hex) for gap in finder.unkeyed.model.rows}
    assert numbers == {"1205", "1204", "1206", "1106"}


def test_with_the_last_map_deleted_every_tool_and_list_is_harmless(hand):
    for name in TABS:
        hand.tab(name, (2, 2))
    hand.control("c")
    hand.push(hand.dialog("map.delete"), "Delete")
    before = hand.state()
    for tool in TOOLS:
        for ink in ("region", "zone", "ti"):
            hand.choices.set(tool=tool.id, ink=ink)
        hand.drag(QPointF(40, 40), QPointF(90, 90))
    for id in ("find", "find.keyed", "find.unkeyed", "hexes.paste", "hexes.all", "go_to", "map.resize"):
        hand.window.commands[id].trigger()
    assert hand.map is None and hand.state() == before
    hand.dialog("map.new").go.click()
    assert hand.view.scene.bounds.columns == 24


def test_the_layout_changes_until_a_path_depends_on_it(hand):
    def choose(number):
        dialog = hand.dialog("map.properties")
        dialog.layouts.offer(number)
        dialog.accept()
        return dialog

    hand.take("brush", terrain="swamp")
    hand.click((5, 4))
    with hand.session.edit("Key") as draft:
        for row in (3, 4, 5):
            put_key(draft, key_at(draft, hand.map.id, hand.hex(5, row)).but(title=f"Row {row}"))
    choose(2)
    assert hand.map.layout == LAYOUTS[2]
    assert hand.terrain(5, 4) == "swamp"
    assert {hand.map.number(key.hex): key.title for key in hand.campaign.all(HexKey)} == {
        f"050{row}": f"Row {row}" for row in (3, 4, 5)
    }
    assert key_at(hand.campaign, hand.map.id, hand.hex(5, 4)).title == "Row 4"
    hand.take("path", path="road")
    hand.drag((2, 5), (9, 5))
    dialog = choose(1)
    assert "paths" in dialog.problem.text()
    assert hand.map.layout == LAYOUTS[dialog.layouts.value] == LAYOUTS[2]


def test_a_zone_that_is_searched_for_opens_at_its_card(settled):
    zone = settled.campaign.all(Zone)[-1]
    settled.window.commands["find"].trigger()
    QTest.keyClicks(box := settled.window.part(Finder).search.box, zone.name)
    QTest.keyClick(box, Qt.Key.Key_Return)
    card = settled.window.findChild(ZoneCard)
    assert card.isVisible()
    assert card.form.record_id == zone.id
