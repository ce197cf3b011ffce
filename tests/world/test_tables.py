from collections import Counter
from itertools import product
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hexjourney.characters.creatures import Creature, Group
from hexjourney.core.campaign import Snapshot
from hexjourney.core.draft import Draft
from hexjourney.core.errors import Refusal
from hexjourney.core.journal import place_id, wording
from hexjourney.core.prompts import SeededRoller
from hexjourney.operations.starting_library import starting_library
from hexjourney.rulebooks.journey.sheet import SKILLS
from hexjourney.world.features import HexKey, Region
from hexjourney.world.maps import new_map, paint, set_values
from hexjourney.world.merged_tables import Setting, live_table, merged_table, obstacle_of, static_obstacles
from hexjourney.world.obstacles import Effect, Obstacle
from hexjourney.world.table_edits import mended, with_dice, with_span
from hexjourney.world.table_faults import all_faults, table_faults
from hexjourney.world.table_odds import fitted_die, row_chances
from hexjourney.world.table_rolls import draw, draw_from
from hexjourney.world.table_text import groups_in
from hexjourney.world.tables import Entry, Table, entry_title
from hexjourney.world.terrain import Terrain
from hexjourney.world.zones import TableChange, Zone
from tests.scripted import Script

WEATHER_KINDS = ("clear", "cloudy", "fog", "rain", "storm", "snow", "blizzard", "haze", "dust storm")
NAMES = ("Wolf", "Bandit", "Bandit chief", "Harpy", "Lizardman", "Man-at-arms", "Spider, giant", "Rat", "Elves")
CREATURES = [Creature(id=name.lower(), name=name) for name in NAMES]


def table(id, *entries, dice=""):
    return Table(id=id, name=id.capitalize(), dice=dice, entries=entries)


def ranged(dice, *spans):
    return table("t", *(Entry(low=low, high=high, text=f"from {low}") for low, high in spans), dice=dice)


def drafted(*records):
    return Draft(Snapshot([*CREATURES, *records]))


def leaves(live, share=1.0):
    for row in live.rows:
        if row.chance:
            yield from leaves(row.inner, share * row.chance) if row.inner else [(row.entry, share * row.chance)]


def test_two_dice_follow_their_curve_and_never_crit():
    two_dice = ranged("2d6", (2, 2), (3, 6), (7, 7), (8, 12))
    assert row_chances(two_dice) == pytest.approx([1 / 36, 14 / 36, 6 / 36, 15 / 36])
    assert draw_from(drafted(two_dice), Script("3 3"), "t").name == "from 3"


@given(st.lists(st.integers(0, 30), min_size=1, max_size=12).filter(any))
def test_a_fitted_die_is_real_and_gives_the_weights_exactly(weights):
    sides, runs = fitted_die([weight / sum(weights) for weight in weights])
    faces = {run.row: run.high - run.low + 1 for run in runs}
    assert sides in (4, 6, 8, 10, 12, 20, 100, 1000)
    assert sides / 2 <= runs[-1].high <= sides
    assert [faces.get(row, 0) * sum(weights) for row in range(len(weights))] == [w * runs[-1].high for w in weights]


@pytest.mark.parametrize(
    ("tables", "message"),
    [
        (
            [table("t", Entry(text="Rain"), Entry(text="Owls", weight=None))],
            r"“T”, row 2 \(Owls\): the weight is blank",
        ),
        ([table("t")], "“T”: it is empty"),
        ([table("t", Entry(), Entry(table="u")), table("u")], r"“U”: it is empty.*“T”, row 2 \(U\)"),
        ([table("t", Entry(table="u")), table("u", Entry(table="t"))], r"row 1 \(U\): this table and “U” call each"),
        ([table("t", Entry(table="t"))], "row 1.*calls itself"),
        ([table("t", Entry(weight=0))], "row 1: neither this row nor any other"),
        ([table("t" * n, Entry(table="t" * (n + 1))) for n in range(1, 1500)], "row 1.*at most 20 deep"),
    ],
)
def test_a_fatal_fault_names_its_row_before_any_die_is_rolled(tables, message):
    draft = drafted(*tables)
    with pytest.raises(Refusal, match=message):
        draw_from(draft, Script(), "t")
    assert not draft.lines


