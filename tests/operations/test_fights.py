from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hexjourney.app.session import Session
from hexjourney.characters.character import Character
from hexjourney.characters.creatures import Creature
from hexjourney.characters.harm import Harm
from hexjourney.combat import staging
from hexjourney.combat.fight import STAND_ALONE, roster
from hexjourney.core.campaign import Snapshot
from hexjourney.core.draft import Draft
from hexjourney.core.errors import Refusal
from hexjourney.core.journal import Page, wording
from hexjourney.core.procedures import procedure, run_through
from hexjourney.core.prompts import RealDice, SeededRoller
from hexjourney.operations import fights, overrules
from hexjourney.operations.runner import waiting
from hexjourney.operations.starting_library import starting_library
from hexjourney.rulebooks.journey.combat import skills, system
from hexjourney.rulebooks.journey.combat.scale import Scale
from hexjourney.rulebooks.journey.harm import JourneyHarm
from tests.fighting import against, open_calls, plain_move
from tests.journey_records import health_of
from tests.scripted import contents


@procedure("test_fights.resume")
def resume(draft, roller, /, *, room, seconds=0, result=""):
    draft.log(
        "test", "deed", "Back in room {room}: {result} after {seconds}.", room=room, result=result, seconds=seconds
    )


def play(session, call, *answers):
    session.play(STAND_ALONE, "Act", call)
    for answer in answers:
        session.answer(STAND_ALONE, answer)
    return fights.open_fight(session.campaign, "")


def names(session):
    return [who.name for who in roster(session.campaign, fights.open_fight(session.campaign, ""))]


def set_tick(session, fight, who, tick):
    play(session, overrules.set_gauge.call(fight=fight.id, who=who, gauge="tick", value=tick))


def test_what_comes_afterwards_hears_the_result_and_harm_is_carried_back(session):
    fight = play(session, against(count="1", characters=("ansa",), afterwards=resume.call(room=3)))
    play(session, overrules.set_gauge.call(fight=fight.id, who="ansa", gauge="wounds", value=2))
    play(session, overrules.withdraw.call(fight=fight.id, who="party", how="fled"))
    assert play(session, fights.close.call(fight=fight.id)) is None
    last = session.campaign.all(Page)[-1]
    assert (wording(last.lines[0]), last.stamp.fight) == ("Back in room 3: fled after 0.5.", "")
    assert session.campaign.all(JourneyHarm) == [JourneyHarm(id="ansa", wounds=2)]
    assert session.campaign.all(Harm) == [Harm(id="ansa")]


def test_a_saved_encounter_rolls_its_counts_and_gives_its_distance(session):
    fight = play(session, fights.begin.call(setup=fights.Setup(characters=("ansa",), encounter="wolf_pack")))
    assert (fight.name, fight.board.gap) == ("Wolf pack", 12)
    assert 3 <= len(fight.combatants) <= 6


@pytest.mark.parametrize(
    ("call", "reason"),
    [
        (against(count="197"), "at most 200 combatants"),
        (against(count="9999999"), "at most 200 combatants"),
        (against(count="0"), "nobody to fight"),
        (against("no such beast"), "nobody to fight"),
        (against(characters=()), "nobody on the party's side"),
        (against(system="chess"), "rulebook “chess” is not installed"),
    ],
)
def test_a_fight_that_cannot_begin_changes_nothing(session, call, reason):
    before = contents(session)
    with pytest.raises(Refusal, match=reason):
        play(session, call)
    assert contents(session) == before


def test_labels_stay_distinct_and_stable(session):
    fight = play(session, against("wolf", "3", ("ansa",)))
    play(session, overrules.add.call(fight=fight.id, source="wolf", side="foes"))
    wolves = fights.open_fight(session.campaign, "").combatants[1:]
    with session.edit("Rename") as draft:
        staging.rename(draft, wolves[3], "Greyback", "")
    play(session, overrules.remove.call(fight=fight.id, who=wolves[1]))
    play(session, overrules.add.call(fight=fight.id, source="wolf", side="foes"))
    assert names(session)[1:] == ["Wolf 1", "Wolf 3", "Greyback", "Wolf 5"]
    with pytest.raises(Refusal, match="already a Wolf 1"), session.edit("Rename") as draft:
        staging.rename(draft, wolves[2], "Wolf 1", "")


def test_a_tie_keeps_its_order_when_a_third_joins_and_the_file_is_reopened(campaign_path):
    with Session(campaign_path, Random(1)) as session:
        with session.edit("Dice") as draft:
            draft.put(RealDice(sides=("party", "foes")))
        fight = play(session, against(count="1", characters=("ansa",)), "3", "3")
        fight = play(session, overrules.add.call(fight=fight.id, source="bandit", side="foes"), "3")
    with Session(campaign_path) as session:
        scale = session.campaign.get(Scale, fight.id)
        assert (scale.now, scale.due) == (17, fight.combatants)


