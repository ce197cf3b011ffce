from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hexjourney.core.dice import chance_to_meet, chances, pool, pool_of, read_roll, throw
from hexjourney.core.errors import Refusal
from hexjourney.core.journal import Line, Name, wording
from hexjourney.core.sums import Sum
from hexjourney.rulebooks.journey.ranks import ranked


@pytest.mark.parametrize(("rank", "dice"), [(0, "0"), (1, "d2"), (3, "d6"), (6, "d12"), (7, "d12+d2"), (12, "2d12")])
def test_a_rank_has_its_dice(rank, dice):
    assert ranked(rank).text == dice


@pytest.mark.parametrize(("dice", "average"), [("d6", 3), ("d8+d4", 7), ("d6+d4", 6), ("2D6 + 1", 8), ("4", 4)])
def test_the_average_is_rounded_down_once(dice, average):
    assert read_roll(pool(dice), "average").total == average


@pytest.mark.parametrize(
    ("dice", "typed", "total"),
    [("d8+d4", "3 3", 10), ("2d6", "4,4", 11), ("d8+d4", "2 7", 9), ("d12+d8+2d4", "2 2 3 3", 16), ("2d6", "15", 15)],
)
def test_typed_dice(dice, typed, total):
    assert read_roll(pool(dice), typed).total == total


@pytest.mark.parametrize(
    ("typed", "why"),
    [("9 1", "d8 cannot show 9"), ("5 5", "d4 cannot show 5"), ("1 2 3", "2 faces"), ("x", "faces"), ("13", "2 to 12")],
)
def test_mistyped_dice_say_why(typed, why):
    with pytest.raises(Refusal, match=why):
        read_roll(pool("d8+d4"), typed)


@pytest.mark.parametrize("text", ["", "d", "2d", "d0", "d6+", "d6 d4", "1001d6", "9999999d6", "two"])
def test_a_malformed_pool_is_refused(text):
    with pytest.raises(Refusal):
        pool(text)


@given(st.lists(st.sampled_from([2, 4, 6, 8, 12]), min_size=2, max_size=4), st.integers(-3, 3), st.integers(0, 99))
def test_every_total_that_dice_can_give_is_accepted_as_typed(sides, bonus, seed):
    dice = pool_of(tuple(sides), bonus)
    assert pool(dice.text) == dice
    assert throw(dice, Random(seed)).total in chances(dice)
    assert read_roll(dice, str(max(chances(dice)))).total == max(chances(dice))


def test_chances_are_exact():
    assert chances(pool("2d6"), False)[7] == pytest.approx(1 / 6)
    assert chance_to_meet(pool("d6"), pool("d6")) == pytest.approx(21 / 36)


def test_a_sum_explains_itself_to_the_gm_alone():
    cost = Sum.of(("Medium", 12), ("Speed", -2), ("Weight", 4))
    line = Line(
        "cost",
        "arithmetic",
        "{who}: {cost:sum}",
        {"who": Name("Ghoul {x}", "A shape"), "cost": cost},
        "{who}: {cost:sum}",
    )
    assert wording(line) == "Ghoul {x}: Medium 12 - 2 Speed + 4 Weight = 14"
    assert wording(line, players=True) == "A shape: 14"
