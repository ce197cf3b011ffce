"""The choice among the likely readings of a file."""

from collections.abc import Callable

from PySide6.QtWidgets import QFrame, QRadioButton

from hexjourney.core.words import counted
from hexjourney.importers.found import Alternative, Source
from hexjourney.ui.kit.widgets import label, literal, row


class ReadingsBar(QFrame):
    """Offers the likely readings of a file, and shows only when they are in doubt."""

    def __init__(self, doubts: list[Alternative], chosen: Callable[[Source], object]) -> None:
        super().__init__()
        self.setProperty("role", "prompt")
        self.choices = [QRadioButton(literal(_title(each))) for each in doubts] if len(doubts) > 1 else []
        for choice, alternative in zip(self.choices, doubts, strict=False):
            choice.setChecked(alternative is doubts[0])
            choice.clicked.connect(lambda _=False, source=alternative.source: chosen(source))
        if len(doubts) == 1:
            question = f"This may be {doubts[0].title}, but it fits poorly. Check Holds and the columns."
        else:
            question = "This can be read in more than one way. Which is it?"
        self.setLayout(row(label(question, "heading"), *self.choices, None, margin=9, spacing=18))
        if not doubts:
            self.hide()


def _title(alternative: Alternative) -> str:
    left = f", leaving {counted(alternative.left_over, 'line')}" if alternative.left_over else ""
    return alternative.title[0].upper() + alternative.title[1:] + left
