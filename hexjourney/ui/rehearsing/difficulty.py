"""One line that says how hard a fight is, worked out in the background."""

from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from hexjourney.app.snapshots import snapshot
from hexjourney.app.workers import Workers
from hexjourney.core.draft import Counter
from hexjourney.core.errors import Refusal
from hexjourney.rehearsal.jobs import Job
from hexjourney.rehearsal.plans import FightPlan
from hexjourney.rehearsal.trial_runner import unneeded_kinds
from hexjourney.ui.kit.following import Follower
from hexjourney.ui.kit.widgets import after_pause, button, label, row, tip
from hexjourney.ui.main_window import MainWindow
from hexjourney.ui.rehearsing.charts import GradeBadge
from hexjourney.ui.rehearsing.opening import rehearsal_window
from hexjourney.ui.rehearsing.rehearser import Rehearser
from hexjourney.ui.workspace import Workspace

_RUNS = 200
_ENOUGH_TO_SHOW = 20
# Nothing is started for what she only passes through.
_PAUSE_MILLISECONDS = 400


class Difficulty(QWidget):
    """Shows how hard a fight is, and hides while it has no plan.

    It works only while in view, with one process that gives way to all else.
    """

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        self.plan: FightPlan | None = None
        self._encounter_id = ""
        self._job: Job | None = None
        self.badge = GradeBadge()
        self.words = label(wrap=True)
        self.more = button("Rehearse…", self._open, picture="chart-bell-curve", detail="The odds in full, and tactics")
        self.setLayout(row(self.badge, (self.words, 1), self.more, spacing=8))
        self._rehearser = Rehearser(self, Workers(1, gentle=True))
        self._rehearser.advanced.connect(self._show)
        self._rehearser.refused.connect(self._say)
        self._soon = after_pause(self, _PAUSE_MILLISECONDS, self._start)
        self._follower = Follower(self, workspace, self._begin_again)
        self.hide()

    def show_plan(self, plan: FightPlan | None, encounter_id: str = "") -> None:
        self._encounter_id = encounter_id
        if plan != self.plan:
            self.plan = plan
            self._begin_again()
        self.setVisible(plan is not None)

    def _begin_again(self) -> None:
        self._job = None
        self._rehearser.cancel()
        self._say("Working out the odds…")
        if self.isVisible():
            self._soon.start()

    def _say(self, words: str, grade: str = "") -> None:
        self.badge.show_grade(grade)
        self.words.setText(words)
        self.words.setToolTip("")

    def _start(self) -> None:
        if self.plan and self.isVisible():
            campaign = self.workspace.campaign
            try:
                with self._follower.reading():
                    copy = snapshot(campaign, unneeded_kinds(campaign, self.plan))
                # Making any record at all moves the counter, which decides nothing in a fight.
                self._follower.reads.discard(Counter.KIND)
                self._job = Job(copy, [self.plan], _RUNS, 1)
            except Refusal as refusal:
                self._say(str(refusal))
            else:
                self._rehearser.start(self._job)

    def _show(self) -> None:
        if self._job and self._job.played >= _ENOUGH_TO_SHOW and (report := self._job.report()):
            self._say(report.verdict, report.grade)
            odds = [f"{name}: {chance}" for name, chance in report.chances.items()]
            self.words.setToolTip(tip("\n".join([*odds, "", *report.terms, f"From {report.runs} trials."])))

    def _open(self) -> None:
        window = self.workspace.parent()
        if self.plan and isinstance(window, MainWindow):
            rehearsal_window(window).show_fight(self.plan, self._encounter_id)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if self._job is None or self._job.progress < 1:
            self._soon.start()

    def hideEvent(self, event: QHideEvent) -> None:
        self._soon.stop()
        self._rehearser.cancel()
        super().hideEvent(event)
