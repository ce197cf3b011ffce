"""Keeping something on screen in step with whatever it read from the campaign."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt

from hexjourney.app.session import Change
from hexjourney.core.reads import Read
from hexjourney.ui.workspace import Workspace


class Follower(QObject):
    """Calls `on_stale` when a change touches anything that was read under `reading` or `reading_more`."""

    def __init__(self, parent: QObject, workspace: Workspace, on_stale: Callable[[], object]) -> None:
        super().__init__(parent)
        self.reads: set[Read] = set()
        self._workspace = workspace
        self._on_stale = on_stale
        workspace.changed.connect(self._on_change)

    def reading(self) -> AbstractContextManager[None]:
        """Follow what the block reads, in place of what was followed before."""
        self.reads = set()
        return self.reading_more()

    def reading_more(self) -> AbstractContextManager[None]:
        """Follow what the block reads as well."""
        return self._workspace.campaign.recording(self.reads)

    def _on_change(self, change: Change) -> None:
        if change.touches(self.reads):
            self._on_stale()


def follow(parent: QObject, workspace: Workspace, show: Callable[[], object]) -> Callable[[], None]:
    """Call `show` now, and again whenever something that it read changes. Returns a way to call it sooner."""

    def show_again() -> None:
        with follower.reading():
            show()

    follower = Follower(parent, workspace, show_again)
    show_again()
    return show_again


class FollowingTable(QAbstractTableModel):
    """A table whose cells read the campaign only as they are shown, and are shown again when that changes."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        self._follower = Follower(self, workspace, self.show_cells_again)

    def cell_data(self, index: QModelIndex | QPersistentModelIndex, role: int) -> Any:
        raise NotImplementedError

    def data(self, index: QModelIndex | QPersistentModelIndex, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        with self._follower.reading_more():
            return self.cell_data(index, role)

    def show_cells_again(self) -> None:
        self._follower.reads.clear()
        if self.rowCount():
            self.dataChanged.emit(self.index(0, 0), self.index(self.rowCount() - 1, self.columnCount() - 1))
