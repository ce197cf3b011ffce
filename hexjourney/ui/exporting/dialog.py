"""File > Export: what to write, for whom, and how large."""

from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QLocale, QSize, Qt
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QLabel, QSpinBox, QWidget

from hexjourney.core.errors import Refusal
from hexjourney.exports.formats import PARTS, Request, gm_stem, prepare, scene_of, suggested_name
from hexjourney.exports.pdf import MAX_PAGES, tiling
from hexjourney.exports.png import picture
from hexjourney.presentation.map_scene import MapOptions
from hexjourney.presentation.players.view import known_maps
from hexjourney.presentation.scene import Scene
from hexjourney.render.art import MAX_PIXELS
from hexjourney.render.sheet import default_width, sheet_rect, sheet_view
from hexjourney.ui.kit.dialogs import Dialog
from hexjourney.ui.kit.files import choose_save
from hexjourney.ui.kit.progress import run_in_background
from hexjourney.ui.kit.widgets import column, framed, label, row
from hexjourney.ui.main_window import MainWindow
from hexjourney.world.maps import HexMap

_PREVIEW = QSize(380, 320)


class Format(NamedTuple):
    name: str
    suffix: str
    about: str = ""


FORMATS = {
    "png": Format("Map as a picture (PNG)", ".png"),
    "svg": Format("Map as a drawing (SVG)", ".svg"),
    "page": Format("Map on one page (PDF)", ".pdf", "The whole map, as large as the page allows."),
    "tiled": Format("Map over several pages (PDF)", ".pdf"),
    "gazetteer": Format("Gazetteer (PDF)", ".pdf", "The map and its key. Yours adds tables, obstacles and creatures."),
    "md": Format("Journal and key (Markdown)", ".md", "Text for a wiki, a chat or a notes app."),
    "json": Format("Whole campaign (JSON)", ".json", "Everything, secrets included. File > Import reads it back."),
}  # fmt: skip
_PART_NAMES = ("Recap of the last game night", "Key", "Whole journal")


