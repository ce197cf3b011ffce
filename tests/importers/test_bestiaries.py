"""Creatures go out and come in with the columns of the campaign's own rulebook."""

import csv
import io

import pytest

from hexjourney.characters.creatures import Creature
from hexjourney.core.campaign import Snapshot
from hexjourney.core.draft import Draft
from hexjourney.core.rules_choice import choose_rulebook, listed
from hexjourney.exports.spreadsheet import creatures_csv
from hexjourney.importers.importing import Choices, bring_in
from hexjourney.importers.sources import read_pasted
from hexjourney.importers.stat_lines import StatColumns
from hexjourney.operations.starting_library import starting_library
from hexjourney.rulebooks.jorune.sheet import JoruneSheet


def campaign_of(rulebook, records):
    draft = Draft(Snapshot(records))
    choose_rulebook(draft, rulebook)
    return draft


def rows_of(campaign):
    return {row["Name"]: row for row in csv.DictReader(io.StringIO(creatures_csv(campaign)[1:]))}


@pytest.mark.parametrize(
    ("rulebook", "needed"), [("jorune", "Constitution"), ("indivisible", "Wounds"), ("opend20", "Wound points")]
)
def test_a_campaign_exports_its_own_numbers_and_they_import_again(rulebook, needed):
    campaign = campaign_of(rulebook, starting_library())
    rows = rows_of(campaign)
    assert set(rows) == {each.name for each in listed(campaign, Creature)}
    assert "Health" not in rows["Wolf"] and rows["Wolf"][needed] == ""
    empty = campaign_of(rulebook, [])
    bring_in(empty, read_pasted(creatures_csv(campaign)[1:]), Choices())
    assert rows_of(empty) == {name: row for name, row in rows.items() if row[needed]} != {}


def test_a_creature_with_no_sheet_takes_the_numbers_that_she_filled_in():
    campaign = campaign_of("jorune", starting_library())
    count = len(campaign.all(Creature))
    bring_in(campaign, read_pasted("Name,Constitution,Agility\nWolf,7,15"), Choices())
    sheet = campaign.get(JoruneSheet, "wolf")
    assert (sheet.constitution, sheet.agility, len(campaign.all(Creature))) == (7, 15, count) and sheet.weapons


def test_numbers_for_another_rulebook_are_kept_and_she_is_told():
    campaign = campaign_of("jorune", [])
    outcome = bring_in(campaign, read_pasted("Name,HP,Constitution\nEel,2d4,12"), Choices())
    assert [line.value("health") for line in StatColumns("journey").lines(campaign)] == ["2d4"]
    assert any("Numbers for Journey" in remark for remark in outcome.remarks)
