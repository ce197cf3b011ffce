"""The terrains, icons, regions and zones to paint with."""

from collections.abc import Callable
from typing import Any, NamedTuple

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtGui import QColor, QIcon, QPixmap
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from hexjourney.core.campaign import Campaign
from hexjourney.core.draft import Draft
from hexjourney.core.errors import Refusal
from hexjourney.core.pictures import Picture
from hexjourney.core.references import referrers
from hexjourney.core.rulebook_numbers import travel_numbers
from hexjourney.core.words import counted
from hexjourney.presentation.map_scene import image_of, look_of
from hexjourney.render.art import GLYPHS, ICONS, feature_icon, swatch_icon
from hexjourney.ui.editor.choices import Choices
from hexjourney.ui.editor.pictures import with_picture
from hexjourney.ui.kit.dialogs import Dialog
from hexjourney.ui.kit.forms import RecordForm
from hexjourney.ui.kit.forms.spec import worded
from hexjourney.ui.kit.panel import Panel
from hexjourney.ui.kit.widgets import Part, button, column, icon_button, row, tip
from hexjourney.ui.main_window import MainWindow
from hexjourney.world.features import Region
from hexjourney.world.map_editing import add_region, delete_region
from hexjourney.world.maps import HexMap
from hexjourney.world.terrain import BLANK, Terrain
from hexjourney.world.zone_editing import add_zone
from hexjourney.world.zones import Zone

_ID = Qt.ItemDataRole.UserRole
_CELL, _PICTURE = QSize(109, 33), 28


class Entry(NamedTuple):
    """`look` is whatever its picture depends on, so that an unchanged palette is not drawn again."""

    id: str
    name: str
    look: Any
    detail: str = ""


def patch_icon(colour: str) -> QIcon:
    patch = QPixmap(32, 32)
    patch.fill(QColor(colour))
    return QIcon(patch)


class Palette(Panel):
    """A list whose current row is one of the choices."""

    def __init__(self, window: MainWindow, name: str, *below: Part) -> None:
        super().__init__(window.workspace)
        self.main = window
        self.choices = window.part(Choices)
        self.list = QListWidget()
        self.list.setAccessibleName(name)
        self.list.setUniformItemSizes(True)
        self.list.setMinimumHeight(70)
        self.list.setIconSize(QSize(16, 16))
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._entries: list[Entry] = []
        self.list.itemClicked.connect(self._on_item)
        self.list.currentItemChanged.connect(self._on_key)
        self.choices.changed.connect(self._show_choice)
        self.setLayout(column((self.list, 1), *below))

    def entries(self) -> list[Entry]:
        raise NotImplementedError

    def picture(self, look: Any) -> QIcon:
        return patch_icon(look)

    def chosen(self) -> str:
        raise NotImplementedError

    def choose(self, id: str) -> None:
        raise NotImplementedError

    def as_grid(self) -> None:
        self.list.setFlow(QListWidget.Flow.LeftToRight)
        self.list.setWrapping(True)
        self.list.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.list.setGridSize(_CELL)
        self.list.setIconSize(QSize(_PICTURE, _PICTURE))
        self.list.setWordWrap(True)
        self.list.setStyleSheet("QListWidget { font-size: 11px; }")

    def refresh(self) -> None:
        if (entries := self.entries()) != self._entries:
            self._entries = entries
            with QSignalBlocker(self.list):
                self.list.clear()
                for entry in entries:
                    item = QListWidgetItem(self.picture(entry.look), entry.name, self.list)
                    item.setData(_ID, entry.id)
                    item.setToolTip(tip(f"{entry.name}\n{entry.detail}".strip()))
                    if self.list.gridSize().isValid():
                        item.setSizeHint(_CELL)
        self._show_choice()

    def _show_choice(self) -> None:
        ids = [entry.id for entry in self._entries]
        with QSignalBlocker(self.list):
            self.list.setCurrentRow(ids.index(self.chosen()) if self.chosen() in ids else -1)

    def _on_item(self, item: QListWidgetItem) -> None:
        self.choose(item.data(_ID))

    def _on_key(self, item: QListWidgetItem | None) -> None:
        # A list with no current row takes the first as it gains the focus, which is not her choice.
        if item and any(entry.id == self.chosen() for entry in self._entries):
            self._on_item(item)

    def add(self, label: str, make: Callable[[Draft], str]) -> None:
        """Make a record, and choose it by the id that `make` returns."""
        made: list[str] = []
        if self.workspace.edit(label, lambda draft: made.append(make(draft))):
            self.choose(made[0])

    def add_from_picture(self, title: str, make: Callable[[Draft, Picture], str], then: Callable[[], object]) -> None:
        made: list[str] = []

        def added() -> None:
            self.choose(made[0])
            then()

        with_picture(self.main, title, lambda draft, picture: made.append(make(draft, picture)), added)

    def take_brush(self) -> None:
        """Choosing a paint with a tool that has no use for it means that she wants to paint."""
        if self.choices.tool in ("pointer", "eyedropper"):
            self.choices.set(tool="brush")


