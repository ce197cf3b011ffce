"""The preview of an import. It is the real import, made on a draft that is thrown away."""

from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QSize
from PySide6.QtGui import QColor, QTextCharFormat
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QPlainTextEdit, QTabWidget, QWidget

from hexjourney.app.backups import Backups
from hexjourney.app.campaigns import new_campaign
from hexjourney.core.draft import Draft
from hexjourney.core.errors import Refusal
from hexjourney.importers.columns import guess_reading
from hexjourney.importers.found import FoundMap, Source
from hexjourney.importers.importing import Choices, Outcome, bring_in, key_of
from hexjourney.importers.sheets import Sheet
from hexjourney.importers.sources import read_file, refusing
from hexjourney.operations.starting_library import starting_library
from hexjourney.presentation.map_scene import map_scene
from hexjourney.ui.importing.columns_page import ColumnsPage
from hexjourney.ui.importing.terrain_page import TerrainPage
from hexjourney.ui.kit.dialogs import Dialog
from hexjourney.ui.kit.keeping import typing_for
from hexjourney.ui.kit.kept_text import KeptText
from hexjourney.ui.kit.notice import notify
from hexjourney.ui.kit.progress import run_in_background
from hexjourney.ui.kit.theme import colours
from hexjourney.ui.kit.widgets import after_pause, label, row
from hexjourney.ui.main_window import MainWindow
from hexjourney.world.maps import HexMap

_KINDS = {"table": "Random tables", "key": "A hex key", "bestiary": "Creatures", "skip": "Leave it out"}
_LINES_SHOWN = 300


