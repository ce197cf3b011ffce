"""Editors of one text, number, choice, colour or link."""

from collections.abc import Mapping, Sequence
from typing import Any

from PySide6.QtCore import QStringListModel, Qt
from PySide6.QtGui import QColor, QIcon, QKeyEvent, QPixmap, QWheelEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QCheckBox,
    QColorDialog,
    QComboBox,
    QCompleter,
    QLineEdit,
    QPlainTextEdit,
)

from hexjourney.core.campaign import Campaign, derived
from hexjourney.core.dice import pool
from hexjourney.core.errors import Refusal
from hexjourney.core.kinds import kind_named
from hexjourney.core.rules_choice import listed
from hexjourney.ui.kit.forms.editor import Editor, TypedEditor
from hexjourney.ui.kit.forms.spec import Spec, worded
from hexjourney.ui.kit.theme import colours, icon
from hexjourney.ui.kit.widgets import literal, restyle, tip


class TextEditor(TypedEditor):
    """Edits one line of text. `suggestions` are offered as she types, and anything else is still allowed."""

    def __init__(self, spec: Spec, suggestions: Sequence[str] = ()) -> None:
        self.box = QLineEdit()
        super().__init__(self.box)
        self.spec = spec
        self.box.setMinimumWidth(36)
        self.box.setAccessibleName(spec.title)
        self.box.textEdited.connect(self._suggest_as_typed)
        self.box.returnPressed.connect(self._on_return)
        self._suggestions = suggestions
        self._completer: QCompleter | None = None
        self.hold(self.box)

    def suggestions(self) -> Sequence[str]:
        return self._suggestions

    @property
    def popup(self) -> QAbstractItemView | None:
        """The list of suggestions, while it is open."""
        popup = self._completer.popup() if self._completer else None
        return popup if popup is not None and popup.isVisible() else None

    def suggest(self, containing: str) -> None:
        wanted = containing.strip().casefold()
        names = [name for name in self.suggestions() if wanted in name.casefold()]
        names.sort(key=lambda name: (name.casefold() != wanted, not name.casefold().startswith(wanted)))
        if self._completer is None and names:
            # Not the box's own completer, which would write into it again after a pick.
            self._completer = QCompleter(self)
            self._completer.setWidget(self.box)
            self._completer.setMaxVisibleItems(14)
            self._completer.activated.connect(self.pick)
        if self._completer is not None:
            self._completer.setModel(QStringListModel(names, self._completer))
            self._completer.complete()
        if (popup := self.popup) and self.spec.ref and wanted:
            popup.setCurrentIndex(popup.model().index(0, 0))

    def _suggest_as_typed(self, text: str) -> None:
        if text.strip() and not self.kept.writing:
            self.suggest(text)
        elif popup := self.popup:
            popup.hide()

    def _on_return(self) -> None:
        # A highlighted suggestion is picked next, by the same key.
        if not ((popup := self.popup) and popup.currentIndex().isValid()):
            self.kept.finish(insist=True)

    def pick(self, text: str) -> None:
        """Take this text as if she had typed it."""
        self.kept.enter(text)

    def read(self, text: str) -> Any:
        return self.spec.read(text)

    def display(self) -> None:
        super().display()
        if self.spec.is_dice:
            dice = pool(self.value or "0")
            spread = f"{dice.minimum} to {dice.maximum}, average {dice.average}" if dice.sides else ""
            self.box.setToolTip(tip("\n".join(filter(None, (self.spec.description, spread)))))

    def complain(self, reason: str) -> None:
        super().complain(reason)
        if reason or self.box.property("wrong"):
            restyle(self.box, "wrong", bool(reason))


class NumberEditor(TextEditor):
    """Edits a number as text.

    A spin box would swallow or clamp an impossible number; this says why it is refused. Up and Down step it.
    """

    def text_of(self, value: Any) -> str:
        return f"{value:.12g}" if isinstance(value, float) else super().text_of(value)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            super().keyPressEvent(event)
            return
        self.finish()
        if not self.kept.unsaved:
            step = 0.1 if self.spec.kind is float and (self.spec.mark("le") or 2) <= 1 else 1
            self.pick(self.text_of((self.value or 0) + (step if event.key() == Qt.Key.Key_Up else -step)))


class ColourEditor(TextEditor):
    def __init__(self, spec: Spec) -> None:
        super().__init__(spec)
        self.swatch = self.box.addAction(QIcon(), QLineEdit.ActionPosition.LeadingPosition)
        self.swatch.setToolTip("Choose a colour")
        self.swatch.triggered.connect(self._choose)

    def display(self) -> None:
        super().display()
        patch = QPixmap(32, 32)
        patch.fill(QColor(self.value or colours().surface))
        self.swatch.setIcon(QIcon(patch))

    def _choose(self) -> None:
        dialog = QColorDialog(QColor(self.value or "white"), self)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.colorSelected.connect(lambda colour: self.pick(colour.name()))
        dialog.open()


