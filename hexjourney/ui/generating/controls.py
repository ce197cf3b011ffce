"""The controls that make up a recipe."""

from typing import get_args

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QComboBox, QFormLayout, QSlider, QSpinBox, QWidget

from hexjourney.core.hexes import LAYOUTS, Bounds, Layout
from hexjourney.ui.kit.widgets import column, icon_button, label, row
from hexjourney.world.generation.recipe import MAX_SEED, Recipe, Shape, fresh_seed
from hexjourney.world.maps import MAX_SIDE, layout_name

_SHAPE_NAMES = {"any": "Up to the seed", "as painted": "Keep the coast as it is"}
_SLIDERS = {
    "sea_level": ("Sea level", "Low", "High"),
    "ruggedness": ("Ruggedness", "Flat", "Mountainous"),
    "climate": ("Climate", "Arctic", "Tropical"),
    "wetness": ("Wetness", "Arid", "Sodden"),
    "settlement": ("Settlement", "Empty", "Crowded"),
}


class RecipeControls(QWidget):
    """The controls of a recipe.

    With `fixed` bounds and layout, as for a refill, those are not offered. `start` is where some sliders begin.
    """

    changed = Signal()

    def __init__(self, fixed: tuple[Bounds, Layout] | None = None, start: dict[str, int] | None = None) -> None:
        super().__init__()
        self._fixed = fixed
        self.form = QFormLayout(self)
        self.form.setContentsMargins(0, 0, 0, 0)
        self.form.setVerticalSpacing(10)
        self.seed = self._number("Seed", 0, MAX_SEED, fresh_seed())
        self.another = icon_button("dice-multiple", "Try another seed", lambda: self.seed.setValue(fresh_seed()))
        self.form.addRow("Seed", row((self.seed, 1), self.another))
        self.columns = self._number("Columns", 1, MAX_SIDE, 40)
        self.rows = self._number("Rows", 1, MAX_SIDE, 30)
        self.form.addRow("Size", row((self.columns, 1), label("×"), (self.rows, 1)))
        self.hexes = self._choice("Hexes", [layout_name(layout) for layout in LAYOUTS])
        for place in (1, 2):
            self.form.setRowVisible(place, fixed is None)
        left_out = "any" if fixed else "as painted"
        self._shapes: list[Shape] = [shape for shape in get_args(Shape) if shape != left_out]
        self.shape = self._choice("Land", [_SHAPE_NAMES.get(shape, shape.capitalize()) for shape in self._shapes])
        self.sliders = {name: self._slider(*words) for name, words in _SLIDERS.items()}
        for name, value in (start or {}).items():
            self.sliders[name].setValue(value)
        self.changed.connect(self._offer_sea_level)
        self._offer_sea_level()

    def _number(self, name: str, least: int, most: int, value: int) -> QSpinBox:
        box = QSpinBox()
        box.setAccessibleName(name)
        box.setToolTip(f"{name}: {least:,} to {most:,}")
        box.setRange(least, most)
        box.setValue(value)
        box.valueChanged.connect(self.changed)
        return box

    def _choice(self, name: str, choices: list[str]) -> QComboBox:
        box = QComboBox()
        box.addItems(choices)
        box.currentIndexChanged.connect(self.changed)
        self.form.addRow(name, box)
        return box

    def _slider(self, name: str, low: str, high: str) -> QSlider:
        slider = QSlider(Qt.Orientation.Horizontal)
        slider.setAccessibleName(name)
        slider.setRange(0, 100)
        slider.setSingleStep(5)
        slider.setValue(50)
        value = label("50", "quiet")
        slider.valueChanged.connect(lambda number: value.setText(str(number)))
        slider.valueChanged.connect(self.changed)
        right = label(high, "quiet")
        ends = row((label(low, "quiet"), 1), value, (right, 1))
        right.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.form.addRow(name, column(slider, ends, spacing=0))
        return slider

    def _offer_sea_level(self) -> None:
        """Show the sea level, which is the first slider, only where there is a sea to set."""
        self.form.setRowVisible(
            self.form.rowCount() - len(_SLIDERS), self.recipe().shape not in ("inland", "as painted")
        )

    def recipe(self) -> Recipe:
        bounds, layout = self._fixed or (
            Bounds(1, 1, self.columns.value(), self.rows.value()),
            LAYOUTS[self.hexes.currentIndex()],
        )
        settings = {name: slider.value() for name, slider in self.sliders.items()}
        return Recipe(self.seed.value(), bounds, layout, self._shapes[self.shape.currentIndex()], **settings)