def test_twenty_tables_that_each_branch_are_drawn_from():
    chain = [table(f"t{n}", *[Entry(table=f"t{n + 1}")] * 6) for n in range(1, 20)]
    draft = drafted(*chain, table("t20", Entry(text="The bottom")))
    assert draw_from(draft, SeededRoller(Random(1)), "t1").name == "The bottom"


def test_a_gap_is_named_and_rolled_again():
    draft = drafted(ranged("2d6", (2, 7), (9, 12)))
    assert draw_from(draft, Script("4 4", "5 5"), "t").name == "from 9"
    assert wording(draft.lines[0][1]) == "Table “T”, row 1 (from 2): there is a gap after it, with no row for 8."


def test_overlaps_strays_and_broken_links_are_named():
    faulty = ranged("d6", (1, 3), (3, 7))
    faulty = faulty.but(entries=(*faulty.entries, Entry(obstacle="gone")))
    assert [(fault.row, fault.problem) for fault in table_faults(drafted(faulty), "t") if not fault.fatal] == [
        (1, "3–7 is outside the 1–6 of d6"),
        (1, "it overlaps row 1 on 3"),
        (2, "the roll is blank"),
        (2, "the obstacle that it leads to has been deleted"),
    ]


@given(
    st.sampled_from(["d20", "2d6", "d100"]),
    st.lists(st.tuples(st.integers(0, 22), st.integers(0, 22)), min_size=1, max_size=9),
)
def test_mending_leaves_no_fault_and_loses_no_row(dice, spans):
    whole = mended(ranged(dice, *spans))
    assert not table_faults(drafted(whole), "t")
    assert len(whole.entries) == len(spans) and all(row_chances(whole))


def test_a_rows_own_words_come_before_its_obstacles():
    draft = drafted(
        Obstacle(id="o", name="Mud", text="It is deep."), table("t", Entry(text="By the mill.", obstacle="o"))
    )
    assert draw_from(draft, Script(), "t").text == "By the mill.\nIt is deep."


def test_changing_the_dice_keeps_the_odds():
    weighted = table("t", Entry(weight=1), Entry(weight=3))
    assert [(entry.low, entry.high) for entry in with_dice(weighted, "d20").entries] == [(1, 5), (6, 20)]
    assert [entry.weight for entry in with_dice(ranged("2d6", (2, 6), (7, 12)), "").entries] == [15, 21]


@pytest.mark.parametrize(
    ("typed", "span"), [("7", (7, 7)), ("96–00", (96, 100)), ("00-05", (0, 5)), ("90+", (90, 100))]
)
def test_rolls_are_read_as_tables_print_them(typed, span):
    entry = with_span(ranged("d100"), Entry(), typed)
    assert (entry.low, entry.high) == span


@pytest.mark.parametrize(
    ("text", "groups"),
    [
        ("2d4 WOLVES", {"wolf": "2d4"}),
        ("1d4 grey wolves and a bandit chief", {"wolf": "d4", "bandit chief": "1"}),
        ("Harpies (d6+1)", {"harpy": "d6+1"}),
        ("three lizardmen led by 2-8 men-at-arms", {"lizardman": "3", "man-at-arms": "2d4"}),
        ("A pair of giant spiders, fighting an elf", {"spider, giant": "2", "elves": "1"}),
        ("2d4 × Wolf, Bandit chief", {"wolf": "2d4", "bandit chief": "1"}),
        ("Wolf tracks, and a dead bandit", {}),
        ("A fair rate for 2d6 rations", {}),
    ],
)
def test_creatures_are_found_in_text(text, groups):
    assert {group.creature: group.count for group in groups_in(drafted(), text)} == groups


