"""What every combat system must do, checked on each that is listed and on a toy one."""

from random import Random

import pytest

from hexjourney.app.session import Session
from hexjourney.combat import staging
from hexjourney.combat.fight import STAND_ALONE, Combatant, roster
from hexjourney.combat.systems import system_named
from hexjourney.core.campaign import Snapshot
from hexjourney.core.dice import throw
from hexjourney.core.draft import Draft
from hexjourney.core.errors import Refusal
from hexjourney.core.journal import Page, wording
from hexjourney.core.manifests import installed
from hexjourney.core.procedures import run_through
from hexjourney.core.prompts import RealDice, SeededRoller
from hexjourney.core.records import KINDS
from hexjourney.operations import fights, overrules
from hexjourney.operations.runner import Run, waiting
from hexjourney.operations.starting_library import stock_library
from hexjourney.presentation.players.fight import seen_fight
from tests.fighting import against, open_calls, plain_move
from tests.scripted import contents

PAIR = ("ansa", "brannoch")


@pytest.fixture(params=[*installed(), "countdown"])
def name(request, install_rulebook):
    install_rulebook("countdown", "tests.rulebooks.countdown:RULEBOOK")
    return request.param


@pytest.fixture
def draft():
    made = Draft(Snapshot())
    stock_library(made)
    return made


def the_fight(campaign):
    return fights.open_fight(campaign, "")


def play(session, call):
    """Take the first open choice at each prompt."""
    session.play(STAND_ALONE, "Act", call)
    while run := waiting(session.campaign, STAND_ALONE):
        session.answer(STAND_ALONE, usual_answer(run.prompt))


def usual_answer(prompt):
    if prompt.kind == "choice":
        return next(option.id for option in prompt.options if not option.reason)
    return "" if prompt.kind == "roll" or prompt.blank else str(prompt.low)


def fight_through(draft, roller, call, most=3000):
    """Gives the calls that were played."""
    calls = []
    while call:
        assert len(calls) < most, "The fight does not end"
        calls.append(call)
        run_through(draft, roller, call)
        call = plain_move(draft, the_fight(draft))
    return calls


@pytest.mark.parametrize("board", [True, False])
@pytest.mark.parametrize("seed", range(3))
def test_a_plain_fight_ends_and_leaves_nothing_open(name, draft, seed, board):
    roller = SeededRoller(Random(seed))
    fight_through(draft, roller, against(system=name, board=board))
    fight = the_fight(draft)
    run_through(draft, roller, fights.close.call(fight=fight.id))
    left = [id for records in draft.written.values() for id, record in records.items() if record]
    assert not [id for id in left if id.startswith(fight.id)]
    assert not draft.all(Combatant)


class Noting(SeededRoller):
    """Keeps the faces of each roll, as the GM would type them."""

    explains = True

    def __init__(self, random):
        super().__init__(random)
        self.faces = []

    def roll(self, key, what, actor, dice, *, role="deed", crits=True, faces_only=False, hint=""):
        roll = throw(dice, self.random, crits)
        self.faces += [" ".join(map(str, roll.faces))] * bool(dice.sides)
        return roll


def test_stopping_at_every_prompt_gives_the_same_as_running_straight_through(name, draft, tmp_path):
    roller = Noting(Random(5))
    calls = fight_through(draft, roller, against(count="2", characters=PAIR, system=name, board=False))
    # Ids are drawn from one counter, which the runner uses too, so the fight's own differs between the two.
    straight, typed = the_fight(draft).id, iter(roller.faces)
    with Session(None) as first:
        with first.edit("Start") as start:
            stock_library(start)
            start.put(RealDice(sides=("party", "foes", "world")))
        first.database.copy_to(tmp_path / "fight.hexj")
    session, prompts = Session(tmp_path / "fight.hexj"), 0
    for turn in range(len(calls)):
        session.play(
            STAND_ALONE, "Act", plain_move(session.campaign, the_fight(session.campaign)) if turn else calls[0]
        )
        while run := waiting(session.campaign, STAND_ALONE):
            if (prompts := prompts + 1) < 25:
                session.close()
                session = Session(tmp_path / "fight.hexj")
                assert waiting(session.campaign, STAND_ALONE).prompt == run.prompt
            session.answer(STAND_ALONE, next(typed) if run.prompt.kind == "roll" else usual_answer(run.prompt))
    with session:
        system, fight = system_named(name), the_fight(session.campaign)
        resumed = repr(system.view(session.campaign, fight)).replace(fight.id, straight)
        assert resumed == repr(system.view(draft, the_fight(draft)))
        log = [wording(line) for page in session.campaign.all(Page) for line in page.lines]
        assert log == [wording(line) for _, line in draft.lines]


