"""The preview of an import. It is the real import, made on a draft that is thrown away."""

from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QTabWidget, QWidget

from hexjourney.app.backups import Backups
from hexjourney.app.campaigns import new_campaign
from hexjourney.core.draft import Draft
from hexjourney.core.errors import Refusal
from hexjourney.core.rules_choice import rulebook_name
from hexjourney.importers.columns import guess_reading
from hexjourney.importers.found import FoundMap, Source
from hexjourney.importers.importing import Choices, Outcome, bring_in, key_of
from hexjourney.importers.sheets import Sheet
from hexjourney.importers.sources import read_file, refusing
from hexjourney.operations.starting_library import starting_library
from hexjourney.presentation.map_scene import map_scene
from hexjourney.ui.importing.columns_page import ColumnsPage
from hexjourney.ui.importing.readings import ReadingsBar
from hexjourney.ui.importing.report import ImportReport
from hexjourney.ui.importing.terrain_page import TerrainPage
from hexjourney.ui.kit.dialogs import Dialog
from hexjourney.ui.kit.differences import DifferencesView
from hexjourney.ui.kit.keeping import typing_for
from hexjourney.ui.kit.kept_text import KeptText
from hexjourney.ui.kit.notice import notify
from hexjourney.ui.kit.progress import run_in_background
from hexjourney.ui.kit.widgets import after_pause, label, row
from hexjourney.ui.main_window import MainWindow
from hexjourney.world.maps import HexMap

_KINDS = {"table": "Random tables", "key": "A hex key", "bestiary": "Creatures", "skip": "Leave it out"}


