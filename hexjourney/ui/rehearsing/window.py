"""The Rehearsal window: a plan on the left, and on the right its odds as they sharpen."""

from typing import Any

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QCloseEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QComboBox, QProgressBar, QSpinBox, QStackedWidget, QTabBar, QWidget

from hexjourney.app.snapshots import snapshot
from hexjourney.core.errors import Refusal
from hexjourney.core.hexes import Hex
from hexjourney.core.words import counted
from hexjourney.rehearsal.jobs import Job, Sweep
from hexjourney.rehearsal.plans import FightPlan
from hexjourney.rehearsal.trial_runner import unneeded_kinds
from hexjourney.ui.kit.keeping import finish_typing
from hexjourney.ui.kit.theme import icon
from hexjourney.ui.kit.unfinished import mark_unkept
from hexjourney.ui.kit.widgets import after_pause, bring_forward, button, column, framed, label, restyle, row, scrolled
from hexjourney.ui.main_window import MainWindow
from hexjourney.ui.rehearsing.processes import started_workers
from hexjourney.ui.rehearsing.rehearser import Rehearser
from hexjourney.ui.rehearsing.results import FightResults, JourneyResults, SweepResults
from hexjourney.ui.rehearsing.setups import FightSetup, JourneySetup
from hexjourney.ui.rehearsing.trial_log import TrialLog

FIGHT, JOURNEY = range(2)
ODDS, HOW_MANY, LOG = range(3)
# The numbers of fights and of journeys, or of fights for each count of a sweep.
_EFFORTS = {"Quick": (200, 50), "Usual": (1000, 200), "Thorough": (10_000, 2000)}