class TerrainPalette(Palette):
    def __init__(self, window: MainWindow) -> None:
        self.from_picture = icon_button("image-plus", "New terrain from a PNG or SVG", self._from_picture)
        buttons = row(
            button("Edit…", self.edit, detail="Change the chosen terrain's look and rules"),
            None,
            icon_button("plus", "New terrain, starting from the chosen one", self._new),
            self.from_picture,
        )
        super().__init__(window, "Terrain", buttons)
        self.as_grid()
        self.list.itemDoubleClicked.connect(self.edit)

    def entries(self) -> list[Entry]:
        campaign, order = self.workspace.campaign, {glyph: place for place, glyph in enumerate(GLYPHS)}
        return [
            Entry(it.id, it.name, look_of(campaign, it), _terrain_facts(campaign, it))
            for it in sorted(campaign.all(Terrain), key=lambda it: order.get(it.id, len(order)))
        ]

    def picture(self, look: Any) -> QIcon:
        return swatch_icon(look, round(_PICTURE * self.devicePixelRatioF()))

    def chosen(self) -> str:
        return self.choices.terrain

    def choose(self, id: str) -> None:
        self.choices.set(terrain=id)
        self.take_brush()

    def _copy(self, draft: Draft, **changes: str) -> str:
        like = draft.find(Terrain, self.chosen()) or BLANK
        return draft.put(like.but(id=draft.new_id(), **changes)).id

    def _new(self) -> None:
        self.add("New terrain", lambda draft: self._copy(draft, name="New terrain"))
        self.edit()

    def _from_picture(self) -> None:
        def make(draft: Draft, picture: Picture) -> str:
            return self._copy(draft, name=worded(picture.name), picture=picture.id)

        self.add_from_picture("New terrain", make, self.edit)

    def edit(self) -> None:
        terrain = self.workspace.campaign.find(Terrain, self.chosen())
        if terrain is None:
            self.main.say("Choose a terrain first.")
            return
        from hexjourney.ui.library.terrain import TerrainEditor

        form = TerrainEditor(self.workspace)
        form.setMinimumHeight(440)
        form.show_record(terrain.id)
        dialog = Dialog(self.main, "Terrain", 680)
        dialog.frame((form, 1))
        dialog.open()


