from itertools import pairwise
from random import Random

import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from hexjourney.core.hexes import distance, line, neighbour
from hexjourney.core.pictures import Picture
from hexjourney.ui.kit.forms import NumberEditor
from hexjourney.ui.map_editor.hex_panel import TABS, HexPanel
from hexjourney.ui.map_editor.layer_panels import LayerPanel
from hexjourney.ui.map_editor.selection import Selection
from hexjourney.ui.map_editor.toolbox import TOOLS
from hexjourney.world.features import Edge, Feature, Label, MapPath, Region
from hexjourney.world.keys import key_at, put_key
from hexjourney.world.maps import new_map, terrain_at, value_at
from hexjourney.world.zone_editing import ZoneTemplate, apply_template
from hexjourney.world.zone_graph import zone_graph
from hexjourney.world.zones import Zone

SHIFT = Qt.KeyboardModifier.ShiftModifier
SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle cx="4" cy="4" r="4" fill="red"/></svg>'


def painted(hand, terrain):
    return {(c, r) for c in range(1, 13) for r in range(1, 11) if hand.terrain(c, r) == terrain}


def furnish(hand, column, row):
    at = hand.hex(column, row)
    with hand.session.edit("Furnish") as draft:
        put_key(draft, key_at(draft, hand.map.id, at).but(text="A mill"))
        put_key(draft, key_at(draft, hand.map.id, hand.hex(12, 1)).but(text=f"See [[{hand.map.number(at)}]]"))
        apply_template(draft, hand.map.id, at, draft.get(ZoneTemplate, "ruin"))


def test_a_fast_stroke_leaves_no_gap_and_is_one_undo_step(hand):
    palette = hand.panel.sections["terrain"].list
    (hills,) = palette.findItems("Hills", Qt.MatchFlag.MatchExactly)
    QTest.mouseClick(palette.viewport(), Qt.MouseButton.LeftButton, pos=palette.visualItemRect(hills).center())
    hand.drag((1, 1), (11, 8))
    assert {hand.hex(*place) for place in painted(hand, "hills")} == set(line(hand.hex(1, 1), hand.hex(11, 8)))
    hand.control("z")
    assert not painted(hand, "hills")


def test_brush_size_line_fill_and_eyedropper(hand):
    hand.take("brush", terrain="forest")
    QTest.keyClick(hand.view, "]")
    hand.click((3, 3))
    assert len(painted(hand, "forest")) == 7
    hand.take("line", terrain="sea", size=1)
    hand.drag((7, 1), (10, 4), (7, 10))
    assert painted(hand, "sea") == {(7, row) for row in range(1, 11)}
    hand.take("fill", terrain="desert")
    hand.click((10, 5))
    assert len(painted(hand, "desert")) == 50
    hand.take("eyedropper")
    hand.click((3, 3))
    hand.click((12, 10))
    assert hand.terrain(12, 10) == "forest"


def test_an_index_is_painted_under_its_overlay(hand):
    hand.take("brush")
    hand.choices.set(ink="ti")
    hand.enter(hand.panel.sections["offset"].findChild(NumberEditor), "-3")
    hand.click((4, 4))
    assert value_at(hand.campaign, hand.map, "ti", hand.hex(4, 4)) == -3
    assert hand.view.scene.overlay is not None
    hand.take("eraser")
    hand.click((4, 4))
    assert value_at(hand.campaign, hand.map, "ti", hand.hex(4, 4)) == 0


def test_a_region_is_added_painted_and_deleted(hand):
    refusals = hand.refusals()
    hand.take("brush", ink="region")
    hand.click((2, 2))
    assert refusals == ["Choose a region to paint, or add one."]
    palette = hand.panel.sections["region"]
    hand.push(palette, "Add Region")
    hand.enter(palette.form.editors["table"], "Swamp")
    hand.drag((2, 2), (2, 4))
    (region,) = hand.campaign.all(Region)
    assert (region.table, value_at(hand.campaign, hand.map, "region", hand.hex(2, 3))) == ("swamp", region.number)
    palette.remove.click()
    assert value_at(hand.campaign, hand.map, "region", hand.hex(2, 3)) == 0


def test_a_zone_painted_over_seven_hexes_has_eighteen_edges_on_every_row(hand):
    for place in [(5, 2), (6, 3), (5, 4), (6, 5)]:
        hand.push(hand.tab("zones", place), "Add Zone")
        hand.tab("zones").zone.paint.click()
        hand.choices.set(size=2)
        hand.click(place)
        assert hand.view.outline_of(hand.view.scene.outlines[-1].hexes).elementCount() == 2 * 18


