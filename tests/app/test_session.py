from random import Random

import pytest

from hexjourney.app.session import Session
from hexjourney.core.dice import pool
from hexjourney.core.errors import Refusal
from hexjourney.core.hexes import Hex
from hexjourney.core.journal import Page, wording
from hexjourney.core.procedures import procedure
from hexjourney.core.prompts import WORLD, Actor, Option, RealDice
from hexjourney.operations.runner import waiting
from hexjourney.world.maps import HexMap, paint, terrain_at
from tests.scripted import contents

ADA = Actor("ada", "Ada", "party")


@procedure("test.wager")
def wager(draft, roller, *, again=False):
    draft.scene("fight:test")
    luck = roller.roll("luck", "Luck", WORLD, pool("d1000"))
    draft.log("test", "deed", "The world rolls {luck}.", luck=luck)
    mine = roller.roll("wager", "Wager", ADA, pool("d6" if the_map(draft).ti else "2d6"))
    side = roller.choose(
        "side", "Side", ADA, [Option("high", "High"), Option("low", "Low"), Option("x", "X", reason="No.")]
    )
    draft.log("test", "deed", "Ada rolls {mine:sum} and goes {side}.", mine=mine, side=side)
    return wager.call() if again else None


def the_map(campaign):
    return campaign.all(HexMap)[0]


def journal(session):
    return [wording(line) for page in session.campaign.all(Page) for line in page.lines]


def use_real_dice(session):
    with session.edit("Real dice") as draft:
        draft.put(RealDice(sides=("party",)))


def test_an_edit_is_on_disk_and_undoes_after_a_restart(campaign_path):
    with Session(campaign_path) as session:
        start = contents(session)
        with session.edit("Paint forest") as draft:
            paint(draft, the_map(draft).id, [Hex(2, 2)], "forest")
    with Session(campaign_path) as session:
        assert terrain_at(session.campaign, the_map(session.campaign), Hex(2, 2)).id == "forest"
        assert session.undo().label == "Paint forest"
        assert contents(session) == start
        assert terrain_at(session.campaign, the_map(session.campaign), Hex(2, 2)).id == ""


def test_an_edit_that_changes_nothing_makes_no_step(session):
    with session.edit("Nothing") as draft:
        draft.put(the_map(draft).but(name="Test map"))
        draft.put(RealDice())
    assert session.history.last() is None


def test_an_invalid_record_is_refused_at_commit(session):
    start = contents(session)
    with pytest.raises(Refusal, match="Name"), session.edit("Rename") as draft:
        draft.put(the_map(draft).but(name=""))
    assert contents(session) == start


def test_a_prompt_survives_a_restart_with_the_apps_earlier_rolls(campaign_path):
    with Session(campaign_path) as session:
        use_real_dice(session)
        preview = wording(session.play("p", "Wager", wager.call()).preview[0])
    with Session(campaign_path) as session:
        assert waiting(session.campaign, "p").prompt.what == "Wager"
        with pytest.raises(Refusal, match="d6 cannot show 7"):
            session.answer("p", "7 1")
        session.answer("p", "4 4")
        with pytest.raises(Refusal, match="No"):
            session.answer("p", "x")
        session.answer("p", "low")
        assert journal(session) == [preview, "Ada rolls 2d6: 4 + 4 + 3 critical = 11 and goes low."]


def test_undo_takes_one_answer_at_a_prompt_and_the_whole_action_afterwards(session):
    use_real_dice(session)
    start = contents(session)
    session.play("p", "Wager", wager.call())
    session.answer("p", "1 2")
    session.undo()
    assert waiting(session.campaign, "p").prompt.what == "Wager"
    session.redo()
    session.answer("p", "high")
    end = contents(session)
    session.undo()
    assert contents(session) == start
    session.redo()
    assert contents(session) == end


def test_an_edit_mid_action_asks_again_only_what_it_changed(session):
    use_real_dice(session)
    luck = session.play("p", "Wager", wager.call()).answers[0]
    session.answer("p", "1 2")
    with session.edit("Warm the map") as draft:
        draft.put(the_map(draft).but(ti=1))
    run = session.answer("p", "high")
    assert (run.prompt.dice, run.answers[0]) == ("d6", luck)
    assert session.answer("p", "5").prompt is None


def test_a_following_procedure_shows_the_first_ones_result(session):
    session.play("p", "Wager", wager.call(again=True))
    assert session.answer("p", "high").prompt.what == "Side"
    assert len(journal(session)) == 2


def test_overruling_a_roll_keeps_the_other_dice(session):
    session.play("p", "Wager", wager.call())
    run = session.answer("p", "high")
    luck = journal(session)[0]
    session.amend("p", run.answers[1].prompt.key, "6 5")
    assert journal(session)[:2] == [luck, "Ada rolls 2d6: 6 + 5 = 11 and goes high."]
    assert "The GM changes" in journal(session)[2]


def test_cancelling_keeps_an_edit_made_meanwhile(session):
    session.play("p", "Wager", wager.call())
    with session.edit("Rename") as draft:
        draft.put(the_map(draft).but(name="Kept"))
    session.cancel("p")
    assert (waiting(session.campaign, "p"), the_map(session.campaign).name) == (None, "Kept")


def test_a_scene_rewinds_and_redoes_whole(session):
    start = contents(session)
    for _ in range(3):
        session.play("p", "Wager", wager.call())
        session.answer("p", "low")
    end = contents(session)
    session.rewind(session.history.scene_start(session.history.latest_scene("fight:")))
    assert contents(session) == start
    session.redo()
    assert contents(session) == end


def test_history_jumps_to_any_step(session):
    states = [contents(session)]
    for index in range(6):
        with session.edit("Rename") as draft:
            draft.put(the_map(draft).but(name=f"Name {index}"))
        states.append(contents(session))
    for number in Random(3).choices(range(7), k=25):
        session.jump_to(number)
        assert contents(session) == states[number]
    while session.redo():
        pass
    assert contents(session) == states[-1]


def test_history_is_capped_by_size_and_keeps_the_newest(session):
    session.history.cap = 1000
    for index in range(40):
        with session.edit(f"Rename {index}") as draft:
            draft.put(the_map(draft).but(name=f"Name {index}"))
    steps = session.history.steps()
    assert 1 < len(steps) < 15
    assert steps[-1].label == "Rename 39"
