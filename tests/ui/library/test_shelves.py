import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QMessageBox, QTableView

from hexjourney.characters.character import Character
from hexjourney.characters.creatures import Creature
from hexjourney.characters.items import Item
from hexjourney.combat.encounters import Encounter
from hexjourney.core.hexes import Hex
from hexjourney.core.kinds import kind_named
from hexjourney.core.manifests import installed
from hexjourney.core.references import broken_links
from hexjourney.rulebooks.journey.creature import JourneyCreature
from hexjourney.rulebooks.journey.travel.energy import EnergyRules
from hexjourney.rulebooks.journey.travel.load import LoadRules
from hexjourney.rulebooks.journey.travel.party import JourneyParty
from hexjourney.travel.party import Party
from hexjourney.ui.library.sections import HOUSE_RULES, sections_with
from hexjourney.ui.library.window import LibraryWindow
from hexjourney.world.obstacles import Obstacle
from hexjourney.world.tables import Table
from tests.ui.library.tabs import open_tab

SHELVED = [kind_named(section.kind) for section in sections_with(installed().values()) if section is not HOUSE_RULES]


def test_the_key_opens_the_library_and_browsing_all_of_it_changes_nothing(window, session, qtbot):
    qtbot.keyClick(window, Qt.Key.Key_L, Qt.KeyboardModifier.ControlModifier)
    library = window.part(LibraryWindow)
    assert library.isVisible()
    for index, section in enumerate(library.listed):
        library.sections.setCurrentRow(index)
        page = library.page
        for row in range(len(page.kinds) if section is HOUSE_RULES else 6):
            page.topics.setCurrentRow(row) if section is HOUSE_RULES else page.grid.selectRow(row)
            library.focusNextChild()
    assert library.minimumSizeHint().width() <= 1366
    assert library.minimumSizeHint().height() <= 700
    library.close()
    assert session.history.last() is None


@pytest.mark.parametrize("kind", SHELVED)
def test_a_record_is_made_named_duplicated_and_deleted(page_at, session, qtbot, kind):
    page, before = page_at(kind), session.campaign.all(kind)
    page.new_button.click()
    qtbot.keyClicks(QApplication.focusWidget(), "<b>Zed & co")
    page.duplicate_button.click()
    names = [record.name for record in session.campaign.all(kind) if record not in before]
    assert names == ["<b>Zed & co", "<b>Zed & co (copy)"]
    page.delete_button.click()
    assert len(session.campaign.all(kind)) == len(before) + 1
    session.jump_to(0)
    assert session.campaign.all(kind) == before
    assert page.record_id in [record.id for record in before]


def test_deleting_names_what_refers_to_it(page_at, session):
    page = page_at(Creature, "bandit_chief")
    page.delete_button.click()
    question = page.findChild(QMessageBox)
    assert "encounter “Roadside ambush”" in question.text()
    assert session.campaign.find(Creature, "bandit_chief")
    next(each for each in question.buttons() if each.text() == "Delete").click()
    foes = page_at(Encounter, "roadside_ambush").editor
    assert foes.fields["groups"].rows[0].editors["creature"].box.text() == "(deleted creature)"
    assert foes.summary.text() == "3 foes."


def test_deleting_names_a_user_that_has_the_same_id(page_at):
    page = page_at(Table, "coast")
    page.delete_button.click()
    assert "terrain “Coast”" in page.findChild(QMessageBox).text()


def test_a_deleted_character_leaves_its_party(page_at, session, window):
    with session.edit("Party") as draft:
        members = ("ansa", "dunya")
        draft.put(Party(id="p", name="P", members=members, map=window.workspace.map_id, hex=Hex(1, 1)))
        draft.put(JourneyParty(id="p", sentry="ansa"))
    page = page_at(Character, "ansa")
    page.delete_button.click()
    next(each for each in page.findChild(QMessageBox).buttons() if each.text() == "Delete").click()
    assert session.campaign.get(Party, "p").members == ("dunya",)
    assert broken_links(session.campaign) == []


def test_search_puts_names_first_and_columns_sort_by_size(page_at, session, qtbot):
    page = page_at(Creature)
    qtbot.keyClicks(page.search, "wolf")
    assert page.rows.ids == ["wolf", "frost_wolf"]
    page.search.setText("no such beast")
    assert (page.record_id, page.delete_button.isEnabled()) == ("", False)
    page.search.clear()
    page.grid.sortByColumn(1, Qt.SortOrder.DescendingOrder)
    assert page.rows.ids[0] == "kraken"