class ImportDialog(Dialog):
    def __init__(self, window: MainWindow, source: Source) -> None:
        super().__init__(window, f"Import {source.path.name if source.path else 'from the Clipboard'}")
        self._window, self._campaign, self.source = window, window.workspace.campaign, source
        self.choices = Choices(key_map=window.workspace.map_id, shipped=starting_library() if source.sheets else ())
        self._captions: dict[QWidget, QWidget] = {}
        self._soon = after_pause(self, 250, self._refresh)
        self.columns, self.terrain = ColumnsPage(), TerrainPage(self._campaign, self.choices.terrain)
        self.pages = QTabWidget()
        self.pages.setDocumentMode(True)
        self.pages.addTab(self.columns, "Columns")
        self.pages.addTab(self.terrain, "Map and terrain")
        self.report = QPlainTextEdit()
        self.report.setReadOnly(True)
        self.report.setAccessibleName("What will be imported")
        undoes = label("Nothing changes until you import, and one Undo takes it all back.", "quiet")
        self.frame(self._controls(), (self.pages, 1), self.report, confirm=("Import", self._import), aside=undoes)
        self.resize(QSize(1440, 900).boundedTo(window.size() - QSize(120, 80)))
        self.columns.changed.connect(self._columns_changed)
        self.terrain.changed.connect(self._refresh)
        self._show_part()
        self.go.setFocus()

    def _controls(self) -> QWidget:
        self.part, self.kind, self.layer, self.onto = (QComboBox() for _ in range(4))
        self.name = QLineEdit()
        self._typed_name = KeptText(self.name)
        self.header, self.overwrite = QCheckBox("First row is a header"), QCheckBox("Overwrite my creatures")
        parts: list[FoundMap | Sheet] = [*self.source.maps, *self.source.sheets]
        self.part.addItems([f"{number} of {len(parts)}: {part.name}" for number, part in enumerate(parts, 1)])
        for kind, title in _KINDS.items():
            self.kind.addItem(title, kind)
        for hex_map in self._campaign.all(HexMap):
            self.onto.addItem(hex_map.name, hex_map.id)
        self.onto.addItem("A new map", "")
        self.onto.setCurrentIndex(self.onto.findData(self.choices.key_map))
        self.overwrite.setToolTip(
            "The sheet updates creatures of the same name that you wrote or edited. Otherwise both are kept."
        )

        self.part.activated.connect(self._show_part)
        self.name.textEdited.connect(self._rename)
        self.kind.activated.connect(self._read_anew)
        self.header.clicked.connect(self._read_anew)
        self.layer.activated.connect(self._take_layer)
        self.onto.activated.connect(self._take_options)
        self.overwrite.clicked.connect(self._take_options)
        line = row(spacing=8)
        fields = {
            "Part": self.part,
            "Name": self.name,
            "Holds": self.kind,
            "For": self.onto,
            "Terrain layer": self.layer,
        }
        for caption, field in fields.items():
            if isinstance(field, QComboBox):
                field.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
                field.setMinimumContentsLength(24 if field is self.part else 11)
            field.setAccessibleName(caption)
            self._captions[field] = label(caption, "quiet")
            line.addWidget(self._captions[field])
            line.addWidget(field)
        self.name.setFixedWidth(200)
        line.addWidget(self.header)
        line.addWidget(self.overwrite)
        line.addStretch()
        controls = QWidget()
        controls.setLayout(line)
        return controls

    @property
    def _current(self) -> FoundMap | Sheet:
        parts: list[FoundMap | Sheet] = [*self.source.maps, *self.source.sheets]
        return parts[self.part.currentIndex()]

    def _subject(self, number: int) -> str:
        return f"import of {self.source.path or self.source.name}, part {number}"

    def accept(self) -> None:
        super().accept()
        for number in range(self.part.count()):
            self._window.workspace.unfinished.forget(self._subject(number))

    def _show_part(self) -> None:
        part = self._current
        kind = part.reading.kind if isinstance(part, Sheet) else "map"
        with typing_for(
            self.name, self._window.workspace.unfinished, self._subject(self.part.currentIndex()), "when sent"
        ):
            self._typed_name.show(part.name)
        if isinstance(part, Sheet):
            self.kind.setCurrentIndex(self.kind.findData(kind))
            self.header.setChecked(part.reading.header)
            self.columns.show_sheet(part)
        else:
            self.layer.clear()
            self.layer.addItems(part.layers)
            self.layer.setCurrentIndex(part.layer)
        shown = {
            self.part: self.part.count() > 1,
            self.name: kind in ("map", "table") or (kind == "key" and not self.choices.key_map),
            self.kind: kind != "map",
            self.header: kind != "map",
            self.onto: kind == "key",
            self.overwrite: kind == "bestiary",
            self.layer: kind == "map" and self.layer.count() > 1,
        }
        for field, visible in shown.items():
            field.setVisible(visible)
            self._captions.get(field, field).setVisible(visible)
        if kind != "key":
            self.pages.setCurrentWidget(self.terrain if kind == "map" else self.columns)
        self.pages.tabBar().setVisible(kind == "key")
        self._columns_changed()

    def _columns_changed(self) -> None:
        part = self._current
        if isinstance(part, FoundMap):
            self.terrain.show_kinds(part)
        elif part.reading.kind == "key":
            try:
                self.terrain.show_kinds(key_of(self._campaign, part, self.choices))
            except Refusal:
                self.terrain.table.setRowCount(0)  # The report gives the reason.
        self._refresh()
        self.terrain.canvas.fit()

    def _rename(self, name: str) -> None:
        part = self._current
        part.name = name.strip() or self.source.name
        if isinstance(part, Sheet):
            part.name_is_its_own = part.renamed = True
        self._soon.start()

    def _read_anew(self) -> None:
        if isinstance(part := self._current, Sheet):
            part.reading = guess_reading(part.rows, self.kind.currentData(), self.header.isChecked())
            self._show_part()

    def _take_options(self) -> None:
        self.choices.key_map, self.choices.overwrite_creatures = self.onto.currentData(), self.overwrite.isChecked()
        self._show_part()

    def _take_layer(self, layer: int) -> None:
        def take(source: Source) -> None:
            self.source.maps = [replace(found, name=self._current.name) for found in source.maps]
            self._show_part()

        if path := self.source.path:
            run_in_background(self, self.windowTitle(), lambda _: read_file(path, layer), take)

    def _refresh(self) -> None:
        draft = Draft(self._campaign)
        try:
            outcome = self._bring(draft)
        except Refusal as refusal:
            outcome = Outcome(remarks=[str(refusal)])
        map_id = outcome.maps.get(self._current)
        self.terrain.canvas.set_scene(map_scene(draft, map_id) if map_id else None)
        self.go.setEnabled(bool(outcome.took))
        self.report.clear()
        cursor, theme = self.report.textCursor(), colours()
        nothing = "Nothing new to import." if outcome.already_here else "Nothing to import yet."
        lines = [
            *((line, theme.text) for line in outcome.took[:_LINES_SHOWN] or [nothing]),
            *((line, theme.warning) for line in outcome.remarks[:_LINES_SHOWN]),
            *((f"Left out: {line}", theme.quiet) for line in outcome.left[:_LINES_SHOWN]),
        ]
        # With many tables, the warnings would be out of sight below them.
        if len(outcome.took) > 3:
            lines.sort(key=lambda line: line[1] == theme.text)
        for number, (line, colour) in enumerate(lines):
            style = QTextCharFormat()
            style.setForeground(QColor(colour))
            cursor.insertText(f"\n{line}" if number else line, style)
        self.report.moveCursor(cursor.MoveOperation.Start)
        height = 9 if self.pages.currentWidget() is self.columns else min(5, len(lines) + 1)
        self.report.setFixedHeight(self.fontMetrics().lineSpacing() * height + 16)

    def _bring(self, draft: Draft) -> Outcome:
        with refusing(self.source.name):
            return bring_in(draft, self.source, self.choices)

    def _import(self) -> bool:
        workspace, outcomes = self._window.workspace, []
        Backups(workspace.session.database).take("Before an import")
        if workspace.edit(f"Import {self.source.name}", lambda draft: outcomes.append(self._bring(draft))):
            took, maps = outcomes[0].took, outcomes[0].maps
            if maps:
                workspace.set_map(next(iter(maps.values())))
            more = f", and {len(took) - 1} more" if len(took) > 1 else ""
            notify(self._window, f"Imported. {took[0]}{more}.")
            return True
        return False


def save_campaign(window: MainWindow, source: Source, path: Path) -> None:
    """A whole campaign becomes a file of its own, which is then opened."""

    def save() -> None:
        with new_campaign(path, library=False) as draft:
            bring_in(draft, source, Choices())

    if window.workspace.attempt(save):
        window.open_wanted.emit(path)
