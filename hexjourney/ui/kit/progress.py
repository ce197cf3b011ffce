"""Long work in a thread, with progress and a way to cancel."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Generic, TypeVar

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QProgressBar, QWidget

from hexjourney.core.errors import Refusal
from hexjourney.ui.kit.dialogs import Dialog
from hexjourney.ui.kit.widgets import ask, label

T = TypeVar("T")
Report = Callable[[float], None]
_SHOWN_AFTER_POLLS = 15


class Cancelled(Exception):
    """Raised in the work by its `report`, once the GM has cancelled."""


class _Job(Generic[T]):
    """Runs the work in its thread. It holds no widget, since a widget must not be freed from another thread."""

    def __init__(self, work: Callable[[Report], T]) -> None:
        self.fraction = 0.0
        self.cancelled = False
        executor = ThreadPoolExecutor(1)
        self.future = executor.submit(work, self.report)
        executor.shutdown(wait=False)

    def report(self, fraction: float) -> None:
        if self.cancelled:
            raise Cancelled
        self.fraction = fraction


def run_in_background(parent: QWidget, title: str, work: Callable[[Report], T], then: Callable[[T], object]) -> Dialog:
    """Run `work(report)` on plain data, never on the open campaign, and then `then(result)` in the window.

    The dialog shows only if the work takes a while. A `Refusal` is shown to the GM.
    """
    job = _Job(work)
    dialog = Dialog(parent, title)
    # It outlives a cancel, until the work has ended.
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose, False)
    dialog.setObjectName("progress")
    dialog.setWindowModality(Qt.WindowModality.WindowModal)
    bar = QProgressBar()
    dialog.frame(label(title), bar, way_out="Cancel")
    polls = 0

    def cancel() -> None:
        job.cancelled = True

    def poll() -> None:
        nonlocal polls
        polls += 1
        bar.setValue(round(job.fraction * 100))
        if not job.future.done():
            if polls == _SHOWN_AFTER_POLLS and not job.cancelled:
                dialog.show()
            return
        timer.stop()
        dialog.hide()
        dialog.deleteLater()
        try:
            # Work that ended before it heard of the cancel is dropped too.
            result = job.future.result()
            if not job.cancelled:
                then(result)
        except Cancelled:
            pass
        except Refusal as refusal:
            ask(parent, title, str(refusal), {"OK": None})

    dialog.rejected.connect(cancel)
    dialog.destroyed.connect(cancel)
    timer = QTimer(dialog)
    timer.timeout.connect(poll)
    timer.start(20)
    return dialog
