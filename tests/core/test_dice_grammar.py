import math
from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

import pytest

from hexjourney.core.dice import (
    DICE_IN_PROSE,
    chance_to_meet,
    chances,
    example_faces,
    has_exact_odds,
    odds_of,
    pool,
    pool_of,
    read_roll,
    throw,
    totals_of,
)
from hexjourney.core.errors import Refusal


@pytest.mark.parametrize(
    ("dice", "mean", "average"),
    [
        ("2d20kh1", 13.825, 13),
        ("2d20kl1", 7.175, 7),
        ("4d6dl1", 12.245, 12),
        ("3d6x10", 105, 105),
        ("d20-d4", 8, 8),
        ("4dF", 0, 0),
        ("d66", 38.5, 38),
        ("d4-d6-d2", -2.5, -3),
    ],
)
def test_means_and_averages(dice, mean, average):
    by_odds = sum(total * chance for total, chance in chances(pool(dice), False).items())
    assert pool(dice).mean == pytest.approx(by_odds) == pytest.approx(mean, abs=0.0005)
    assert read_roll(pool(dice), "average").total == average


@pytest.mark.parametrize(
    ("typed", "tidy"),
    [
        ("2D20 KH", "2d20kh1"),
        ("4d6k3", "4d6kh3"),
        ("4d6kh4", "4d6"),
        ("3d6 × 10", "3d6x10"),
        ("3d6*1,000", "3d6x1000"),
        ("(1d4 + 1) x 10", "d4x10+10"),
        ("−d4 + d20", "d20-d4"),
        ("10 - d4", "10-d4"),
        ("4df+1", "4dF+1"),
        ("1d66", "d66"),
        ("d[6]", "d6"),
        ("d%+d00", "2d100"),
        ("2W6", "2d6"),
    ],
)
def test_each_spelling_has_one_tidy_form(typed, tidy):
    assert pool(typed).text == pool(tidy).text == tidy


def test_a_die_of_66_sides_is_not_a_d66():
    assert list(totals_of(pool(pool_of((66,)).text))) == list(range(1, 67))
    assert list(totals_of(pool("d66")))[:8] == [11, 12, 13, 14, 15, 16, 21, 22]
    assert [len(totals_of(pool(dice))) for dice in ("d666", "d88", "d100", "d33")] == [216, 64, 100, 33]


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("600d6-600d6", "1,000 dice"),
        ("9" * 5000 + "d6kh1", "1,000 dice"),
        ("d6+" * 5000 + "1", "1,000 dice"),
        ("d1000001", "1,000,000 sides"),
        ("(d6x1000)x1001", "1 to 1,000,000"),
        ("d6x0", "1 to 1,000,000"),
        ("d6+" + "9" * 5000, "999,999,999"),
        ("21d6kh1+20d6kl1", "40 dice"),
        ("2d101kh1", "d100"),
        ("2d6kh3", "too few"),
        ("2d6dl2", "no dice"),
        ("d6xd6", "not a dice pool"),
        ("((d6))", "not a dice pool"),
        ("(d6+)x2", "not a dice pool"),
    ],
    ids=lambda text: text[:20],
)
def test_a_refusal_names_the_limit_or_the_cause(typed, why):
    with pytest.raises(Refusal, match=why):
        pool(typed)


@pytest.mark.parametrize(
    ("dice", "typed", "working"),
    [
        ("4d6dl1", "5 1 3 4", "5 + 3 + 4 (dropped 1) = 12"),
        ("2d20kl1+2", "17 4", "4 (dropped 17) + 2 = 6"),
        ("3d6kh2", "4 1 4", "4 + 4 (dropped 1) + 3 critical = 11"),
        ("3d6kh2", "3 6 3", "3 + 6 (dropped 3) = 9"),
        ("d4+3d8kh1", "2 2 1 1", "2 + 2 (dropped 1, 1) + 4 critical = 8"),
        ("3d6x10", "2 2 5", "(2 + 2 + 5) × 10 = 90"),
        ("d6x10", "4", "4 × 10 = 40"),
        ("d20-d4", "3 3", "3 - 3 = 0"),
        ("d20-d4", "2 4", "2 - 4 = -2"),
        ("d20-d4", "2 15", "15 - 2 = 13"),
        ("d20-2d4", "9 1 2", "9 - (1 + 2) = 6"),
        ("d66", "5 3", "53"),
        ("d66", "53", "53"),
        ("d666+1", "1 1 6", "116 + 1 = 117"),
        ("4dF", "+ - 0 +", "[+ - 0 +] = 1"),
        ("4dF", "--0-", "[- - 0 -] = -3"),
        ("4dF+2", "1, -1, 0, +1", "[+ - 0 +] + 2 = 3"),
    ],
)
def test_real_faces_explain_themselves(dice, typed, working):
    assert read_roll(pool(dice), typed).explain() == f"{dice}: {working}"


@pytest.mark.parametrize(("dice", "typed"), [("4dF", "+2"), ("4dF", "0"), ("d6x10", "40"), ("d20-d4", "-3")])
def test_a_real_total_is_taken(dice, typed):
    roll = read_roll(pool(dice), typed)
    assert (roll.total, roll.how) == (int(typed), "total")


