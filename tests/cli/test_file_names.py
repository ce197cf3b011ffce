"""Links, awkward names and faulty JSON: each works, or gives one true line."""

import json
import os
import shutil
import stat
import sys

import pytest
from PySide6.QtWidgets import QMessageBox

from hexjourney.app.backups import backups_of
from hexjourney.app.session import Session
from hexjourney.cli.main import main
from hexjourney.core.journal import Line, Page, Stamp, wording
from hexjourney.ui.application import Application
from hexjourney.ui.kit.files import file_name
from tests.ui.test_shell import press, rename, shown

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="other systems have other rules for names")
NOT_UTF_8 = os.fsdecode(b"caf\xe9")


def run(*arguments):
    return main(list(map(str, arguments)))


def refusal(capsys, *arguments):
    capsys.readouterr()
    assert run(*arguments) == 1
    (line,) = capsys.readouterr().err.splitlines()
    return line


@pytest.fixture
def source(tmp_path):
    (tmp_path / "map.txt").write_text("0101 forest\n0102 water\n")
    return tmp_path / "map.txt"


@pytest.fixture
def application(qapp, _own_home):
    made = Application(qapp)
    yield made
    made.close()


@pytest.mark.parametrize("suffix", ["json", "svg"])
def test_an_export_to_a_link_replaces_its_target_and_keeps_its_permissions(campaign_path, tmp_path, qapp, suffix):
    target, link = tmp_path / f"target.{suffix}", tmp_path / f"link.{suffix}"
    target.write_text("old")
    target.chmod(0o640)
    link.symlink_to(target.name)
    assert run("export", campaign_path, link) == 0
    assert (link.is_symlink(), target.stat().st_size > 100, stat.S_IMODE(target.stat().st_mode)) == (True, True, 0o640)


def test_an_export_to_a_link_never_replaces_a_campaign(campaign_path, tmp_path, capsys):
    other = shutil.copy(campaign_path, tmp_path / "other.hexj")
    (tmp_path / "out.json").symlink_to(other)
    assert "is a link to the campaign" in refusal(capsys, "export", campaign_path, tmp_path / "out.json")
    assert other.read_bytes() == campaign_path.read_bytes()


def test_every_subcommand_says_that_a_name_is_too_long(campaign_path, source, tmp_path, capsys):
    long = tmp_path / ("é" * 130)
    for arguments in [
        ("new", f"{long}.hexj", "--blank"),
        ("new", tmp_path / f"{'a' * 246}.hexj", "--blank"),
        ("info", f"{long}.hexj"),
        ("check", f"{long}.hexj"),
        ("rehearse", f"{long}.hexj", "--encounter", "Any"),
        ("export", f"{long}.hexj", tmp_path / "out.json"),
        ("export", campaign_path, f"{long}.json"),
        ("import", f"{long}.txt", campaign_path),
        ("import", source, f"{long}.hexj"),
    ]:
        assert "too long" in refusal(capsys, *arguments), arguments


def test_the_longest_names_are_read_and_exported_to_and_only_saving_is_refused(campaign_path, source, tmp_path, capsys):
    path = campaign_path.rename(tmp_path / f"{'é' * 125}.hexj")
    assert run("check", path) == 0
    assert run("export", path, path.with_suffix(".json")) == run("export", path, path.with_suffix(".json")) == 0
    assert "too long" in refusal(capsys, "import", source, path)


def test_a_name_that_is_not_utf_8_works_in_every_subcommand(source, tmp_path, capsys):
    path = tmp_path / f"{NOT_UTF_8}.hexj"
    assert run("new", path, "--blank") == 0
    assert run("import", source.rename(path.with_suffix(".txt")), path) == 0
    assert run("info", path) == run("check", path) == run("export", path, path.with_suffix(".json")) == 0
    assert (capsys.readouterr().err, backups_of(path)[0].campaign) == ("", path)


def test_awkward_names_in_the_window(application, campaign_path, tmp_path):
    application.start(tmp_path / f"{'a' * 300}.hexj")
    assert "too long" in press("OK")
    application.open(campaign_path.rename(tmp_path / f"{NOT_UTF_8}.hexj"))
    assert rename(application.window, "Saved") and application.window.windowTitle().startswith("caf?")
    application.close()
    application.start(None)
    path = application.session.path
    application.close()
    application.open(path.rename(tmp_path / f"{'a' * 250}.hexj"))
    assert not rename(application.window, "Refused")
    assert "too long" in shown(QMessageBox).text()


def test_a_suggested_name_is_one_that_every_system_allows():
    assert [file_name(name) for name in ("Con", "aux.png", "Conan")] == ["Con_", "aux_.png", "Conan"]
    long = file_name("🐉" * 100 + " (players).png")
    assert len(long.encode()) < 210 and long.endswith(" (players).png")


@pytest.mark.parametrize("template, fault", [("{who} falls.", "lacks its fact “who”"), ("{ falls.", "do not match")])
def test_a_journal_line_that_cannot_be_worded(campaign_path, tmp_path, capsys, show, template, fault):
    line = Line("fall", "casualty", template, {}, template)
    with Session(campaign_path) as session:
        with session.edit("Spoil") as draft:
            draft.put(Page(id=draft.new_id(), stamp=Stamp(), lines=(line,)))
        window = show(session)
        window.workspace.set_mode("play")
        window.close()
    assert wording(line).endswith(" falls.")
    assert fault in refusal(capsys, "check", campaign_path)
    assert run("export", campaign_path, tmp_path / "all.md") == run("export", campaign_path, tmp_path / "all.json") == 0
    assert json.loads((tmp_path / "all.json").read_text())["records"]["journal"]
    assert fault in refusal(capsys, "import", tmp_path / "all.json", tmp_path / "new.hexj")
    assert not (tmp_path / "new.hexj").exists()