@derived
def ids_by_name(campaign: Campaign, kind: str) -> dict[str, str]:
    """The records of a kind that the campaign lists, in alphabetical order. Namesakes are numbered."""
    found: dict[str, str] = {}
    seen: dict[str, int] = {}
    for record in listed(campaign, kind_named(kind)):
        name = shown = getattr(record, "name", "") or f"Unnamed {kind}"
        while shown in found:
            seen[name] = seen.get(name, 1) + 1
            shown = f"{name} ({seen[name]})"
        found[shown] = record.id
    return dict(sorted(found.items(), key=lambda entry: entry[0].casefold()))


class RefEditor(TextEditor):
    """Another record, chosen by typing part of its name or from the list. Its value is the id, or blank."""

    whole = True

    def __init__(self, spec: Spec, campaign: Campaign) -> None:
        super().__init__(spec)
        self._campaign = campaign
        self._noun = spec.ref.replace("_", " ")
        self.box.setPlaceholderText("None")
        arrow = self.box.addAction(icon("chevron-down", colours().quiet), QLineEdit.ActionPosition.TrailingPosition)
        arrow.triggered.connect(self.drop_down)

    def suggestions(self) -> Sequence[str]:
        return list(ids_by_name(self._campaign, self.spec.ref))

    def drop_down(self) -> None:
        self.box.setFocus()
        self.box.selectAll()
        self.suggest("")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Down:
            self.drop_down()
        else:
            super().keyPressEvent(event)

    def text_of(self, value: Any) -> str:
        if not value:
            return ""
        record = self._campaign.find(kind_named(self.spec.ref), value)
        return f"(deleted {self._noun})" if record is None else getattr(record, "name", "") or f"Unnamed {self._noun}"

    def display(self) -> None:
        super().display()
        broken = bool(self.value) and self._campaign.find(kind_named(self.spec.ref), self.value) is None
        if broken or self.box.property("wrong"):
            restyle(self.box, "wrong", broken or bool(self.problem))

    def read(self, text: str) -> Any:
        names = ids_by_name(self._campaign, self.spec.ref)
        wanted = text.strip().casefold()
        if not wanted or text in names:
            return names.get(text, "")
        if self.value and text == self.text_of(self.value):
            # It may be another rulebook's, and so not listed.
            return self.value
        like = [name for name in names if wanted in name.casefold()]
        like = [name for name in like if name.casefold() == wanted][:1] or like
        if len(like) != 1:
            raise Refusal(f"{'More than one' if like else 'No'} {self._noun} has “{text.strip()[:40]}” in its name.")
        return names[like[0]]


class ProseEditor(TypedEditor):
    """Edits several lines of text."""

    wide = True

    def __init__(self, spec: Spec) -> None:
        self.box = QPlainTextEdit()
        super().__init__(self.box)
        self.box.setAccessibleName(spec.title)
        self.box.setTabChangesFocus(True)
        self.box.setMinimumHeight(64)
        self.box.setMaximumHeight(96)
        self.hold(self.box)


class CheckEditor(Editor):
    titled = True

    def __init__(self, spec: Spec) -> None:
        super().__init__()
        self.box = QCheckBox(literal(spec.title))
        self.box.setAccessibleName(spec.title)
        self.box.toggled.connect(self._on_toggle)
        self.setFocusProxy(self.box)
        self.hold(self.box)

    def _on_toggle(self, checked: bool) -> None:
        if checked != bool(self.value):
            self.offer(checked)

    def display(self) -> None:
        self.box.setChecked(bool(self.value))


class _Combo(QComboBox):
    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.hasFocus():
            super().wheelEvent(event)
        else:
            event.ignore()


class ChoiceEditor(Editor):
    """One of a few values: a Literal's, or the keys of `choices`, which map to what is shown."""

    def __init__(self, spec: Spec, choices: Mapping[Any, str] | None = None) -> None:
        super().__init__()
        self.box = _Combo()
        self.box.setAccessibleName(spec.title)
        self.box.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.box.setMinimumContentsLength(4)
        self.box.setMaxVisibleItems(20)
        self._values: list[Any] = []
        self._drawing = False
        if choices is None:
            choices = ({None: "None"} if spec.optional else {}) | {
                each: worded(each) or "None" for each in spec.choices
            }
        self.set_choices(choices)
        self.box.currentIndexChanged.connect(self._on_choice)
        self.setFocusProxy(self.box)
        self.hold(self.box)

    def set_choices(self, choices: Mapping[Any, str]) -> None:
        self._drawing = True
        self._values = list(choices)
        self.box.clear()
        self.box.addItems(list(choices.values()))
        self.display()

    def _on_choice(self, index: int) -> None:
        if not self._drawing and index >= 0:
            self.offer(self._values[index])

    def display(self) -> None:
        self._drawing = True
        if self.value not in self._values and self.value:
            self._values.append(self.value)
            self.box.addItem(worded(self.value))
        self.box.setCurrentIndex(self._values.index(self.value) if self.value in self._values else -1)
        self._drawing = False
