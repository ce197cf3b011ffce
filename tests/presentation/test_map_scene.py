import numpy as np

from hexjourney.core.draft import Draft
from hexjourney.presentation.map_scene import MapOptions, map_scene
from hexjourney.world.features import Feature
from hexjourney.world.maps import HexMap, paint, set_values


def test_a_draft_shows_its_stroke_and_shares_all_else_with_the_campaign(session):
    (hex_map,) = session.campaign.all(HexMap)
    at = hex_map.layout.hex
    with session.edit("Start") as draft:
        paint(draft, hex_map.id, [at(1, 1)], "sea")
        draft.put(Feature(id="f", map=hex_map.id, hex=at(2, 2), icon="cave", name="Den", visibility="hidden"))
    stored, draft = map_scene(session.campaign, hex_map.id), Draft(session.campaign)
    paint(draft, hex_map.id, [at(3, 2)], "forest")
    shown = map_scene(draft, hex_map.id)
    assert [shown.looks[number].glyph for number in shown.terrain[shown.terrain > 0]] == ["sea", "forest"]
    assert np.count_nonzero(stored.terrain) == 1
    assert shown.marks is stored.marks and shown.marks[0].secret
    assert map_scene(draft, hex_map.id, MapOptions(frozenset({"labels"}))).marks[0].name == ""


def test_an_overlay_adds_the_map_the_terrain_and_the_hex(session):
    (hex_map,) = session.campaign.all(HexMap)
    at = hex_map.layout.hex
    with session.edit("Start") as draft:
        draft.put(hex_map.but(ti=1))
        paint(draft, hex_map.id, [at(1, 1), at(2, 1), at(3, 1)], "desert")
        set_values(draft, hex_map, "ti", [at(2, 1)], -2)
        set_values(draft, hex_map, "ti", [at(3, 1)], 9)
    overlay = map_scene(session.campaign, hex_map.id, MapOptions(overlay="ti")).overlay
    assert overlay.values[0, :4].tolist() == [4, 2, 13, 1]
    assert [band.name for band in overlay.bands if band.value in (-1, 13)] == ["−1", "+13"]
