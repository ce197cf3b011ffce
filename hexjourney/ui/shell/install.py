"""Adds the commands that every campaign has: files, history, themes and help."""

from functools import partial

from PySide6.QtCore import QTimer

from hexjourney.app.backups import Backups
from hexjourney.app.thinning import INTERVAL
from hexjourney.core.rules_choice import travel_of
from hexjourney.storage.store import NEWS
from hexjourney.ui.commands import Command
from hexjourney.ui.kit.files import choose_file
from hexjourney.ui.kit.preferences import preferences, recent_campaigns
from hexjourney.ui.kit.widgets import after_pause, ask, bring_forward, literal, tip
from hexjourney.ui.main_window import MainWindow
from hexjourney.ui.menu_bar import Menus
from hexjourney.ui.shell import recovery
from hexjourney.ui.shell.versions import VersionWatch


def install(window: MainWindow) -> None:
    _add_files(window)
    _add_history(window)
    _add_themes(window)
    _add_help(window)
    _keep_backups(window)
    if news := window.workspace.recall(NEWS):
        QTimer.singleShot(0, window, partial(_tell_news, window, news))


def _tell_news(window: MainWindow, news: list[str]) -> None:
    window.workspace.remember(NEWS, [])
    ask(window, "This campaign was upgraded", "\n\n".join(news), {"OK": None})


def _add_files(window: MainWindow) -> None:
    add = window.commands.add
    opened = window.open_wanted.emit
    path = window.workspace.session.path

    def choose() -> None:
        choose_file(window, "Open a campaign", recovery.CAMPAIGN_FILES, opened)

    def browse() -> None:
        recovery.BackupBrowser(window, window.workspace.session.path, opened).open()

    checkpoint = partial(recovery.make_checkpoint, window)
    add(Command("new", "New Campaign…", Menus.FILE, window.welcome_wanted.emit, "Ctrl+N", "file-plus-outline", 0))
    add(Command("open", "Open…", Menus.FILE, choose, "Ctrl+O", "folder-open-outline", 1))
    add(
        Command(
            "checkpoint", "Make a Checkpoint…", Menus.FILE, checkpoint, "Ctrl+S", "flag-outline", 10, everywhere=True
        )
    )
    add(Command("copy", "Save a Copy…", Menus.FILE, partial(recovery.save_copy, window), order=11))
    add(Command("backups", "Backups and Checkpoints…", Menus.FILE, browse, icon="backup-restore", order=12))
    add(Command("versions", "Compare Two Versions…", Menus.FILE, VersionWatch(window).compare, order=13))
    add(Command("check", "Check the Campaign", Menus.FILE, partial(_check, window), order=14))
    add(Command("quit", "Quit", Menus.FILE, window.close, "Ctrl+Q", order=99, everywhere=True))
    recent = window.commands.menu(Menus.RECENT, 2)
    for other in recent_campaigns():
        if other != path:
            recent.addAction(literal(other.stem)).triggered.connect(lambda _=False, other=other: opened(other))
    recent.setEnabled(not recent.isEmpty())


def _check(window: MainWindow) -> None:
    from hexjourney.app.checking import faults_in, remarks_on

    faults = faults_in(window.workspace.session)
    more = [f"…and {len(faults) - 12} more."] if len(faults) > 12 else []
    sound = "The file is sound, no link is broken and no table has a gap."
    verdict = "\n".join(faults[:12] + more) or sound
    ask(window, "Check the campaign", "\n\n".join([verdict, *remarks_on(window.workspace.session)]), {"OK": None})


