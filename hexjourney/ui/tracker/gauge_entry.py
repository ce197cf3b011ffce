"""The box that opens on a card, in which damage or a gauge's new value is typed."""

import re

from PySide6.QtCore import QEvent, QObject, QPoint, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QToolTip, QWidget

from hexjourney.combat.view import FighterGauge
from hexjourney.ui.kit.unfinished import mark_unkept
from hexjourney.ui.kit.widgets import restyle, tip

_HARM = "5 hurts, +5 heals, =5 sets"


class GaugeEntry(QLineEdit):
    damaged = Signal(str, int)  # negative to heal
    overruled = Signal(str, str, int)
    typing_ended = Signal()

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._editing: tuple[str, FighterGauge, bool] | None = None
        mark_unkept(self, "command")
        self.hide()
        self.installEventFilter(self)

    def ask(self, who: str, gauge: FighterGauge, *, harm: bool) -> None:
        """Open the box on a fighter's gauge. With `harm`, a bare number is damage."""
        self._editing = who, gauge, harm
        self.setPlaceholderText(_HARM if harm else f"{gauge.label}, now {gauge.value}")
        self.setAccessibleName("Damage" if harm else gauge.label)
        self.clear()
        restyle(self, "wrong", False)
        self.show()
        self.setFocus()

    def _commit(self) -> None:
        typed = re.fullmatch(r"([=+-]?)([0-9]{1,7})", self.text().replace(" ", ""))
        if self._editing is None or not self.text().strip():
            self.put_away()
            return
        who, gauge, harm = self._editing
        if typed is None:
            restyle(self, "wrong", True)
            self.selectAll()
            reason = f"Type a whole number: {_HARM}." if harm else "Type a whole number."
            QToolTip.showText(self.mapToGlobal(QPoint(0, 12)), tip(reason), self)
            return
        sign = typed[1]
        amount = int(typed[2])
        self.put_away()
        if harm and sign != "=":
            self.damaged.emit(who, -amount if sign == "+" else amount)
        else:
            self.overruled.emit(who, gauge.id, -amount if sign == "-" else amount)

    def put_away(self) -> None:
        if self._editing:
            self._editing = None
            self.hide()
            self.typing_ended.emit()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        pressed = event.key() if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress else None
        if pressed in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            # Taken here, or the key would go on to the tracker and take an action as well.
            self._commit()
            return True
        if pressed == Qt.Key.Key_Escape or event.type() == QEvent.Type.FocusOut:
            self.put_away()
        return pressed == Qt.Key.Key_Escape
