import json

import pytest

from hexjourney.app.session import Session
from hexjourney.characters.creatures import Creature
from hexjourney.cli.main import main
from hexjourney.core.hexes import Hex
from hexjourney.operations.health import change_rulebook
from hexjourney.world.features import Feature
from hexjourney.world.keys import key_at
from hexjourney.world.maps import HexMap, Numbering, paint, set_values
from hexjourney.world.tables import Entry, Table
from tests.journey_records import journey_creature, journey_harm


@pytest.fixture
def run(capsys, campaign_path):
    def ran(command, *options):
        return main([command, str(campaign_path), *options]), *capsys.readouterr()

    return ran


def change(path, edit):
    with Session(path) as session, session.edit("Change") as draft:
        edit(draft, draft.all(HexMap)[0])


def test_info_gives_layout_by_the_gms_numbers_and_a_creatures_costs(run, campaign_path):
    change(campaign_path, lambda draft, hex_map: draft.put(hex_map.but(numbering=Numbering(column_shift=-1))))
    change(
        campaign_path,
        lambda draft, _: journey_creature(id="0", name="Thug", speed="4", weight=8, health="2d4").put(draft),
    )
    facts = json.loads(run("info", "--json")[1])
    assert facts["maps"] == [{"name": "Test map", "orientation": "flat", "shifted": "odd", "columns": 12, "rows": 10}]
    thug = facts["creatures"][0]
    assert (thug["hit_points"], thug["wound_limit"]) == (8, 5)
    assert list(thug["costs"]["physical"].values()) == [24, 19, 14, 10, 5, 2]
    assert list(thug["costs"]["mental"].values()) == [17, 14, 11, 7, 4, 2]
    assert "12 x 10 flat hexes, odd columns lower" in run("info")[1]


def test_info_describes_a_hex(run, campaign_path):
    def edit(draft, hex_map):
        at = hex_map.numbered(4, 2)
        paint(draft, hex_map.id, [at], "jungle")
        set_values(draft, hex_map, "ti", [at], 2)
        draft.put(key_at(draft, hex_map.id, at).but(text="Vines."))
        draft.put(Feature(id="f", map=hex_map.id, hex=at, icon="ruin", name="Old Gate"))

    change(campaign_path, edit)
    facts = json.loads(run("info", "--hex=4,2", "--json")[1])
    wanted = {"terrain": "jungle", "danger": 3, "ti": 5, "hi": 4, "wi": 1, "features": ["Old Gate"], "key": "Vines."}
    assert facts.items() >= wanted.items()
    assert "Features: Old Gate" in run("info", "--hex", "0402")[1]


@pytest.mark.parametrize(("option", "why"), [("--hex=40,2", "from 1,1 to 12,10"), ("--map=Moon", "Test map")])
def test_a_failure_is_one_line(run, option, why):
    status, printed, complaint = run("info", option)
    assert (status, printed, complaint.count("\n")) == (1, "", 1)
    assert why in complaint


def test_check_names_gaps_and_broken_links(run, campaign_path):
    assert run("check")[0] == 0

    def spoil(draft, hex_map):
        draft.put(Table(id="t", name="Holes", dice="d6", entries=(Entry(text="Rats", low=1, high=5),)))
        draft.delete(Creature, "bandit")
        draft.put(Feature(id="f", map=hex_map.id, hex=Hex(1, 1), icon="ruin", name="Gate", picture="7"))

    change(campaign_path, spoil)
    status, printed, complaint = run("check")
    assert (status, complaint.count("\n")) == (1, 1)
    assert all(
        words in printed for words in ("Holes", "missing creature (bandit)", "“Gate” refers to a missing picture")
    )


def test_info_gives_each_characters_one_health(run, campaign_path):
    def wound(draft, hex_map):
        journey_harm(id="ansa", lost=5).put(draft)
        change_rulebook(draft, "indivisible")

    change(campaign_path, wound)
    ansa = json.loads(run("info", "--json")[1])["characters"][0]
    assert (ansa["state"], ansa["health"]) == ("up", {"wounds": {"value": 7, "most": 14}})
    assert "Ansa Reedwalker: Wounds 7/14" in run("info")[1].splitlines()
