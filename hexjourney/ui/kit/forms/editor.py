"""What every field's editor has in common."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLabel, QWidget

from hexjourney.core.errors import Refusal
from hexjourney.ui.kit.box_save import BoxSave
from hexjourney.ui.kit.kept_text import KeptText
from hexjourney.ui.kit.text_boxes import Box
from hexjourney.ui.kit.unfinished import outwards
from hexjourney.ui.kit.widgets import Part, column, label


class Editor(QWidget):
    """Shows a value, and emits `edited` with each new, valid one that the GM gives it.

    A subclass calls `hold` with its widgets, draws `self.value` in `display`, and calls `offer`.
    """

    edited = Signal(object)
    wide = False  # takes a whole line of the form, under its title
    titled = False  # shows its own title

    def __init__(self) -> None:
        super().__init__()
        self.value: Any = None
        self.problem = ""
        self._reason: QLabel | None = None
        self._elsewhere: Callable[[], object] | None = None

    def hold(self, *parts: Part) -> None:
        self._column = column(*parts, spacing=3)
        self.setLayout(self._column)

    def display(self) -> None:
        raise NotImplementedError

    def set_value(self, value: Any) -> None:
        """Show a value without emitting it. What she is typing stays, unless the value has changed."""
        if value != self.value:
            self.complain("")
        self.value = value
        self.display()

    def offer(self, value: Any) -> None:
        self.complain("")
        changed = value != self.value
        self.value = value
        self.display()
        if changed:
            self.edited.emit(value)

    def complain_in(self, show: Callable[[], object]) -> None:
        """Leave it to `show` to put `problem` somewhere with more room."""
        self._elsewhere = show

    def complain(self, reason: str) -> None:
        """Say under the field why its text is refused. A blank reason clears it."""
        changed = reason != self.problem
        self.problem = reason
        if self._elsewhere:
            if changed:
                self._elsewhere()
            return
        if reason and self._reason is None:
            self._reason = label(role="error", wrap=True)
            self._column.addWidget(self._reason)
        if self._reason is not None:
            self._reason.setText(reason)
            self._reason.setVisible(bool(reason))


class TypedEditor(Editor):
    """An editor with a text box, whose `kept` decides when the text is offered."""

    whole = False  # its text means nothing until it is finished

    def __init__(self, box: Box) -> None:
        super().__init__()
        self.kept = KeptText(box, self._offer_text, self.complain, whole=self.whole)
        self.setFocusProxy(box)

    def text_of(self, value: Any) -> str:
        return "" if value is None else str(value)

    def read(self, text: str) -> Any:
        """The value that a text stands for. Raises a `Refusal` if there is none."""
        return text

    def set_value(self, value: Any) -> None:
        self.value = value
        self.display()

    def display(self) -> None:
        self.kept.show(self.text_of(self.value))

    def finish(self) -> None:
        self.kept.finish()

    def _offer_text(self, text: str) -> None:
        """Offer the text's value. A refusal by any editor that holds this one becomes this box's own."""
        value = self.read(text)
        holders = {widget: widget.value for widget in outwards(self) if isinstance(widget, Editor)}
        for holder in holders:
            holder.complain("")
        self.offer(value)
        problem = next((holder.problem for holder in holders if holder.problem), "")
        if problem or (BoxSave.current and BoxSave.current.refusal):
            # Otherwise the next try would look like no change.
            for holder, before in holders.items():
                holder.value = before
                holder.complain("")
            self.display()
        if problem:
            raise Refusal(problem)
