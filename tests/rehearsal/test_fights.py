from fractions import Fraction
from functools import cache

import pytest

from hexjourney.app.snapshots import snapshot
from hexjourney.characters.character import Character
from hexjourney.characters.creatures import Group
from hexjourney.characters.inventory import held, move
from hexjourney.core.errors import Refusal
from hexjourney.core.journal import wording
from hexjourney.core.manifests import installed
from hexjourney.rehearsal.jobs import Sweep
from hexjourney.rehearsal.odds import Chance, Spread, percent
from hexjourney.rehearsal.plans import FightPlan, Tactics
from hexjourney.rulebooks.journey.creature import JourneyCreature
from hexjourney.rulebooks.journey.harm import JourneyHarm
from hexjourney.rulebooks.journey.items import usable_weapon
from hexjourney.rulebooks.journey.sheet import JourneySheet
from hexjourney.rulebooks.journey.travel.energy import Vigour
from tests.fighting import PARTY
from tests.journey_records import journey_character, journey_creature

STOLID = Tactics(defend="never")


def against(creature="bandit", count="4", characters=PARTY, **more):
    return FightPlan(characters=characters, groups=(Group(creature=creature, count=count),), **more)


def put(session, *records):
    with session.edit("Prepare") as draft:
        for record in records:
            draft.put(record)


def log_of(job, number=1):
    return "\n".join(wording(line) for line in job.sources[0].log(job.seed, number))


def near(chance, exact, runs):
    """Within 3.3 standard errors, which a sound rehearsal misses one time in a thousand."""
    return abs(chance.share - exact) <= 3.3 * (exact * (1 - exact) / runs) ** 0.5


def test_wilson_intervals_match_published_values():
    assert Chance.of([True] * 81 + [False] * 182) == pytest.approx((0.308, 0.2553, 0.3662), abs=1e-4)
    assert Chance.of([False] * 20) == pytest.approx((0, 0, 0.1611), abs=1e-4)
    assert [percent(share) for share in (0, 0.001, 0.999, 1)] == ["0%", "<1%", ">99%", "100%"]
    assert Spread.of(range(101)) == pytest.approx((50, 5.714, 10, 50, 90), abs=1e-3)


def duellists(session, our_start, their_start, our_dice, their_dice):
    """Both strike every 12 ticks, and any hit kills. Neither has armour, so a roll of 1 or more hits."""
    pools = {"health": "4", "speed": "0", "initiative": our_start, "melee": our_dice, "unarmed": "50"}
    skills = ({"name": "Unarmed"},)
    foe = {"health": "4", "speed": "0", "initiative": their_start, "attack": their_dice, "damage": "50"}
    put(session, *journey_character(id="one", name="One", pools=pools, skills=skills))
    put(session, *journey_creature(id="other", name="Other", **foe))
    return against("other", "1", ("one",), distance=5, ours=STOLID, theirs=STOLID)


@pytest.mark.parametrize(
    ("our_start", "their_start", "exact"),
    [
        # We hit one time in two and they one in three, so a pair of blows misses one time in three.
        ("5", "1", Fraction(1, 2) / Fraction(2, 3)),
        ("1", "5", Fraction(2, 3) * Fraction(1, 2) / Fraction(2, 3)),
        # On one tick the blows are simultaneous, and we win only if they miss too.
        ("3", "3", Fraction(1, 2) * Fraction(2, 3) / Fraction(2, 3)),
    ],
)
def test_a_duel_to_the_first_hit_agrees_with_its_geometric_series(session, rehearse, our_start, their_start, exact):
    report = rehearse(duellists(session, our_start, their_start, "d6-3", "d6-4"), 500).report()
    assert near(report.win, exact, 500)
    assert report.win.share + report.loss.share == pytest.approx(1)


def test_a_duel_of_attrition_agrees_with_its_markov_chain(session, rehearse):
    plan = duellists(session, "5", "1", "d6-1", "d6-5")
    one, other = session.campaign.get(JourneySheet, "one"), session.campaign.get(JourneyCreature, "other")
    # Blows of d4 wear down 12 hit points. They make too few wounds to kill first.
    put(session, one.but(pools=one.pools | {"unarmed": "d4"}), other.but(health="12"))
    hit, survive = Fraction(5, 6), Fraction(5, 6)

    @cache
    def win(left):
        landed = sum(Fraction(1) if blow >= left else survive * win(left - blow) for blow in (1, 2, 3, 4)) / 4
        return hit * landed / (1 - (1 - hit) * survive)

    assert near(rehearse(plan, 500).report().win, win(12), 500)


@pytest.mark.parametrize("system", installed())
def test_a_mirror_match_is_near_even(session, rehearse, system):
    same = {"health": "d8+d6", "speed": "4", "initiative": "d20", "dodge": "d6", "movement": "d6"}
    pools = same | {"melee": "d6+d4", "unarmed": "d6"}
    twins = [journey_character(id=id, name=id, pools=pools, skills=({"name": "Unarmed"},)) for id in "ab"]
    put(session, *twins[0], *twins[1], *journey_creature(id="twin", name="Twin", minor=False, **same))
    # Jorune's fights are long.
    runs = 50 if system == "jorune" else 160
    report = rehearse(against("twin", "2", ("a", "b"), system=system, theirs=Tactics()), runs).report()
    assert near(report.win, 0.5, runs) and not report.stalemate.share