def test_undo_redo_and_reopening_never_make_anyone_bleed_twice(campaign_path):
    with Session(campaign_path, Random(1)) as session:
        fight = play(session, against(count="3", characters=("ansa",)))
        bandit = fight.combatants[1]
        play(session, overrules.set_gauge.call(fight=fight.id, who=bandit, gauge="hit points", value=1))
        play(session, overrules.damage.call(fight=fight.id, who=bandit, amount=1))
        set_tick(session, fight, "ansa", 0)
        set_tick(session, fight, bandit, 1)
        with session.edit("Dice") as draft:
            draft.put(RealDice(actors={bandit: True}))
        wounds = health_of(session.campaign, bandit).wounds
        play(session, skills.improvise.call(fight=fight.id, who="ansa"), "2")
        bled = contents(session)
        session.undo()
        assert health_of(session.campaign, bandit).wounds == wounds
        session.redo()
    with Session(campaign_path) as session:
        assert contents(session) == bled and health_of(session.campaign, bandit).wounds == wounds + 1


def test_foes_can_arrive_hidden_or_under_a_cover_name(session):
    fight = play(session, against(count="2", characters=("ansa",), hidden=True, cover="Shape"))
    fight = play(session, overrules.add.call(fight=fight.id, source="wolf", side="foes", cover="Shape"))
    with session.edit("Reveal") as draft:
        staging.reveal_all(draft, fight.id)
    heard = [wording(line, players=True) for page in session.campaign.all(Page) for line in page.lines if line.public]
    assert heard[1:] == ["Shape 1 joins the fight.", "Shape 3 appears.", "Shape 2 appears."]


def test_a_unique_creature_stays_dead(session):
    with session.edit("Make") as draft:
        draft.put(Creature(id="wyrm", name="The Wyrm", unique=True))
    fight = play(session, against("wyrm", "2d4"))
    assert names(session)[4:] == ["The Wyrm"]
    play(session, overrules.damage.call(fight=fight.id, who=fight.combatants[-1], amount=99))
    play(session, fights.close.call(fight=fight.id))
    with pytest.raises(Refusal, match="nobody to fight"):
        play(session, against("wyrm"))


def test_loot_is_handed_to_whoever_the_gm_picks(session):
    def carried():
        return sum(gear.count for gear in session.campaign.get(Character, "dunya").inventory)

    before, fight = carried(), play(session, against(count="2"))
    play(session, overrules.withdraw.call(fight=fight.id, who="foes", how="surrendered"))
    play(session, fights.close.call(fight=fight.id))
    assert waiting(session.campaign, STAND_ALONE).prompt.what == "Loot"
    session.answer(STAND_ALONE, "dunya")
    assert carried() == before + 2 * len(session.campaign.get(Creature, "bandit").loot)


def test_a_fight_plays_on_when_its_creature_or_character_is_deleted():
    draft, roller = Draft(Snapshot(starting_library())), SeededRoller(Random(1))
    run_through(draft, roller, against(board=False))
    draft.delete(Creature, "bandit")
    draft.delete(Character, "ansa")
    while call := plain_move(draft, fight := fights.open_fight(draft, "")):
        assert system.view(draft, fight).acting
        run_through(draft, roller, call)
    run_through(draft, roller, fights.close.call(fight=fight.id))
    assert fights.open_fight(draft, "") is None


def test_switching_the_board_on_gives_everyone_a_hex_of_their_own(session):
    fight = play(session, against(count="30", board=False))
    with session.edit("Board") as draft:
        staging.switch_board(draft, fight.id, True)
    hexes = {who.hex for who in roster(session.campaign, fight)}
    assert len(hexes) == 34 and hexes <= fight.board.open_hexes


@given(st.integers(0, 10**6))
def test_hit_points_stay_in_bounds_and_the_tick_never_goes_back(seed):
    random, draft = Random(seed), Draft(Snapshot(starting_library()))
    roller = SeededRoller(random, lambda key, role, actor, options: random.choice(options).id)
    run_through(draft, roller, against(distance=5, board=False))
    now = -99
    for _ in range(30):
        fight = fights.open_fight(draft, "")
        view = system.view(draft, fight)
        assert view.order.now >= now
        assert all(0 <= health_of(draft, card.token.id).lost <= card.gauges[0].high for card in view.cards)
        if view.result:
            break
        now, who = view.order.now, random.choice([view.acting, *draft.get(Scale, fight.id).waiting])
        offered = [action for action in system.actions(draft, fight, who) if action.label != "Condition"]
        fighting = random.random() < 0.5 and plain_move(draft, fight)
        run_through(draft, roller, fighting or random.choice(list(open_calls(offered))))
