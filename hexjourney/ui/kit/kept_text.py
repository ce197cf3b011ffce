"""The keeper of one text box, through which nothing that she types is lost.

All that she types between entering a box and leaving it is a burst. Each save of a burst replaces the one before, so
the campaign and its history end up as if the text had been saved once. Text that cannot be saved becomes a leftover.
"""

from collections.abc import Callable
from typing import ClassVar

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QDialog, QLineEdit, QPlainTextEdit
from shiboken6 import isValid

from hexjourney.core.errors import Refusal
from hexjourney.ui.kit import text_boxes
from hexjourney.ui.kit.box_save import BoxSave, Burst, FileFault
from hexjourney.ui.kit.text_boxes import Box
from hexjourney.ui.kit.unfinished import Leftover, Slot, slot_of

# Milliseconds from a key to its save. The rest of the promised second is for the write.
SAVE_DELAY = 500
_COMING_BACK = Qt.FocusReason.ActiveWindowFocusReason, Qt.FocusReason.MenuBarFocusReason


class KeptText(QObject):
    """Saves a box as she types, when she leaves it and on Escape, and decides whose Undo key it is.

    `save(text)` stores the text or raises a `Refusal`, and `complain(reason)` shows or clears one. With no `save`, the
    text waits as a leftover. `whole` is for text that means nothing until it is finished, such as part of a name.
    """

    finished = Signal()
    _typed_in: ClassVar[list["KeptText"]] = []

    def __init__(
        self,
        box: Box,
        save: Callable[[str], object] | None = None,
        complain: Callable[[str], object] = lambda reason: None,
        *,
        whole: bool = False,
    ) -> None:
        super().__init__(box)
        self.box = box
        self.problem = ""
        self.slot: Slot | None = None
        self.writing = False  # the text is being changed, but not by her
        self._save = save
        self._complain = complain
        self._whole = whole
        self._burst: Burst | None = None
        self._saving = False
        self._reason = ""
        self._timer: QTimer | None = None
        self._due = False
        self._value = self.text  # the saved value, as text
        self._given = self.text  # the same, before anything was typed over it
        self._saved = self.text  # what the box held when that value was saved or shown
        self._seen = self.text
        box.textChanged.connect(self._on_text)
        box.installEventFilter(self)

    @classmethod
    def typed_in(cls) -> list["KeptText"]:
        """List the keepers whose bursts are open."""
        cls._typed_in[:] = [kept for kept in cls._typed_in if isValid(kept) and kept.typing]
        return list(cls._typed_in)

    @property
    def text(self) -> str:
        return text_boxes.text_of(self.box)

    @property
    def typing(self) -> bool:
        return self._burst is not None

    @property
    def unsaved(self) -> bool:
        return self._save is not None and self.text != self._saved

    @property
    def live(self) -> bool:
        """Whether what she types now goes straight into the campaign."""
        return not self._whole and self.slot is not None and self.slot.scope.saving == "as typed"

    @property
    def _waits_to_be_sent(self) -> bool:
        return self.slot is not None and self.slot.scope.saving == "when sent"

    def show(self, text: str) -> None:
        """Show the saved value. If it has not changed, what she has typed over it stays."""
        if text == self._value:
            return
        self._value = text
        if self._saving or (self.typing and self.live and self.unsaved):
            return
        if self.slot:
            self.slot.put(None)
        self._given = text
        self._show_value()
        self.slot = None

    def put_aside(self) -> None:
        """Show the saved value again, before the box turns to another subject. Her text stays as a leftover."""
        if self.typing:
            self._note()
        if self.slot or self.typing or self.unsaved:
            self._show_value()
        self.slot = None

    def bring_back(self, slot: Slot) -> None:
        """Put this slot's leftover in the box. It is not saved to a record until she asks."""
        leftover = slot.find()
        if leftover is None or self.typing or self.slot:
            return
        if slot.scope.saving != "when sent" and leftover.over != self._value:
            return
        self.slot = slot
        self._write(leftover.text, undoable=True)
        if self._waits_to_be_sent:
            self.finish(insist=True)
            return
        keys = "Enter" if isinstance(self.box, QLineEdit) else "Escape"
        self._reason = leftover.reason
        self._tell(leftover.reason or f"You typed this earlier, and it is not saved yet. {keys} saves it.")

    def enter(self, text: str) -> None:
        """Take this text as if she had typed it and pressed Enter."""
        if text != self.text:
            self._write(text)
        self._begin()
        self._finish(saving=True)

    def keep(self) -> None:
        """Write what she has typed so far, and let her go on."""
        if not self._due or self._saving:
            return
        self._due = False
        if self.live and self.unsaved:
            fault = isinstance(self._save_text(finishing=False), FileFault)
            # Half a value is often wrong, and she is not told so until she has finished.
            self._tell("Not saved yet: the campaign's file cannot be written." if fault else "")
        if self.typing:
            self._note()

    def finish(self, *, insist: bool = False) -> None:
        """Save the text and end the burst. With `insist`, also a text that was refused or brought back."""
        if self._saving:
            return
        if insist and self.unsaved:
            self._begin()
        if self.typing:
            self._finish(saving=self.unsaved)

    def discard(self) -> None:
        """Go back to the saved value, in a way that the box's Undo takes back."""
        if self.slot:
            self.slot.put(None)
        self._write(self._value, undoable=True)
        self._settle()

    def _on_text(self) -> None:
        # A highlighter also makes the box say that it has changed.
        if self.writing or self.text == self._seen:
            return
        self._seen = self.text
        self._begin()
        if self._timer is None:
            self._timer = QTimer(self)
            self._timer.setSingleShot(True)
            self._timer.timeout.connect(self.keep)
        # Later keys do not put the save off, or typing with no pause would never be saved.
        if not self._due:
            self._due = True
            self._timer.start(SAVE_DELAY)

    def _begin(self) -> None:
        if not self.typing:
            KeptText._typed_in[:] = [*self.typed_in(), self]
            self._burst = Burst(self._value)
            self._reason = ""
            self.slot = slot_of(self.box)

    def _finish(self, *, saving: bool) -> None:
        self._due = False
        refusal = self._save_text(finishing=True) if saving else None
        if not self.typing:
            return  # The save turned the box to another subject.
        if refusal is None and self._save:
            self._show_value()
        self._note()
        if refusal:
            self._tell(str(refusal))
        # After a fault of the file the burst stays open, so that the next finish tries again.
        if not isinstance(refusal, FileFault):
            self._burst = None
        if not (self.unsaved or self._waits_to_be_sent):
            self.slot = None
        self.finished.emit()

    def _save_text(self, *, finishing: bool) -> Refusal | None:
        burst = self._burst
        assert burst is not None
        refusal = self._try(self.text, silent=burst.warned and not finishing)
        self._reason = ""
        if isinstance(refusal, FileFault):
            burst.warned = True
        elif refusal:
            self._reason = str(refusal)
            if self.typing and self._value != burst.start:
                # The 10 that she typed on the way to a refused 100 must not stay.
                self._try(burst.start, silent=True)
        return refusal

    def _try(self, text: str, *, silent: bool) -> Refusal | None:
        assert self._save is not None
        outer = BoxSave.current
        attempt = BoxSave.current = BoxSave(self._burst if self.live else None, silent)
        self._saving = True
        try:
            self._save(text)
        except Refusal as refusal:
            attempt.refusal = refusal
        finally:
            self._saving = False
            BoxSave.current = outer
        if attempt.refusal is None and self.typing:
            self._saved = text
        return attempt.refusal

    def _note(self) -> None:
        """Store or drop this box's leftover."""
        if self.slot:
            left = self.text != self._given if self._waits_to_be_sent else self.unsaved
            worth_keeping = left and self.text.strip()
            self.slot.put(Leftover(self.text, self._value, self._reason) if worth_keeping else None)

    def _show_value(self) -> None:
        self._write(self._value)
        self._settle()

    def _settle(self) -> None:
        self._saved = self.text
        self._burst = None
        self._due = False
        self._reason = ""
        self._tell("")

    def _write(self, text: str, *, undoable: bool = False) -> None:
        self.writing = True
        try:
            if undoable:
                text_boxes.type_over(self.box, text)
            else:
                text_boxes.start_afresh(self.box, text)
        finally:
            self.writing = False
        self._seen = self.text

    def _tell(self, reason: str) -> None:
        self.problem = reason
        self._complain(reason)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind == QEvent.Type.Hide:
            self.finish()
        elif kind == QEvent.Type.FocusOut and isinstance(event, QFocusEvent):
            self._on_leaving(event.reason())
        elif kind == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            return self._offer_key(event)
        elif kind == QEvent.Type.KeyPress and isinstance(event, QKeyEvent):
            return self._on_key(event)
        return False

    def _on_leaving(self, reason: Qt.FocusReason) -> None:
        # Suggestions, a menu or a look at another window do not end her typing.
        popup = reason == Qt.FocusReason.PopupFocusReason or QApplication.activePopupWidget() is not None
        if popup or (self.live and reason in _COMING_BACK):
            self.keep()
        else:
            self.finish()

    def _offer_key(self, event: QKeyEvent) -> bool:
        """Decide whose key Undo or Redo is.

        Undo and Redo are the box's while it has typing to take back, and after that the campaign's.
        """
        if event.matches(QKeySequence.StandardKey.Undo):
            event.setAccepted(text_boxes.can_undo(self.box))
        elif text_boxes.is_redo(event):
            event.setAccepted(text_boxes.can_redo(self.box))
        else:
            return False
        return True

    def _on_key(self, event: QKeyEvent) -> bool:
        if text_boxes.is_redo(event):
            self.box.redo()
            return True
        return event.key() == Qt.Key.Key_Escape and self.escape()

    def escape(self) -> bool:
        """Save the text, or drop a line that she has been told is wrong. Returns whether the key is used up."""
        told = bool(self.problem) and not self.typing
        if told and not (self._waits_to_be_sent or isinstance(self.box, QPlainTextEdit)):
            self.discard()
            return True
        busy = self._save is not None and (self.typing or self.unsaved)
        self.finish(insist=True)
        return busy and not isinstance(self.box.window(), QDialog)