class RehearsalWindow(QWidget):
    """Shows a plan and the odds of its trials.

    Any change to the plan rehearses it afresh. A change to the campaign only says so, since she may be in play.
    """

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window, Qt.WindowType.Window)
        self.workspace = workspace = window.workspace
        self.setWindowTitle("Rehearsal – Hexjourney")
        mark_unkept(self, "command")
        self.job: Job | None = None
        self._stale = False
        # The job of the tab that she has turned away from, while it still holds.
        self._aside: Job | None = None
        self.rehearser = Rehearser(self, window.part(started_workers))
        self.rehearser.advanced.connect(self._show_results)
        self.rehearser.refused.connect(self._refuse)
        self._soon = after_pause(self, 0, self._start)
        self.fight = FightSetup(workspace)
        self.journey = JourneySetup(workspace)
        self.setLayout(row(self._build_plan(), (self._build_results(), 1), margin=10, spacing=12))
        for signal in self.fight.edited, self.journey.edited, self.effort.activated, self.seed.valueChanged:
            signal.connect(self._changed)
        self.kind.currentChanged.connect(self._on_kind)
        self.tabs.currentChanged.connect(self._on_tab)
        workspace.changed.connect(self._on_campaign)
        QShortcut(QKeySequence("Ctrl+W"), self, self.close)
        self.resize((self.screen().availableSize() - QSize(40, 70)).boundedTo(QSize(1320, 900)))

    def _build_plan(self) -> QWidget:
        self.kind = QTabBar()
        self._setups = QStackedWidget()
        for title, picture, setup in ("A fight", "sword-cross", self.fight), ("A journey", "hiking", self.journey):
            self.kind.addTab(icon(picture), title)
            self._setups.addWidget(scrolled(setup))
        self.kind.setExpanding(False)
        self.effort = QComboBox()
        self.seed = QSpinBox()
        for title, trials in _EFFORTS.items():
            self.effort.addItem(title, trials)
        self.effort.setCurrentIndex(1)
        self.effort.setAccessibleName("Number of trials")
        self.effort.setToolTip("More trials take longer, and narrow the intervals")
        self.seed.setRange(1, 999_999)
        self.seed.setKeyboardTracking(False)
        self.seed.setAccessibleName("Seed")
        self.seed.setToolTip("One seed always gives one result")
        self.go = button("Rehearse", self.rehearse, picture="play", detail="Rehearse again (F9)", primary=True)
        bottom = row(self.effort, label("Seed", "quiet"), self.seed, (self.go, 1))
        side = framed(column(self.kind, (self._setups, 1), bottom))
        side.setFixedWidth(340)
        return side

    def _build_results(self) -> QWidget:
        self.fight_results = FightResults()
        self.journey_results = JourneyResults()
        self.sweep_results = SweepResults()
        self.log = TrialLog()
        self.message = label(role="quiet", wrap=True)
        self.message.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._pages: dict[QWidget, QWidget] = {
            each: scrolled(each) for each in (self.fight_results, self.journey_results, self.sweep_results)
        }
        self._pages |= {self.log: self.log, self.message: self.message}
        self._stack = QStackedWidget()
        self.tabs = QTabBar()
        for page in self._pages.values():
            self._stack.addWidget(page)
        for title in "The odds", "How many make a fair fight?", "A trial's log":
            self.tabs.addTab(title)
        self.tabs.setExpanding(False)
        self.status = label(role="quiet")
        self.bar = QProgressBar()
        self.stop = button("Cancel", self.cancel)
        self.status.setMinimumSize(100, self.stop.sizeHint().height())
        self.bar.setTextVisible(False)
        self.bar.setFixedSize(180, 8)
        return framed(column(self.tabs, (self._stack, 1), row((self.status, 1), self.bar, self.stop)))

    def show_fight(self, plan: FightPlan, encounter_id: str = "") -> None:
        self.fight.show_plan(plan, encounter_id)
        self._present(FIGHT)

    def show_route(self, goal: Hex | None, aim: str) -> None:
        self.journey.aim_at(goal, aim)
        self._present(JOURNEY)

    def _present(self, kind: int) -> None:
        self.job = None
        self.kind.setCurrentIndex(kind)
        self.tabs.setCurrentIndex(ODDS)
        self.rehearse()

    def rehearse(self) -> None:
        if problem := finish_typing(self._setups.currentWidget() or self):
            self._refuse(problem)
        else:
            self._start()
        bring_forward(self)

    def _changed(self) -> None:
        if self.isVisible():
            self._soon.start()

    def _on_kind(self, kind: int) -> None:
        self._setups.setCurrentIndex(kind)
        self.tabs.setTabVisible(HOW_MANY, kind == FIGHT)
        self._changed()

    def _on_tab(self, tab: int) -> None:
        if self.job is None or self._soon.isActive():
            self._changed()
        elif isinstance(self.job, Sweep) == (tab == HOW_MANY):
            self._show_results()
        else:
            left = self.job if self.job.progress == 1 and not self._stale else None
            kept = self._aside
            if kept and not self._stale:
                self.job = kept
                self.cancel()
            else:
                self._start()
            self._aside = left

    def _on_campaign(self) -> None:
        self._stale = True
        if self.isVisible():
            self._show_status()

    def _start(self) -> None:
        self._soon.stop()
        self._aside = None
        journey = self.kind.currentIndex() == JOURNEY
        sweep = self.tabs.currentIndex() == HOW_MANY
        plans: list[Any] = (self.journey if journey else self.fight).plans()
        fights, journeys = self.effort.currentData()
        runs = journeys if journey or sweep else fights
        seed = self.seed.value()
        try:
            campaign = snapshot(self.workspace.campaign, unneeded_kinds(self.workspace.campaign, plans[0]))
            self.job = (
                Sweep(campaign, plans[0], runs, seed) if sweep and not journey else Job(campaign, plans, runs, seed)
            )
        except Refusal as refusal:
            self._refuse(str(refusal))
            return
        self._stale = False
        self.rehearser.start(self.job)
        self._show_results()

    def cancel(self) -> None:
        self.rehearser.cancel()
        self._show_results()

    def _refuse(self, reason: str) -> None:
        self.rehearser.cancel()
        self.job = None
        self._tell(reason)
        self._show_status()

    def _tell(self, text: str) -> None:
        self.message.setText(text)
        self._stack.setCurrentWidget(self.message)

    def _show_status(self) -> None:
        job = self.job
        busy = self.rehearser.busy
        text = ""
        if job and self._stale:
            text = "The campaign has changed since. Rehearse again to take that in."
        elif job:
            stopped = "Stopped after " if not busy and job.progress < 1 else ""
            text = f"{stopped}{counted(job.played, 'trial')}. Whiskers, ranges and ± are 95% intervals."
        self.status.setText(text)
        restyle(self.status, "role", "warning" if self._stale else "quiet")
        self.bar.setValue(round(100 * job.progress) if job else 0)
        for widget in self.bar, self.stop:
            widget.setVisible(busy)

    def _show_results(self) -> None:
        self._show_status()
        if (job := self.job) is None:
            return
        page = self._fill(job)
        if page is None:
            self._tell("Rehearsing…" if self.rehearser.busy else "It was stopped before any trial was played.")
        else:
            self._stack.setCurrentWidget(self._pages[page])

    def _fill(self, job: Job) -> QWidget | None:
        """The page that now shows the job, if it has anything to show."""
        if not job.trials():
            return None
        if isinstance(job, Sweep):
            self.sweep_results.show_sweep(job)
            return self.sweep_results
        if self.tabs.currentIndex() == LOG:
            # The worst trial changes as more come in, and text that she is reading must keep still.
            if self.log.job is not job:
                if self.rehearser.busy:
                    return None
                self.log.show_job(job)
            return self.log
        reports: list[Any] = [job.report(place) for place in range(len(job.plans))]
        if None in reports:
            return None
        if isinstance(job.plans[0], FightPlan):
            self.fight_results.show_report(reports[0])
            return self.fight_results
        self.journey_results.show_reports(reports)
        return self.journey_results

    def closeEvent(self, event: QCloseEvent) -> None:
        finish_typing(self)
        self._soon.stop()
        self.rehearser.dismiss()
        super().closeEvent(event)