def test_every_action_undoes_and_redoes_exactly(name, session):
    states, call = [contents(session)], against(count="2", characters=PAIR, system=name, distance=5)
    while call and len(states) < 12:
        play(session, call)
        states.append(contents(session))
        call = plain_move(session.campaign, the_fight(session.campaign))
    play(session, fights.close.call(fight=the_fight(session.campaign).id))
    states.append(contents(session))
    for state in states[-2::-1]:
        session.undo()
        assert contents(session) == state
    for state in states[1:]:
        session.redo()
        assert contents(session) == state


def meddle(random, fight, view):
    """One of the GM's overrules."""
    card = random.choice(view.cards)
    mine = {"fight": fight.id, "who": card.token.id}
    gauge = random.choice(card.gauges)
    value = max(gauge.low, min(gauge.high, gauge.value + random.randint(-4, 4)))
    return random.choice(
        [
            overrules.damage.call(**mine, amount=random.choice([-5, 1, 3, 9])),
            overrules.set_gauge.call(**mine, gauge=gauge.id, value=value),
            overrules.set_gauge.call(**mine, gauge=gauge.id, value=value),
            overrules.add.call(fight=fight.id, source="wolf", side=random.choice(["party", "foes"])),
            overrules.remove.call(**mine),
            overrules.withdraw.call(**mine, how=random.choice(["fled", "surrendered"])),
            overrules.rejoin.call(**mine),
            overrules.change_sides.call(**mine),
        ]
    )


@pytest.mark.parametrize("seed", range(8))
def test_anything_offered_or_overruled_leaves_a_fight_that_can_go_on_and_be_ended(name, draft, seed):
    random, system = Random(seed), system_named(name)
    roller = SeededRoller(random, lambda key, role, actor, options: random.choice(options).id)
    run_through(draft, roller, against(system=name, board=bool(seed % 2), distance=10))
    for _ in range(60):
        fight = the_fight(draft)
        view = system.view(draft, fight)
        if not view.cards:
            break
        ids = {card.token.id for card in view.cards}
        assert ids >= {each.who for each in (*view.order.slots, *view.order.stretches)}
        assert all(gauge.low <= gauge.value for card in view.cards for gauge in card.gauges)
        assert all(0 <= system.health(draft, who) <= 1 for who in roster(draft, fight))
        offered = [
            *system.actions(draft, fight, view.acting),
            *system.actions(draft, fight, random.choice(fight.combatants)),
        ]
        calls = list(open_calls(action for action in offered if action.kind != "flee"))
        assert calls or view.result, "Nobody can do anything"
        attempt = Draft(draft)
        try:
            run_through(
                attempt,
                roller,
                random.choice(calls) if calls and random.random() < 0.75 else meddle(random, fight, view),
            )
        except Refusal:
            continue
        draft.absorb(attempt)
    for kind, records in draft.written.items():
        for record in filter(None, records.values()):
            KINDS[kind].model_validate_json(record.model_dump_json(warnings=False))
    run_through(draft, roller, fights.close.call(fight=the_fight(draft).id))
    assert the_fight(draft) is None


def test_the_players_hear_nothing_of_a_hidden_foe_and_only_the_cover_of_another(name, draft):
    roller = SeededRoller(Random(2))
    run_through(draft, roller, against(count="2", system=name, distance=5, board=False))
    hidden, covered = roster(draft, the_fight(draft))[-2:]
    staging.rename(draft, hidden.id, "CANARY", "")
    staging.set_hidden(draft, hidden.id, True)
    staging.rename(draft, covered.id, "CANARY THE SECOND", "A stranger")
    fight_through(draft, roller, plain_move(draft, the_fight(draft)))
    run_through(draft, roller, fights.close.call(fight=the_fight(draft).id))
    heard = "\n".join(wording(line, players=True) for _, line in draft.lines)
    assert "CANARY" not in heard and "A stranger" in heard


@pytest.mark.parametrize("board", [True, False])
def test_the_players_view_has_no_hidden_foe_and_none_of_the_foes_numbers(name, draft, board):
    roller, system = SeededRoller(Random(3)), system_named(name)
    run_through(draft, roller, against(count="3", system=name, distance=10, board=board))
    hidden, covered = roster(draft, the_fight(draft))[-2:]
    staging.rename(draft, hidden.id, "CANARY", "")
    staging.set_hidden(draft, hidden.id, True)
    staging.rename(draft, covered.id, "CANARY THE SECOND", "A stranger")
    while call := plain_move(draft, fight := the_fight(draft)):
        seen = seen_fight(draft, fight)
        assert "CANARY" not in repr(seen) and len(seen.fighters) == len(fight.combatants) - 1
        assert not any(each.health for each in seen.fighters if each.token.side == "foes")
        assert not any(slot.pick for slot in seen.order.slots)
        # A turn that was nobody's would give the hidden one away.
        assert seen.acting or system.acting(draft, fight) != hidden.id
        run_through(draft, roller, call)


def test_a_fight_can_be_ended_at_once(name, session):
    play(session, against(system=name))
    play(session, fights.close.call(fight=the_fight(session.campaign).id))
    assert the_fight(session.campaign) is None and session.campaign.get(Run, STAND_ALONE).prompt is None
