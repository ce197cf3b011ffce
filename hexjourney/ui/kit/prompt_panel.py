"""The panel in which the GM answers a waiting procedure, or overrules a roll of the last one."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QGridLayout, QLineEdit, QMenu, QPushButton, QWidget

from hexjourney.core.dice import example_faces, pool
from hexjourney.core.errors import Refusal
from hexjourney.core.prompts import WORLD, Option
from hexjourney.operations.runner import Prompt, waiting
from hexjourney.storage.errors import NotSaved
from hexjourney.ui.kit.panel import Panel
from hexjourney.ui.kit.unfinished import mark_unkept
from hexjourney.ui.kit.widgets import (
    button,
    column,
    complain,
    empty,
    framed,
    icon_button,
    label,
    literal,
    row,
    tip,
)
from hexjourney.ui.workspace import Workspace

_MOST_ROLLS_LISTED = 30


class PromptPanel(Panel):
    """Shows the question that an action is waiting at.

    Takes no room until its owner's action asks something. Digits pick options, and Esc cancels.
    """

    hovered = Signal(object)  # the Option under the pointer or the focus, or None
    finished = Signal()  # the prompt has gone, so the focus needs a new home

    def __init__(self, workspace: Workspace, owner: Callable[[], str], columns: int = 2) -> None:
        super().__init__(workspace)
        self._owner = owner
        self._columns = columns
        self.prompt: Prompt | None = None
        self._amending: Prompt | None = None
        self.options: dict[str, QPushButton] = {}
        self.title = label(role="heading", wrap=True)
        self.hint = label(wrap=True)
        self.error = label(role="error", wrap=True)
        self.entry = QLineEdit()
        mark_unkept(self.entry, "command")
        self.entry.setAccessibleName("Your dice")
        self.entry.returnPressed.connect(lambda: self._give(self.entry.text()))
        self.entry.installEventFilter(self)
        self.blank = button("", lambda: self._give(""))
        self.average = button("Average", lambda: self._give("average"), detail="Take the average (type a)")
        self._typing = framed(row((self.entry, 1), self.blank, self.average))
        self._grid = QGridLayout()
        self._grid.setSpacing(4)
        self.cancel = icon_button("close", "Cancel this action (Esc)", self._cancel)
        parts = row((self.title, 1), self.cancel), self.hint, self._typing, self._grid, self.error
        self.frame = framed(column(*parts, margin=8, spacing=4), "prompt")
        self.setLayout(column(self.frame))
        self.frame.hide()

    def refresh(self) -> None:
        run = waiting(self.workspace.campaign, self._owner())
        self._amending = None
        self._show(run.prompt if run else None)

    def _show(self, prompt: Prompt | None) -> None:
        if prompt == self.prompt:
            return
        self.prompt = prompt
        self.hovered.emit(None)
        self.frame.setVisible(prompt is not None)
        self.options = {}
        empty(self._grid)
        if prompt is None:
            self.finished.emit()
            return
        who = "" if prompt.actor == WORLD else f"{prompt.actor.name}: "
        self.title.setText(f"{who}{prompt.what}" + (f", {prompt.dice}" if prompt.dice else ""))
        self.hint.setText(prompt.hint)
        self.hint.setVisible(bool(prompt.hint))
        complain(self.entry, self.error, "")
        self._typing.setVisible(prompt.kind != "choice")
        if prompt.kind == "choice":
            self._offer(prompt.options)
        else:
            self._ask_for_typing(prompt)
        self.take_focus()

    def _ask_for_typing(self, prompt: Prompt) -> None:
        self.entry.clear()
        rolling = prompt.kind == "roll"
        if rolling:
            self.entry.setPlaceholderText(f"Faces, such as {example_faces(pool(prompt.dice))}")
            self.entry.setToolTip(tip("Type the faces" + ("" if prompt.faces_only else ", a total or “average”")))
        else:
            self.entry.setPlaceholderText(f"{prompt.low} to {prompt.high}")
            self.entry.setToolTip("")
        self.blank.setText("Roll for me" if rolling else literal(prompt.blank))
        self.blank.setToolTip(tip("Or press Enter in the empty box"))
        self.blank.setVisible(rolling or bool(prompt.blank))
        self.average.setVisible(rolling and not prompt.faces_only)

    def _offer(self, options: tuple[Option, ...]) -> None:
        for index, option in enumerate(options):
            chance = "" if option.chance is None or option.reason else f"  {option.chance:.0%}"
            key = f"{index + 1}  " if index < 9 else ""
            made = button(f"{key}{option.label}{chance}", partial(self._give, option.id))
            made.setToolTip(tip(option.reason or option.detail))
            made.setEnabled(not option.reason)
            made.setAutoDefault(True)
            made.installEventFilter(self)
            self._grid.addWidget(made, *divmod(index, self._columns))
            made.show()
            self.options[option.id] = made

    def take_focus(self) -> None:
        first: QWidget = next((made for made in self.options.values() if made.isEnabled()), self.entry)
        first.setFocus()

    def offer_rolls(self, menu: QMenu) -> None:
        """Fill a menu with the latest action's rolls. Picking one asks here for its new faces."""
        menu.clear()
        run = self.workspace.session.amendable(self._owner())
        for answer in run.answers[-_MOST_ROLLS_LISTED:] if run else ():
            if answer.roll and pool(answer.roll.dice).sides:
                text = f"{answer.prompt.actor.name}: {answer.prompt.what}, {answer.roll.explain()}"
                menu.addAction(literal(text)).triggered.connect(lambda _=False, p=answer.prompt: self._amend(p))
        if menu.isEmpty():
            menu.addAction("The latest action has no roll to change").setEnabled(False)

    def _amend(self, prompt: Prompt) -> None:
        self._show(prompt.but(hint="Type what it should have been. The action is played again from it."))
        self._amending = prompt

    def _give(self, typed: str) -> None:
        session = self.workspace.session
        try:
            if self._amending:
                session.amend(self._owner(), self._amending.key, typed)
            else:
                session.answer(self._owner(), typed)
        except NotSaved as refusal:
            self.workspace.refused.emit(refusal)
        except Refusal as refusal:
            complain(self.entry, self.error, str(refusal))
            self.entry.selectAll()

    def _cancel(self) -> None:
        if self._amending:
            self.refresh()
        else:
            self.workspace.attempt(lambda: self.workspace.session.cancel(self._owner()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        index = event.key() - Qt.Key.Key_1
        if event.key() == Qt.Key.Key_Escape and self.prompt:
            self._cancel()
        elif 0 <= index < min(9, len(self.options)):
            self._give(list(self.options)[index])
        else:
            super().keyPressEvent(event)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            if event.matches(QKeySequence.StandardKey.Undo) or event.matches(QKeySequence.StandardKey.Redo):
                # An empty box must leave these keys to the campaign's history.
                return not self.entry.text()
            if event.key() == Qt.Key.Key_Escape or Qt.Key.Key_1 <= event.key() <= Qt.Key.Key_9:
                event.accept()
        elif kind in (QEvent.Type.Enter, QEvent.Type.FocusIn) and self.prompt:
            self.hovered.emit(next((o for o in self.prompt.options if self.options.get(o.id) is watched), None))
        elif kind == QEvent.Type.Leave:
            self.hovered.emit(None)
        return False
