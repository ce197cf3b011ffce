"""Finding rulebooks, a campaign's choice of one, and the records of one that is not installed."""

import json
import re
import subprocess
import sys
from pathlib import Path
from typing import ClassVar

import pytest

import hexjourney
from hexjourney.app.session import Session
from hexjourney.characters.character import Character
from hexjourney.characters.creatures import Creature
from hexjourney.characters.items import Item
from hexjourney.cli.main import main
from hexjourney.core.errors import Refusal
from hexjourney.core.kinds import kind_named
from hexjourney.core.manifests import installed
from hexjourney.core.records import KINDS, Record
from hexjourney.core.rules_choice import RulesChoice, rulebook_name
from hexjourney.operations.library import delete_record
from tests.fighting import against

FOREIGN = {"id": "ansa", "luck": 0.5, "spells": [{"name": "Élan", "uses": None}]}


@pytest.fixture
def run(capsys):
    def ran(*arguments):
        code = main([str(each) for each in arguments])
        out, err = capsys.readouterr()
        return code, out + err

    return ran


@pytest.fixture
def orphan(campaign_path):
    """A campaign of a rulebook that is not installed, with a record of its own and an item's numbers."""
    with Session(campaign_path) as session, session.edit("Play elsewhere") as draft:
        draft.put(RulesChoice(rulebook="lost"))
        draft.put(kind_named("lost_sheet").model_validate(FOREIGN))
        draft.put(Item(id="wand", name="Wand", numbers={"lost": {"charges": 3}}))
    return campaign_path


def foreign_texts(session):
    return session.campaign.stored("lost_sheet", "ansa")[1], session.campaign.get(Item, "wand").numbers


def test_the_shipped_rulebooks_are_found_with_the_default_first():
    assert list(installed()) == ["journey", "jorune", "indivisible", "opend20"]


def test_finding_them_imports_only_their_manifests():
    script = "import sys; from hexjourney.core.manifests import installed; installed(); print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert {name.rpartition(".")[2] for name in modules if name.startswith("hexjourney.rulebooks.")} == {
        "manifest",
        *installed(),
    }


def test_no_shared_package_holds_a_rulebooks_name():
    root = Path(hexjourney.__file__).parent
    named = re.compile(r"jorune|indivisible|opend20|\"journey\"", re.IGNORECASE)
    shared = (path for path in root.rglob("*.py") if path.relative_to(root).parts[0] not in ("rulebooks", "migrations"))
    assert [path.name for path in shared if named.search(path.read_text("utf-8").replace('"Journey"', ""))] == []


@pytest.mark.parametrize("address", ["tests.no_such_module:RULEBOOK", "tests.fighting:PARTY"])
def test_a_broken_rulebook_is_left_out_and_logged(install_rulebook, caplog, address):
    install_rulebook("broken", address)
    assert "broken" not in installed() and "journey" in installed()
    assert "“broken” could not be loaded" in caplog.text


@pytest.mark.parametrize(("options", "name"), [((), "journey"), (("--rules", "OpenD20"), "opend20")])
def test_a_new_campaign_has_one_rulebook_and_stores_the_others(run, tmp_path, options, name):
    path = tmp_path / "new.hexj"
    assert run("new", path, "--sample", *options)[0] == 0
    facts = json.loads(run("info", path, "--json")[1])
    systems = {each["name"]: each["system"] for each in (*facts["encounters"], *facts["creatures"])}
    assert (facts["rules"], systems["Wolf pack"]) == (name, name)
    assert systems["Claim jumpers (Jorune)"] == systems["Dock bravo"] == "jorune"
    assert run("check", path) == (0, "new.hexj is sound.\n")


def test_an_unknown_rulebook_is_refused_with_those_that_there_are(run, tmp_path):
    code, said = run("new", tmp_path / "new.hexj", "--blank", "--rules", "chess")
    assert (code, list(tmp_path.iterdir())) == (1, [])
    assert (
        said == "hexjourney: The rulebook “chess” is not installed. These are: journey, jorune, indivisible, opend20.\n"
    )


def test_a_rulebook_from_outside_the_package_makes_and_rehearses_a_campaign(install_rulebook, run, tmp_path):
    install_rulebook("countdown", "tests.rulebooks.countdown:RULEBOOK")
    path = tmp_path / "new.hexj"
    run("new", path, "--blank", "--rules", "countdown")
    code, said = run("rehearse", path, "--encounter", "Wolf pack", "--runs", 5, "--workers", 1)
    assert code == 0 and "Countdown, from 60 feet" in said


def test_foreign_records_outlast_edits_and_undo(orphan):
    with Session(orphan) as session:
        kept = foreign_texts(session)
        assert json.loads(kept[0]) == FOREIGN
        with session.edit("Edit") as draft:
            draft.put(draft.get(Item, "wand").but(name="Rod"))
            delete_record(draft, draft.get(Character, "ansa"))
        assert foreign_texts(session) == kept
        session.jump_to(0)
        assert session.campaign.stored("lost_sheet", "ansa")[1] is None
        session.redo()
        assert foreign_texts(session) == kept


def test_foreign_records_outlast_export_and_import(orphan, run, tmp_path):
    first, copy, second = (tmp_path / name for name in ("first.json", "copy.hexj", "second.json"))
    codes = [run("export", orphan, first)[0], run("import", first, copy)[0], run("export", copy, second)[0]]
    assert codes == [0, 0, 0]
    assert json.loads(first.read_text("utf-8"))["records"]["lost_sheet"] == [FOREIGN]
    assert first.read_bytes() == second.read_bytes()


def test_a_campaign_whose_rulebook_is_missing_says_so(orphan, run):
    code, said = run("check", orphan)
    assert code == 0 and "rulebook, “lost”, is not installed" in said and "unchecked: lost_sheet." in said
    assert run("info", orphan)[1].startswith("Rules: lost, which is not installed\n")
    with Session(orphan) as session:
        assert rulebook_name(session.campaign) == "lost" and session.campaign.get(Creature, "wolf")
        with pytest.raises(Refusal, match="“lost” is not installed"):
            session.play("stand-alone", "Fight", against())


def test_a_record_imported_without_its_rulebook_is_found_by_tag_once_that_is_installed(campaign_path):
    with Session(campaign_path) as session, session.edit("Import") as draft:
        for id, owner in ("a", "ansa"), ("b", "dunya"):
            draft.put(kind_named("late_note").model_validate({"id": id, "owner": owner}))

    class LateNote(Record):
        KIND: ClassVar[str] = "late_note"
        owner: str

        @property
        def tag(self):
            return self.owner

    try:
        with Session(campaign_path) as session:
            assert session.campaign.tagged(LateNote, "ansa") == [LateNote(id="a", owner="ansa")]
            with session.edit("Delete") as draft:
                draft.delete(LateNote, "a")
            assert session.campaign.tagged(LateNote, "ansa") == []
    finally:
        del KINDS[LateNote.KIND]
