"""Getting work back: backups, checkpoints, and a campaign file that has failed."""

import os
import time
from collections.abc import Callable, Iterable
from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QMessageBox, QWidget

from hexjourney.app.backup_files import Backup
from hexjourney.app.backups import Backups, back_up_closed, backups_of
from hexjourney.app.folders import campaigns_folder, unused_path
from hexjourney.core.errors import Refusal
from hexjourney.core.files import readable
from hexjourney.storage.errors import NotSaved
from hexjourney.ui.kit.dialogs import ListDialog, ask_text
from hexjourney.ui.kit.files import choose_save
from hexjourney.ui.kit.keeping import finish_all_typing, keep_unsent
from hexjourney.ui.kit.preferences import note_recent
from hexjourney.ui.kit.widgets import ask
from hexjourney.ui.main_window import MainWindow

CAMPAIGN_FILES = "Hexjourney campaigns (*.hexj)"
FAILURE = "file failure"
Opener = Callable[[Path], object]


def when(moment: float) -> str:
    return time.strftime("%a %d %b %Y, %H:%M", time.localtime(moment))


def restore(parent: QWidget, backup: Backup, then: Opener) -> None:
    """Restore beside the original, which is never touched, or else in the usual folder."""
    for folder in (backup.campaign.parent, campaigns_folder()):
        try:
            path = unused_path(folder, backup.campaign.stem, " (restored)")
            backup.restore(path)
        except Refusal as refusal:
            failure = str(refusal)
        else:
            then(path)
            return
    ask(parent, "Restore", failure, {"OK": None})


def offer_backup(parent: QWidget, path: Path, fault: str, then: Opener) -> QMessageBox:
    from hexjourney.app.checking import newest_good

    backup = newest_good(path)
    if backup is None:
        return ask(parent, "Open campaign", fault, {"OK": None})
    kept = f" {path.name} stays as it is." if os.path.exists(path) else ""
    text = f"{fault}\n\nThe newest good backup is from {when(backup.note.made)}. It opens as a new file.{kept}"
    choices: dict[str, Callable[[], object] | None] = {
        "Restore the backup": lambda: restore(parent, backup, then),
        "Choose another…": lambda: BackupBrowser(parent, path, then).open(),
        "Cancel": None,
    }
    return ask(parent, "Open campaign", text, choices)


def is_showing_failure(window: MainWindow) -> bool:
    """Tell whether a failure of the file is being shown.

    One message at a time: opening it takes the focus from a field, which then tries to save too.
    """
    earlier: Iterable[QWidget] = window.findChildren(QWidget, FAILURE)
    return any(each.isVisible() for each in earlier)


def file_failed(window: MainWindow, refusal: Refusal) -> None:
    session = window.workspace.session
    path = session.path
    if path and not isinstance(refusal, NotSaved):
        Backups(session.database).take("When damage was found")
        box = offer_backup(window.in_front(), path, str(refusal), window.open_wanted.emit)
    else:
        text = f"{refusal}\n\nYour work so far is safe. Save the campaign somewhere else, and carry on there."
        box = ask(
            window.in_front(), "Not saved", text, {"Save elsewhere…": lambda: save_elsewhere(window), "Not now": None}
        )
    box.setObjectName(FAILURE)


def save_elsewhere(window: MainWindow) -> None:
    """Go on in a copy of the campaign at another place.

    The windows stay, and with them any text that could not be saved.
    """
    session = window.workspace.session

    def move(path: Path) -> None:
        try:
            session.move_to(path)
        except Refusal as refusal:
            file_failed(window, NotSaved(str(refusal)))
            return
        note_recent(path.resolve())
        window.setWindowTitle(f"{path.stem} – Hexjourney")
        finish_all_typing()
        window.say(f"Now saving to {path.name}. Do the last action again.")

    name = f"{_stem(window)} (saved).hexj"
    choose_save(window, "Save elsewhere", name, CAMPAIGN_FILES, move).setObjectName(FAILURE)


def _stem(window: MainWindow) -> str:
    path = window.workspace.session.path
    return path.stem if path else "Campaign"


def save_copy(window: MainWindow) -> None:
    session = window.workspace.session

    def save(path: Path) -> None:
        if window.workspace.attempt(lambda: session.database.copy_to(path)):
            window.say(f"A copy is saved as {path.name}.")

    choose_save(window, "Save a copy", f"{_stem(window)} copy.hexj", CAMPAIGN_FILES, save)


def make_checkpoint(window: MainWindow) -> None:
    session = window.workspace.session

    def make(name: str) -> bool:
        if made := window.workspace.attempt(lambda: Backups(session.database).checkpoint(name)):
            window.say(f"Checkpoint “{name}” is in File > Backups and Checkpoints.")
        return made

    last = session.history.last()
    question = "Every action is already saved. Name this moment, to be able to come back to it."
    dialog = ask_text(window.in_front(), "Checkpoint", question, f"After “{last.label}”" if last else "The start", make)
    keep_unsent(dialog, window.workspace.unfinished, "checkpoint")


def _cells(backup: Backup) -> tuple[str, ...]:
    note = backup.note
    kind = "Checkpoint" if note.checkpoint else "Backup"
    return note.name, kind, when(note.made), readable(backup.campaign.stem)


class BackupBrowser(ListDialog[Backup]):
    def __init__(self, parent: QWidget, campaign: Path | None, then: Opener) -> None:
        headings = "Name", "Kind", "Made", "Campaign"
        everything = QCheckBox("Every campaign")
        super().__init__(
            parent, "Backups and checkpoints", headings, "Restore as a new file", self._restore, everything
        )
        self._parent = parent
        self._campaign = campaign
        self._then = then
        self.everything = everything
        self.everything.setChecked(campaign is None)
        self.everything.setVisible(campaign is not None)
        self.everything.toggled.connect(self._list)
        self.delete = self.add_button("Delete…", self._confirm_delete)
        self.resize(760, 460)
        back_up_closed(campaign)
        self._list()

    def _list(self) -> None:
        found = backups_of(None if self.everything.isChecked() else self._campaign)
        rows = [(backup, _cells(backup)) for backup in found]
        note = "A backup is made on opening and closing, after every 15 minutes of change and before an import."
        self.fill(rows, note if rows else f"There are none yet. {note}")
        self.delete.setEnabled(bool(rows))

    def _restore(self, backup: Backup) -> None:
        self.accept()
        restore(self._parent, backup, self._then)

    def _confirm_delete(self) -> None:
        backup = self.things[self.rows.currentIndex().row()]

        def delete() -> None:
            backup.remove()
            self._list()

        text = f"Delete “{backup.note.name}” of {when(backup.note.made)}? This cannot be undone."
        ask(self, "Delete", text, {"Delete": delete, "Keep": None})