def test_moving_a_selection_takes_its_key_zones_and_links(hand):
    hand.take("brush", terrain="swamp")
    hand.drag((2, 2), (3, 2))
    furnish(hand, 2, 2)
    zones = [zone.id for zone in hand.campaign.all(Zone)]
    hand.take("select")
    hand.drag((2, 2), (3, 3))
    hand.drag((2, 2), (7, 6))
    assert painted(hand, "swamp") == {(7, 6), (8, 5)}
    graph = zone_graph(hand.campaign, hand.map.id, hand.hex(7, 6))
    assert (list(graph.zones), len(graph.drawn)) == (zones, 2)
    assert key_at(hand.campaign, hand.map.id, hand.hex(7, 6)).text == "A mill"
    assert key_at(hand.campaign, hand.map.id, hand.hex(12, 1)).text == "See [[0706]]"
    refusals, before = hand.refusals(), hand.state()
    hand.drag((7, 6), (12, 10))
    assert "off the edge" in refusals[0] and hand.state() == before


def test_like_terrain_is_copied_and_pasted_with_zones_of_its_own(hand):
    hand.take("brush", terrain="swamp")
    hand.drag((2, 2), (2, 3))
    hand.click((10, 9))
    furnish(hand, 2, 3)
    hand.take("like", contiguous=False)
    hand.click((2, 2))
    assert len(hand.window.part(Selection).hexes) == 3
    hand.click((10, 9), modifiers=Qt.KeyboardModifier.ControlModifier)
    assert hand.window.part(Selection).hexes is None
    hand.choices.set(contiguous=True)
    hand.click((2, 2))
    hand.control("c")
    hand.control("v")
    hand.click((5, 7))
    assert painted(hand, "swamp") == {(2, 2), (2, 3), (10, 9), (5, 6), (5, 7)}
    old, new = (zone_graph(hand.campaign, hand.map.id, hand.hex(*place)) for place in ((2, 3), (5, 7)))
    assert old.zones.keys().isdisjoint(new.zones) and len(new.drawn) == 2 and not new.unreachable()
    QTest.keyClick(hand.view, Qt.Key.Key_Delete)
    assert len(hand.campaign.all(Zone)) == 2 and len(painted(hand, "swamp")) == 3


def test_a_road_routes_round_water_joins_reshapes_and_is_cut(hand):
    hand.take("brush", terrain="lake")
    hand.drag((5, 4), (5, 6))
    hand.take("path", path="road")
    hand.drag((2, 5), (8, 5))
    hand.click((8, 5))
    hand.click((10, 3))
    hand.double_click((11, 1))
    (road,) = hand.campaign.all(MapPath)
    assert (road.hexes[0], road.hexes[-1]) == (hand.hex(2, 5), hand.hex(11, 1))
    assert not any(terrain_at(hand.campaign, hand.map, at).water for at in road.hexes)
    hand.drag((10, 3), (12, 5))
    (bent,) = hand.campaign.all(MapPath)
    assert hand.hex(12, 5) in bent.hexes and bent.hexes[:6] == road.hexes[:6]
    assert all(distance(a, b) == 1 for a, b in pairwise(bent.hexes))
    hand.take("eraser")
    hand.click((8, 5))
    assert len(hand.campaign.all(MapPath)) == 2


def test_a_path_snaps_to_a_loose_end_nearby(hand):
    hand.take("path", path="trail")
    hand.drag((2, 2), (2, 5))
    end, beyond = (hand.view.point_of(hand.hex(2, row)) for row in (5, 6))
    hand.drag((2, 9), end * 0.35 + beyond * 0.65)
    assert [len(path.hexes) for path in hand.campaign.all(MapPath)] == [8]


def test_a_bridge_needs_a_river_and_replaces_a_ford(hand):
    refusals = hand.refusals()
    hand.take("crossing", crossing="ford")
    hand.click((4, 4))
    assert refusals == ["There is no river or canyon in 0404 for a ford to cross."]
    hand.take("path", path="river")
    hand.drag((4, 1), (4, 8))
    hand.take("crossing")
    hand.click((4, 4))
    hand.push(hand.panel, "Bridge")
    hand.click((4, 4))
    assert [feature.icon for feature in hand.campaign.all(Feature)] == ["bridge"]


@pytest.mark.parametrize("towards", [1, 11])
def test_a_dragged_cliff_is_unbroken_and_drops_one_way(hand, towards):
    hand.take("edge")
    start = hand.view.point_of(hand.hex(6, 5)) + QPointF(0, hand.view.camera.radius * 0.8)
    hand.drag(start, QPointF(hand.view.point_of(hand.hex(towards, 5)).x(), start.y()))
    edges, layout = hand.campaign.all(Edge), hand.map.layout
    corners = {
        tuple(round(n, 3) for n in layout.corners(edge.hex)[(edge.side + end) % 6]) for edge in edges for end in (0, 1)
    }
    assert len(edges) >= 7 and len(corners) == len(edges) + 1
    assert all(layout.centre(neighbour(edge.hex, edge.side))[1] > layout.centre(edge.hex)[1] for edge in edges)
    hand.click(start)
    assert len(hand.campaign.all(Edge)) == len(edges) - 1


