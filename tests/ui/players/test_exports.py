"""What the export dialog names and writes, for the players and for the GM."""

from pathlib import Path

import pytest
from PySide6.QtWidgets import QFileDialog

from hexjourney.travel.knowledge import SEEN, raise_grades
from hexjourney.ui.exporting.dialog import ExportDialog
from hexjourney.world.maps import new_map
from tests.spoilers import HOME, settle, the_map, the_party


@pytest.fixture
def gm(session, show):
    """She is looking at a map that the party has never seen."""
    with session.edit("Settle") as draft:
        settle(draft)
        lair = new_map(draft, "CANARY", 5, 5)
        raise_grades(draft, the_party(draft).id, new_map(draft, "The Fens", 12, 10), {HOME: SEEN})
    window = show(session)
    window.workspace.set_map(lair.id)
    return window


def opened(gm, command, version=None):
    gm.commands[command].trigger()
    dialog = gm.findChildren(ExportDialog)[-1]
    if version:
        dialog.version.setCurrentIndex(dialog.version.findData(version))
    return dialog


def save(gm, folder, name=None):
    """Accept the open file dialog, by default with the name that it suggests."""
    chooser = [each for each in gm.findChildren(QFileDialog) if each.isVisible()][-1]
    path = folder / (name or Path(chooser.selectedFiles()[0]).name)
    chooser.fileSelected.emit(str(path))
    chooser.close()
    return path


@pytest.mark.parametrize(
    ("command", "version", "name"),
    [
        ("players.recap", None, "Test map journal (players).md"),
        ("export.md", "land", "Test map journal (players).md"),
        ("export.page", "party", "Test map (players).pdf"),
        ("export.gazetteer", "party", "Test map gazetteer (players).pdf"),
    ],
)
def test_no_title_or_name_comes_from_the_map_that_she_is_viewing(gm, qtbot, tmp_path, command, version, name):
    opened(gm, command, version).go.click()
    path = save(gm, tmp_path)
    qtbot.waitUntil(path.exists, timeout=60_000)
    assert path.name == name
    assert b"Test map" in path.read_bytes() and b"CANARY" not in path.read_bytes()


def test_she_can_pick_any_map_that_they_know(gm, qtbot, tmp_path):
    dialog = opened(gm, "export.png")
    assert dialog.map.currentText() == "CANARY"
    dialog.version.setCurrentIndex(dialog.version.findData("party"))
    assert [dialog.map.itemText(index) for index in range(dialog.map.count())] == ["Test map", "The Fens"]
    qtbot.keyClicks(dialog.map, "The F")
    dialog.go.click()
    path = save(gm, tmp_path)
    qtbot.waitUntil(path.exists, timeout=60_000)
    assert path.name == "The Fens (players).png"


@pytest.mark.parametrize(
    ("command", "suffix"),
    [("export.md", ".md"), ("export.json", ".json"), ("export.key.text", ".csv"), ("export.map.text", ".txt")],
)
def test_her_version_is_neither_offered_nor_given_a_name_with_player_in_it(gm, qtbot, tmp_path, command, suffix):
    gm.workspace.edit("Rename", lambda draft: draft.put(the_map(draft).but(name="The Players' March")))
    gm.workspace.set_map(the_map(gm.workspace.campaign).id)
    paths = []
    for name in "PLAYERS" + suffix, None:
        gm.commands[command].trigger()
        for dialog in gm.findChildren(ExportDialog):
            if dialog.isVisible():
                dialog.go.click()
        paths.append(save(gm, tmp_path, name))
    qtbot.waitUntil(paths[1].exists, timeout=60_000)
    assert list(tmp_path.iterdir()) == [paths[1]]
    assert "player" not in paths[1].name.casefold()
