"""A campaign shows its own rulebook, and can change it."""

import pytest
from PySide6.QtGui import QColor, QImage
from PySide6.QtWidgets import QFileDialog, QLabel

from hexjourney.app.session import Session
from hexjourney.characters.character import Character
from hexjourney.characters.creatures import Creature
from hexjourney.characters.items import Item
from hexjourney.combat.fight import STAND_ALONE, Fight
from hexjourney.core.records import HouseRules
from hexjourney.core.rules_choice import RulesChoice, choose_rulebook, rulebook_name
from hexjourney.rulebooks.jorune.sheet import TEMPLATES, JoruneSheet
from hexjourney.rulebooks.journey.items import JourneyItem
from hexjourney.rulebooks.journey.sheet import sheet_of
from hexjourney.ui.kit.forms.scalars import ids_by_name
from hexjourney.ui.library.printing import sheet_html
from hexjourney.ui.library.window import LibraryWindow
from hexjourney.ui.shell.welcome import Welcome
from hexjourney.ui.tracker.window import EncounterWindow
from tests.fighting import against
from tests.rulebooks.countdown import CountdownSheet
from tests.scripted import contents
from tests.ui.library.tabs import open_tab


@pytest.fixture
def play_by(session):
    def choose(name):
        with session.edit("Choose") as draft:
            choose_rulebook(draft, name)

    return choose


def titles(page):
    tabs = page.editor.tabs
    return [tabs.tabText(index) for index in range(tabs.count())]


def topics(page):
    return {kind.TITLE for kind in page.kinds}


def test_the_first_screen_gives_a_sample_the_chosen_rulebook(qtbot, tmp_path):
    opened = []
    welcome = Welcome(lambda path, afterwards: opened.append(path), print)
    qtbot.addWidget(welcome)
    welcome._set_folder(str(tmp_path))
    welcome.rulebook.box.setCurrentText("Indivisible")
    welcome.tiles["salt"].click()
    with Session(opened[0]) as session:
        assert rulebook_name(session.campaign) == "indivisible"


def test_changing_the_rulebook_changes_what_is_shown_and_nothing_else(window, session, page_at):
    before = contents(session)
    powers = window.commands["library.powers"]
    assert "Abilities" in titles(page_at(Character)) and "Skyrealms of Jorune" not in titles(page_at(Character))
    assert "dock_bravo" not in page_at(Creature).rows.ids and powers.isVisible()
    window.commands["rulebook"].trigger()
    library = window.part(LibraryWindow)
    rules = library.page
    assert rules.rulebook.box.hasFocus() and "Journey combat" in topics(rules)

    rules.rulebook.box.setCurrentText("Skyrealms of Jorune")
    assert library.page is rules
    assert topics(rules) >= {"Skyrealms of Jorune", "Load", "Energy and exhaustion", "Morale"}
    assert topics(rules).isdisjoint({"Journey combat", "OpenD20", "Indivisible"})
    assert "Powers" not in [section.title for section in library.listed] and not powers.isVisible()
    assert titles(page_at(Character)) == ["Sheet", "Inventory", "Health", "Travel", "Notes and portrait"]
    assert set(page_at(Item).editor.fields["numbers"].editors) == {"warmth", "shade", "humidity"}
    assert {"wolf", "dock_bravo", "levy_spear"} & set(page_at(Creature).rows.ids) == {"wolf", "dock_bravo"}
    assert [name for name in ids_by_name(session.campaign, "encounter") if "(" in name] == ["Claim jumpers (Jorune)"]
    assert contents(session).items() - before.items() == {
        (("rules_choice", "settings"), session.campaign.stored("rules_choice", "settings")[1])
    }

    session.undo()
    assert "Abilities" in titles(page_at(Character)) and powers.isVisible()


def test_the_other_rulebooks_can_be_shown_too(page_at):
    rules = page_at(HouseRules)
    rules.others.editors["show_others"].box.click()
    assert topics(rules) >= {"Journey combat", "OpenD20"}
    assert "OpenD20" in titles(page_at(Character)) and "levy_spear" in page_at(Creature).rows.ids


