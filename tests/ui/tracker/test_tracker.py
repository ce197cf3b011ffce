import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QFileDialog, QLabel, QToolButton

from hexjourney.app.session import Session
from hexjourney.combat.encounters import Encounter
from hexjourney.combat.fight import STAND_ALONE, Combatant
from hexjourney.core.hexes import Hex
from hexjourney.core.journal import Page, wording
from hexjourney.core.prompts import RealDice
from hexjourney.operations import fights, overrules
from hexjourney.ui.kit.dialogs import Dialog
from hexjourney.ui.kit.forms import Form
from hexjourney.ui.library.opening import open_library
from hexjourney.ui.library.window import LibraryWindow
from hexjourney.ui.tracker.starting import NewFight
from hexjourney.ui.tracker.window import EncounterWindow
from tests.fighting import against
from tests.journey_records import health_of
from tests.scripted import contents

LEFT, RIGHT, PLAIN = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton, Qt.KeyboardModifier.NoModifier


def log(session):
    return "\n".join(wording(line) for page in session.campaign.all(Page) for line in page.lines)


def tick_of(tracker, who):
    return next(slot.at for slot in tracker.view.order.slots if slot.who == who)


def on_scale(tracker, who):
    return next(spot.centre.toPoint() for spot in tracker.order.places.spots if spot.slot.who == who)


def on_card(tracker, who, gauge=None):
    index = tracker.cards.index_of(who)
    if gauge is None:
        return tracker.cards.box(index).topLeft().toPoint() + QPoint(20, 26)
    return next(box for each, box in tracker.cards.gauge_boxes(index) if each.id == gauge).center().toPoint()


def drag(qtbot, widget, start, end, modifier=PLAIN, between=lambda: None):
    qtbot.mousePress(widget, LEFT, modifier, start)
    qtbot.mouseMove(widget, end)
    between()
    qtbot.mouseRelease(widget, LEFT, modifier, end)


def open_dialog(kind):
    return next(each for each in QApplication.topLevelWidgets() if isinstance(each, kind) and each.isVisible())


def refocus(qtbot, tracker):
    tracker.window().activateWindow()
    qtbot.waitUntil(lambda: QApplication.activeWindow() is tracker.window())


@pytest.mark.parametrize("board", [True, False])
def test_four_against_four_by_keyboard_alone_with_three_inputs_an_attack(begin, keys, session, board):
    tracker, attacks = begin(board=board), 0
    for _ in range(300):
        if not tracker.isVisible():
            break
        offered = {offer.key for offer in tracker.actions_panel.offers if not offer.reason}
        if tracker.prompt.prompt or tracker.view.result:
            keys("\n")
        elif "A" in offered:
            keys("a", "\n")
            if tracker.prompt.prompt and tracker.prompt.prompt.what == "Defence":
                keys("\n")
            attacks += 1
            assert log(session).count(" attacks ") == attacks
        else:
            keys("m\n" if "M" in offered else "n")
    assert attacks > 5 and fights.open_fight(session.campaign, "") is None
    assert "The party wins" in log(session) or "The party is beaten" in log(session)


def test_real_dice_are_typed_and_a_roll_can_be_changed(begin, keys, choose, session, qtbot):
    tracker = begin(distance=5, board=False)
    tracker.tools.buttons["dice"].click()
    choose("The party")
    refocus(qtbot, tracker)
    qtbot.mouseClick(tracker.cards, LEFT, pos=on_card(tracker, "brannoch", "tick"))
    keys("-5\n", "a\n")
    assert tracker.prompt.prompt.what == "Attack" and "brannoch" in tracker.cards.real_dice
    keys("99 99\n")
    assert "cannot show 99" in tracker.prompt.error.text()
    keys("1 2\n")
    assert "rolls 3." in tracker.log.toPlainText() and tracker.prompt.prompt.what == "Defence"
    keys("4", "1 2\n")
    tracker.tools.buttons["rolls"].click()
    choose("Brannoch Tull: Attack")
    refocus(qtbot, tracker)
    keys("4 3\n")
    assert "Attack roll from 3 to 7" in log(session)