class ImportDialog(Dialog):
    def __init__(self, window: MainWindow, source: Source) -> None:
        super().__init__(window, f"Import {source.path.name if source.path else 'from the Clipboard'}")
        self._window = window
        self._campaign = window.workspace.campaign
        self.source = source
        self.choices = Choices(key_map=window.workspace.map_id, shipped=starting_library())
        self._outcome = Outcome()
        self._picks_are_new = False
        self._captions: dict[QWidget, QWidget] = {}
        self._soon = after_pause(self, 250, self._refresh)
        self.columns = ColumnsPage(self._campaign)
        self.terrain = TerrainPage(self._campaign, self.choices.terrain)
        self.pages = QTabWidget()
        self.pages.setDocumentMode(True)
        self.pages.addTab(self.columns, "Columns")
        self.pages.addTab(self.terrain, "Map and terrain")
        self.differences = DifferencesView(self.choices.picks)
        self.pages.addTab(self.differences, "Differences")
        self.readings = ReadingsBar(source.doubts, self._take_reading)
        self.report = ImportReport()
        undoes = label("Nothing changes until you import, and one Undo takes it all back.", "quiet")
        parts = (self.readings, self._controls(), (self.pages, 1), self.report)
        self.frame(*parts, confirm=("Import", self._import), aside=undoes)
        self.resize(QSize(1440, 900).boundedTo(window.size() - QSize(120, 80)))
        self.columns.changed.connect(self._columns_changed)
        self.terrain.changed.connect(self._refresh)
        self.differences.picked.connect(self._picked)
        self.pages.currentChanged.connect(self._page_changed)
        self._take_reading(source)
        self.go.setFocus()
        if self._outcome.differences.met and not source.doubts:
            self.pages.setCurrentWidget(self.differences)
            self.differences.listing.setFocus()

    def _controls(self) -> QWidget:
        self.part, self.kind, self.layer, self.onto = (QComboBox() for _ in range(4))
        self.name = QLineEdit()
        self._typed_name = KeptText(self.name)
        self.header = QCheckBox("First row is a header")
        for kind, title in _KINDS.items():
            self.kind.addItem(title, kind)
        for hex_map in self._campaign.all(HexMap):
            self.onto.addItem(hex_map.name, hex_map.id)
        self.onto.addItem("A new map", "")
        self.onto.setCurrentIndex(self.onto.findData(self.choices.key_map))

        self.part.activated.connect(self._show_part)
        self.name.textEdited.connect(self._rename)
        self.kind.activated.connect(self._read_anew)
        self.header.clicked.connect(self._read_anew)
        self.layer.activated.connect(self._take_layer)
        self.onto.activated.connect(self._take_options)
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
                field.setMinimumContentsLength(20 if field in (self.part, self.onto) else 11)
            field.setAccessibleName(caption)
            self._captions[field] = label(caption, "quiet")
            line.addWidget(self._captions[field])
            line.addWidget(field)
        self.name.setFixedWidth(200)
        line.addWidget(self.header)
        line.addStretch()
        controls = QWidget()
        controls.setLayout(line)
        return controls

    @property
    def _parts(self) -> list[FoundMap | Sheet]:
        return [*self.source.maps, *self.source.sheets]

    @property
    def _current(self) -> FoundMap | Sheet:
        return self._parts[self.part.currentIndex()]

    def _take_reading(self, source: Source) -> None:
        self.source = source
        parts = self._parts
        self.part.clear()
        self.part.addItems([f"{number} of {len(parts)}: {part.name}" for number, part in enumerate(parts, 1)])
        self._show_part()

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
            self.layer: kind == "map" and self.layer.count() > 1,
        }
        for field, visible in shown.items():
            field.setVisible(visible)
            self._captions.get(field, field).setVisible(visible)
        self.pages.setTabVisible(self.pages.indexOf(self.columns), kind != "map")
        self.pages.setTabVisible(self.pages.indexOf(self.terrain), kind in ("map", "key"))
        if kind != "key":
            self.pages.setCurrentWidget(self.terrain if kind == "map" else self.columns)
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
            part.name_is_its_own = True
            part.renamed = True
        self._soon.start()

    def _read_anew(self) -> None:
        if isinstance(part := self._current, Sheet):
            rulebook = rulebook_name(self._campaign)
            part.reading = guess_reading(part.rows, self.kind.currentData(), self.header.isChecked(), rulebook)
            self._show_part()

    def _take_options(self) -> None:
        self.choices.key_map = self.onto.currentData()
        self._show_part()

    def _take_layer(self, layer: int) -> None:
        def take(source: Source) -> None:
            self.source.maps = [replace(found, name=self._current.name) for found in source.maps]
            self._show_part()

        if path := self.source.path:
            run_in_background(self, self.windowTitle(), lambda _: read_file(path, layer), take)

    def _picked(self) -> None:
        # Trying a large import takes a while, and a pick changes the list only where it opens up a map's keys.
        if any(isinstance(part, FoundMap) or not self.choices.key_map for part in self._outcome.maps):
            self._soon.start()
        else:
            self._picks_are_new = True

    def _page_changed(self) -> None:
        if self._picks_are_new:
            self._refresh()
        else:
            self._show_report()

    def _refresh(self) -> None:
        self._picks_are_new = False
        draft = Draft(self._campaign)
        try:
            self._outcome = self._bring(draft)
        except Refusal as refusal:
            self._outcome = Outcome(remarks=[str(refusal)])
        map_id = self._outcome.maps.get(self._current)
        self.terrain.canvas.set_scene(map_scene(draft, map_id) if map_id else None)
        self.go.setEnabled(self._outcome.has_news)
        met = self._outcome.differences.met
        self.differences.show_differences(met.values())
        tab = self.pages.indexOf(self.differences)
        self.pages.setTabText(tab, f"Differences ({len(met):,})")
        self.pages.setTabVisible(tab, bool(met))
        self.pages.tabBar().setVisible(len(list(filter(self.pages.isTabVisible, range(self.pages.count())))) > 1)
        self._show_report()

    def _show_report(self) -> None:
        page = self.pages.currentWidget()
        heights: dict[QWidget, int] = {self.columns: 9, self.terrain: 5, self.differences: 3}
        self.report.show_outcome(self._outcome, heights[page], with_taken=page is not self.differences)

    def _bring(self, draft: Draft) -> Outcome:
        with refusing(self.source.name):
            return bring_in(draft, self.source, self.choices)

    def _import(self) -> bool:
        workspace = self._window.workspace
        outcomes = []
        Backups(workspace.session.database).take("Before an import")
        if workspace.edit(f"Import {self.source.name}", lambda draft: outcomes.append(self._bring(draft))):
            took = outcomes[0].took
            maps = outcomes[0].maps
            if maps:
                workspace.set_map(next(iter(maps.values())))
            notify(self._window, _summary(took))
            return True
        return False


def _summary(took: list[str]) -> str:
    if not took:
        return "You kept yours, and nothing new came in."
    more = f", and {len(took) - 1} more" if len(took) > 1 else ""
    return f"Imported. {took[0]}{more}."


def save_campaign(window: MainWindow, source: Source, path: Path) -> None:
    """Save an imported campaign as a file of its own, and open it."""

    def save() -> None:
        with new_campaign(path, library=False) as draft:
            bring_in(draft, source, Choices())

    if window.workspace.attempt(save):
        window.open_wanted.emit(path)
