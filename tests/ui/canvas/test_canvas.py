import os
import subprocess
import sys

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QLabel, QPushButton

from hexjourney.core.draft import Draft
from hexjourney.core.hexes import LAYOUTS
from hexjourney.ui.canvas.canvas import HexCanvas
from hexjourney.ui.canvas.tool import Tool
from hexjourney.ui.view_menu.minimap import Minimap
from hexjourney.world.maps import HexMap, new_map, paint
from tests.pictures import PLAIN, patchwork

LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton


class Recorder(Tool):
    def __init__(self):
        self.calls = []

    def press(self, pointer):
        self.calls.append(("press", pointer.hex))
        return True

    def release(self, pointer):
        self.calls.append(("release", pointer.hex))

    def cancel(self):
        self.calls.append("cancel")


def drag(qtbot, widget, button, start, end):
    qtbot.mousePress(widget, button, pos=start)
    qtbot.mouseMove(widget, end)
    qtbot.mouseRelease(widget, button, pos=end)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_click_just_inside_each_corner_picks_the_hex_that_is_drawn_there(qtbot, layout):
    canvas, scene, clicks = HexCanvas(), patchwork(7, layout), []
    qtbot.addWidget(canvas)
    canvas.resize(601, 503)
    canvas.set_scene(scene)
    canvas.show()
    canvas.clicked.connect(clicks.append)
    image, ratio = canvas.grab().toImage(), canvas.devicePixelRatioF()
    assert ratio == float(os.environ.get("QT_SCALE_FACTOR", 1))
    assert canvas.frame.image.width() >= 601 * ratio
    for column, row in ((-3, -2), (0, 0), (1, 2), (3, 4)):
        at = layout.hex(column, row)
        for corner in canvas.polygon_of(at, 0.93).toList():
            qtbot.mouseClick(canvas, LEFT, pos=corner.toPoint())
            assert clicks.pop() == at
            assert image.pixelColor((corner * ratio).toPoint()).name() == PLAIN[scene.terrain[row + 2, column + 3]][0]


@pytest.mark.parametrize("scale", ["1.25", "1.5", "2"])
def test_and_at_other_display_scales(scale):
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", __file__, "-k", "just_inside"]
    run = subprocess.run(command, env=os.environ | {"QT_SCALE_FACTOR": scale}, capture_output=True, text=True)
    assert "4 passed" in run.stdout, run.stdout


def test_the_wheel_zooms_at_the_pointer_and_the_picture_sharpens_by_itself(window, qtbot):
    view, point, none = window.map_view, QPointF(200, 150), Qt.KeyboardModifier.NoModifier
    view.repaint()
    under, radius = view.to_map(point), view.camera.radius
    buttons, phase = Qt.MouseButton.NoButton, Qt.ScrollPhase.NoScrollPhase
    view.wheelEvent(QWheelEvent(point, point, QPoint(), QPoint(0, 240), buttons, none, phase, False))
    assert view.camera.radius == pytest.approx(radius * 1.25**2)
    assert view.to_map(point) == pytest.approx(under, abs=0.05)
    view.repaint()
    assert not view.frame.finished
    qtbot.waitUntil(lambda: view.frame.finished)


def test_a_drag_pans_unless_a_tool_takes_it_and_a_change_cancels_the_tool(window, qtbot):
    view, tool, workspace = window.map_view, Recorder(), window.workspace
    view.set_tool("prepare", None)
    at = workspace.hex_map.layout.hex(5, 5)
    start = view.point_of(at).toPoint()
    drag(qtbot, view, LEFT, start, start + QPoint(40, 20))
    assert (view.point_of(at).toPoint() - start - QPoint(40, 20)).manhattanLength() <= 2
    assert workspace.selected is None
    view.set_tool("prepare", tool)
    drag(qtbot, view, RIGHT, start + QPoint(40, 20), start)
    qtbot.mouseClick(view, LEFT, pos=start)
    qtbot.mousePress(view, LEFT, pos=start)
    workspace.edit("Paint", lambda draft: paint(draft, workspace.map_id, [at], "sea"))
    qtbot.mouseRelease(view, LEFT, pos=start)
    assert tool.calls == [("press", at), ("release", at), ("press", at), "cancel"]


def test_a_preview_shows_until_it_is_dropped_and_the_status_bar_names_the_hex(window, qtbot):
    view, workspace = window.map_view, window.workspace
    at, blank, draft = workspace.hex_map.layout.hex(4, 2), view.grab().toImage(), Draft(workspace.campaign)
    paint(draft, workspace.map_id, [at], "forest")
    view.preview(draft)
    assert view.grab().toImage() != blank
    view.preview(None)
    assert view.grab().toImage() == blank
    qtbot.mouseMove(view, view.point_of(at).toPoint())
    workspace.edit("Paint", lambda draft: paint(draft, workspace.map_id, [at], "swamp"))
    assert window.findChild(QLabel, "hovered hex").text().split() == ["0402", "·", "Swamp"]


def test_each_map_keeps_its_camera_across_a_restart(session, show):
    window = show(session)
    workspace, first = window.workspace, window.workspace.map_id
    window.map_view.centre_on(workspace.hex_map.layout.hex(2, 9), 70)
    camera = window.map_view.camera
    workspace.edit("Another", lambda draft: new_map(draft, "Other", 50, 50))
    workspace.set_map(session.campaign.all(HexMap)[1].id)
    assert window.map_view.camera.radius < 12
    workspace.set_map(first)
    assert window.map_view.camera == camera
    window.map_view.pan(30, 0)
    camera = window.map_view.camera
    window.close()
    assert show(session).map_view.camera == camera


def test_the_view_menu_and_the_minimap(window, qtbot):
    view, minimap = window.map_view, window.map_view.findChild(Minimap)
    window.commands["layer.numbers"].trigger()
    window.commands["overlay.danger"].trigger()
    assert view.scene.number is None and view.scene.overlay.title == "Danger"
    assert window.commands["overlay.danger"].isChecked() and not window.commands["overlay.none"].isChecked()
    assert not minimap.isVisible()
    for _ in range(4):
        window.commands["zoom.in"].trigger()
    qtbot.mouseClick(minimap, LEFT, pos=QPoint(14, 14))
    assert minimap.isVisible() and window.workspace.selected is None
    assert window.workspace.hex_map.number(view.hex_at(view.rect().center())) == "0101"
    window.commands["minimap"].trigger()
    assert not minimap.isVisible()


def test_a_campaign_with_no_map_says_how_to_start(window):
    workspace = window.workspace
    workspace.edit("Delete", lambda draft: draft.delete(HexMap, workspace.map_id))
    buttons = window.map_view.findChildren(QPushButton)
    assert len(buttons) == 3
    workspace.session.undo()
    assert window.map_view.scene and not any(button.isVisible() for button in buttons)
