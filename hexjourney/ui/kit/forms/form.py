"""A form for any value, built from its class's fields."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from pydantic import ValidationError
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGridLayout, QLabel, QSizePolicy, QWidget

from hexjourney.core.campaign import Campaign
from hexjourney.core.records import Prose, Value, complaint
from hexjourney.core.rulebook_numbers import Extensible, travel_numbers_class
from hexjourney.ui.kit.forms.compound import DictEditor, OptionalEditor, RowsEditor, TupleEditor
from hexjourney.ui.kit.forms.editor import Editor
from hexjourney.ui.kit.forms.scalars import (
    CheckEditor,
    ChoiceEditor,
    ColourEditor,
    NumberEditor,
    ProseEditor,
    RefEditor,
    TextEditor,
)
from hexjourney.ui.kit.forms.spec import Spec, specs_of
from hexjourney.ui.kit.widgets import column, label, tip

Editors = Mapping[str, Callable[[Spec], Editor]]
_TOP = Qt.AlignmentFlag.AlignTop


class Form(Editor):
    """Edits a value: `set_value` shows one, and `edited` gives it back after each finished field.

    It has the named `fields` in that order, or else all but `id` and `exclude`. With one column the titles stand
    beside the fields, and with more, above them. `editors` builds a field's editor in place of the usual one.
    The field `numbers` stands for all those that the campaign's travel rules add, each of which can also be named.
    """

    field_edited = Signal(str)
    wide = True

    def __init__(
        self,
        kind: type[Value],
        campaign: Campaign,
        *,
        fields: Sequence[str] = (),
        exclude: Sequence[str] = (),
        columns: int = 1,
        editors: Editors | None = None,
    ) -> None:
        super().__init__()
        self.kind = kind
        self.added = None if editors and "numbers" in editors else travel_numbers_class(campaign, kind)
        self.added_specs = specs_of(self.added) if self.added else {}
        self.specs = specs_of(kind) | self.added_specs
        self.editors: dict[str, Any] = {}
        self.titles: dict[str, QLabel] = {}
        self.cells: dict[str, list[QWidget]] = {}
        self.grid = QGridLayout()
        self.grid.setHorizontalSpacing(10)
        self.grid.setVerticalSpacing(6 if columns == 1 else 8)
        self.hold(self.grid)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        for name in self._field_names(fields, exclude, editors or {}):
            spec = self.specs[name]
            editor = editors[name](spec) if editors and name in editors else editor_for(spec, campaign, columns)
            detail = "\n".join(filter(None, (spec.description, spec.limits.capitalize())))
            editor.setObjectName(name)
            editor.setToolTip(tip(detail))
            editor.edited.connect(partial(self._on_field, name))
            self.editors[name] = editor
            if not editor.titled:
                self.titles[name] = label(spec.title, "heading" if editor.wide else "quiet", detail=detail)
        self.lay_out(columns)
        if self.editors:
            self.setFocusProxy(next(iter(self.editors.values())))

    def _field_names(self, fields: Sequence[str], exclude: Sequence[str], editors: Editors) -> list[str]:
        every = sorted(specs_of(self.kind), key=lambda name: name == "numbers")
        names: list[str] = []
        for name in fields or [name for name in every if name not in ("id", *exclude)]:
            if name == "numbers" and name not in editors and issubclass(self.kind, Extensible):
                names += self.added_specs
            else:
                names.append(name)
        return names

    def field_of(self, value: Any, name: str) -> Any:
        if self.added and name in self.added_specs:
            value = self.added.of(value)
        return getattr(value, name)

    def with_field(self, value: Any, name: str, new: Any) -> Any:
        """A copy of the value with one field changed, whether its own or one that the travel rules add."""
        if self.added and name in self.added_specs:
            return self.added.changed(value, **{name: new})
        return value.but(**{name: new})

    def _checked(self, name: str, new: Any) -> Any:
        """The value with this field changed. Raises a `ValidationError` if that is not allowed."""
        if self.added and name in self.added_specs:
            numbers = _validated(self.added.of(self.value), name, new)
            return self.with_field(self.value, name, getattr(numbers, name))
        return _validated(self.value, name, new)

    def lay_out(self, columns: int) -> None:
        """Put the titles and editors in `grid`, and note in `cells` what hides with each field."""
        if columns == 1:
            self._lay_beside()
        else:
            self._lay_above(columns)

    def _stacked(self, name: str) -> QWidget:
        cell = QWidget()
        cell.setLayout(column(*filter(None, (self.titles.get(name), self.editors[name])), spacing=2))
        self.cells[name] = [cell]
        return cell

    def _lay_beside(self) -> None:
        self.grid.setColumnStretch(1, 1)
        for line, (name, editor) in enumerate(self.editors.items()):
            if editor.wide or editor.titled:
                self.grid.addWidget(self._stacked(name), line, 0, 1, 2)
                continue
            title = self.titles[name]
            title.setMinimumHeight(editor.sizeHint().height())
            title.setWordWrap(len(title.text()) > 24)
            self.grid.addWidget(title, line, 0, _TOP)
            self.grid.addWidget(editor, line, 1, _TOP)
            self.cells[name] = [title, editor]

    def _lay_above(self, columns: int) -> None:
        place = 0
        for name, editor in self.editors.items():
            span = columns if editor.wide else 1
            place += -place % span
            cell = self._stacked(name)
            # Equal columns, whatever their contents, so that the rows of a list line up.
            cell.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
            cell.setMinimumWidth(40)
            if name in self.titles:
                self.titles[name].setWordWrap(True)
            beside_title = editor.titled and not editor.wide
            self.grid.addWidget(
                cell, *divmod(place, columns), 1, span, Qt.AlignmentFlag.AlignBottom if beside_title else _TOP
            )
            place += span
        for index in range(columns):
            self.grid.setColumnStretch(index, 1)

    def show_field(self, name: str, shown: bool) -> None:
        for cell in self.cells[name]:
            cell.setVisible(shown)

    def display(self) -> None:
        if self.value is not None:
            for name, editor in self.editors.items():
                editor.set_value(self.field_of(self.value, name))

    def _on_field(self, name: str, value: Any) -> None:
        if self.value is None:
            return
        try:
            whole = self._checked(name, value)
        except ValidationError as error:
            self.editors[name].set_value(self.field_of(self.value, name))
            self.editors[name].complain(complaint(error, with_field=error.errors()[0]["loc"][:1] != (name,)))
        else:
            self.accept(name, whole)

    def accept(self, name: str, whole: Any) -> None:
        self.offer(whole)
        self.field_edited.emit(name)


def _validated(value: Value, name: str, new: Any) -> Value:
    kind = type(value)
    return kind.model_validate({each: getattr(value, each) for each in kind.model_fields} | {name: new})


def form_row(
    kind: type[Value], campaign: Campaign, index: int, editors: Editors | None = None, columns: int = 3
) -> Form:
    """A value as a row of a list: one line under shared titles if it is small, and otherwise a card."""
    specs = [spec for name, spec in specs_of(kind).items() if name != "id"]
    small = len(specs) <= 8 and not any(spec.is_value or spec.parts or Prose in spec.marks for spec in specs)
    form = Form(kind, campaign, columns=max(2, len(specs)) if small else columns, editors=editors)
    form.wide = not small
    if small and index:
        for title in form.titles.values():
            title.hide()
    return form


def editor_for(spec: Spec, campaign: Campaign, columns: int = 1) -> Editor:
    """The usual editor for a type. `columns` are those of the form that it will stand in."""
    if spec.ref:
        return RefEditor(spec, campaign)
    if spec.choices:
        return ChoiceEditor(spec)
    if spec.kind is bool:
        return CheckEditor(spec)
    if spec.kind in (int, float):
        return NumberEditor(spec)
    if spec.kind is str and Prose in spec.marks:
        return ProseEditor(spec)
    if spec.kind is str:
        return ColourEditor(spec) if spec.is_colour else TextEditor(spec)
    if spec.is_value:
        inner: Editor = Form(spec.kind, campaign, columns=max(3, columns))
    elif spec.is_list:
        inner = RowsEditor(spec, partial(_row_editor, spec.parts[0], campaign, max(3, columns)), spec.parts[0].blank)
    elif spec.is_dict:
        inner = DictEditor(spec, lambda _: TupleEditor([editor_for(part, campaign) for part in spec.parts]))
    elif spec.parts:
        inner = TupleEditor([editor_for(part, campaign) for part in spec.parts])
    else:
        raise TypeError(f"{spec.title} needs an editor of its own: a form cannot edit {spec.kind}")
    return OptionalEditor(spec, inner) if spec.optional else inner


def _row_editor(spec: Spec, campaign: Campaign, columns: int, index: int) -> Editor:
    return form_row(spec.kind, campaign, index, columns=columns) if spec.is_value else editor_for(spec, campaign)
