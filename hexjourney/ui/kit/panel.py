"""A widget that keeps itself in step with the campaign."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from hexjourney.ui.kit.following import Follower
from hexjourney.ui.workspace import Workspace


def _followed(refresh: Callable[[Any], None]) -> Callable[[Any], None]:
    @wraps(refresh)
    def followed(panel: "Panel") -> None:
        with panel.follower.reading():
            refresh(panel)

    return followed


class Panel(QWidget):
    """Calls `refresh` when it is first shown, and then when the focus or anything that `refresh` read changes.

    A hidden panel waits until it is shown again. What it reads at other times, as for a row that she picks,
    goes under `follower.reading_more()`.
    """

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        # Its reads must be recorded whoever calls it: a search box, a timer or the panel itself.
        if "refresh" in vars(cls):
            cls.refresh = _followed(cls.refresh)  # type: ignore[method-assign, assignment]

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        self.follower = Follower(self, workspace, self.invalidate)
        self._stale = True
        workspace.focus_changed.connect(self.invalidate)

    def refresh(self) -> None:
        raise NotImplementedError

    def invalidate(self) -> None:
        self._stale = not self.isVisible()
        if not self._stale:
            self.refresh()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if self._stale:
            self._stale = False
            self.refresh()
