import pytest
from hypothesis import given
from hypothesis import strategies as st

from hexjourney.core.dice import pool, read_roll
from hexjourney.rulebooks.journey.combat.rules import BASE, cost_of, finding, moves_of
from hexjourney.rulebooks.journey.combat.stats import Stats
from hexjourney.rulebooks.journey.powers import Power


@pytest.mark.parametrize(
    ("speed", "weight", "costs"),
    [
        (4, 8, [24, 19, 14, 10, 5, 2, 0]),
        (4, 6, [22, 17, 13, 9, 5, 2, 0]),
        (3, 6, [23, 18, 14, 9, 5, 2, 0]),
        (3, 0, [17, 14, 11, 7, 4, 2, 0]),
        (20, 0, [10, 8, 6, 4, 2, 1, 0]),
    ],
)
def test_the_cost_table(speed, weight, costs):
    assert [cost_of(action, speed, weight).total for action in BASE] == costs


def test_a_cost_shows_its_sum():
    assert cost_of("medium", 4, 8).explain() == "Medium 12 - 2 Speed + 4 Weight = 14"


@given(st.sampled_from(list(BASE)), st.integers(0, 500), st.integers(0, 500), st.booleans())
def test_no_cost_is_below_half_its_base(action, speed, weight, mental):
    assert 2 * cost_of(action, speed, weight, mental).total >= BASE[action]


def test_a_mental_action_uses_acumen_and_rank_and_ignores_weight(plain):
    stats = Stats(None, plain("Sage", acumen="5", weight=20).own)
    assert stats.power_cost(Power(id="p", name="Bolt", rank=2)).explain() == "Medium 12 - 3 Acumen + 1 Rank = 10"
    assert stats.power_cost(Power(id="p", name="Sweep", mental=False)).total == 24


def test_exhaustion_slows(plain):
    assert Stats(None, plain("Ann", speed="5").own, speed_penalty=3).costs["full"].total == 18


def test_movement_d6():
    assert [5 * hexes for hexes in moves_of(pool("d6")).values()] == [5, 15, 30, 60]


@pytest.mark.parametrize(
    ("slots", "found"), [(3, ("quick", 1)), (16, ("long", 1)), (20, ("full", 1)), (41, ("full", 3))]
)
def test_a_container_picks_the_action_that_searches_it(slots, found):
    assert finding(slots) == found


def test_criticals():
    assert [read_roll(pool("d8+d4"), "3 3").total, read_roll(pool("2d6"), "4 4").total] == [10, 11]
