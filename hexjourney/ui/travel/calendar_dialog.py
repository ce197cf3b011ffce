"""The party's clock, and dated reminders."""

from PySide6.QtWidgets import QComboBox, QLineEdit

from hexjourney.core.calendar import DAY, WATCHES, Reminder, date_text
from hexjourney.travel import roster
from hexjourney.ui.kit.dialogs import ListDialog
from hexjourney.ui.kit.keeping import forget_sent, keep_unsent
from hexjourney.ui.kit.widgets import button, label, row
from hexjourney.ui.travel.dialogs import spin
from hexjourney.ui.travel.planner import Planner

_LAST_DAY = 1_000_000


class CalendarDialog(ListDialog[Reminder]):
    """One date box serves both the party's clock and a new reminder."""

    def __init__(self, planner: Planner) -> None:
        super().__init__(planner.window, "Calendar", ["Reminder", "When"], "Remove", self._remove)
        self.planner, workspace = planner, planner.workspace
        now = workspace.party.watch if workspace.party else 0
        self.day, self.watch = spin(now // DAY + 1, 1, _LAST_DAY, "Day of the campaign"), QComboBox()
        self.watch.addItems(WATCHES)
        self.watch.setCurrentIndex(now % DAY)
        self.watch.setAccessibleName("Watch")
        self.date = label(role="heading")
        self.text = QLineEdit()
        self.text.setPlaceholderText("What happens then")
        self.add = button("Add Reminder", self._add, picture="bell-plus-outline")
        self.set_clock = button("Set the Party's Clock", self._set_clock, detail="Nothing is spent or rolled.")
        self.go.setDefault(False)
        self.add.setDefault(True)
        self.body.insertLayout(0, row(label("Day"), self.day, self.watch, (self.date, 1), self.set_clock))
        self.body.insertLayout(1, row((self.text, 1), self.add))
        for signal in self.day.valueChanged, self.watch.currentIndexChanged, self.text.textChanged, workspace.changed:
            signal.connect(self.refresh)
        keep_unsent(self.text, workspace.unfinished, "new reminder")
        self.resize(700, 400)
        self.refresh()
        self.day.setFocus()

    def _chosen(self) -> int:
        return (self.day.value() - 1) * DAY + self.watch.currentIndex()

    def refresh(self) -> None:
        campaign, party = self.planner.workspace.campaign, self.planner.workspace.party
        now = party.watch if party else 0
        self.date.setText(date_text(campaign, self._chosen()))
        self.add.setEnabled(bool(self.text.text().strip()))
        self.set_clock.setEnabled(bool(party) and self._chosen() != now)
        rows = [
            (each, (each.text, date_text(campaign, each.watch) + " (past)" * (each.watch <= now)))
            for each in sorted(campaign.all(Reminder), key=lambda each: each.watch)
        ]
        self.fill(rows, f"Now: {date_text(campaign, now)}. A reminder comes up in the journal, and halts a march.")

    def _add(self) -> None:
        text, watch = self.text.text().strip(), self._chosen()
        if self.planner.workspace.edit(
            "Add Reminder", lambda d: d.put(Reminder(id=d.new_id(), text=text, watch=watch))
        ):
            self.text.setText("")
            forget_sent(self.text)

    def _remove(self, reminder: Reminder) -> None:
        self.planner.workspace.edit("Remove Reminder", lambda draft: draft.delete(Reminder, reminder.id))

    def _set_clock(self) -> None:
        self.planner.edit("Set the Clock", lambda draft, party: roster.set_clock(draft, party, self._chosen()))
