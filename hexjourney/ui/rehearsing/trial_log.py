"""The log of any one trial, which is played again to be read."""

from functools import partial

from PySide6.QtWidgets import QComboBox, QSpinBox, QWidget

from hexjourney.core.journal import Line
from hexjourney.rehearsal.jobs import RANKS, Job
from hexjourney.ui.kit.log_view import LogView
from hexjourney.ui.kit.progress import run_in_background
from hexjourney.ui.kit.widgets import button, column, label, row

# Laying out more than this would stall the window. The end is kept too, since it tells the outcome.
_MOST_LINES = 3000


class TrialLog(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.job: Job | None = None
        self.plan = QComboBox()
        self.number = QSpinBox()
        self.log = LogView("The log of one trial is shown here.")
        self.plan.addItems(["Plan A", "Plan B"])
        self.plan.setAccessibleName("Plan")
        self.plan.activated.connect(lambda: self.pick("worst"))
        self.number.setAccessibleName("Trial")
        self.number.setKeyboardTracking(False)
        self.number.valueChanged.connect(self._read)
        self.picks = {rank: button(rank.title(), partial(self.pick, rank)) for rank in RANKS}
        top = row(self.plan, *self.picks.values(), None, label("Trial", "quiet"), self.number)
        self.setLayout(column(top, (self.log, 1)))

    def show_job(self, job: Job) -> None:
        self.job = job
        self.plan.setVisible(len(job.plans) > 1)
        self.plan.setCurrentIndex(min(self.plan.currentIndex(), len(job.plans) - 1))
        self.pick("worst")

    def pick(self, rank: str) -> None:
        if self.job and self.job.trials(self.plan.currentIndex()):
            self.number.blockSignals(True)
            self.number.setRange(1, self.job.runs)
            self.number.setValue(self.job.ranked(rank, self.plan.currentIndex()))
            self.number.blockSignals(False)
            self._read()

    def _wanted(self) -> tuple[Job | None, int, int]:
        return self.job, self.plan.currentIndex(), self.number.value()

    def _read(self) -> None:
        job, place, number = wanted = self._wanted()
        if job:
            source = job.sources[place]
            seed = job.seed
            run_in_background(
                self, "Playing the trial", lambda _: source.log(seed, number), partial(self._show, wanted)
            )

    def _show(self, wanted: object, lines: list[Line]) -> None:
        if wanted != self._wanted():
            return
        if (over := len(lines) - _MOST_LINES) > 0:
            gap = Line("trial.abridged", "scene", "{count} lines are left out here.", {"count": over})
            lines = [*lines[: _MOST_LINES // 2], gap, *lines[-_MOST_LINES // 2 :]]
        self.log.show_lines(lines)
        self.log.moveCursor(self.log.textCursor().MoveOperation.Start)
