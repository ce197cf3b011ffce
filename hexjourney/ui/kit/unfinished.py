"""Typed text that is in no record yet, and the box that each piece belongs in."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from PySide6.QtWidgets import QWidget

from hexjourney.core.records import Record

Texts = dict[str, dict[str, list[str]]]
# When the text of a box reaches the campaign. "When sent" is by a button or by Enter, and makes something new of it.
Saving = Literal["as typed", "when finished", "when sent"]
_SCOPE = "typing_scope"
_UNKEPT = "unkept"


class Leftover(NamedTuple):
    """A text that is not saved.

    `over` is the saved text that she was changing, and `reason` is why hers was refused, if it was.
    """

    text: str
    over: str
    reason: str


class Unfinished:
    """Leftovers by subject, and then by box. Each change is written at once, outside the history."""

    def __init__(self, texts: Texts, write: Callable[[Texts], object]) -> None:
        self.texts = texts
        self._write = write

    def find(self, subject: str, box: str) -> Leftover | None:
        stored = self.texts.get(subject, {}).get(box)
        return Leftover(*stored) if stored else None

    def put(self, subject: str, box: str, leftover: Leftover | None) -> None:
        if leftover == self.find(subject, box):
            return
        boxes = self.texts.setdefault(subject, {})
        if leftover:
            boxes[box] = list(leftover)
        else:
            del boxes[box]
        if not boxes:
            del self.texts[subject]
        self._write(self.texts)

    def forget(self, subject: str) -> None:
        if self.texts.pop(subject, None):
            self._write(self.texts)


def subject_of(kind: type[Record], id: str) -> str:
    """The subject of what is typed for a record. It is forgotten when the record is deleted."""
    return f"{kind.KIND}/{id}"


@dataclass(frozen=True)
class Scope:
    """What the boxes in a widget are about."""

    store: Unfinished
    subject: str
    saving: Saving


class Slot(NamedTuple):
    """Where one box's leftover is stored. `owner` is the widget that has the scope."""

    scope: Scope
    owner: QWidget
    box: str

    def find(self) -> Leftover | None:
        return self.scope.store.find(self.scope.subject, self.box)

    def put(self, leftover: Leftover | None) -> None:
        self.scope.store.put(self.scope.subject, self.box, leftover)


def scope_of(widget: QWidget) -> Scope | None:
    scope: Scope | None = widget.property(_SCOPE)
    return scope


def set_scope(widget: QWidget, scope: Scope) -> None:
    widget.setProperty(_SCOPE, scope)


def outwards(widget: QWidget) -> Iterator[QWidget]:
    """The widget and those that hold it, as far as its window."""
    yield widget
    while not widget.isWindow() and (parent := widget.parentWidget()):
        widget = parent
        yield widget


def slot_of(box: QWidget) -> Slot | None:
    """Find where a box's leftover is stored.

    A box is known by its accessible name, and by the object names on the way to the nearest scope.
    """
    names = [box.accessibleName()]
    for widget in outwards(box):
        if widget.property(_UNKEPT):
            break
        names.append(widget.objectName())
        if scope := scope_of(widget):
            return Slot(scope, widget, "/".join(filter(None, names)))
    return None


def mark_unkept(widget: QWidget, purpose: Literal["search", "command"]) -> None:
    """Say that a box, or every box in a widget, holds no words of her own: only what to find, roll or do."""
    widget.setProperty(_UNKEPT, purpose)


def is_unkept(box: QWidget) -> bool:
    return any(widget.property(_UNKEPT) for widget in outwards(box))