def test_hovering_shows_where_a_choice_would_land(begin, keys, qtbot):
    tracker = begin(distance=5, board=False)
    who, button = tracker.view.acting, tracker.actions_panel.buttons[0]
    button.setFocus()
    lands = tracker.view.order.now + button.offer.cost.total
    assert tracker.order.landing == (who, lands)
    assert f"lands on {lands}; " in tracker.order.landing_text() and tracker.order.landing_text().endswith("goes first")
    while not tracker.prompt.prompt:
        keys("a\n")
    dodge = tracker.prompt.prompt.options[0]
    assert tracker.order.landing == dodge.lands and "%" in tracker.prompt.options["dodge"].text()
    assert "no shield" in tracker.prompt.options["block"].toolTip()


def test_an_action_that_is_not_open_says_why(begin, keys):
    tracker = begin(distance=500)
    keys("a")
    assert "feet away" in tracker.window().findChild(QLabel, "notice").text()


def test_dragging_on_the_scale_overrules_a_tick(begin, qtbot, session):
    tracker = begin()
    goal = tracker.view.order.now + 15
    drag(qtbot, tracker.order, on_scale(tracker, "dunya"), QPoint(int(tracker.order.places.x(goal)), 80))
    assert tick_of(tracker, "dunya") == goal and "The GM changes Dunya Farrow's tick" in log(session)


@pytest.mark.parametrize("board", [True, False])
def test_damage_and_healing_take_a_click_and_a_number(begin, keys, qtbot, session, board):
    tracker = begin(board=board)
    for typed, lost in ("4\n", 4), ("+3\n", 1), ("=5\n", 9), ("lots\n", 9):
        qtbot.mouseClick(tracker.cards, LEFT, pos=on_card(tracker, "brannoch", "hit points"))
        keys(typed)
        assert health_of(session.campaign, "brannoch").lost == lost
    assert tracker.cards.entry.property("wrong")
    keys(Qt.Key.Key_Escape)
    qtbot.mouseClick(tracker.cards, LEFT, pos=on_card(tracker, "corvin"))
    keys(Qt.Key.Key_Down, "d", "1\n")
    assert health_of(session.campaign, "dunya").lost == 1


def test_dragging_on_the_board_moves_at_the_cost_of_the_distance(begin, qtbot, session):
    tracker = begin()
    board, mover = tracker.board, tracker.card(tracker.view.acting).token
    goal = Hex(mover.hex.q + (2 if mover.side == "party" else -2), mover.hex.r)
    seen = []
    start, end = board.point_of(mover.hex).toPoint(), board.point_of(goal).toPoint()
    drag(qtbot, board, start, end, between=lambda: seen.append((tracker.order.landing, board.grab())))
    assert tracker.card(mover.id).token.hex == goal and "moves 10 feet (Short 8" in log(session)
    assert seen[0][0] == (mover.id, tick_of(tracker, mover.id))
    drag(qtbot, board, end, start)
    assert tracker.card(mover.id).token.hex == mover.hex and seen[0][0][1] == tick_of(tracker, mover.id)


def test_blocking_hexes_turning_and_switching_the_board_off(begin, keys, choose, qtbot):
    tracker = begin()
    board, facing = tracker.board, tracker.card(tracker.selected).token.facing
    keys(Qt.Key.Key_Right)
    assert tracker.card(tracker.selected).token.facing == (facing + 1) % 6
    tracker.tools.blocking.click()
    drag(qtbot, board, board.point_of(Hex(2, 0)).toPoint(), board.point_of(Hex(4, 0)).toPoint())
    assert tracker.fight.board.blocked == (Hex(2, 0), Hex(3, 0), Hex(4, 0))
    tracker.tools.buttons["board"].click()
    choose("Use the board")
    assert not board.isVisible() and set(tracker.cards.apart.values()) == {30}
    tracker.tools.buttons["board"].click()
    choose("Put everyone within reach")
    assert set(tracker.cards.apart.values()) == {5}
    refocus(qtbot, tracker)
    keys("a")
    assert list(tracker.actions_panel.fields) == ["side"]


def test_a_picture_goes_under_the_board(begin, choose, qtbot, tmp_path):
    picture = QImage(40, 30, QImage.Format.Format_RGB32)
    picture.fill(Qt.GlobalColor.magenta)
    picture.save(str(tmp_path / "ruin.png"))
    tracker = begin()
    tracker.tools.buttons["board"].click()
    choose("Background picture")
    dialog = open_dialog(QFileDialog)
    dialog.fileSelected.emit(str(tmp_path / "ruin.png"))
    dialog.close()
    qtbot.waitUntil(lambda: bool(tracker.fight.board.picture))
    assert tracker.board.grab().toImage().pixelColor(tracker.board.point_of(Hex(3, 0)).toPoint()).name() == "#ff00ff"