@pytest.mark.parametrize(
    ("dice", "typed", "why"),
    [
        ("d66", "17", "cannot give a total of 17"),
        ("d66", "1 7", "d6 cannot show 7"),
        ("3d6x10", "95", "cannot give a total of 95"),
        ("4dF", "2 0 0 0", "dF cannot show 2"),
        ("4dF", "5", "-4 to 4"),
        ("4d6dl1", "1 2 3", "all 4 faces"),
        ("2d20kh1", "21", "1 to 20"),
    ],
)
def test_real_dice_that_cannot_be_are_refused(dice, typed, why):
    with pytest.raises(Refusal, match=why):
        read_roll(pool(dice), typed)


def test_a_seed_gives_the_rolls_that_it_always_has():
    random = Random(7)
    assert [throw(pool("d4+2d12+1"), random).faces for _ in range(2)] == [(4, 2, 3), (1, 7, 2)]


_FACES = {"d2": [1, 2], "d3": [1, 2, 3], "d4": [1, 2, 3, 4], "d6": [1, 2, 3, 4, 5, 6], "dF": [-1, 0, 1]}
_FACES["d44"] = [10 * tens + units for tens in range(1, 5) for units in range(1, 5)]


def _any_terms(random):
    while True:
        terms = []
        for _ in range(random.randint(1, 3)):
            count = random.randint(1, 4)
            rule = random.choice(["", "", "kh", "kl", "dh", "dl"]) if count > 1 else ""
            number = random.randint(1, count - 1) if rule else ""
            terms.append((count, random.choice(list(_FACES)), rule, number, random.choice([1, 1, 1, 1, -1, 10, -3])))
        if math.prod(len(_FACES[die]) ** count for count, die, *_ in terms) <= 600:
            return terms


def _brute_force(terms, crits):
    """Every way that the dice can fall, worked out with nothing from the package."""
    ways = Counter()
    for throws in product(*(product(_FACES[die], repeat=count) for count, die, *_ in terms)):
        total = 0
        matchable = []
        for (_, die, rule, number, times), thrown in zip(terms, throws, strict=True):
            kept = sorted(thrown, reverse=rule.endswith("h"))
            if rule:
                kept = kept[:number] if rule.startswith("k") else kept[number:]
            total += sum(kept) * times
            if crits and times == 1 and die not in ("dF", "d44"):
                matchable += [(face, len(_FACES[die])) for face in kept]
        shown = Counter(face for face, _ in matchable)
        ways[total + max((size // 2 for face, size in matchable if shown[face] > 1), default=0)] += 1
    return {total: Fraction(count, ways.total()) for total, count in sorted(ways.items())}


def test_odds_rolls_and_real_dice_agree_with_brute_force():
    random = Random(1)
    for _ in range(150):
        terms = _any_terms(random)
        text = "".join(f"{'+-'[t < 0]}{count}{die}{rule}{number}x{abs(t)}" for count, die, rule, number, t in terms)
        dice = pool(text)
        assert pool(dice.text).terms == dice.terms
        for crits in (True, False):
            expected = _brute_force(terms, crits)
            assert chances(dice, crits) == {total: float(chance) for total, chance in expected.items()}, text
            assert chance_to_meet(dice, pool("5"), crits) == pytest.approx(sum(expected[t] for t in expected if t >= 5))
            roll = throw(dice, random, crits)
            assert roll.total in expected
            assert read_roll(dice, " ".join(map(str, roll.faces)), crits=crits).total == roll.total, text
            if len(dice.sides) > 1:
                assert read_roll(dice, str(roll.total), crits=crits).total == roll.total, text
        assert list(totals_of(dice)) == list(expected)
        assert (dice.minimum, dice.maximum) == (min(expected), max(expected))
        assert dice.average == math.floor(sum(total * chance for total, chance in expected.items()))
        if len(dice.sides) <= 6:
            assert read_roll(dice, example_faces(dice)).how == "typed", text


@pytest.mark.parametrize("text", ["1000d100", "200d66", "40d20kh20", "300d6x7-300d4x2"])
def test_large_pools_have_exact_odds(text):
    dice = pool(text)
    odds = odds_of(dice)
    assert has_exact_odds(dice)
    assert (odds.totals[0], odds.totals[-1]) == (dice.minimum, dice.maximum)
    assert odds.totals @ odds.ways / odds.outcomes == pytest.approx(dice.mean, rel=1e-9)


def test_a_large_pool_keeps_its_holes():
    assert all(total % 100 <= 40 for total in totals_of(pool("30d6x100+10d4+30d8x100")))


def test_dice_are_found_in_prose():
    text = "Find 3d6 × 10 gp, (1d4+1)x5 gems, 2d20kh1 or d8 - 1d4 wolves (4dF). *d6* 3 DF, d6 - 2024, a wd40 can, 2d4x."
    assert DICE_IN_PROSE.findall(text) == ["3d6 × 10", "(1d4+1)x5", "2d20kh1", "d8 - 1d4", "4dF", "d6", "d6"]
