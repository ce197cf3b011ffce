import pytest

from hexjourney.characters.character import Character
from hexjourney.characters.creatures import Creature
from hexjourney.characters.harm import harm_of
from hexjourney.characters.sheets import sheet_rules_of
from hexjourney.combat.encounters import Encounter
from hexjourney.core.manifests import installed
from hexjourney.core.prompts import RealDice
from hexjourney.core.rules_choice import RulesChoice
from hexjourney.operations.health import change_rulebook
from hexjourney.rulebooks.jorune.wounds import JoruneHarm, Wound, harm_in
from hexjourney.rulebooks.opend20.sheet import OpenD20Sheet
from hexjourney.travel.roster import make_party
from tests.fighting import PARTY
from tests.ui.library.tabs import open_tab

NAMES = "jorune", "indivisible", "opend20"


@pytest.fixture(autouse=True)
def _showing_every_rulebook(session):
    with session.edit("Show", undoable=False) as draft:
        draft.put(RulesChoice(show_others=True))


def sheets(name):
    return sheet_rules_of(installed()[name]).character


def tab(page, title):
    tabs = page.editor.tabs
    return open_tab(tabs, title)


@pytest.mark.parametrize("name", NAMES)
def test_each_system_ships_six_combatants_and_an_encounter(session, name):
    campaign = session.campaign
    theirs = {creature.id for creature in campaign.all(Creature) if creature.written_for == name}
    assert len(theirs) >= 6 and {sheet.id for sheet in campaign.all(sheets(name).kind)} == theirs | set(PARTY)
    (saved,) = (each for each in campaign.all(Encounter) if each.system == name)
    assert {group.creature for group in saved.groups} <= theirs


@pytest.mark.parametrize("name", NAMES)
def test_a_sheet_begins_as_a_template_and_can_be_removed(page_at, session, name):
    editor, kind = tab(page_at(Character, "eskil"), installed()[name].title), sheets(name).kind
    assert not editor.remove_button.isVisible()
    editor.templates["Archer"].click()
    assert session.campaign.get(kind, "eskil") == sheets(name).templates["Archer"].but(id="eskil")
    editor.remove_button.click()
    assert session.campaign.find(kind, "eskil") is None and editor.templates["Archer"].isVisible()


def test_a_creature_opens_on_its_own_sheet_whose_figures_follow_an_edit(page_at, type_in, session):
    page = page_at(Creature, "levy_spear")
    editor = page.editor.tabs.editors[page.editor.tabs.currentIndex()]
    assert editor.isVisible()
    type_in(editor.fields["defense"], "10")
    assert editor.follows.text().startswith("Combat Score 2, Defense 20\nSpear 4 + 2 Combat Score = 6.")
    initiative = editor.fields["weapons"].rows[0].editors["initiative"]
    type_in(initiative, "5")
    assert initiative.problem == "Type a whole number from -4 to 4."
    assert session.campaign.get(OpenD20Sheet, "levy_spear").weapons[0].initiative == 1


def test_a_wound_typed_in_lays_a_character_up(page_at, session):
    with session.edit("Play Jorune") as draft:
        change_rulebook(draft, "jorune")
    editor = tab(page_at(Character, "corvin"), "Health")
    wounds = editor.fields["wounds"]
    wounds.add_button.click()
    wounds.rows[0].editors["grade"].offer("critical")
    assert editor.summary.text().startswith("Stamina 0 of 11. Laid up.") and harm_of(session.campaign, "corvin").down
    wounds.remove(0)
    assert not harm_of(session.campaign, "corvin").down


def test_wounds_are_treated_with_real_dice_and_closed_by_launtra(page_at, session, window, qtbot):
    with session.edit("Set up") as draft:
        change_rulebook(draft, "jorune")
        make_party(draft, "Party", PARTY, window.workspace.map_id, (1, 1))
        draft.put(RealDice(sides=("party",)))
        draft.put(JoruneHarm(id="corvin", wounds=(Wound(),)))
    editor = tab(page_at(Character, "corvin"), "Health")
    editor.treatments[0].click()
    assert (editor.prompt.prompt.actor.id, editor.prompt.prompt.hint) == ("ansa", "15 or less succeeds.")
    qtbot.keyClicks(editor.prompt.entry, "15\r")
    assert harm_in(session.campaign, "corvin").wounds[0].treated and not editor.treatments[0].isEnabled()
    assert editor.result.isVisible() and "treats Corvin Ashlock's minor wound" in editor.result.toPlainText()
    editor.treatments[1].click()
    assert editor.summary.text() == "Stamina 11 of 11."
