"""Two versions of a campaign, side by side."""

from collections.abc import Callable

from PySide6.QtWidgets import QPushButton, QWidget

from hexjourney.app.backup_files import Backup
from hexjourney.app.version_summary import VersionSummary, summaries
from hexjourney.ui.kit.dialogs import Dialog
from hexjourney.ui.kit.widgets import Part, button, column, framed, label, row, scrolled
from hexjourney.ui.main_window import MainWindow
from hexjourney.ui.shell.recovery import FAILURE, save_elsewhere, when

_REPLACED = "Another version of this campaign has been put in place of {name}. Until you choose, nothing more is saved."
_LACKING = "{name} lacks work that was in it when you last had it open. A sync program or a copy may have replaced it."
_SAFE = "Whichever you go on with, the other stays in File > Backups and Checkpoints."


class VersionDialog(Dialog):
    def __init__(
        self, window: MainWindow, other: Backup, keep: Callable[[], object], switch: Callable[[], object]
    ) -> None:
        """Ask which of two versions to go on with.

        `keep` goes on with the open version, and `switch` with the other.
        """
        database = window.workspace.session.database
        open_one, other_one = summaries(window.workspace.campaign, other)
        super().__init__(window.in_front(), "Two versions of this campaign", 760)
        self.setObjectName(FAILURE)
        self._window = window
        self.keep = button("Go on with this one", lambda: self._choose(keep))
        self.switch = button("Go on with this one", lambda: self._choose(switch))
        if database.fate():
            story = _REPLACED
            titles = "Yours, open in this window", "The one now in the file"
        else:
            story = _LACKING
            titles = "The one in the file, now open", "The one you had before"
        cards = _card(titles[0], open_one, self.keep), _card(titles[1], other_one, self.switch)
        self.frame(
            label(f"{story.format(name=database.name)} {_SAFE}", wrap=True),
            (row(*((card, 1) for card in cards), spacing=10), 1),
            way_out="Decide later",
        )
        if database.fate():
            self.elsewhere = self.add_button("Save elsewhere…", self._save_elsewhere)
            self.elsewhere.setToolTip("Leave the file as it is, and go on with yours in a new one")
        self.cancel.setFocus()
        self.resize(800, 520)

    def _choose(self, act: Callable[[], object]) -> None:
        if self.attempt(act):
            self.accept()

    def _save_elsewhere(self) -> None:
        self.accept()
        save_elsewhere(self._window)


def _card(title: str, summary: VersionSummary, choose: QPushButton) -> QWidget:
    choose.setAccessibleName(f"Go on with: {title}")
    parts: list[Part] = [label(f"Last played {when(summary.played)}" if summary.played else "Never played")]
    parts += [label(party, wrap=True) for party in summary.parties]
    parts += _listed("Last actions", summary.last_actions or ["None"])
    parts += _listed("Only in this one", summary.only_here or ["Nothing that the other lacks"])
    content = framed(column(*parts, None, spacing=4))
    details = scrolled(content)
    # The card's own colour shows through.
    content.setAutoFillBackground(False)
    details.viewport().setAutoFillBackground(False)
    return framed(column(label(title, "heading"), (details, 1), choose, margin=12, spacing=8), "card")


def _listed(heading: str, lines: list[str]) -> list[Part]:
    title = label(heading, "quiet")
    title.setContentsMargins(0, 8, 0, 0)
    return [title, *(label(line, wrap=True) for line in lines)]
