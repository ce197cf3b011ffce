import pytest
from PySide6.QtWidgets import QFileDialog

from hexjourney.characters.character import Character
from hexjourney.rulebooks.journey.sheet import sheet_of
from hexjourney.rulebooks.journey.travel.load import load_carried
from hexjourney.ui.library.printing import sheet_html
from tests.journey_records import health_of
from tests.ui.library.tabs import open_tab


@pytest.fixture
def sheet(page_at):
    return page_at(Character, "brannoch").editor


def tab(sheet, title):
    return open_tab(sheet.tabs, title)


def figures(sheet):
    return {name.text(): value.text() for name, value in sheet.figures.tiles}


def test_ranks_and_typed_pools_drive_the_figures_and_costs(sheet, type_in):
    page = tab(sheet, "Abilities")
    abilities = page.cards
    type_in(abilities.ranks["health"], "7")
    assert abilities.pools["health"].box.placeholderText() == "d12+d6+d2"
    assert (figures(sheet)["Hit points"], figures(sheet)["Wounds"]) == ("20 of 20", "0 of 11")
    type_in(abilities.pools["speed"], "20")
    cost = page.costs.cells["Physical", "Medium"]
    assert cost.text() == "6"
    assert "Medium 12 - 12 Speed + 2 Weight" in cost.toolTip()
    type_in(abilities.pools["speed"], "")
    assert figures(sheet)["SPD"] == "6"


def test_an_impossible_rank_or_band_is_refused(sheet, session, type_in):
    rank = tab(sheet, "Abilities").cards.ranks["luck"]
    type_in(rank, "61")
    assert "from 0 to 60" in rank.problem
    band = tab(sheet, "Comfort").fields["ti_band"]
    type_in(band.members[0], "9")
    assert "lower end" in band.members[0].problem
    assert session.history.last() is None


def test_gear_is_added_once_moved_and_handed_over(sheet, session, type_in):
    gear = tab(sheet, "Inventory")
    type_in(gear.picker, "warham")
    assert (figures(sheet)["Load"], gear.picker.box.text()) == ("6.8 of 12", "")
    gear.place.box.setCurrentText("In hand")
    assert gear.place.box.currentText() == "In Backpack"
    gear.place.box.setCurrentText("In Belt loop")
    assert figures(sheet)["Weight"] == "8"
    type_in(gear.taker, "eskil")
    assert figures(sheet)["Weight"] == "4"
    assert load_carried(session.campaign, session.campaign.get(Character, "eskil")) == 6.4


def test_powers_skills_homeland_and_harm_are_edited(sheet, session, type_in):
    powers = tab(sheet, "Powers").fields["powers"]
    type_in(powers.picker, "dazzle")
    powers.rows[1].edit_button.click()
    type_in(powers.rows[1].form.editors["rank"], "5")
    skills = tab(sheet, "Skills and talents").fields["skills"]
    skills.add_button.click()
    type_in(skills.rows[1].editors["name"], "Riding")
    condition = tab(sheet, "Comfort")
    condition.homeland.box.setCurrentIndex(1)
    type_in(tab(sheet, "Health").fields["lost"], "3")
    who = sheet_of(session.campaign, "brannoch")
    assert (who.powers[1].rank, who.skills[1].name, who.ti_band) == (5, "Riding", (-4, 3))
    assert (health_of(session.campaign, "brannoch").lost, figures(sheet)["Hit points"]) == (3, "11 of 14")


def test_the_sheet_prints_with_its_words_as_text_and_without_the_notes(sheet, session, qtbot, tmp_path, type_in):
    type_in(sheet.fields["name"], "<i>B</i>")
    page = sheet_html(session.campaign, session.campaign.get(Character, "brannoch"))
    assert "&lt;i&gt;B" in page
    assert "caravan" not in page
    sheet.print_button.click()
    dialog = sheet.findChild(QFileDialog)
    dialog.fileSelected.emit(str(tmp_path / "sheet.pdf"))
    dialog.close()
    qtbot.waitUntil((tmp_path / "sheet.pdf").exists)
    assert (tmp_path / "sheet.pdf").read_bytes().rstrip().endswith(b"%%EOF")
