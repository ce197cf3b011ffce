"""The live preview: a canvas that shows the latest recipe, generated in a thread."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QProgressBar, QWidget

from hexjourney.core.errors import Refusal
from hexjourney.presentation.scene import Scene
from hexjourney.ui.canvas.canvas import HexCanvas
from hexjourney.ui.kit.progress import Cancelled, Report
from hexjourney.ui.kit.widgets import column
from hexjourney.world.generation.world import World

Work = Callable[[Report], tuple[World, Scene]]
# One at a time: a superseded preview stops at its next report, before the new one starts.
_WORKER = ThreadPoolExecutor(1)


class _Attempt:
    """One run of the generator in the thread. It holds no widget."""

    def __init__(self, work: Work) -> None:
        self.fraction = 0.0
        self.wanted = True
        self.future: Future[tuple[World, Scene]] = _WORKER.submit(work, self._report)

    def _report(self, fraction: float) -> None:
        if not self.wanted:
            raise Cancelled
        self.fraction = fraction


class Preview(QWidget):
    """Shows a generated map. `world` is what the canvas shows, or None while a newer one is on its way."""

    ready = Signal()
    refused = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.world: World | None = None
        self.canvas = HexCanvas()
        self.canvas.setAccessibleName("Preview")
        self.bar = QProgressBar()
        self.bar.setTextVisible(False)
        self.bar.setFixedHeight(6)
        self.setLayout(column((self.canvas, 1), self.bar, spacing=4))
        self._attempt: _Attempt | None = None
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._poll)

    def start(self, work: Work) -> None:
        self.stop()
        self.world = None
        self._attempt = _Attempt(work)
        self._timer.start(15)

    def stop(self) -> None:
        if self._attempt:
            self._attempt.wanted = False
            self._attempt.future.cancel()
        self._attempt = None
        self._timer.stop()
        self.bar.reset()

    def _poll(self) -> None:
        if self._attempt is None:
            return
        future = self._attempt.future
        self.bar.setValue(round(self._attempt.fraction * 100))
        if future.done():
            self.stop()
            try:
                self.world, scene = future.result()
            except Refusal as refusal:
                self.refused.emit(str(refusal))
                return
            old = self.canvas.scene
            self.canvas.set_scene(scene)
            if old and (old.bounds, old.layout) != (scene.bounds, scene.layout):
                self.canvas.fit()
            self.ready.emit()
