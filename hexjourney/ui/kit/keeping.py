"""Putting a widget's text boxes under a subject, and saving what is being typed in them.

Every box is in one of `typing_for`, `keep_unsent` and `mark_unkept`. A `RecordForm` sees to its own.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtWidgets import QAbstractSpinBox, QDialog, QLineEdit, QPlainTextEdit, QWidget

from hexjourney.ui.kit.box_save import BoxSave
from hexjourney.ui.kit.kept_text import KeptText
from hexjourney.ui.kit.text_boxes import Box
from hexjourney.ui.kit.unfinished import Saving, Scope, Slot, Unfinished, is_unkept, scope_of, set_scope, slot_of


def keepers_in(widget: QWidget) -> list[KeptText]:
    return list(widget.findChildren(KeptText))


def _slots_of(owner: QWidget) -> Iterator[tuple[KeptText, Slot]]:
    for kept in keepers_in(owner):
        if (slot := slot_of(kept.box)) and slot.owner is owner:
            yield kept, slot


@contextmanager
def typing_for(widget: QWidget, store: Unfinished, subject: str, saving: Saving = "when finished") -> Iterator[None]:
    """Show the subject's saved values inside this block. What was left in its boxes is then brought back.

    With "as typed", the edit that a box causes must work from its draft alone, since it is made again and again on
    the campaign as it was before she began.
    """
    scope = Scope(store, subject, saving)
    if scope != scope_of(widget):
        for kept in keepers_in(widget):
            if kept.slot and kept.slot.owner is widget:
                kept.put_aside()
        set_scope(widget, scope)
    yield
    if subject in store.texts and scope == scope_of(widget):
        for kept, slot in _slots_of(widget):
            kept.bring_back(slot)


def boxes_in(widget: QWidget) -> list[Box]:
    """The boxes that take words: not the number of a spin box, nor a text that can only be read."""
    found = (widget, *widget.findChildren(QLineEdit), *widget.findChildren(QPlainTextEdit))
    boxes = (box for box in found if isinstance(box, Box) and not box.isReadOnly())
    return [box for box in boxes if not isinstance(box.parentWidget(), QAbstractSpinBox)]


def keep_unsent(widget: QWidget, store: Unfinished, subject: str) -> None:
    """Keep what is typed in a box, or in a dialog that is filled in, until the box is emptied or the dialog accepted.

    The subject must name whatever the text is for, so that it never comes back for something else.
    """
    for box in boxes_in(widget):
        if not (keepers_in(box) or is_unkept(box)):
            KeptText(box)
    with typing_for(widget, store, subject, "when sent"):
        if isinstance(widget, QDialog):
            widget.accepted.connect(lambda: forget_sent(widget))


def forget_sent(widget: QWidget) -> None:
    """Drop what `keep_unsent` has kept of this widget, now that it is in the campaign."""
    for kept in keepers_in(widget):
        kept.finish()
    if scope := scope_of(widget):
        scope.store.forget(scope.subject)


def save_typing() -> None:
    """Write what she has typed so far in any box, before something else reads or changes the campaign."""
    if BoxSave.current is None:
        for kept in KeptText.typed_in():
            kept.keep()


def in_mid_sentence() -> bool:
    """Whether the campaign holds text that she is still typing."""
    return any(kept.live and kept.box.hasFocus() for kept in KeptText.typed_in())


def finish_all_typing() -> None:
    """Finish every box that is being typed in, as if she had left it."""
    if BoxSave.current is None:
        for kept in KeptText.typed_in():
            kept.finish()


def stop_typing_for(store: Unfinished) -> None:
    """Let no box try to save to this campaign again."""
    for kept in KeptText.typed_in():
        if kept.slot and kept.slot.scope.store is store:
            kept.put_aside()


def finish_typing(widget: QWidget) -> str:
    """Finish every box in a widget. Returns the reason why one is refused, or nothing."""
    for kept in keepers_in(widget):
        kept.finish()
    return next((kept.problem for kept in keepers_in(widget) if kept.problem), "")


def put_typing_aside(widget: QWidget) -> None:
    for kept in keepers_in(widget):
        kept.put_aside()
