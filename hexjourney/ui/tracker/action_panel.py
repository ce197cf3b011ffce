"""The actions of whoever is acting, and then the target and the details of the one that is picked."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QGridLayout, QLineEdit, QSpinBox, QWidget

from hexjourney.combat.actions import Action, Input, Target, digits_for
from hexjourney.core.campaign import Campaign
from hexjourney.ui.kit.keeping import forget_sent, keep_unsent
from hexjourney.ui.kit.unfinished import Unfinished
from hexjourney.ui.kit.widgets import column, empty, icon_button, label, literal, row
from hexjourney.ui.tracker.offer_button import Offer, OfferButton

_MOST_TARGETS = 16


class ActionPanel(QWidget):
    """Offers a fighter's actions and their targets.

    A letter picks an action, a digit or Enter picks its target, and Esc goes back.
    """

    taken = Signal(str, object)  # a label for history, and the Call
    previewed = Signal(object)  # (who, where they would land), or None
    aimed = Signal(str)  # the id of the target under the pointer or the focus, or blank
    refused = Signal(str)

    def __init__(self, campaign: Campaign, unfinished: Unfinished) -> None:
        super().__init__()
        self._campaign = campaign
        self._unfinished = unfinished
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.title = label(role="heading")
        self.note = label(role="quiet", wrap=True)
        self.title.setMinimumSize(1, 24)
        self.note.setFixedHeight(2 * self.fontMetrics().height())
        self.note.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.back = icon_button("close", "Back (Esc)", self.go_back)
        self.buttons: list[OfferButton] = []
        self.offers: list[Offer] = []
        self.fields: dict[str, QWidget] = {}
        self.picking: Action | None = None
        self._turn: tuple[str, str, Sequence[Action], str] = "", "", (), ""
        self._who = ""
        self._name = ""
        self._usual_note = ""
        self._columns = 0
        self._grid = QGridLayout()
        self._form = QGridLayout()
        self._grid.setSpacing(3)
        self._form.setSpacing(4)
        self.setLayout(column(row((self.title, 1), self.back), self._form, self._grid, self.note, spacing=3))

    def show_turn(self, who: str, name: str, actions: Sequence[Action], title: str) -> None:
        self._turn = who, name, actions, title
        self.go_back()

    def go_back(self) -> None:
        self._who, self._name, actions, title = self._turn
        self.picking = None
        keys: dict[str, Action] = {}
        for action in sorted(actions, key=lambda action: bool(action.reason)):
            keys.setdefault(action.key, action)
        # An action whose letter is taken gets a digit.
        digits = iter("123456789")
        offers = [
            Offer(
                a.key if a.key and keys[a.key] is a else next(digits, ""),
                a.label, a.cost, a.detail, a.reason, a.lands, partial(self.pick, a),
            )
            for a in actions
        ]  # fmt: skip
        hint = "↑ ↓ select a fighter. D damages or heals, Space for more."
        self._show(title, offers, (), hint, 3 if len(offers) > 8 else 2)

    def pick(self, action: Action, who: str = "", name: str = "") -> None:
        """Take an action, or ask for what it still needs. Name `who` if it is someone out of turn."""
        if name:
            self._who = who
            self._name = name
        if not action.targets and not action.inputs:
            self._take(action, None)
            return
        self.picking = action
        targets = sorted(action.targets, key=lambda target: bool(target.reason))[:_MOST_TARGETS]
        offers = [
            Offer(
                key, t.label, t.cost or action.cost, t.detail, t.reason,
                action.lands if t.lands is None else t.lands, partial(self._take, action, t), t.id,
            )
            for key, t in zip(digits_for(self._campaign, targets), targets, strict=True)
        ]  # fmt: skip
        offers = offers or [Offer("⏎", "Do it", action.cost, "", "", action.lands, partial(self._take, action, None))]
        more = "Click a card or a token for anyone not listed." if len(action.targets) > _MOST_TARGETS else ""
        self._show(f"{self._name}: {action.label}", offers, action.inputs, more or action.detail, 2)
        for input_name, field in self.fields.items():
            if isinstance(field, QLineEdit):
                keep_unsent(field, self._unfinished, f"{input_name} of {action.call.procedure} by {self._who}")
        typed = (field for field in self.fields.values() if not action.targets)
        next(typed, self.buttons[0]).setFocus()

    def pick_target(self, id: str) -> bool:
        """Aim the action that is being picked at a fighter. Returns whether they were among its targets."""
        target = next((t for t in self.picking.targets if t.id == id), None) if self.picking else None
        if self.picking and target and target.reason:
            self.refused.emit(target.reason)
        elif self.picking and target:
            self._take(self.picking, target)
        return target is not None

    def _take(self, action: Action, target: Target | None) -> None:
        call = action.aimed(target.id) if target else action.call
        values = {name: _value(field) for name, field in self.fields.items()}
        fields = self.fields
        self.taken.emit(f"{self._name}: {action.label}", call.with_arguments(**values))
        # After a refusal the same fields are still there.
        if self.fields is not fields:
            for field in fields.values():
                forget_sent(field)

    def _show(self, title: str, offers: list[Offer], inputs: Sequence[Input], note: str, columns: int) -> None:
        if self.isAncestorOf(self.window().focusWidget()):
            self.setFocus()
        self.title.setText(title)
        self.back.setVisible(self.picking is not None)
        self.offers = offers
        self._usual_note = note
        self._notice(None)
        empty(self._form)
        self.fields = {each.name: _field(each) for each in inputs}
        for index, each in enumerate(inputs):
            field = self.fields[each.name]
            parts = (field,) if isinstance(field, QCheckBox) else (label(each.label, "quiet"), (field, 1))
            self._form.addLayout(row(*parts), *divmod(index, 2))
            field.show()
        # The buttons are kept from turn to turn, since making them is most of the cost of showing one.
        placed = len(self.buttons) if columns == self._columns else 0
        while len(self.buttons) < len(offers):
            made = OfferButton()
            made.clicked.connect(partial(self._press, len(self.buttons)))
            made.noticed.connect(self._notice)
            self.buttons.append(made)
        for index, made in enumerate(self.buttons):
            if index >= placed:
                self._grid.addWidget(made, *divmod(index, columns))
            if index < len(offers):
                made.set_offer(offers[index])
            made.setVisible(index < len(offers))
        for index in range(3):
            self._grid.setColumnStretch(index, 1 if index < columns else 0)
        self._columns = columns

    def _press(self, index: int, *_: object) -> None:
        if (offer := self.offers[index]).reason:
            self.refused.emit(offer.reason)
        else:
            offer.take()

    def _notice(self, offer: Offer | None) -> None:
        cost = f"{offer.cost.explain()}. " if offer and offer.cost else ""
        self.note.setText((offer.reason or f"{cost}{offer.detail}") if offer else self._usual_note)
        self.aimed.emit(offer.target if offer else "")
        self.previewed.emit(
            (self._who, offer.lands) if offer and offer.lands is not None and not offer.reason else None
        )

    def press_key(self, event: QKeyEvent) -> bool:
        """Act on a key, and return whether it was one of this panel's."""
        if self.picking and event.key() == Qt.Key.Key_Escape:
            self.go_back()
        elif self.picking and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._press(0)
        else:
            index = next(
                (i for i, offer in enumerate(self.offers) if offer.key and offer.key == event.text().upper()), None
            )
            if index is None:
                return False
            self._press(index)
        return True


def _field(asked: Input) -> QWidget:
    field: QWidget
    if asked.options:
        field = choice = QComboBox()
        for option in asked.options:
            choice.addItem(option.label, option.id)
        choice.setCurrentIndex(max(0, choice.findData(asked.default)))
    elif isinstance(asked.default, bool):
        field = switch = QCheckBox(literal(asked.label))
        switch.setChecked(asked.default)
    elif isinstance(asked.default, int):
        field = number = QSpinBox()
        number.setRange(asked.low, asked.high)
        number.setValue(asked.default)
    else:
        field = text = QLineEdit(asked.default)
        text.setMaxLength(80)
    field.setAccessibleName(asked.label)
    field.setMinimumWidth(56)
    return field


def _value(field: QWidget) -> object:
    if isinstance(field, QComboBox):
        return field.currentData()
    if isinstance(field, QSpinBox):
        field.interpretText()
        return field.value()
    return field.isChecked() if isinstance(field, QCheckBox) else field.property("text")
