"""Editors made of other editors: pairs, lists, dicts and parts that may be absent."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QWidget

from hexjourney.ui.kit.forms.editor import Editor
from hexjourney.ui.kit.forms.spec import Spec
from hexjourney.ui.kit.keeping import finish_typing, keepers_in, put_typing_aside
from hexjourney.ui.kit.widgets import button, column, framed, icon_button, literal, row


class TupleEditor(Editor):
    """A fixed number of values, side by side."""

    def __init__(self, members: Sequence[Editor]) -> None:
        super().__init__()
        self.members = members
        self.wide = any(member.wide for member in members)
        line = row(*((member, 4 if member.wide else 1) for member in members))
        for index, member in enumerate(members):
            line.setAlignment(member, Qt.AlignmentFlag.AlignTop)
            member.setObjectName(str(index))
            member.edited.connect(partial(self._on_member, index))
        self.setFocusProxy(members[0])
        self.hold(line)

    def _on_member(self, index: int, value: Any) -> None:
        self.offer((*self.value[:index], value, *self.value[index + 1 :]))

    def display(self) -> None:
        for member, value in zip(self.members, self.value or (), strict=False):
            member.set_value(value)


class OptionalEditor(Editor):
    """A part that is there only while its box is ticked."""

    wide = True
    titled = True

    def __init__(self, spec: Spec, inner: Editor) -> None:
        super().__init__()
        self.inner = inner
        self._spec = spec
        self.box = QCheckBox(literal(spec.title))
        self._card = framed(column(inner, margin=8), "card")
        self.box.toggled.connect(self._on_toggle)
        inner.edited.connect(self.offer)
        self.hold(self.box, self._card)

    def _on_toggle(self, checked: bool) -> None:
        if checked != (self.value is not None):
            self.offer(self._spec.blank() if checked else None)

    def display(self) -> None:
        self.box.setChecked(self.value is not None)
        self._card.setVisible(self.value is not None)
        if self.value is not None:
            self.inner.set_value(self.value)


class RowsEditor(Editor):
    """A list, with rows to add and remove. `make(index)` builds a row's editor, and `blank()` a new row's value."""

    wide = True

    def __init__(self, spec: Spec, make: Callable[[int], Editor], blank: Callable[[], Any]) -> None:
        super().__init__()
        self.rows: list[Editor] = []
        self._lines: list[QWidget] = []
        self._make = make
        self._blank = blank
        self._list = column(spacing=4)
        self.add_button = button("Add", self.add, picture="plus")
        self.add_button.setAccessibleName(f"Add to {spec.title}")
        self.hold(self._list, row(self.add_button, None))

    def items(self) -> list[Any]:
        return list(self.value or ())

    def offer_items(self, items: list[Any]) -> None:
        self.offer(tuple(items))

    def add(self) -> None:
        finish_typing(self)
        count = len(self.rows)
        self.offer_items([*self.items(), self._blank()])
        if len(self.rows) > count:
            self.rows[-1].setFocus()

    def remove(self, index: int) -> None:
        finish_typing(self)
        # The rows move up, and a refused text would be in another row's box.
        for kept in keepers_in(self):
            if kept.unsaved:
                kept.discard()
        self.offer_items([item for at, item in enumerate(self.items()) if at != index])

    def _on_row(self, index: int, value: Any) -> None:
        self.offer_items([value if at == index else item for at, item in enumerate(self.items())])

    def display(self) -> None:
        items = self.items()
        while len(self.rows) > len(items):
            put_typing_aside(self.rows.pop())
            line = self._lines.pop()
            line.hide()
            line.deleteLater()
        while len(self.rows) < len(items):
            self._grow(len(self.rows))
        for editor, item in zip(self.rows, items, strict=True):
            editor.set_value(item)

    def _grow(self, index: int) -> None:
        editor = self._make(index)
        editor.setObjectName(str(index))
        editor.edited.connect(partial(self._on_row, index))
        remove = icon_button("close", "Remove", partial(self.remove, index))
        layout = row((editor, 1), remove, margin=8 if editor.wide else 0, spacing=4)
        layout.setAlignment(remove, Qt.AlignmentFlag.AlignTop if editor.wide else Qt.AlignmentFlag.AlignBottom)
        line = framed(layout, "card" if editor.wide else "")
        self.rows.append(editor)
        self._lines.append(line)
        self._list.addWidget(line)
        line.show()
        # A late widget would otherwise come last of all in the window's tab order.
        before = self.add_button.previousInFocusChain()
        while before is not None and not self._is_stop(before):
            before = before.previousInFocusChain()
        parts: list[QWidget] = list(line.findChildren(QWidget))
        for stop in filter(self._is_stop, parts):
            if before is not None:
                QWidget.setTabOrder(before, stop)
            before = stop

    def _is_stop(self, widget: QWidget) -> bool:
        tabbed = bool(widget.focusPolicy() & Qt.FocusPolicy.TabFocus)
        return widget is self.add_button or (tabbed and not widget.focusProxy() and widget.window() is self.window())


class DictEditor(RowsEditor):
    """Rows of a key and its value."""

    def __init__(self, spec: Spec, make: Callable[[int], Editor]) -> None:
        super().__init__(spec, make, self._new_entry)
        self._key, self._entry = spec.parts

    def _likely_keys(self) -> Sequence[Any]:
        numbers = range(1, len(self.value) + 2)
        if self._key.choices:
            return self._key.choices
        if self._key.ref:
            return [""]
        return numbers if self._key.kind is int else [f"new {number}" for number in numbers]

    def _new_entry(self) -> tuple[Any, Any]:
        keys = self._likely_keys()
        return next((key for key in keys if key not in self.value), keys[0]), self._entry.blank()

    def items(self) -> list[Any]:
        return list((self.value or {}).items())

    def offer_items(self, items: list[Any]) -> None:
        if len(dict(items)) == len(items):
            self.offer(dict(items))
        else:
            self.display()
            self.complain("Two rows cannot have the same name.")