def test_a_creature_is_edited_in_its_line_and_a_bad_pool_stays_in_its_cell(page_at, session, qtbot):
    page = page_at(Creature, "wolf")
    page.grid.setCurrentIndex(page.grid.currentIndex().siblingAtColumn(1))
    qtbot.keyClick(page.grid, "2")
    cell = QApplication.focusWidget()
    qtbot.keyClicks(cell, "d")
    qtbot.keyClick(cell, Qt.Key.Key_Tab)
    assert "Health: “2d” is not a dice pool" in page.problem.text()
    assert session.history.last() is None
    qtbot.keyClicks(cell, "8")
    qtbot.keyClick(cell, Qt.Key.Key_Tab)
    assert session.campaign.get(JourneyCreature, "wolf").health == "2d8"
    assert open_tab(page.editor.tabs, "Sheet").fields["health"].box.text() == "2d8"
    assert page.problem.isHidden()


def test_an_encounter_counts_its_foes(page_at, type_in):
    editor = page_at(Encounter, "goblin_raid").editor
    editor.fields["groups"].add_button.click()
    type_in(editor.fields["groups"].rows[1].editors["creature"], "wolf")
    assert editor.fields["groups"].value[1].creature == "wolf"
    assert editor.summary.text() == "5 to 11 foes."
    type_in(editor.fields["groups"].rows[1].editors["count"], "30d10")
    assert "at most 200" in editor.summary.text()


def test_changing_an_item_leaves_carried_copies_alone(page_at, session, type_in):
    before = session.campaign.get(Character, "brannoch")
    type_in(page_at(Item, "longsword").editor.fields["weight"], "9")
    assert session.campaign.get(Item, "longsword").weight == 9
    assert session.campaign.get(Character, "brannoch") == before


def test_house_rules_are_marked_and_reset_singly_or_all_together(page_at, session, type_in):
    page = page_at(EnergyRules)
    form = page.forms[EnergyRules]
    type_in(form.editors["rest"], "6")
    type_in(form.editors["awake"], "2")
    assert page.topics.currentItem().text().endswith("(2 changed)")
    assert [name for name, reset in form.resets.items() if reset.isVisible()] == ["awake", "rest"]
    assert form.resets["rest"].text() == "Reset to 3"
    form.resets["rest"].click()
    assert session.campaign.settings(EnergyRules) == EnergyRules(awake=2)
    page.search.setText("worn item")
    type_in(page.forms[LoadRules].editors["worn_factor"], "1")
    assert session.campaign.settings(LoadRules).worn_factor == 1
    page.reset_all.click()
    assert [session.campaign.settings(kind) for kind in (EnergyRules, LoadRules)] == [EnergyRules(), LoadRules()]
    assert not page.reset_all.isEnabled()


def test_a_new_creature_is_typed_along_its_line(page_at, session, qtbot):
    page = page_at(Creature)
    page.new_button.click()
    for text in ("Bog imp", "2d8", "7"):
        qtbot.keyClicks(QApplication.focusWidget(), text)
        qtbot.keyClick(QApplication.focusWidget(), Qt.Key.Key_Tab)
    made = session.campaign.get(Creature, page.record_id)
    sheet = session.campaign.get(JourneyCreature, made.id)
    assert (made.name, sheet.health, sheet.speed) == ("Bog imp", "2d8", "7")


def test_an_encounter_names_the_dead_that_it_leaves_out(page_at, session):
    with session.edit("Kill") as draft:
        draft.put(draft.get(Creature, "bandit_chief").but(unique=True, dead=True))
    assert "left out: Bandit chief" in page_at(Encounter, "roadside_ambush").editor.summary.text()


def test_a_table_row_being_typed_is_kept_when_she_makes_another_table(page_at, session, qtbot):
    page = page_at(Table, "forest")
    grid = page.editor.findChild(QTableView)
    grid.setFocus()
    grid.setCurrentIndex(cell := grid.model().index(0, 2))
    grid.edit(cell)
    qtbot.keyClicks(QApplication.focusWidget(), "Owls")
    page.add()
    assert session.campaign.get(Table, "forest").entries[0].text == "Owls"


def test_an_encounter_becomes_one_obstacle(page_at, session):
    with session.edit("Save") as draft:
        draft.put(draft.get(Encounter, "goblin_raid").but(id="toll", name="Toll"))
    for text in "Use as an obstacle", "Show its obstacle":
        editor = page_at(Encounter, "toll").editor
        assert editor.obstacle_button.text() == text
        editor.obstacle_button.click()
    made = [(each.name, each.kind) for each in session.campaign.all(Obstacle) if each.encounter == "toll"]
    assert made == [("Toll", "creature")]