@pytest.mark.parametrize("system", installed())
@pytest.mark.parametrize(
    "tactics",
    [
        Tactics(target="weakest", defend="always", flee="hurt", keep_away=True),
        Tactics(target="focus", defend="never", flee="one", powers=False),
    ],
)
def test_any_tactics_finish_a_fight_on_the_board(rehearse, system, tactics):
    job = rehearse(against(system=system, distance=90, board=True, ours=tactics, theirs=tactics), 3)
    assert not job.report().stalemate.share
    assert "moves" in log_of(job)


def test_tactics_show_in_the_log_and_in_the_report(rehearse):
    job = rehearse(against(distance=80), 15)
    assert all(words in log_of(job) for words in ("uses Spark dart", "with Shortbow", "with Sling", "moves"))
    assert "Grasping roots" in job.report().unused[0] and "Spark dart" not in job.report().unused[0]
    job = rehearse(against(count="8", ours=Tactics(powers=False, defend="never", flee="one")), 15)
    report = job.report()
    assert "Spark dart" in report.unused[0] and report.fled.share > 0.3
    assert "Brannoch Tull blocks" not in log_of(job)
    assert "from 30 feet" in report.terms[1] and "flee once one is down" in report.terms[2]


def test_a_sheathed_weapon_is_drawn(session, rehearse):
    brannoch = session.campaign.get(Character, "brannoch")
    put(session, move(brannoch, next(filter(usable_weapon, held(brannoch))).id, "ready"))
    assert "draws Longsword" in log_of(rehearse(against(count="1", characters=("brannoch",)), 1))


def test_the_hurt_fare_worse_unless_rested(session, rehearse):
    fresh = rehearse(against(), 30).report()
    put(session, *(JourneyHarm(id=id, lost=8, wounds=3) for id in PARTY))
    assert rehearse(against(), 30).report().anyone_down.share > fresh.anyone_down.share + 0.2
    assert rehearse(against(rested=True), 30).report().people == fresh.people


def test_a_fight_that_nobody_can_win_is_a_stalemate(session, rehearse):
    report = rehearse(duellists(session, "5", "1", "0", "0"), 3).report()
    assert (report.grade, report.stalemate.share, report.win.share, report.loss.share) == ("Stalemate", 1, 0, 0)


@pytest.mark.parametrize(
    ("plan", "reason"),
    [
        (against(characters=()), "nobody on the party's side"),
        (against("deleted"), "nobody to fight"),
        (against(count="0"), "nobody to fight"),
        (against(count="100d4"), "at most 200"),
    ],
)
def test_an_impossible_fight_says_why(rehearse, plan, reason):
    with pytest.raises(Refusal, match=reason):
        rehearse(plan, 1)


def test_dice_that_bring_nobody_count_as_a_win(rehearse):
    trials = rehearse(against(count="d2-1"), 12).trials().values()
    assert {trial.result for trial in trials} == {"won"} and 0 < sum(not trial.turns for trial in trials) < 12


def test_the_worst_trial_is_the_one_that_its_log_tells_of(rehearse):
    job = rehearse(against(count="7"), 30)
    deaths = {number: sum(outcome.dead for outcome in trial.outcomes) for number, trial in job.trials().items()}
    worst = job.ranked("worst")
    names = ("Ansa Reedwalker", "Brannoch Tull", "Corvin Ashlock", "Dunya Farrow")
    assert sum(f"{name} dies." in log_of(job, worst) for name in names) == deaths[worst] == max(deaths.values()) > 0


def test_a_sweep_stops_once_the_party_is_overwhelmed(session, finish):
    sweep = finish(Sweep(snapshot(session.campaign), against(characters=("brannoch",)), 25, 1))
    rows = sweep.rows()
    assert rows[max(rows)].win.share <= 0.25 < rows[max(rows) - 1].win.share and sweep.progress == 1
    fair = max(count for count, report in rows.items() if report.grade in ("Easy", "Fair"))
    assert sweep.verdict(rows) == f"Bandit × {fair} is the most that makes a fair fight."


def test_a_lone_foe_is_hampered_once(rehearse):
    log = log_of(rehearse(against("crag_troll", "1"), 1))
    assert log.count("uses Grasping roots") == 1 and "uses Spark dart" in log


def test_the_collapsed_take_no_part_unless_the_party_is_rested(session, rehearse):
    put(session, *(Vigour(id=id, energy=0, exhaustion=14, collapsed=True) for id in PARTY[1:]))
    report = rehearse(against(), 20).report()
    assert (len(report.people), report.win.share < 0.5) == (1, True)
    assert "Collapsed, and left out: Brannoch" in report.terms[0]
    assert len(rehearse(against(rested=True), 2).report().people) == 4
    with pytest.raises(Refusal, match="Everyone has collapsed"):
        rehearse(against(characters=PARTY[1:]), 2)