def test_a_fighters_menu_duplicates_hides_renames_and_removes(begin, choose, qtbot, session):
    tracker = begin(count="1")
    bandit = tracker.fight.combatants[-1]

    def from_menu(text):
        qtbot.mouseClick(tracker.cards, RIGHT, pos=on_card(tracker, bandit))
        choose(text)

    for text in "Duplicate", "Hidden from the players", "Rolls real dice", "Rename":
        from_menu(text)
    dialog = open_dialog(Dialog)
    # Once hidden, it gave its plain name to the duplicate.
    dialog.findChild(Form).editors["name"].box.setText("Bandit")
    dialog.findChild(Form).editors["name"].finish()
    dialog.go.click()
    assert "already a Bandit in" in dialog.problem.text()
    dialog.findChild(Form).editors["name"].box.setText("<b>Red & Ned")
    dialog.findChild(Form).editors["name"].finish()
    dialog.go.click()
    renamed = session.campaign.get(Combatant, bandit)
    assert (renamed.name, renamed.hidden, session.campaign.settings(RealDice).actors) == (
        "<b>Red & Ned",
        True,
        {bandit: True},
    )
    assert "<b>Red & Ned" in tracker.log.toPlainText()
    from_menu("Changes sides")
    assert tracker.card(bandit).token.side == "party"
    from_menu("Remove")
    assert [card.token.name for card in tracker.view.cards][4:] == ["Bandit"]


def test_adding_creatures_by_a_count(begin):
    tracker = begin(count="1")
    tracker.tools.buttons["add"].click()
    dialog = open_dialog(Dialog)
    dialog.go.click()
    assert "Choose either" in dialog.problem.text()
    dialog.findChild(Form).set_value(dialog.findChild(Form).value.but(creature="wolf", count="3"))
    dialog.go.click()
    assert [card.token.name for card in tracker.view.cards][5:] == ["Wolf 1", "Wolf 2", "Wolf 3"]


def test_waiting_and_stepping_back_in(begin, keys, choose, qtbot):
    tracker = begin()
    who = tracker.view.acting
    keys("w")
    assert [title for title, _ in tracker.order.places.bays] == ["Waiting"]
    qtbot.mouseClick(tracker.order, LEFT, pos=on_scale(tracker, who))
    choose("Step in now")
    assert tracker.view.acting == who


def test_a_free_form_ongoing_action_shows_as_a_bar(begin, keys):
    tracker = begin()
    keys("o", "barring the door")
    tracker.actions_panel.fields["ongoing"].click()
    keys("\n")
    assert [bar.label for bar, _ in tracker.order.places.bars] == ["barring the door"]


@pytest.mark.parametrize(("count", "smallest"), [("36", 10), ("196", 7)])
def test_a_crowd_is_all_on_the_scale(begin, keys, count, smallest):
    tracker = begin(count=count)
    keys("m\n")
    places = tracker.order.places
    assert len(places.spots) + sum(len(slots) for _, slots in places.hidden) == int(count) + 4
    assert min(spot.radius for spot in places.spots) >= smallest and (count == "196" or not places.hidden)
    assert not tracker.grab().isNull() and tracker.window().minimumSizeHint().height() <= 700


def test_ending_the_fight_undoes_and_the_window_comes_back(begin, window, session):
    tracker = begin()
    before = contents(session)
    tracker.tools.buttons["end"].click()
    assert not tracker.isVisible()
    window.commands["undo"].trigger()
    assert tracker.isVisible() and contents(session) == before


def test_the_window_reopens_at_the_same_prompt(campaign_path, show, qtbot):
    with Session(campaign_path) as session:
        with session.edit("Dice") as draft:
            draft.put(RealDice(sides=("party",)))
        prompt = session.play(STAND_ALONE, "Begin", against()).prompt
    with Session(campaign_path) as session:
        window = show(session)
        qtbot.waitUntil(window.part(EncounterWindow).isVisible)
        assert window.part(EncounterWindow).tracker.prompt.prompt == prompt
        window.close()


