"""Showing and locking layers, and the underlay's settings."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QCheckBox, QGridLayout, QSlider, QToolButton, QWidget

from hexjourney.core.draft import Draft
from hexjourney.core.pictures import Picture
from hexjourney.presentation.map_scene import LAYERS, Layer
from hexjourney.render.geometry import extent
from hexjourney.ui.kit.forms import ChoiceEditor, Form, Spec
from hexjourney.ui.kit.keeping import typing_for
from hexjourney.ui.kit.panel import Panel
from hexjourney.ui.kit.pictures import with_picture
from hexjourney.ui.kit.theme import colours, icon
from hexjourney.ui.kit.unfinished import subject_of
from hexjourney.ui.kit.widgets import button, column, icon_button, label, row
from hexjourney.ui.main_window import MainWindow
from hexjourney.ui.map_editor.choices import GUARDED, INDEX_NAMES, INK_NAMES, ToolChoices
from hexjourney.world.map_editing import set_underlay
from hexjourney.world.maps import HexMap, Underlay


class LayerPanel(QWidget):
    def __init__(self, window: MainWindow) -> None:
        super().__init__()
        self._view = window.map_view
        self._choices = window.part(ToolChoices)
        self.shown: dict[Layer, QCheckBox] = {}
        self.locks: dict[Layer, QToolButton] = {}
        grid = QGridLayout()
        grid.setVerticalSpacing(2)
        grid.setColumnStretch(0, 1)
        for line, (layer, name) in enumerate(LAYERS.items()):
            box = self.shown[layer] = QCheckBox(name)
            box.clicked.connect(partial(self._toggle_shown, layer))
            grid.addWidget(box, line, 0)
            grid.setRowMinimumHeight(line, 26)
            if layer in GUARDED:
                lock = self.locks[layer] = icon_button("lock", f"Lock: {name}", partial(self._toggle_lock, layer))
                lock.setCheckable(True)
                grid.addWidget(lock, line, 1)
        overlays = {None: "None"} | {index: INK_NAMES[index] for index in INDEX_NAMES}
        self.overlay = ChoiceEditor(Spec.of(str, "Overlay"), overlays)
        self.overlay.edited.connect(lambda index: self._view.set_options(overlay=index))
        note = label("The map's tools leave a locked layer alone.", "quiet", wrap=True)
        self.setLayout(
            column(grid, row(label("Overlay", "quiet"), (self.overlay, 1)), note, None, margin=8, spacing=10)
        )
        self._choices.changed.connect(self._refresh)
        self._view.options_changed.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _toggle_shown(self, layer: Layer) -> None:
        self._view.set_options(hidden=self._view.options.hidden ^ {layer})

    def _toggle_lock(self, layer: Layer) -> None:
        self._choices.set(locked=self._choices.locked ^ {layer})

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        self.overlay.set_value(self._view.options.overlay)
        for layer, box in self.shown.items():
            box.setChecked(layer not in self._view.options.hidden)
        for layer, lock in self.locks.items():
            lock.setChecked(layer in self._choices.locked)
            lock.setIcon(icon("lock") if lock.isChecked() else icon("lock-open-variant-outline", colours().quiet))


class UnderlayPanel(Panel):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window.workspace)
        self.form = Form(Underlay, self.workspace.campaign, fields=("x", "y", "width"))
        self.form.edited.connect(partial(self._set, "Place underlay"))
        self.opacity = QSlider(Qt.Orientation.Horizontal)
        self.opacity.setRange(0, 100)
        self.opacity.setAccessibleName("Opacity")
        self.opacity.setTracking(False)
        self.opacity.valueChanged.connect(self._on_opacity)
        remove = button("Remove Image", lambda: self._set("Remove underlay", None), picture="delete-outline")
        self._settings = QWidget()
        unit = label("In hex radii: a hex is 2 from point to point.", "quiet", wrap=True)
        self._settings.setLayout(column(row(label("Opacity", "quiet"), self.opacity), self.form, unit, remove))
        choose = button(
            "Choose Image…", lambda: with_picture(window, self.workspace, "Underlay", self._lay), picture="image-plus"
        )
        self.setLayout(column(choose, self._settings))

    def _lay(self, draft: Draft, picture: Picture) -> None:
        hex_map = draft.get(HexMap, self.workspace.map_id)
        whole = extent(hex_map.layout, hex_map.bounds)
        x, y, width = (round(length, 2) or 0 for length in (whole.left(), whole.top(), whole.width()))
        set_underlay(draft, hex_map.id, Underlay(picture=picture.id, x=x, y=y, width=width))

    def _set(self, label: str, underlay: Underlay | None) -> None:
        self.workspace.edit(label, lambda draft: set_underlay(draft, self.workspace.map_id, underlay))

    def _on_opacity(self, percent: int) -> None:
        if (underlay := self.form.value) and percent != round(underlay.opacity * 100):
            self._set("Fade underlay", underlay.but(opacity=percent / 100))

    def refresh(self) -> None:
        underlay = hex_map.underlay if (hex_map := self.workspace.hex_map) else None
        self._settings.setVisible(underlay is not None)
        with typing_for(self, self.workspace.unfinished, subject_of(HexMap, self.workspace.map_id)):
            self.form.set_value(underlay)
        if underlay:
            self.opacity.setValue(round(underlay.opacity * 100))