class IconPalette(Palette):
    def __init__(self, window: MainWindow) -> None:
        self.remove = icon_button("delete-outline", "Delete this picture of yours", self._delete)
        add = button("Add from PNG or SVG…", self._from_picture, picture="image-plus")
        super().__init__(window, "Icons", row(add, None, self.remove))
        self.as_grid()

    def entries(self) -> list[Entry]:
        campaign = self.workspace.campaign
        others = {it.underlay.picture for it in campaign.all(HexMap) if it.underlay}
        others |= {terrain.picture for terrain in campaign.all(Terrain)}
        own = [picture for picture in campaign.all(Picture) if picture.id not in others]
        return [
            *(Entry(name, worded(name), (name, None)) for name in ICONS),
            *(Entry(it.id, worded(it.name), ("marker", image_of(campaign, it.id))) for it in own),
        ]

    def picture(self, look: Any) -> QIcon:
        return feature_icon(*look)

    def chosen(self) -> str:
        return self.choices.picture or self.choices.icon

    def choose(self, id: str) -> None:
        self.choices.set(icon=id if id in ICONS else "marker", picture="" if id in ICONS else id)

    def _from_picture(self) -> None:
        self.add_from_picture("Add icon", lambda _, picture: picture.id, lambda: None)

    def _show_choice(self) -> None:
        if self.choices.picture and self.workspace.campaign.find(Picture, self.choices.picture) is None:
            self.choices.set(picture="")
        super()._show_choice()
        self.remove.setEnabled(bool(self.choices.picture))

    def _delete(self) -> None:
        def delete(draft: Draft) -> None:
            if users := referrers(draft, Picture, self.chosen()):
                raise Refusal(f"This picture is still used in {counted(len(users), 'place')}. Erase those icons first.")
            draft.delete(Picture, self.chosen())

        self.workspace.edit("Delete picture", delete)


class RegionPalette(Palette):
    def __init__(self, window: MainWindow) -> None:
        self.form = RecordForm(window.workspace, Region, fields=("name", "colour", "table"))
        self.form.titles["table"].setText("Table")
        self.remove = icon_button("delete-outline", "Delete this region", self._delete)
        super().__init__(
            window, "Regions", row(button("Add Region", self._new, picture="plus"), None, self.remove), self.form
        )

    def entries(self) -> list[Entry]:
        return [
            Entry(it.id, it.name, it.colour) for it in self.workspace.campaign.tagged(Region, self.workspace.map_id)
        ]

    def chosen(self) -> str:
        return self.choices.region

    def choose(self, id: str) -> None:
        self.choices.set(region=id)
        self.take_brush()

    def _show_choice(self) -> None:
        super()._show_choice()
        here = any(entry.id == self.chosen() for entry in self._entries)
        self.form.show_record(self.chosen() if here else "")
        self.form.setVisible(here)
        self.remove.setEnabled(here)

    def _new(self) -> None:
        self.add("Add region", lambda draft: add_region(draft, draft.get(HexMap, self.workspace.map_id).id).id)
        self.form.editors["name"].box.selectAll()
        self.form.setFocus()

    def _delete(self) -> None:
        self.workspace.edit("Delete region", lambda draft: delete_region(draft, draft.get(Region, self.chosen())))


class ZonePalette(Palette):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window, "Zones", button("Add Zone at Selected Hex", self._new, picture="plus"))

    def entries(self) -> list[Entry]:
        hex_map = self.workspace.hex_map
        zones = self.workspace.campaign.tagged(Zone, self.workspace.map_id)
        return [Entry(it.id, f"{it.name} ({hex_map.number(it.hexes[0])})", it.colour) for it in zones if hex_map]

    def chosen(self) -> str:
        return self.choices.zone

    def choose(self, id: str) -> None:
        self.choices.set(zone=id)
        self.take_brush()

    def _new(self) -> None:
        def make(draft: Draft) -> str:
            if self.workspace.selected is None:
                raise Refusal("Select a hex with the Pointer first, for the zone to start in.")
            return add_zone(draft, self.workspace.map_id, [self.workspace.selected]).id

        self.add("Add zone", make)


def _terrain_facts(campaign: Campaign, terrain: Terrain) -> str:
    return ", ".join([f"Danger {terrain.danger}", *travel_numbers(campaign, terrain).phrases(terrain)])