def test_a_fight_starts_from_the_menu_or_the_library_with_no_party(window, session):
    window.commands["fight.new"].trigger()
    dialog = open_dialog(NewFight)
    dialog.go.click()
    assert "nobody to fight" in dialog.problem.text()
    dialog.reject()
    open_library(window, Encounter, "roadside_ambush")
    window.part(LibraryWindow).page.editor.start_button.click()
    open_dialog(NewFight).go.click()
    tracker = window.part(EncounterWindow).tracker
    assert tracker.isVisible() and tracker.title.text() == "Roadside ambush" and len(tracker.view.cards) == 8


def test_the_toolbar_shifts_the_scale_resizes_the_board_and_tests_morale(begin, choose, keys, qtbot):
    tracker = begin()
    next(made for made in tracker.tools.findChildren(QToolButton) if made.text() == "Shift to 0").click()
    assert tracker.view.order.now == 0
    tracker.tools.buttons["board"].click()
    choose("Size")
    dialog = open_dialog(Dialog)
    dialog.findChild(Form).set_value(dialog.findChild(Form).value.but(columns=5, rows=5))
    dialog.go.click()
    assert len({card.token.hex for card in tracker.view.cards} & tracker.fight.board.open_hexes) == 8
    tracker.tools.buttons["morale"].click()
    choose("Test the foes' morale")
    refocus(qtbot, tracker)
    keys("4")
    assert tracker.verdict.text() == "The party wins" and tracker.verdict.isVisible()


def test_a_double_click_on_a_foe_attacks_it(begin, keys, qtbot):
    tracker = begin(distance=5)
    while tracker.actions_panel.offers[0].reason:
        keys("n")
    foe = tracker.card(next(target.id for target in tracker.turn[0].targets if not target.reason)).token
    qtbot.mouseDClick(tracker.board, LEFT, pos=tracker.board.point_of(foe.hex).toPoint())
    assert f"attacks {foe.name}" in tracker.log.toPlainText()


def test_a_numbered_foe_is_on_its_own_digit_and_is_marked_while_considered(begin, keys):
    tracker = begin()
    tracker.play("First", overrules.set_gauge.call(fight=tracker.fight_id, who="dunya", gauge="tick", value=-9))
    keys("a")
    assert sorted((offer.key, offer.text) for offer in tracker.actions_panel.offers) == [
        (n, f"Bandit {n}") for n in "1234"
    ]
    assert tracker.board.aimed_at == tracker.cards.aimed_at == tracker.actions_panel.offers[0].target
    keys("3")
    assert "Dunya Farrow attacks Bandit 3" in tracker.log.toPlainText() and not tracker.board.aimed_at


def test_someone_in_a_tie_is_shown_to_act_whatever_befalls_them(begin):
    tracker = begin(count="1")
    bandit = tracker.fight.combatants[-1]
    for who in "dunya", bandit:
        tracker.play("Tie", overrules.set_gauge.call(fight=tracker.fight_id, who=who, gauge="tick", value=-9))
    tracker.order.preview((bandit, -5))
    assert tracker.order.landing_text() == "Bandit still acts on this tick, and pays 4 on top"
    tracker.play("Fell", overrules.damage.call(fight=tracker.fight_id, who=bandit, amount=99))
    tracker.actions_panel.pick(next(action for action in tracker.turn if action.kind == "pass"))
    assert tracker.actions_panel.title.text() == "Bandit has fallen, but still acts"


def test_the_board_grows_for_a_horde(begin):
    tracker = begin()
    before = tracker.fight.board.open_hexes
    tracker.play("Add", overrules.add.call(fight=tracker.fight_id, source="wolf", side="foes", count="192"))
    assert before < tracker.fight.board.open_hexes and len({card.token.hex for card in tracker.view.cards}) == 200


def test_no_two_tokens_have_the_same_letters(begin):
    tracker = begin(count="2")
    tracker.play("Add", overrules.add.call(fight=tracker.fight_id, source="bandit_archer", side="foes", count="2"))
    assert [card.token.initials for card in tracker.cards.cards][4:] == ["B1", "B2", "A1", "A2"]


def test_dropped_gear_lies_on_the_board(begin, keys):
    tracker = begin()
    tracker.play("First", overrules.set_gauge.call(fight=tracker.fight_id, who="dunya", gauge="tick", value=-9))
    before = tracker.board.grab().toImage()
    keys("x\n")
    assert tracker.board.ground == [(tracker.card("dunya").token.hex, "Shortbow")]
    assert tracker.board.grab().toImage() != before
