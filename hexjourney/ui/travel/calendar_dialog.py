"""The party's clock, and dated reminders."""

from PySide6.QtWidgets import QComboBox, QLineEdit

from hexjourney.core.calendar import DAY_MINUTES, DAY_PARTS, PART_MINUTES, Reminder, date_text, part_of_day
from hexjourney.core.draft import Draft
from hexjourney.travel.reminders import reminders_by_date
from hexjourney.ui.kit.dialogs import ListDialog
from hexjourney.ui.kit.keeping import forget_sent, keep_unsent
from hexjourney.ui.kit.number_dialog import spin
from hexjourney.ui.kit.widgets import button, label, row
from hexjourney.ui.travel.planner import Planner

_LAST_DAY = 1_000_000


class CalendarDialog(ListDialog[Reminder]):
    """Lists the reminders. One date box serves both the party's clock and a new reminder."""

    def __init__(self, planner: Planner) -> None:
        super().__init__(planner.window, "Calendar", ["Reminder", "When"], "Remove", self._remove)
        self.planner = planner
        workspace = planner.workspace
        now = workspace.party.minute if workspace.party else 0
        self.day = spin(now // DAY_MINUTES + 1, 1, _LAST_DAY, "Day of the campaign")
        self.part = QComboBox()
        self.part.addItems(DAY_PARTS)
        self.part.setCurrentIndex(part_of_day(now))
        self.part.setAccessibleName("Time of day")
        self.date = label(role="heading")
        self.text = QLineEdit()
        self.text.setPlaceholderText("What happens then")
        self.add = button("Add Reminder", self._add, picture="bell-plus-outline")
        about_setting = "Forwards, the party rests and spends nothing. Backwards, nothing is undone."
        self.set_clock = button("Set the Party's Clock", self._set_clock, detail=about_setting)
        self.go.setDefault(False)
        self.add.setDefault(True)
        self.body.insertLayout(0, row(label("Day"), self.day, self.part, (self.date, 1), self.set_clock))
        self.body.insertLayout(1, row((self.text, 1), self.add))
        for signal in self.day.valueChanged, self.part.currentIndexChanged, self.text.textChanged, workspace.changed:
            signal.connect(self.refresh)
        keep_unsent(self.text, workspace.unfinished, "new reminder")
        self.resize(700, 400)
        self.refresh()
        self.day.setFocus()

    def _chosen(self) -> int:
        return (self.day.value() - 1) * DAY_MINUTES + self.part.currentIndex() * PART_MINUTES

    def refresh(self) -> None:
        campaign = self.planner.workspace.campaign
        party = self.planner.workspace.party
        now = party.minute if party else 0
        self.date.setText(date_text(campaign, self._chosen()))
        self.add.setEnabled(bool(self.text.text().strip()))
        self.set_clock.setEnabled(bool(party) and self._chosen() != now)
        rows = []
        for reminder in reminders_by_date(campaign):
            when = date_text(campaign, reminder.minute)
            if party and reminder.id in party.reminded:
                when += " (came up)"
            elif reminder.minute + PART_MINUTES <= now:
                when += " (past)"
            rows.append((reminder, (reminder.text, when)))
        about = "A reminder comes up once in the journal, and halts a march."
        self.fill(rows, f"Now: {date_text(campaign, now)}. {about}")

    def _add(self) -> None:
        def add(draft: Draft) -> None:
            draft.put(Reminder(id=draft.new_id(), text=self.text.text().strip(), minute=self._chosen()))

        if self.planner.workspace.edit("Add Reminder", add):
            self.text.setText("")
            forget_sent(self.text)

    def _remove(self, reminder: Reminder) -> None:
        self.planner.workspace.edit("Remove Reminder", lambda draft: draft.delete(Reminder, reminder.id))

    def _set_clock(self) -> None:
        self.planner.set_clock(self._chosen())


def open_calendar(planner: Planner) -> None:
    CalendarDialog(planner).open()