def test_a_cell_of_a_creature_with_no_sheet_starts_one_from_its_likeliest_template(play_by, page_at, session):
    play_by("jorune")
    rows = page_at(Creature, "bandit_archer").rows
    agility = rows.index(rows.ids.index("bandit_archer"), rows.names.index("agility"))
    assert (rows.data(agility), session.campaign.find(JoruneSheet, "bandit_archer")) == ("14", None)
    rows.cell(agility).save("17")
    assert session.campaign.get(JoruneSheet, "bandit_archer") == TEMPLATES["Archer"].but(id="bandit_archer", agility=17)


def test_a_new_character_of_borrowed_travel_edits_and_prints_what_travel_reads(play_by, page_at, session, type_in):
    play_by("jorune")
    page = page_at(Character)
    page.new_button.click()
    tabs = page.editor.tabs
    open_tab(tabs, "Sheet").templates["Weaver"].click()
    ranks = open_tab(tabs, "Travel").cards.ranks
    type_in(ranks["navigation"], "5")
    assert "melee" not in ranks and sheet_of(session.campaign, page.record_id).ranks["navigation"] == 5
    printed = sheet_html(session.campaign, session.campaign.get(Character, page.record_id))
    assert "Searing bolt" in printed and "Navigation" in printed and "Action costs" not in printed


def test_an_items_numbers_are_edited_in_the_library_and_in_one_copy(page_at, session, type_in):
    type_in(page_at(Item, "longsword").editor.fields["numbers"].editors["hit_points"], "12")
    tabs = page_at(Character, "brannoch").editor.tabs
    type_in(open_tab(tabs, "Inventory").copy.editors["numbers"].editors["weapon"].inner.editors["reach"], "15")
    carried = next(
        gear for gear in session.campaign.get(Character, "brannoch").inventory if gear.item.id == "longsword"
    )
    numbers = [JourneyItem.of(item) for item in (session.campaign.get(Item, "longsword"), carried.item)]
    assert [(each.hit_points, each.weapon.reach) for each in numbers] == [(12, 5), (100, 15)]


def test_a_portrait_is_chosen_and_shown(page_at, window, tmp_path, qtbot):
    picture = QImage(40, 20, QImage.Format.Format_RGB32)
    picture.fill(QColor("red"))
    picture.save(str(tmp_path / "face.png"), None)
    editor = page_at(Character, "ansa").editor
    assert editor.portrait.isHidden()
    open_tab(editor.tabs, "Notes and portrait").browse.click()
    dialog = window.part(LibraryWindow).findChild(QFileDialog)
    dialog.fileSelected.emit(str(tmp_path / "face.png"))
    dialog.close()
    qtbot.waitUntil(editor.portrait.isVisible)
    assert editor.portrait.pixmap().toImage().pixelColor(5, 5) == QColor("red")


def test_a_rulebook_with_no_widgets_gets_a_sheet_page(install_rulebook, play_by, page_at, session, type_in):
    install_rulebook("countdown", "tests.rulebooks.countdown:RULEBOOK")
    play_by("countdown")
    sheet = open_tab(page_at(Creature, "wolf").editor.tabs, "Sheet")
    sheet.templates["Quick"].click()
    type_in(sheet.fields["count"], "9")
    assert session.campaign.get(CountdownSheet, "wolf").count == 9


def test_a_missing_rulebook_is_named_and_its_fight_can_be_ended(session, window, page_at):
    session.play(STAND_ALONE, "Fight", against())
    with session.edit("Uninstall") as draft:
        draft.put(RulesChoice(rulebook="lost"))
        draft.put(draft.all(Fight)[0].but(system="lost"))
    warning = window.findChild(QLabel, "missing rulebook")
    assert warning.isVisible() and "“lost”, is not installed" in warning.text()
    tracker = window.part(EncounterWindow).tracker
    assert "“lost” is not installed" in tracker.verdict.text()
    tracker.tools.buttons["end"].click()
    assert session.campaign.all(Fight) == []
    assert titles(page_at(Character)) == ["Inventory", "Notes and portrait"]
    library = window.part(LibraryWindow)
    for index in range(len(library.listed)):
        library.sections.setCurrentRow(index)
    assert library.page.rulebook.box.currentText() == "lost (not installed)"
    library.page.rulebook.box.setCurrentText("OpenD20")
    assert warning.isHidden()
