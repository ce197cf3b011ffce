"""Whole fights in Jorune, Indivisible and OpenD20, through the tracker's own widgets."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from hexjourney.combat.fight import STAND_ALONE
from hexjourney.core.prompts import RealDice
from hexjourney.operations import fights
from hexjourney.ui.tracker.round_orders import AdvantageRows, Countdown, HandOver

SAVED = {"claim_jumpers": AdvantageRows, "burnt_shrine": HandOver, "press_gang": Countdown}


def click_chip(qtbot, tracker, who):
    cell = next(cell for slot, cell in tracker.order.chips() if slot.who == who)
    qtbot.mouseClick(tracker.order, Qt.MouseButton.LeftButton, pos=cell.center().toPoint())


def usual_key(tracker):
    if tracker.prompt.prompt or tracker.actions_panel.picking:
        return "\n"
    offered = zip(tracker.turn, tracker.actions_panel.offers, strict=True)
    keys = {action.kind: offer.key for action, offer in reversed([*offered]) if not action.reason and offer.key}
    return next(keys[kind].lower() for kind in ("attack", "move", "defend", "order", "pass") if kind in keys)


@pytest.mark.parametrize("saved", SAVED)
def test_a_saved_encounter_is_fought_to_its_end_by_keyboard(begin, keys, window, saved):
    tracker = begin(count="0", encounter=saved)
    assert type(tracker.order) is SAVED[saved] and tracker.window().width() == 1366
    for _ in range(1500):
        if tracker.view.result and not tracker.prompt.prompt:
            break
        keys(usual_key(tracker))
    assert any(card.token.state != "up" for card in tracker.view.cards)
    keys("\n")
    assert fights.open_fight(window.workspace.campaign, "") is None


def test_whoever_has_no_sheet_is_offered_the_likeliest_template(begin, keys):
    tracker = begin(creature="bandit_archer", count="2", system="jorune")
    assert next(iter(tracker.prompt.options)) == "Archer"
    keys("\n")
    assert any(text.startswith("Bow") for text, _ in tracker.view.cards[-1].facts)


def test_a_click_hands_the_turn_over_but_not_to_someone_who_has_acted(begin, qtbot):
    tracker = begin(count="0", encounter="burnt_shrine")
    first, second = tracker.view.acting, tracker.view.order.slots[-1].who
    click_chip(qtbot, tracker, second)
    assert tracker.view.acting == second
    click_chip(qtbot, tracker, first)
    QApplication.activePopupWidget().close()
    assert tracker.view.acting == second
    tracker.main.commands["undo"].trigger()
    assert tracker.view.acting == first


def test_by_post_a_click_calls_on_anyone_and_a_round_can_be_copied(begin, qtbot, keys, choose):
    tracker = begin(count="0", encounter="claim_jumpers")
    lowest, highest = tracker.view.acting, tracker.view.order.slots[-1].who
    click_chip(qtbot, tracker, highest)
    assert tracker.view.acting == lowest
    tracker.play("By post", next(each for each in tracker.actions_of("") if each.label == "Play by post").call)
    click_chip(qtbot, tracker, highest)
    keys("eg")
    assert tracker.view.order.title == "Round 1: resolved"
    keys("g")
    assert tracker.view.order.now == 2
    tracker.tools.buttons["copy"].click()
    choose("Round 1")
    text = QApplication.clipboard().text()
    assert text.startswith("—— Round 1 ——\n") and text.count("will evade.") == len(tracker.view.cards)


def test_a_bad_split_is_refused_in_place_and_real_dice_are_asked_for(begin, keys, window):
    window.workspace.edit("Dice", lambda draft: draft.put(RealDice(sides=("party",))))
    refusals = []
    window.workspace.refused.connect(refusals.append)
    tracker = begin(creature="quarry_giant", count="1", characters=("corvin",), system="opend20", distance=5)
    keys("a")
    split = tracker.actions_panel.fields["split"]
    split.setText("9 4")
    keys("\n")
    assert [str(each) for each in refusals] == ["That split comes to +13, and there is +12 to share."]
    split.setText("8 4")
    keys("\n", "g")
    assert [slot.at for slot in tracker.view.order.slots if slot.who == "corvin"] == [6, 2]
    keys("a\n")
    assert (tracker.owner, tracker.prompt.prompt.hint) == (STAND_ALONE, "+8 against Quarry giant's Defense of 11.")
    keys("10\n")
    assert tracker.view.cards[1].gauges[0].value == 36 - 7


@pytest.mark.parametrize("system", ["jorune", "indivisible", "opend20"])
def test_a_crowd_fits_the_turn_order_with_the_acting_fighter_in_sight(begin, keys, system):
    tracker = begin(count="150", system=system, board=False)
    keys("\n")
    chips = tracker.order.chips()
    assert tracker.view.acting in {slot.who for slot, _ in chips}
    assert all(tracker.order.rect().contains(cell.toRect()) for _, cell in chips)


def test_the_fighters_show_before_the_fight_has_started_and_a_click_leaves_the_question_its_keys(begin, keys):
    tracker = begin(count="2", system="indivisible")
    assert tracker.view is None and [card.token.name for card in tracker.cards.cards][-2:] == ["Bandit 1", "Bandit 2"]
    tracker.setFocus()
    keys("1")
    assert tracker.view is not None
