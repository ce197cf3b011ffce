"""Runs one job after another in worker processes, and tells the window as results come in."""

from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from threading import Event

from PySide6.QtCore import QObject, QTimer, Signal

from hexjourney.app.workers import Workers, packed
from hexjourney.core.errors import Refusal
from hexjourney.rehearsal.jobs import Job
from hexjourney.ui.kit.widgets import after_pause

_IDLE_MILLISECONDS = 120_000


class _Dispatcher:
    """Feeds jobs to the workers, in a thread.

    It holds no widget, since a widget must not be freed from another thread.
    """

    def __init__(self, workers: Workers) -> None:
        self.workers = workers
        self.thread = ThreadPoolExecutor(1)
        self.cancelled = Event()

    def begin(self, job: Job) -> Future[None]:
        self.cancelled.set()
        self.cancelled = Event()
        return self.thread.submit(self.workers.work, job, packed(job.campaign), self.cancelled.is_set)

    def dismiss(self) -> None:
        self.cancelled.set()
        # As Python exits, the thread takes no more work, and the processes are ended anyway.
        with suppress(RuntimeError):
            self.thread.submit(self.workers.close)


class Rehearser(QObject):
    """Runs rehearsals in the background.

    `advanced` comes with new trials and at the end. The processes go when they have been idle for a while.
    """

    advanced = Signal()
    refused = Signal(str)

    def __init__(self, parent: QObject, workers: Workers) -> None:
        super().__init__(parent)
        self._dispatcher = dispatcher = _Dispatcher(workers)
        self._work: tuple[Job, Future[None]] | None = None
        self._told = 0
        self._poll = QTimer(self)
        self._poll.setInterval(40)
        self._poll.timeout.connect(self._check_progress)
        self._idle = after_pause(self, _IDLE_MILLISECONDS, self.dismiss)
        self.destroyed.connect(lambda: dispatcher.dismiss())

    @property
    def busy(self) -> bool:
        return self._work is not None

    def start(self, job: Job) -> None:
        self._work = (job, self._dispatcher.begin(job))
        self._told = 0
        self._idle.stop()
        self._poll.start()

    def cancel(self) -> None:
        if self._work:
            self._work = None
            self._dispatcher.cancelled.set()
            self._poll.stop()
            self._idle.start()

    def dismiss(self) -> None:
        self.cancel()
        self._idle.stop()
        self._dispatcher.dismiss()

    def _check_progress(self) -> None:
        if self._work is None:
            return
        job, future = self._work
        if future.done():
            self.cancel()
            try:
                future.result()
            except Refusal as refusal:
                self.refused.emit(str(refusal))
                return
        # Figures barely move unless the trials have grown by a good share, and adding up thousands is not free.
        if not self.busy or job.played > 1.12 * self._told:
            self._told = job.played
            self.advanced.emit()
