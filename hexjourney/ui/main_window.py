"""The main window: a frame that features fill with commands, docks and tools."""

from collections.abc import Callable
from typing import Any, TypeVar

from PySide6.QtCore import QByteArray, QSize, Qt, Signal
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import (
    QApplication,
    QDockWidget,
    QMainWindow,
    QSizePolicy,
    QTabWidget,
    QToolBar,
    QToolButton,
    QWidget,
)

from hexjourney.app.session import Session
from hexjourney.core.errors import Refusal
from hexjourney.core.files import readable
from hexjourney.storage.errors import Damaged, NotSaved
from hexjourney.ui.canvas.map_view import MapView
from hexjourney.ui.commands import Command, Commands
from hexjourney.ui.kit.dialogs import Dialog
from hexjourney.ui.kit.keeping import finish_all_typing
from hexjourney.ui.kit.notice import notify
from hexjourney.ui.kit.preferences import preferences
from hexjourney.ui.menu_bar import Menus
from hexjourney.ui.workspace import Mode, Workspace

T = TypeVar("T")
Side = Qt.DockWidgetArea


class MainWindow(QMainWindow):
    """One campaign's window. Opening another campaign, or changing the theme, makes a new one."""

    open_wanted = Signal(object)  # the Path of a campaign to show instead
    reopen_wanted = Signal(object, str)  # a Backup to put in the file first, or None; and what to say afterwards
    rebuild_wanted = Signal()
    welcome_wanted = Signal()
    file_failed = Signal(object)  # a NotSaved or a Damaged
    closed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.workspace = Workspace(session)
        self.workspace.setParent(self)
        self.commands = Commands(self, self.workspace)
        self.setWindowTitle(f"{readable(session.path.stem) if session.path else 'Campaign'} – Hexjourney")
        self.setDockOptions(self.DockOption.AllowTabbedDocks | self.DockOption.AllowNestedDocks)
        self.setTabPosition(Side.AllDockWidgetAreas, QTabWidget.TabPosition.North)
        self.map_view = MapView(self.workspace)
        self.setCentralWidget(self.map_view)
        self._parts: dict[object, Any] = {}
        self._docks: dict[str, tuple[QDockWidget, Mode, Callable[[], QWidget], int]] = {}
        self._bars: list[tuple[QToolBar, Mode]] = []
        self._mode: Mode | None = None
        self._build_toolbar()
        self.statusBar().setSizeGripEnabled(False)
        self.workspace.refused.connect(self.show_refusal)
        self.workspace.changed.connect(self._on_change)
        self.workspace.focus_changed.connect(self._on_focus)

    def _new_bar(self, name: str) -> QToolBar:
        bar = QToolBar(name, self)
        bar.setObjectName(name)
        bar.setMovable(False)
        bar.setIconSize(QSize(20, 20))
        bar.toggleViewAction().setVisible(False)
        return bar

    def _build_toolbar(self) -> None:
        self.toolbar = self._new_bar("main")
        self.addToolBar(self.toolbar)
        self._add_mode("prepare", "F5", "pencil-ruler")
        self._add_mode("play", "F6", "hiking")
        self.toolbar.addSeparator()
        gap = QWidget()
        gap.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        # Insert before this to put something on the left; add to the toolbar for the right.
        self.toolbar_gap = self.toolbar.addWidget(gap)

    def _add_mode(self, mode: Mode, keys: str, picture: str) -> None:
        workspace = self.workspace
        command = Command(
            mode, mode.title(), Menus.VIEW, lambda: workspace.set_mode(mode), keys, picture, 0,
            checked=lambda: workspace.mode == mode,
        )  # fmt: skip
        self.add_button(self.commands.add(command).objectName(), named=True)

    def add_button(self, command: str, *, named: bool = False, left: bool = False) -> None:
        """Put a command on the main toolbar."""
        action = self.commands[command]
        if left:
            self.toolbar.insertAction(self.toolbar_gap, action)
        else:
            self.toolbar.addAction(action)
        made = self.toolbar.widgetForAction(action)
        if named and isinstance(made, QToolButton):
            made.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)

    def part(self, kind: Callable[["MainWindow"], T]) -> T:
        """Give this window's one `kind(window)`, such as its encounter window, made on first use."""
        if kind not in self._parts:
            self._parts[kind] = kind(self)
        made: T = self._parts[kind]
        return made

    def add_dock(
        self, name: str, title: str, mode: Mode, side: Side, build: Callable[[], QWidget], width: int = 320
    ) -> QDockWidget:
        """Add a dock to one mode. Its content is built when that mode is first shown."""
        dock = QDockWidget(title, self)
        dock.setObjectName(name)
        dock.setFeatures(dock.DockWidgetFeature.DockWidgetMovable | dock.DockWidgetFeature.DockWidgetClosable)
        self.addDockWidget(side, dock)
        dock.hide()
        self._docks[name] = dock, mode, build, width
        toggle = Command(
            f"dock.{name}", title, Menus.PANELS, lambda: dock.setVisible(dock.isHidden()), order=10, mode=mode,
            checked=lambda: not dock.isHidden(),
        )  # fmt: skip
        dock.toggleViewAction().toggled.connect(self.commands.add(toggle).setChecked)
        return dock

    def add_bar(self, name: str, mode: Mode, area: Qt.ToolBarArea = Qt.ToolBarArea.TopToolBarArea) -> QToolBar:
        """Add a toolbar to one mode, on a line of its own."""
        bar = self._new_bar(name)
        self.addToolBarBreak(area)
        self.addToolBar(area, bar)
        self._bars.append((bar, mode))
        return bar

    def dock(self, name: str) -> QDockWidget:
        return self._docks[name][0]

    def begin(self) -> None:
        """Show the window, once every feature is installed."""
        geometry = preferences().value("geometry")
        if not (isinstance(geometry, QByteArray) and self.restoreGeometry(geometry)):
            room = self.screen().availableSize()
            self.resize((room * 0.9).boundedTo(QSize(1760, 1000)))
            if 1000 < room.width() < 1600:
                self.setWindowState(Qt.WindowState.WindowMaximized)
        self._on_focus()
        self.show()
        self.map_view.setFocus()

    def _on_change(self) -> None:
        if isinstance(dialog := QApplication.activeModalWidget(), Dialog):
            dialog.complain("")
        self.commands.refresh()

    def _on_focus(self) -> None:
        if self._mode != self.workspace.mode:
            self._enter(self.workspace.mode)
        self.commands.refresh()

    def _enter(self, mode: Mode) -> None:
        self._save_layout()
        self._mode = mode
        mine = [(dock, build, width) for dock, of, build, width in self._docks.values() if of == mode]
        for dock, of, _, _ in self._docks.values():
            if of != mode:
                dock.hide()
        for dock, build, _ in mine:
            if dock.widget() is None:
                dock.setWidget(build())
            dock.show()
        state = preferences().value(f"layout/{mode}")
        if not (isinstance(state, QByteArray) and self.restoreState(state)):
            self.resizeDocks([dock for dock, _, _ in mine], [width for _, _, width in mine], Qt.Orientation.Horizontal)
        for bar, of in self._bars:
            bar.setVisible(of == mode)

    def _save_layout(self) -> None:
        if self._mode and self.isVisible():
            preferences().setValue(f"layout/{self._mode}", self.saveState())

    def say(self, text: str) -> None:
        """Tell the GM something, in whichever window she is using."""
        notify(self.in_front(), text)

    def in_front(self) -> QWidget:
        """The window that the GM is using. The players' screen must never show her messages."""
        active = QApplication.activeWindow()
        if isinstance(active, Dialog) and active.confirming and (behind := active.parentWidget()):
            # It is about to close, and would take the message with it.
            active = behind.window()
        return self if active is None or active.property("for_players") else active

    def show_refusal(self, refusal: Refusal) -> None:
        if isinstance(refusal, NotSaved | Damaged):
            self.file_failed.emit(refusal)
        elif isinstance(dialog := QApplication.activeModalWidget(), Dialog):
            dialog.complain(str(refusal))
        else:
            self.say(str(refusal))

    def save_view(self) -> None:
        finish_all_typing()
        self._save_layout()
        preferences().setValue("geometry", self.saveGeometry())
        self.workspace.save_bookmarks()

    def closeEvent(self, event: QCloseEvent) -> None:
        if self._mode is not None:
            self.save_view()
            self._mode = None
            for child in QApplication.topLevelWidgets():
                if child.parent() is self:
                    child.close()
            self.workspace.release()
            self.closed.emit()
        super().closeEvent(event)
