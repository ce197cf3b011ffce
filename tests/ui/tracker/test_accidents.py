"""What a GM does to a fight without meaning to."""

from random import Random

import pytest
from PySide6.QtCore import Qt

from hexjourney.characters.character import Character
from hexjourney.characters.creatures import Creature, Group
from hexjourney.characters.harm import Harm
from hexjourney.combat.fight import STAND_ALONE, Fight
from hexjourney.core.hexes import Hex
from hexjourney.core.prompts import RealDice
from hexjourney.operations import fights, overrules
from hexjourney.operations.library import delete_record
from hexjourney.operations.runner import waiting
from hexjourney.rulebooks.journey.sheet import sheet_of
from hexjourney.travel.roster import make_party
from hexjourney.ui.tracker.window import EncounterWindow
from tests.fighting import against
from tests.scripted import contents


def finish(tracker, keys):
    """Cancel what is asked, end the fight, and take the first answer to whatever that asks."""
    if tracker.prompt.prompt:
        keys(Qt.Key.Key_Escape)
    tracker.tools.buttons["end"].click()
    while tracker.isVisible() and tracker.prompt.prompt:
        keys("\n")
    assert not tracker.workspace.campaign.all(Fight)


@pytest.mark.parametrize("seed", range(2))
def test_the_library_can_change_under_any_prompt(begin, keys, session, seed):
    tracker, random = begin(distance=5, board=bool(seed % 2)), Random(seed)
    tracker.edit("Dice", lambda draft: draft.put(RealDice(sides=("party", "foes"))))

    def meddle(draft):
        who = random.choice([*draft.all(Character), draft.find(Creature, "bandit")])
        if isinstance(who, Character) and random.random() < 0.7:
            powerless = sheet_of(draft, who.id).but(id=who.id, powers=())
            draft.put(random.choice([who.but(inventory=()), powerless, who.but(name="<i>Hal & {who}")]))
        elif who:
            delete_record(draft, who)
            draft.delete(Harm, who.id)

    for step in range(90):
        if step % 9 == 8:
            tracker.edit("Meddle", meddle)
        elif tracker.prompt.prompt or tracker.actions_panel.picking:
            keys("\n" if random.random() < 0.9 else Qt.Key.Key_Escape)
        elif not tracker.view.result:
            keys(random.choice("aaaapirxtbwg"))
    finish(tracker, keys)


def test_each_typed_answer_undoes_and_redoes_and_survives_closing_the_window(begin, keys, window, session, qtbot):
    tracker = begin(distance=5, board=False)
    tracker.edit("Dice", lambda draft: draft.put(RealDice(sides=("party", "foes"))))
    keys("a\n")
    while prompt := tracker.prompt.prompt:
        before = contents(session)
        keys("a\n" if prompt.kind == "roll" else "\n")
        after = contents(session)
        if not waiting(session.campaign, STAND_ALONE):
            break
        window.commands["undo"].trigger()
        assert (contents(session), tracker.prompt.prompt) == (before, prompt)
        tracker.window().close()
        window.commands["redo"].trigger()
        window.commands["encounter"].trigger()
        qtbot.waitUntil(tracker.window().isActiveWindow)
        assert contents(session) == after
    assert " attacks " in tracker.log.toPlainText()


def test_a_deleted_creature_is_marked_and_everyone_can_be_removed(begin, keys):
    tracker = begin()
    tracker.edit("Delete", lambda draft: draft.delete(Creature, "bandit"))
    assert tracker.view.cards[-1].conditions == ("Deleted from the library",)
    for who in tracker.fight.combatants:
        assert tracker.play("Remove", overrules.remove.call(fight=tracker.fight_id, who=who))
    keys(Qt.Key.Key_Down, Qt.Key.Key_Left, "d a")
    assert not tracker.grab().isNull()
    assert tracker.play("Add", overrules.add.call(fight=tracker.fight_id, source="wolf", side="foes"))
    assert tracker.play("Add", overrules.add.call(fight=tracker.fight_id, source="ansa", side="party"))
    assert tracker.view.acting
    finish(tracker, keys)


def test_two_parties_each_keep_their_own_fight(window, session):
    workspace, parties = window.workspace, []
    for name, members, foe in ("North", ("ansa", "corvin"), "wolf"), ("South", ("brannoch",), "bandit"):
        with session.edit("Party") as draft:
            parties.append(make_party(draft, name, members, workspace.map_id, Hex(5, 2)).id)
        setup = fights.Setup(party=parties[-1], characters=members, groups=(Group(creature=foe),))
        assert workspace.play(parties[-1], "Begin", fights.begin.call(setup=setup))
    assert not workspace.play(STAND_ALONE, "Begin", against())
    for party, title in zip(parties, ("Wolf", "Bandit"), strict=True):
        workspace.set_party(party)
        assert window.part(EncounterWindow).tracker.title.text() == title
    window.part(EncounterWindow).tracker.tools.buttons["end"].click()
    assert [fight.party for fight in session.campaign.all(Fight)] == parties[:1]
