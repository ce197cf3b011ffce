"""A box for a whole number, and a dialog of several."""

from collections.abc import Callable, Mapping

from PySide6.QtWidgets import QFormLayout, QSpinBox, QWidget

from hexjourney.ui.kit.dialogs import Dialog
from hexjourney.ui.kit.widgets import label


def spin(value: int, low: int, high: int, name: str) -> QSpinBox:
    box = QSpinBox()
    box.setRange(low, high)
    box.setValue(value)
    box.setAccessibleName(name)
    box.setKeyboardTracking(False)
    return box


def ask_numbers(
    parent: QWidget,
    title: str,
    note: str,
    fields: Mapping[str, tuple[int, int, int]],
    then: Callable[[list[int]], object],
) -> Dialog:
    """Open a dialog that does not block. Each field is (value, lowest, highest)."""
    form = QFormLayout()
    boxes = [spin(*limits, name) for name, limits in fields.items()]
    for name, box in zip(fields, boxes, strict=True):
        form.addRow(label(name), box)

    def answer() -> object:
        for box in boxes:
            box.interpretText()
        return then([box.value() for box in boxes])

    dialog = Dialog(parent.window(), title)
    dialog.frame(label(note, wrap=True), form, None, confirm=("OK", answer))
    boxes[0].setFocus()
    boxes[0].selectAll()
    dialog.open()
    return dialog
