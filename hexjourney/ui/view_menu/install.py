"""Adds the commands that move and dress the map, the line about the hovered hex, and the state with no map."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSizePolicy, QWidget

from hexjourney.core.hexes import Hex
from hexjourney.presentation.map_scene import LAYERS, OVERLAYS, Index, Layer
from hexjourney.ui.canvas.canvas import ZOOM_STEP
from hexjourney.ui.canvas.map_view import MapView
from hexjourney.ui.commands import Command
from hexjourney.ui.kit.preferences import preferences
from hexjourney.ui.kit.widgets import button, column, label, row
from hexjourney.ui.main_window import MainWindow
from hexjourney.ui.menu_bar import Menus
from hexjourney.ui.view_menu.minimap import Minimap
from hexjourney.ui.workspace import Workspace
from hexjourney.world.features import features_by_hex, paths_by_hex
from hexjourney.world.maps import terrain_at


def install(window: MainWindow) -> None:
    view = window.map_view
    add = window.commands.add
    for id, text, run, keys, picture in (
        ("zoom.in", "Zoom In", lambda: view.zoom(ZOOM_STEP), "Ctrl++ | Ctrl+=", "magnify-plus-outline"),
        ("zoom.out", "Zoom Out", lambda: view.zoom(1 / ZOOM_STEP), "Ctrl+-", "magnify-minus-outline"),
        ("zoom.fit", "Show Whole Map", view.fit, "Ctrl+0", "fit-to-screen-outline"),
    ):
        add(Command(id, text, Menus.VIEW, run, keys, picture, 20, enabled=lambda: view.scene))
    for layer in LAYERS:
        _add_layer(window, layer)
    for index in (None, *OVERLAYS):
        _add_overlay(window, index)
    _add_minimap(window)
    view.options_changed.connect(window.commands.refresh)

    status = label(role="quiet")
    status.setObjectName("hovered hex")
    status.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
    window.statusBar().addWidget(status, 1)
    for signal in (view.hovered, window.workspace.changed):
        signal.connect(lambda: status.setText(_hex_summary(window.workspace, view.hover)))
    view.scene_changed.connect(partial(_offer_a_start, window, view))
    view.camera_changed.connect(partial(_offer_a_start, window, view))


def _add_layer(window: MainWindow, layer: Layer) -> None:
    view = window.map_view
    window.commands.add(
        Command(
            f"layer.{layer}", LAYERS[layer].title().replace(" And ", " and "), Menus.LAYERS,
            lambda: view.set_options(hidden=view.options.hidden ^ {layer}),
            order=30, checked=lambda: layer not in view.options.hidden,
        )
    )  # fmt: skip


def _add_overlay(window: MainWindow, index: Index | None) -> None:
    view = window.map_view
    window.commands.add(
        Command(
            f"overlay.{index or 'none'}", OVERLAYS[index] if index else "None", Menus.OVERLAY,
            lambda: view.set_options(overlay=index), order=31, checked=lambda: view.options.overlay == index,
        )
    )  # fmt: skip


def _add_minimap(window: MainWindow) -> None:
    minimap = Minimap(window.map_view)
    minimap.wanted = bool(preferences().value("minimap", True, bool))

    def toggle() -> None:
        minimap.wanted = not minimap.wanted
        preferences().setValue("minimap", minimap.wanted)

    window.commands.add(Command("minimap", "Minimap", Menus.VIEW, toggle, order=32, checked=lambda: minimap.wanted))


def _hex_summary(workspace: Workspace, at: Hex | None) -> str:
    campaign = workspace.campaign
    hex_map = workspace.hex_map
    if at is None or hex_map is None:
        return ""
    features = features_by_hex(campaign, hex_map.id).get(at, ())
    things = [feature.name or feature.icon.replace("_", " ").capitalize() for feature in features]
    things += [path.name or path.kind.capitalize() for path in paths_by_hex(campaign, hex_map.id).get(at, ())]
    parts = dict.fromkeys([hex_map.number(at), terrain_at(campaign, hex_map, at).name, *things])
    return "  " + "  ·  ".join(" ".join(part.split()) for part in parts)


def _offer_a_start(window: MainWindow, view: MapView) -> None:
    """Offer ways to make a map when there is none. It is built late, once other features have added commands."""
    if view.layout() is None and view.scene is None:
        lines = [
            label("This campaign has no map yet", "title"),
            label("Start one, or bring in one of your own.", "quiet"),
        ]
        for line in lines:
            line.setAlignment(Qt.AlignmentFlag.AlignCenter)
        commands = [
            window.commands.table[id] for id in ("map.new", "map.generate", "import") if id in window.commands.table
        ]
        buttons = [button(it.text, window.commands[it.id].trigger, picture=it.icon) for it in commands]
        start = QWidget()
        start.setLayout(column(None, *lines, row(None, *buttons, None), None, spacing=12))
        view.setLayout(column(start))
        view.scene_changed.connect(lambda: start.setVisible(view.scene is None))