def test_icons_and_labels_are_placed_and_moved(hand):
    hand.take("icon", icon="tower")
    hand.click((3, 3))
    hand.drag((3, 3), (5, 5))
    assert [(it.icon, it.hex) for it in hand.campaign.all(Feature)] == [("tower", hand.hex(5, 5))]
    tool = hand.take("label")
    hand.click((8, 8))
    QTest.keyClicks(tool.box, "The Bleak Fells")
    hand.press((8, 8), (9, 2))
    hand.release((9, 2))
    assert [(it.text, it.hex) for it in hand.campaign.all(Label)] == [("The Bleak Fells", hand.hex(9, 2))]
    hand.click((9, 2))
    QTest.keyClick(tool.box, Qt.Key.Key_Delete)
    QTest.keyClick(tool.box, Qt.Key.Key_Return)
    assert not hand.campaign.all(Label)


def test_the_ruler_gives_hexes_distance_and_watches(hand):
    hand.take("brush", terrain="lake")
    hand.click((3, 4))
    ruler = hand.take("ruler")
    hand.drag((3, 2), (3, 7))
    assert ruler.reading == "5 hexes · 30 miles · 6 watches on foot"


def test_an_underlay_is_chosen_moved_scaled_and_removed(hand, tmp_path):
    scan = QImage(40, 30, QImage.Format.Format_RGB32)
    scan.fill(0)
    scan.save(str(tmp_path / "scan.png"))
    hand.take("underlay")
    hand.push(hand.panel, "Choose Image…")
    hand.choose_file(tmp_path / "scan.png")
    first = hand.map.underlay
    hand.drag((2, 2), (4, 2))
    assert hand.map.underlay.x == pytest.approx(first.x + 3, abs=0.05)
    hand.drag((8, 2), (12, 2), modifiers=SHIFT)
    assert hand.map.underlay.width > first.width * 1.5
    hand.push(hand.panel, "Remove Image")
    assert hand.map.underlay is None and not hand.campaign.all(Picture)


def test_her_own_art_becomes_an_icon_and_a_terrain_and_bad_art_changes_nothing(hand, tmp_path):
    (tmp_path / "totem.svg").write_text(SVG)
    (tmp_path / "torn.png").write_text("not an image")
    refusals, before = hand.refusals(), hand.state()
    hand.take("icon")
    for name in ("torn.png", "gone.png"):
        hand.push(hand.panel, "Add from PNG or SVG…")
        hand.choose_file(tmp_path / name)
        assert refusals[-1].startswith(name) and hand.state() == before
    hand.push(hand.panel, "Add from PNG or SVG…")
    hand.choose_file(tmp_path / "totem.svg")
    hand.click((2, 2))
    assert hand.view.scene.marks[0].image.content == SVG.encode()
    hand.panel.sections["icons"].remove.click()
    assert "still used in 1 place" in refusals[-1]
    hand.choices.set(tool="brush")
    hand.panel.sections["terrain"].from_picture.click()
    hand.choose_file(tmp_path / "totem.svg")
    hand.push(hand.dialog(), "Close")
    hand.click((3, 3))
    assert terrain_at(hand.campaign, hand.map, hand.hex(3, 3)).name == "Totem"
    assert len(hand.campaign.all(Picture)) == 1


def test_a_locked_layer_is_left_alone_and_a_hidden_one_comes_back(hand):
    layers, refusals = hand.window.findChild(LayerPanel), hand.refusals()
    hand.take("brush", terrain="forest")
    hand.click((2, 2))
    layers.locks["terrain"].click()
    hand.click((3, 3))
    assert "locked" in refusals[0]
    hand.view.set_options(hidden=frozenset({"features"}))
    hand.take("icon")
    hand.click((2, 2))
    assert hand.view.scene.marks
    hand.take("select")
    hand.click((2, 2))
    hand.drag((2, 2), (6, 6))
    assert painted(hand, "forest") == {(2, 2)} and hand.campaign.all(Feature)[0].hex == hand.hex(6, 6)


def test_undo_in_the_middle_of_a_drag_drops_the_drag_with_every_tool(hand):
    start = hand.state()
    for tool in TOOLS:
        hand.take("icon")
        hand.click((9, 9))
        hand.take(tool.id)
        hand.press((2, 2), (4, 4))
        hand.view.grab()
        hand.control("z")
        hand.send(hand.MOVE, (6, 6))
        hand.release((6, 6))
        # A fill is made on the press, so that is what the undo took.
        if tool.id == "fill":
            hand.control("z")
        assert hand.state() == start, tool.id