def _add_history(window: MainWindow) -> None:
    add = window.commands.add
    session = window.workspace.session

    def undo() -> None:
        if step := session.undo():
            window.statusBar().showMessage(f"Undid: {step.label}", 4000)

    def redo() -> None:
        if step := session.redo():
            window.statusBar().showMessage(f"Redid: {step.label}", 4000)

    def undo_whole(kind: str) -> None:
        from hexjourney.ui.shell.history import undo_scene

        undo_scene(window, kind)

    def list_history() -> None:
        from hexjourney.ui.shell.history import HistoryList

        HistoryList(window).open()

    def list_deleted() -> None:
        from hexjourney.ui.shell.history import DeletedList

        DeletedList(window).open()

    def name_steps() -> None:
        for name, step in ("undo", session.history.last()), ("redo", next(reversed(session.history.to_redo()), None)):
            action = window.commands[name]
            text = f"{name.title()} {step.label[:60] if step else ''}".strip()
            action.setText(literal(text))
            action.setToolTip(tip(f"{text} ({action.shortcut().toString()})"))

    add(Command("undo", "Undo", Menus.EDIT, undo, "Ctrl+Z", "undo", 0, enabled=session.history.last, everywhere=True))
    keys = "Ctrl+Shift+Z | Ctrl+Y"
    add(Command("redo", "Redo", Menus.EDIT, redo, keys, "redo", 1, enabled=session.history.to_redo, everywhere=True))
    for kind, keys in ("fight", "Ctrl+Alt+Z"), (travel_of(session.campaign).turn, "Ctrl+Alt+W"):
        rewind = partial(undo_whole, kind)
        add(Command(f"undo.{kind}", f"Undo {kind.title()}", Menus.EDIT, rewind, keys, order=2, everywhere=True))
    add(Command("history", "History…", Menus.EDIT, list_history, "Ctrl+H", "history", 3))
    add(Command("deleted", "Restore Something Deleted…", Menus.EDIT, list_deleted, order=4))
    window.add_button("undo", left=True)
    window.add_button("redo", left=True)
    window.workspace.changed.connect(name_steps)
    name_steps()


def _add_themes(window: MainWindow) -> None:
    current = preferences().value("theme", "system")

    def choose(theme: str) -> None:
        preferences().setValue("theme", theme)
        window.rebuild_wanted.emit()

    for theme, text in ("system", "Follow the System"), ("light", "Light"), ("dark", "Dark"):
        ticked = partial(theme.__eq__, str(current))
        window.commands.add(
            Command(f"theme.{theme}", text, Menus.THEME, partial(choose, theme), order=90, checked=ticked)
        )


def _add_help(window: MainWindow) -> None:
    def manual() -> None:
        from hexjourney.ui.shell.manual import Manual

        bring_forward(window.part(Manual))

    def palette(*, keyed_only: bool = False) -> None:
        from hexjourney.ui.shell.palette import CommandPalette

        CommandPalette(window, keyed_only=keyed_only).open()

    def about() -> None:
        from hexjourney.ui.shell.about import show_about

        show_about(window)

    add = window.commands.add
    add(Command("manual", "Manual", Menus.HELP, manual, "F1", "book-open-outline", 0, everywhere=True))
    add(
        Command(
            "palette",
            "Find a Command…",
            Menus.HELP,
            palette,
            "Ctrl+K",
            order=1,
            everywhere=True,
        )
    )
    add(
        Command(
            "shortcuts",
            "Keyboard Shortcuts",
            Menus.HELP,
            partial(palette, keyed_only=True),
            "Ctrl+/",
            order=2,
        )
    )
    add(Command("about", "About Hexjourney", Menus.HELP, about, order=90))


def _keep_backups(window: MainWindow) -> None:
    backups = Backups(window.workspace.session.database)

    def take(reason: str) -> None:
        if refusal := backups.take(reason):
            window.say(f"No backup was made. {refusal}")

    # After the first paint, so that a large campaign still opens at once.
    opening = after_pause(window, 400, partial(take, "On opening"))
    opening.start()
    regular = QTimer(window)
    regular.setObjectName("backups")
    regular.timeout.connect(partial(take, "While working"))
    regular.start(INTERVAL * 1000)
    window.closed.connect(opening.stop)
    window.closed.connect(regular.stop)
