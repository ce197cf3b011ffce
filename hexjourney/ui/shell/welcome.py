"""The first screen: a sample, a new map, an import or a recent campaign."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QGridLayout, QLabel, QLineEdit, QPushButton, QWidget

from hexjourney.app.campaigns import new_campaign
from hexjourney.app.folders import campaigns_folder, unused_path
from hexjourney.app.samples import SAMPLES, Sample, stock_sample
from hexjourney.core.draft import Draft
from hexjourney.core.errors import Refusal
from hexjourney.core.manifests import default_name, installed, why_missing
from hexjourney.ui.importing.starting import PATTERNS, preview_import
from hexjourney.ui.kit.files import choose_file, file_name
from hexjourney.ui.kit.forms import Spec
from hexjourney.ui.kit.keeping import forget_sent, keep_unsent
from hexjourney.ui.kit.leftovers import unfinished_outside
from hexjourney.ui.kit.preferences import recent_campaigns
from hexjourney.ui.kit.progress import run_in_background
from hexjourney.ui.kit.rulebook_editor import RulebookEditor
from hexjourney.ui.kit.theme import colours, icon
from hexjourney.ui.kit.widgets import button, column, framed, label, row
from hexjourney.ui.main_window import MainWindow
from hexjourney.ui.shell.about import logo
from hexjourney.ui.shell.recovery import CAMPAIGN_FILES, BackupBrowser

if TYPE_CHECKING:
    from hexjourney.importers.found import Source

Afterwards = Callable[[MainWindow], object]
_BEGINNINGS = (
    ("map.generate", "earth", "Generate a map", "Coasts, ranges, rivers and keyed sites, from a seed."),
    ("map.new", "brush-variant", "Paint a blank map", "Any size up to 2,000 hexes a side."),
    ("import", "file-import-outline", "Import a map", "Worldographer, Hexographer, Text Mapper or Tiled."),
)


def _tile(picture: str, title: str, blurb: str, pressed: Callable[[], object]) -> QPushButton:
    tile = button("", pressed)
    art = QLabel()
    text = label(blurb, "quiet", wrap=True)
    tile.setAccessibleName(title)
    tile.setAutoDefault(True)
    tile.setMinimumHeight(96)
    art.setPixmap(icon(picture, colours().accent).pixmap(24, 24))
    text.setAlignment(Qt.AlignmentFlag.AlignTop)
    tile.setLayout(column(row(art, (label(title, "heading"), 1)), (text, 1), margin=10, spacing=4))
    return tile


def _join_party(window: MainWindow) -> None:
    """Open Play at the party's hex, whose key is a sample's premise."""
    window.workspace.set_mode("play")
    if party := window.workspace.party:
        window.workspace.select(party.hex)


class Welcome(QWidget):
    def __init__(
        self, open_campaign: Callable[[Path, Afterwards | None], object], start: Callable[[Path, Afterwards], object]
    ) -> None:
        """Build the welcome screen. `start` opens a campaign that has no map yet, and a dialog that makes one."""
        super().__init__()
        self.setWindowTitle("Hexjourney")
        self._open = open_campaign
        self._start = start
        self._folder = campaigns_folder()
        self.name = QLineEdit("My campaign")
        self.name.setAccessibleName("Name of the new campaign")
        keep_unsent(self.name, unfinished_outside(), "new campaign")
        self.where = label(role="quiet", wrap=True)
        self.error = label(role="error", wrap=True)
        self._set_folder(str(self._folder))
        self.tiles: dict[str, QPushButton] = {}
        samples = QGridLayout()
        beginnings = QGridLayout()
        for index, sample in enumerate(SAMPLES):
            self.tiles[sample.name] = _tile("map-legend", sample.title, sample.blurb, partial(self._copy, sample))
            samples.addWidget(self.tiles[sample.name], 0, index)
        for index, (command, *looks) in enumerate(_BEGINNINGS):
            picture, title, blurb = looks
            self.tiles[command] = _tile(picture, title, blurb, partial(self._begin, command))
            beginnings.addWidget(self.tiles[command], 0, index)
        self.rulebook = RulebookEditor(Spec(str, title="Rulebook of the new campaign"))
        self.rulebook.setFixedWidth(200)
        self.rulebook.set_value(default_name())
        self.rulebook.edited.connect(self._describe_rulebook)
        self._blurb = label(role="quiet", wrap=True)
        self._describe_rulebook()
        starting = column(
            row(label("Rulebook", "heading"), self.rulebook, (self._blurb, 1), spacing=10),
            None,
            label("Play your own copy of a sample", "heading"),
            samples,
            None,
            row(label("Or start a campaign called", "heading"), (self.name, 1)),
            beginnings,
            None,
            row((self.where, 1), button("Change folder…", self._choose_folder)),
            self.error,
            margin=18,
            spacing=10,
        )
        self.setLayout(row(self._side(), (starting, 1), margin=12))
        self.resize(940, max(480, self.sizeHint().height() + 24))
        self.tiles[SAMPLES[0].name].setFocus()

    def _describe_rulebook(self) -> None:
        rulebook = installed().get(self.rulebook.value)
        self._blurb.setText(rulebook.blurb if rulebook else why_missing(self.rulebook.value))

    def _side(self) -> QWidget:
        opened = partial(self._open_path, None)
        recent = [
            button(
                self.fontMetrics().elidedText(path.stem, Qt.TextElideMode.ElideMiddle, 160),
                partial(opened, path),
                picture="history",
                detail=str(path),
            )
            for path in recent_campaigns()[:5]
            if os.path.exists(path)
        ]
        choose = partial(choose_file, self, "Open a campaign", CAMPAIGN_FILES, opened)
        others = (
            button("Open a campaign…", choose, picture="folder-open-outline"),
            button("Restore a backup…", lambda: BackupBrowser(self, None, opened).open(), picture="backup-restore"),
        )
        for each in (*recent, *others):
            each.setStyleSheet("text-align: left")
        motto = label("From map to road to fight, and back.", "quiet", wrap=True)
        resuming = [label("Carry on with", "heading"), *recent, None] if recent else []
        side = framed(column(logo(), label("Hexjourney", "title"), motto, None, *resuming, *others, margin=16), "card")
        side.setFixedWidth(240)
        return side

    def _open_path(self, afterwards: Afterwards | None, path: Path) -> None:
        self._open(path, afterwards)

    def _choose_folder(self) -> None:
        dialog = QFileDialog(self, "Keep new campaigns in", str(self._folder))
        dialog.setFileMode(QFileDialog.FileMode.Directory)
        dialog.fileSelected.connect(self._set_folder)
        dialog.open()

    def _set_folder(self, folder: str) -> None:
        self._folder = Path(folder)
        self.where.setText(f"Each action is saved as you make it, in {folder}")

    def _copy(self, sample: Sample) -> None:
        self._create(sample.title, partial(stock_sample, sample=sample), lambda path: self._open(path, _join_party))

    def _begin(self, command: str) -> None:
        if command == "import":
            choose_file(self, "Import", PATTERNS, self._read)
        else:
            self._create_empty(self.name.text(), lambda window: window.commands[command].trigger())

    def _read(self, path: Path) -> None:
        """Read a file to import, before any campaign is made, so that a faulty one leaves nothing behind."""
        from hexjourney.importers.sources import read_file

        run_in_background(self, f"Import {path.name}", lambda _: read_file(path), self._import)

    def _import(self, source: "Source") -> None:
        from hexjourney.importers.importing import Choices, bring_in

        name = self.name.text() if self.name.isModified() else source.name
        if source.campaign is None:
            self._create_empty(name, lambda window: preview_import(window, source))
        else:
            self._create(
                name, lambda draft: bring_in(draft, source, Choices()), partial(self._open_path, None), library=False
            )

    def _create_empty(self, name: str, ask_for_map: Afterwards) -> None:
        self._create(name, lambda draft: None, lambda path: self._start(path, ask_for_map))

    def _create(
        self, name: str, fill: Callable[[Draft], object], then: Callable[[Path], object], library: bool = True
    ) -> None:
        try:
            path = unused_path(self._folder, file_name(name)[:80] or "Campaign")
            with new_campaign(path, library=library, rules=self.rulebook.value) as draft:
                fill(draft)
        except Refusal as refusal:
            self.error.setText(str(refusal))
        else:
            forget_sent(self.name)
            then(path)
