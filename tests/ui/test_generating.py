import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog

from hexjourney.core.hexes import LAYOUTS, Bounds
from hexjourney.presentation.map_scene import map_scene
from hexjourney.ui.generating.dialog import GenerateDialog, RefillDialog
from hexjourney.ui.map_editor.selection import Selection
from hexjourney.world.clips import Area
from hexjourney.world.keys import key_at
from hexjourney.world.maps import HexMap, terrain_at
from hexjourney.world.terrain import Terrain

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def dialog(window):
    window.commands["map.generate"].trigger()
    return window.findChild(GenerateDialog)


def previewed(qtbot, dialog):
    qtbot.waitUntil(lambda: bool(dialog.preview.world) and dialog.preview.world.recipe == dialog.controls.recipe())
    return dialog.preview.canvas.scene


def test_she_gets_the_map_that_she_previewed_and_can_undo_it(qtbot, window, dialog):
    first = previewed(qtbot, dialog)
    qtbot.keyClick(dialog.controls.sliders["climate"], Qt.Key.Key_Home)
    qtbot.keyClick(dialog.controls.hexes, Qt.Key.Key_End)
    qtbot.keyClicks(dialog.name, "The North")
    shown = previewed(qtbot, dialog)
    assert not np.array_equal(first.terrain, shown.terrain)
    qtbot.mouseClick(dialog.go, LEFT)
    hex_map = window.workspace.hex_map
    assert (hex_map.name, hex_map.layout) == ("The North", LAYOUTS[-1])
    assert np.array_equal(map_scene(window.workspace.campaign, hex_map.id).terrain, shown.terrain)
    window.workspace.session.undo()
    assert len(window.workspace.campaign.all(HexMap)) == 1


def test_accepting_early_waits_for_the_latest_recipe(qtbot, window, dialog):
    previewed(qtbot, dialog)
    dialog.controls.columns.setValue(55)
    with qtbot.waitSignal(dialog.accepted):
        qtbot.mouseClick(dialog.go, LEFT)
    assert window.workspace.hex_map.bounds.columns == 55


def test_a_long_run_shows_progress_and_can_be_cancelled(qtbot, window, dialog):
    dialog.controls.columns.setValue(900)
    dialog.controls.rows.setValue(900)
    qtbot.mouseClick(dialog.go, LEFT)
    qtbot.waitUntil(lambda: dialog.preview.bar.value() > 0 and not dialog._pause.isActive())
    attempt = dialog.preview._attempt
    qtbot.mouseClick(dialog.cancel, LEFT)
    qtbot.waitUntil(attempt.future.done)
    assert attempt.fraction < 0.9
    assert len(window.workspace.campaign.all(HexMap)) == 1


def test_a_missing_terrain_is_explained_in_the_dialog(qtbot, window):
    window.workspace.edit("Delete", lambda draft: draft.delete(Terrain, "mountains"))
    window.commands["map.generate"].trigger()
    dialog = window.findChild(GenerateDialog)
    qtbot.waitUntil(lambda: "mountains" in dialog.problem.text())
    assert not dialog.go.isEnabled()


def test_a_refill_paints_the_selection_but_not_her_keyed_hex(qtbot, window):
    workspace, hex_map = window.workspace, window.workspace.hex_map
    keyed = hex_map.numbered(4, 4)
    workspace.edit("Key", lambda draft: draft.put(key_at(draft, hex_map.id, keyed).but(text="Mine")))
    window.part(Selection).select(Area.box(hex_map.layout, Bounds(2, 2, 6, 6)))
    window.commands["map.refill"].trigger()
    dialog = window.findChild(RefillDialog)
    with qtbot.waitSignal(dialog.accepted):
        qtbot.mouseClick(dialog.go, LEFT)
    campaign = workspace.campaign
    assert np.count_nonzero(map_scene(campaign, hex_map.id).terrain) == 35
    assert terrain_at(campaign, workspace.hex_map, keyed).id == ""
    assert key_at(campaign, hex_map.id, keyed).text == "Mine"


def test_a_refill_with_no_selection_says_what_to_do(qtbot, window):
    with qtbot.waitSignal(window.workspace.refused) as refused:
        window.commands["map.refill"].trigger()
    assert "Select" in str(refused.args[0])
    assert not any(dialog.isVisible() for dialog in window.findChildren(QDialog))
