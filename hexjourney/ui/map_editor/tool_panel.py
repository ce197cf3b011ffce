"""The left dock: the tools, and the options of the one in hand."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import (
    QAbstractButton,
    QCheckBox,
    QGridLayout,
    QRadioButton,
    QSizePolicy,
    QSlider,
    QTabWidget,
    QToolButton,
    QWidget,
)

from hexjourney.core.words import counted
from hexjourney.presentation.map_scene import LAYERS, Layer
from hexjourney.ui.kit.forms import ChoiceEditor, Editor, NumberEditor, Spec
from hexjourney.ui.kit.widgets import Part, column, framed, label, row
from hexjourney.ui.main_window import MainWindow
from hexjourney.ui.map_editor.choices import INDEX_NAMES, INK_NAMES, LARGEST_BRUSH, Erasable, ToolChoices
from hexjourney.ui.map_editor.layer_panels import LayerPanel, UnderlayPanel
from hexjourney.ui.map_editor.palettes import IconPalette, RegionPalette, TerrainPalette, ZonePalette
from hexjourney.ui.map_editor.selection import Selection
from hexjourney.ui.map_editor.toolbox import TOOLS, Toolbox
from hexjourney.world.terrain import Offset

_LISTS = ("terrain", "region", "zone", "icons")


def command_button(window: MainWindow, id: str) -> QToolButton:
    made = QToolButton()
    made.setDefaultAction(window.commands[id])
    made.setAccessibleName(window.commands[id].text())
    made.setIconSize(QSize(20, 20))
    return made


class ToolPanel(QWidget):
    """The tools' buttons, over the options of the one in hand.

    Each section of options is built when a tool first asks for it.
    """

    def __init__(self, window: MainWindow) -> None:
        super().__init__()
        self._window = window
        self._choices = window.part(ToolChoices)
        self.sections: dict[str, QWidget] = {}
        self._followers: list[Callable[[], object]] = []
        grid = QGridLayout()
        grid.setSpacing(2)
        for index, tool in enumerate(TOOLS):
            made = command_button(window, f"tool.{tool.id}")
            made.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
            made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            grid.addWidget(made, *divmod(index, 5))
        self._name = label(role="heading")
        self._hint = label(role="quiet", wrap=True)
        self._options = column()
        self._rest = QWidget()
        self._options.addWidget(self._rest, 1)
        self.setLayout(column(grid, column(self._name, self._hint, spacing=1), (self._options, 1), margin=6))
        self._choices.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        tool = self._window.part(Toolbox).tool
        ink = self._choices.ink
        self._name.setText(tool.name)
        self._hint.setText(tool.hint)
        # The palette stays in view under the Pointer, as the quickest way to start painting.
        wanted = ["ink"] if tool.id == "pointer" else list(tool.sections)
        if "ink" in wanted:
            wanted.append("offset" if ink in INDEX_NAMES else ink)
        if "erased" in wanted:
            wanted += ["ink", "zone"] if ink == "zone" else ["ink"]
        for name, section in self.sections.items():
            if name not in wanted:
                section.hide()
        for place, name in enumerate(wanted):
            if name not in self.sections:
                self.sections[name] = self._build(name)
            if self._options.indexOf(self.sections[name]) != place:
                self._options.removeWidget(self.sections[name])
                self._options.insertWidget(place, self.sections[name], 1 if name in _LISTS else 0)
            self.sections[name].show()
        self._rest.setVisible(not any(name in _LISTS for name in wanted))
        for follow in self._followers:
            follow()

    def _build(self, name: str) -> QWidget:
        window = self._window
        builders: dict[str, Callable[[], Part]] = {
            "terrain": lambda: TerrainPalette(window),
            "region": lambda: RegionPalette(window),
            "zone": lambda: ZonePalette(window),
            "icons": lambda: IconPalette(window),
            "underlay": lambda: UnderlayPanel(window),
            "size": self._size,
            "erased": self._erased,
            "selection": self._selection,
            "ink": lambda: self._field("Paint", "ink", ChoiceEditor(Spec.of(str, "Paint"), INK_NAMES)),
            "offset": lambda: column(
                self._field("Offset", "offset", NumberEditor(Spec.of(Offset, "Offset"))),
                label("Added to the terrain's own value. The overlay shows the sum.", "quiet", wrap=True),
            ),
            "secret": lambda: label(
                "The players see a painted hex as empty land, like that around it.", "quiet", wrap=True
            ),
            "contiguous": lambda: self._one_of("contiguous", {True: "One unbroken stretch", False: "All over the map"}),
            "path": lambda: self._one_of("path", ("road", "trail", "river", "canyon", "border")),
            "edge": lambda: self._one_of("edge", ("cliff", "wall")),
            "crossing": lambda: self._one_of("crossing", ("bridge", "ford")),
            "label_size": lambda: self._one_of("label_size", ("small", "medium", "large")),
        }
        built = builders[name]()
        return built if isinstance(built, QWidget) else framed(column(built))

    def _field(self, title: str, choice: str, editor: Editor) -> Part:
        editor.edited.connect(lambda value: self._choices.set(**{choice: value}))
        self._followers.append(lambda: editor.set_value(getattr(self._choices, choice)))
        name = label(title, "quiet")
        name.setMinimumWidth(42)
        return row(name, (editor, 1))

    def _tick(self, box: QAbstractButton, ticked: Callable[[], bool], clicked: Callable[[], object]) -> QAbstractButton:
        box.clicked.connect(lambda: clicked())
        self._followers.append(lambda: box.setChecked(ticked()))
        return box

    def _one_of(self, choice: str, values: Mapping[Any, str] | tuple[str, ...]) -> Part:
        def holds(value: object) -> bool:
            return bool(getattr(self._choices, choice) == value)

        names = {value: value.title() for value in values} if isinstance(values, tuple) else values
        return column(*(
            self._tick(QRadioButton(name), partial(holds, value), partial(self._choices.set, **{choice: value}))
            for value, name in names.items()
        ))  # fmt: skip

    def _erased(self) -> Part:
        choices = self._choices

        def holds(part: Erasable) -> bool:
            return part in choices.erased

        def toggle(part: Erasable) -> None:
            choices.set(erased=choices.erased ^ {part})

        layers: tuple[Layer, ...] = ("paths", "edges", "features", "labels")
        names: dict[Erasable, str] = {layer: name for layer, name in LAYERS.items() if layer in layers}
        names["ink"] = "The paint chosen below"
        boxes = [
            self._tick(QCheckBox(name), partial(holds, part), partial(toggle, part)) for part, name in names.items()
        ]
        return column(*boxes)

    def _size(self) -> Part:
        slider = QSlider(Qt.Orientation.Horizontal)
        name = label("Size", "quiet")
        across = label(role="quiet")
        name.setMinimumWidth(42)
        across.setMinimumWidth(across.fontMetrics().horizontalAdvance("88 wide"))
        slider.setRange(1, LARGEST_BRUSH)
        slider.setPageStep(1)
        slider.setAccessibleName("Brush size")
        slider.valueChanged.connect(lambda size: self._choices.set(size=size))
        self._followers.append(lambda: slider.setValue(self._choices.size))
        self._followers.append(lambda: across.setText(f"{2 * self._choices.size - 1} wide"))
        return row(name, (slider, 1), across)

    def _selection(self) -> Part:
        selection = self._window.part(Selection)
        count = label()

        def show() -> None:
            count.setText(f"{counted(len(selection.hexes or ()), 'hex', 'hexes')} selected")

        selection.changed.connect(show)
        show()
        ids = ("cut", "copy", "paste", "delete", "all", "none")
        return column(count, row(*(command_button(self._window, f"hexes.{id}") for id in ids), None, spacing=2))


def tool_tabs(window: MainWindow) -> QTabWidget:
    tabs = QTabWidget()
    tabs.addTab(ToolPanel(window), "Draw")
    tabs.addTab(LayerPanel(window), "Layers")

    def follow_map() -> None:
        tabs.setEnabled(bool(window.workspace.map_id))

    window.workspace.focus_changed.connect(follow_map)
    follow_map()
    return tabs