@pytest.fixture
def place():
    """A hex of woods, and a function that gives its odds by title."""
    wolves = Entry(text="Wolves", groups=(Group(creature="wolf", count="2d4"),))
    draft = drafted(
        Terrain(id="woods", name="Woods", colour="#000000", table="woods"),
        table(
            "woods",
            Entry(table="beasts"),
            Entry(text="Mud", weather=("rain",)),
            Entry(text="Moths", light="dark"),
            Entry(text="Oak"),
        ),
        table("beasts", wolves, Entry(text="Deer")),
        table("lair", Entry(groups=(Group(creature="bandit chief"),))),
        table("realm", Entry(text="Patrol")),
    )
    hex_map = new_map(draft, "Map", 3, 3)
    at = hex_map.numbered(2, 2)
    paint(draft, hex_map.id, [at], "woods")

    class Place:
        def __init__(self):
            self.draft, self.map, self.at = draft, draft.get(type(hex_map), hex_map.id), at

        def zone(self, *changes, **fields):
            return Zone(id="z", map=self.map.id, name="Den", hexes=(at,), table_changes=changes, **fields)

        def merged(self, *zones, dark=False, weather="clear"):
            return merged_table(draft, self.map, at, zones, dark=dark, weather=weather)

        def odds(self, *zones, **when):
            parts = self.merged(*zones, **when).parts
            return {entry_title(draft, e): round(p, 4) for part in parts for e, p in leaves(part.live, part.chance)}

    return Place()


def test_light_and_weather_filter_rows(place):
    assert place.odds() == {"Wolves": 0.25, "Deer": 0.25, "Oak": 0.5}
    assert place.odds(dark=True, weather="rain") == {
        "Wolves": 0.125,
        "Deer": 0.125,
        "Mud": 0.25,
        "Moths": 0.25,
        "Oak": 0.25,
    }


def test_terrain_region_and_hex_share_equally(place):
    place.draft.put(Region(id="r", map=place.map.id, number=1, name="Realm", table="realm"))
    set_values(place.draft, place.map, "region", [place.at], 1)
    place.draft.put(HexKey(id=place_id(place.map.id, place.at), map=place.map.id, hex=place.at, table="lair"))
    assert [part.origin for part in place.merged().parts] == ["Terrain: Woods", "Region: Realm", "This hex"]
    assert place.odds()["Patrol"] == place.odds()["Bandit chief"] == 0.3333


def test_a_zone_adds_replaces_and_reweighs_until_it_is_cleared(place):
    assert place.odds(place.zone(TableChange(table="lair", factor=3)))["Bandit chief"] == 0.75
    lair = place.zone(TableChange(how="replace", table="lair"))
    assert place.odds(lair) == {"Bandit chief": 1}
    assert place.odds(lair.but(cleared=True)) == place.odds()
    assert place.odds(place.zone(TableChange(how="reweigh", match="wolf", factor=5)))["Wolves"] == 0.625
    assert place.odds(place.zone(TableChange(how="reweigh", match="beasts", factor=0))) == {"Oak": 1}


def test_a_dead_unique_creature_is_never_met(place):
    place.draft.put(Obstacle(id="o", name="Chief", kind="creature", groups=(Group(creature="bandit chief"),)))
    lair = place.zone(TableChange(table="lair"), obstacles=("o",))
    assert len(static_obstacles(place.draft, lair)) == 1
    assert not static_obstacles(place.draft, lair.but(cleared=True))
    place.draft.put(Creature(id="bandit chief", name="Bandit chief", unique=True, dead=True))
    assert place.odds(lair) == place.odds()
    assert not static_obstacles(place.draft, lair)


def test_draws_agree_with_the_odds_shown(place):
    zone = place.zone(TableChange(table="lair", factor=0.5), TableChange(how="reweigh", match="wolves", factor=3))
    roller, merged = SeededRoller(Random(3)), place.merged(zone)
    drawn = Counter(draw(place.draft, roller, merged).name for _ in range(4000))
    assert {name: count / 4000 for name, count in drawn.items()} == pytest.approx(place.odds(zone), abs=0.025)