@pytest.mark.parametrize("seed", range(3))
def test_undoing_random_edits_restores_the_start(hand, seed):
    random, start = Random(seed), hand.state()
    furnish(hand, 4, 4)
    for _ in range(70):
        tool = hand.take(
            random.choice(TOOLS).id, size=random.randint(1, 3), terrain=random.choice(["hills", "sea", "forest"]),
            ink=random.choice(["terrain", "terrain", "hi", "secret", "zone"]),
            path=random.choice(["river", "road", "border"]),
            zone=next((zone.id for zone in hand.campaign.all(Zone)), ""),
        )  # fmt: skip
        places = [(random.randint(0, 13), random.randint(0, 11)) for _ in range(random.randint(1, 3))]
        hand.drag(*places, modifiers=random.choice([Qt.KeyboardModifier.NoModifier] * 3 + [SHIFT]))
        if tool.id == "label" and tool.box:
            QTest.keyClicks(tool.box, "Here")
        if random.random() < 0.2:
            hand.view.setFocus()
            hand.control(random.choice("cxvvz"))
            hand.click(places[0])
        for path in hand.campaign.all(MapPath):
            assert all(distance(a, b) == 1 and hand.map.holds(b) for a, b in pairwise(path.hexes))
    hand.view.setFocus()
    end = hand.state()
    assert hand.steps() > 15
    steps = hand.steps()
    for _ in range(steps):
        hand.control("z")
    assert hand.state() == start
    for _ in range(steps):
        hand.control("y")
    assert hand.state() == end


def test_a_fill_inside_the_selection_paints_just_that(hand):
    hand.take("select")
    hand.drag((2, 2), (4, 3))
    hand.drag((9, 9), (9, 10), modifiers=SHIFT)
    hand.take("fill", terrain="tundra")
    hand.click((3, 3))
    assert len(painted(hand, "tundra")) == 8
    hand.take("pointer")
    QTest.keyClick(hand.view, Qt.Key.Key_Escape)
    assert hand.window.part(Selection).hexes is None


def test_a_river_that_runs_off_the_map_can_be_reshaped(hand):
    hexes = tuple(hand.hex(3, row) for row in range(7))
    hand.workspace.edit("Import", lambda draft: draft.put(MapPath(id="r", map=hand.map.id, kind="river", hexes=hexes)))
    hand.take("path", path="river")
    hand.drag((3, 2), (6, 3))
    (river,) = hand.campaign.all(MapPath)
    assert (river.hexes[0], river.hexes[-4:]) == (hexes[0], hexes[-4:]) and hand.hex(6, 3) in river.hexes


def test_an_icon_is_named_as_it_is_placed_and_undo_still_takes_it_back(hand):
    tool = hand.take("icon", icon="tower")
    hand.click((3, 3))
    QTest.keyClicks(QApplication.focusWidget(), "Bleak Spire")
    hand.click((6, 6))
    assert [it.name for it in hand.campaign.all(Feature)] == ["Bleak Spire", ""]
    hand.control("z")
    assert [it.name for it in hand.campaign.all(Feature)] == ["Bleak Spire"]
    assert hand.view.tool is tool
    assert not tool.box.isVisible()


def test_a_label_being_typed_is_kept_on_its_own_map_when_she_turns_to_another(hand):
    first = hand.map.id
    with hand.session.edit("Second") as draft:
        second = new_map(draft, "Second", 5, 5)
    tool = hand.take("label")
    hand.click((8, 8))
    QTest.keyClicks(tool.box, "Fells")
    hand.workspace.set_map(second.id)
    hand.view.setFocus()
    assert [(it.map, it.text) for it in hand.campaign.all(Label)] == [(first, "Fells")]


def test_the_right_click_menu_copies_a_hex_and_pastes_it_where_she_points(hand):
    def choose(place, text):
        point = hand.view.point_of(hand.hex(*place)).toPoint()
        QTest.mouseClick(hand.view, Qt.MouseButton.RightButton, pos=point)
        menu = QApplication.activePopupWidget()
        (action,) = [it for it in menu.actions() if it.text() == text]
        QTest.mouseClick(menu, Qt.MouseButton.LeftButton, pos=menu.actionGeometry(action).center())

    furnish(hand, 3, 3)
    choose((3, 3), "Copy Hexes")
    choose((9, 6), "Paste Here")
    copy, original = (key_at(hand.campaign, hand.map.id, hand.hex(*place)) for place in ((9, 6), (3, 3)))
    assert copy.text == original.text != ""
    choose((9, 6), "This Hex's Zones")
    assert hand.window.part(HexPanel).tabs.currentIndex() == TABS.index("zones")
    choose((9, 6), "Delete Hexes")
    assert not key_at(hand.campaign, hand.map.id, hand.hex(9, 6)).text