class ExportDialog(Dialog):
    def __init__(self, window: MainWindow, kind: str) -> None:
        super().__init__(window, "Export")
        self._window = window
        self._workspace = window.workspace
        hex_map = self._workspace.hex_map
        party = self._workspace.party
        self.kind = QComboBox()
        self.version = QComboBox()
        self.paper = QComboBox()
        self.map = QComboBox()
        self.map.setMinimumContentsLength(12)
        self.map.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        for id, each in FORMATS.items():
            if hex_map or id in ("md", "json"):
                self.kind.addItem(each.name, id)
        self.kind.setCurrentIndex(max(0, self.kind.findData(kind)))
        self.version.addItem("The GM: everything, secrets included", "gm")
        if party:
            self.version.addItem("The players: what the party knows", "party")
        self.version.addItem("The players: all the land, no secrets", "land")
        self.paper.addItems(["A4", "Letter"])
        if QLocale().measurementSystem() == QLocale.MeasurementSystem.ImperialUSSystem:
            self.paper.setCurrentIndex(1)
        self.pixels = _number(16, MAX_PIXELS, 2000, " pixels")
        self.millimetres = _number(3, 150, 25, " mm")
        self.parts = {part: QCheckBox(name) for part, name in zip(PARTS, _PART_NAMES, strict=True)}
        self._ticks = framed(column(*self.parts.values(), spacing=3))
        self._form = QFormLayout()
        fields = {
            "Export": self.kind, "For": self.version, "Map": self.map, "Width": self.pixels, "Paper": self.paper,
            "Hex size": self.millimetres, "Include": self._ticks,
        }  # fmt: skip
        for title, widget in fields.items():
            self._form.addRow(title, widget)
        self.summary = label(role="quiet", wrap=True)
        self.preview = QLabel()
        self.preview.setFixedSize(_PREVIEW)
        self.preview.setAlignment(Qt.AlignmentFlag.AlignCenter)
        choices = column(self._form, self.summary, None, spacing=10)
        parts = row(framed(column(self.preview, margin=6), "card"), choices, spacing=16)
        self.frame(parts, confirm=("Export…", self._choose_file))
        self.kind.setFocus()
        self._scene: Scene | None = None
        for box in self.parts.values():
            box.setChecked(True)
            box.toggled.connect(self._describe)
        for changed in (self.paper.currentIndexChanged, self.pixels.valueChanged, self.millimetres.valueChanged):
            changed.connect(self._describe)
        self.kind.currentIndexChanged.connect(self._on_choice)
        self.version.currentIndexChanged.connect(self._list_maps)
        self.map.activated.connect(self._on_choice)
        self._shown: tuple[str, str] | None = None
        self._list_maps()

    def _list_maps(self) -> None:
        """List the maps that this version can show.

        Hers starts on the map that she is looking at. Theirs never does, as they may not know of it.
        """
        workspace = self._workspace
        version = self.version.currentData()
        campaign = workspace.campaign
        party = workspace.party
        self.map.clear()
        for hex_map in known_maps(campaign, workspace.party_id) if version == "party" else campaign.all(HexMap):
            self.map.addItem(hex_map.name, hex_map.id)
        wanted = workspace.map_id
        if version != "gm":
            wanted = party.map if party else ""
        self.map.setCurrentIndex(max(0, self.map.findData(wanted)))
        self._on_choice()

    def choose_recap(self) -> None:
        """Choose the last game night alone, as the players may read it."""
        self.version.setCurrentIndex(self.version.findData("party"))
        for part, box in self.parts.items():
            box.setChecked(part == "recap")

    def request(self) -> Request:
        kind = self.kind.currentData()
        shown = self._window.map_view.options
        version = "gm" if kind == "json" else self.version.currentData()
        return Request(
            map=self.map.currentData() or "",
            party="" if version == "gm" else self._workspace.party_id,
            players=version != "gm",
            all_land=version == "land",
            options=MapOptions(shown.hidden, shown.overlay),
            width=self.pixels.value(),
            paper="letter" if self.paper.currentIndex() else "a4",
            hex_mm=self.millimetres.value() if kind == "tiled" else None,
            gazetteer=kind == "gazetteer",
            parts=tuple(part for part, box in self.parts.items() if box.isChecked()),
        )

    def _on_choice(self) -> None:
        kind = self.kind.currentData()
        rows: dict[QWidget, bool] = {
            self.version: kind != "json",
            self.map: kind != "json" and self.map.count() > 1,
            self.pixels: kind in ("png", "svg"),
            self.paper: FORMATS[kind].suffix == ".pdf",
            self.millimetres: kind == "tiled",
            self._ticks: kind == "md",
        }
        for widget, shown in rows.items():
            self._form.setRowVisible(widget, shown)
        version = "gm" if kind == "json" else self.version.currentData()
        self.go.setText("Export with Secrets…" if version == "gm" else "Export for the Players…")
        request = self.request()
        if request.map and (version, request.map) != self._shown:
            usual = self._scene is None or self.pixels.value() == default_width(self._scene)
            self._shown = version, request.map
            self._scene = scene_of(self._workspace.campaign, request)
            if usual:
                self.pixels.setValue(default_width(self._scene))
            self._show_preview(self._scene)
        self._describe()

    def _show_preview(self, scene: Scene) -> None:
        ratio = self.devicePixelRatioF()
        whole = sheet_rect(scene)
        size = whole.size().scaled(_PREVIEW.toSizeF() * ratio, Qt.AspectRatioMode.KeepAspectRatio).toSize()
        # Drawn larger and shrunk, so that it has the look of the export and not of a distant map.
        large = picture(scene, sheet_view(scene, max(1, size.width() * 3)))
        shrunk = QPixmap.fromImage(large.scaled(size, mode=Qt.TransformationMode.SmoothTransformation))
        shrunk.setDevicePixelRatio(ratio)
        self.preview.setPixmap(shrunk)

    def _describe(self) -> None:
        self.summary.clear()
        self.go.setEnabled(self.attempt(lambda: self.summary.setText(self._outcome(self.request()))))

    def _outcome(self, request: Request) -> str:
        kind = self.kind.currentData()
        if kind == "md" and not request.parts:
            raise Refusal("Tick at least one part.")
        if self._scene and kind in ("png", "svg"):
            sheet = sheet_view(self._scene, request.width)
            return f"{sheet.width:,} × {sheet.height:,} pixels."
        if self._scene and request.hex_mm:
            across, down, landscape = tiling(self._scene, request.paper, request.hex_mm)
            if across * down > MAX_PAGES:
                raise Refusal(f"That would take {across * down:,} pages, and the limit is {MAX_PAGES}.")
            return f"{across} × {down} pages, {'landscape' if landscape else 'upright'}, which overlap a little."
        return FORMATS[kind].about

    def _choose_file(self) -> None:
        window = self._window
        request = self.request()
        kind = self.kind.currentData()
        suffix = FORMATS[kind].suffix
        session = self._workspace.session
        if kind == "json":
            name = gm_stem(session.path.stem if session.path else "") + suffix
        else:
            name = suggested_name(session.campaign, request, suffix)
        self.accept()
        choose_save(
            window, "Export", name, f"{suffix[1:].upper()} (*{suffix})",
            lambda path: window.workspace.attempt(lambda: _export(window, request, suffix, path)),
        )  # fmt: skip


def _number(low: int, high: int, value: int, unit: str) -> QSpinBox:
    box = QSpinBox()
    box.setRange(low, high)
    box.setValue(value)
    box.setSuffix(unit)
    return box


def _export(window: MainWindow, request: Request, suffix: str, path: Path) -> None:
    if path.suffix.lower() != suffix:
        raise Refusal(f"Nothing was written: this export's name must end in {suffix}.")
    work = prepare(window.workspace.campaign, request, path)
    run_in_background(window, f"Export {path.name}", work, lambda _: window.say(f"Exported to {path.name}."))