def test_no_shipped_table_has_a_fault_and_every_obstacle_can_be_met():
    library = Snapshot(starting_library())
    assert all_faults(library) == []
    assert {e.obstacle for t in library.all(Table) for e in t.entries} - {""} == {o.id for o in library.all(Obstacle)}


def test_every_terrain_gives_under_half_creatures_in_any_light_and_weather():
    library = Snapshot(starting_library())
    for terrain, dark, weather in product(library.all(Terrain), (False, True), WEATHER_KINDS):
        odds = list(leaves(live_table(library, terrain.table, Setting(dark, weather))))
        assert sum(chance for _, chance in odds) == pytest.approx(1)
        creatures = sum(chance for entry, chance in odds if obstacle_of(library, entry).kind == "creature")
        assert 0.1 < creatures < 0.5, (terrain.id, dark, weather)


def test_shipped_hazards_bite_and_most_discoveries_give():
    obstacles = Snapshot(starting_library()).all(Obstacle)
    dangers = [each for each in obstacles if each.kind in ("hazard", "composite")]
    assert len(dangers) >= 25
    assert all(each.effect != Effect() and each.skill in {*SKILLS, "reflex"} for each in dangers)
    assert sum(each.kind == "discovery" and bool(each.reveals or each.effect != Effect()) for each in obstacles) >= 30


def _problems(made):
    return [fault.problem for fault in table_faults(drafted(made), made.id)]


def test_only_totals_that_the_dice_can_give_are_gaps_or_overlaps():
    assert _problems(ranged("d66", (11, 16), (21, 38), (37, 66))) == []
    assert _problems(ranged("d66", (11, 15), (17, 17), (23, 66))) == [
        "there is a gap after it, with no row for 16–22",
        "17 cannot come up on d66",
    ]
    assert _problems(ranged("4dF", (0, 4))) == ["there is a gap before it, with no row for -4 to -1"]
    assert _problems(ranged("2d6x10", (20, 60), (70, 120))) == []


def test_rows_have_exact_odds_on_any_dice():
    assert row_chances(ranged("d66", (11, 21), (22, 66))) == [7 / 36, 29 / 36]
    assert row_chances(ranged("4dF", (-4, -1), (0, 0), (1, 4))) == [31 / 81, 19 / 81, 31 / 81]
    assert row_chances(ranged("2d20kh1", (1, 10), (11, 20))) == [0.25, 0.75]


@pytest.mark.parametrize("dice", ["d66", "d666", "4dF", "3d6x10", "d20-d4", "4d6dl1", "d4x100+d6"])
def test_new_dice_and_mending_leave_no_fault(dice):
    made = with_dice(ranged("d6", (1, 1), (2, 3), (4, 5), (6, 6)), dice)
    assert _problems(made) == []
    assert _problems(mended(made.but(entries=made.entries[1::2]))) == []


def test_the_average_of_a_d66_has_a_row():
    draft = drafted(ranged("d66", (11, 35), (36, 36), (41, 66)))
    assert draw_from(draft, Script("average"), "t").name == "from 36"


def test_dice_with_too_many_totals_are_refused_and_a_stored_table_says_so():
    with pytest.raises(Refusal, match="1,000,000 totals"):
        with_dice(ranged("d6", (1, 6)), "2d1000000")
    assert "only estimates" in _problems(ranged("2d1000000", (2, 2_000_000)))[0]


@pytest.mark.parametrize(
    ("text", "count"),
    [("2d4 × 10 rats", "2d4x10"), ("3d6kh1 wolves", "3d6kh1"), ("d8-d4 wolves", "d8-d4"), ("1-66 rats", "d[66]")],
)
def test_a_row_counts_its_creatures_with_any_dice(text, count):
    assert [group.count for group in groups_in(drafted(), text)] == [count]
