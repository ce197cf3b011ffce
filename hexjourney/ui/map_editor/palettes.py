"""The terrains, icons, regions and zones to paint with."""

from typing import Any

from PySide6.QtGui import QIcon

from hexjourney.core.campaign import Campaign
from hexjourney.core.draft import Draft
from hexjourney.core.errors import Refusal
from hexjourney.core.pictures import Picture
from hexjourney.core.rulebook_numbers import travel_numbers
from hexjourney.presentation.map_scene import image_of, look_of
from hexjourney.render.art import GLYPHS, ICONS, feature_icon, swatch_icon
from hexjourney.ui.kit.dialogs import Dialog
from hexjourney.ui.kit.forms import RecordForm
from hexjourney.ui.kit.forms.spec import worded
from hexjourney.ui.kit.widgets import button, icon_button, row
from hexjourney.ui.main_window import MainWindow
from hexjourney.ui.map_editor.palette import PICTURE_SIDE, Palette, PaletteEntry
from hexjourney.world.features import Region
from hexjourney.world.map_editing import add_region, delete_region
from hexjourney.world.maps import HexMap
from hexjourney.world.mark_editing import delete_icon_picture
from hexjourney.world.terrain import BLANK, Terrain
from hexjourney.world.zone_editing import add_zone
from hexjourney.world.zones import Zone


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

    def entries(self) -> list[PaletteEntry]:
        campaign = self.workspace.campaign
        order = {glyph: place for place, glyph in enumerate(GLYPHS)}
        return [
            PaletteEntry(it.id, it.name, look_of(campaign, it), _terrain_facts(campaign, it))
            for it in sorted(campaign.all(Terrain), key=lambda it: order.get(it.id, len(order)))
        ]

    def picture(self, look: Any) -> QIcon:
        return swatch_icon(look, round(PICTURE_SIDE * self.devicePixelRatioF()))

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

    def entries(self) -> list[PaletteEntry]:
        campaign = self.workspace.campaign
        others = {it.underlay.picture for it in campaign.all(HexMap) if it.underlay}
        others |= {terrain.picture for terrain in campaign.all(Terrain)}
        own = [picture for picture in campaign.all(Picture) if picture.id not in others]
        return [
            *(PaletteEntry(name, worded(name), (name, None)) for name in ICONS),
            *(PaletteEntry(it.id, worded(it.name), ("marker", image_of(campaign, it.id))) for it in own),
        ]

    def picture(self, look: Any) -> QIcon:
        return feature_icon(*look)

    def chosen(self) -> str:
        return self.choices.picture or self.choices.icon

    def choose(self, id: str) -> None:
        self.choices.set(icon=id if id in ICONS else "marker", picture="" if id in ICONS else id)

    def _from_picture(self) -> None:
        self.add_from_picture("Add icon", lambda draft, picture: draft.put(picture.but(icon=True)).id, lambda: None)

    def _show_choice(self) -> None:
        if self.choices.picture and self.workspace.campaign.find(Picture, self.choices.picture) is None:
            self.choices.set(picture="")
        super()._show_choice()
        self.remove.setEnabled(bool(self.choices.picture))

    def _delete(self) -> None:
        self.workspace.edit("Delete picture", lambda draft: delete_icon_picture(draft, self.chosen()))


class RegionPalette(Palette):
    def __init__(self, window: MainWindow) -> None:
        self.form = RecordForm(window.workspace, Region, fields=("name", "colour", "table"))
        self.form.titles["table"].setText("Table")
        self.remove = icon_button("delete-outline", "Delete this region", self._delete)
        super().__init__(
            window, "Regions", row(button("Add Region", self._new, picture="plus"), None, self.remove), self.form
        )

    def entries(self) -> list[PaletteEntry]:
        return [
            PaletteEntry(it.id, it.name, it.colour)
            for it in self.workspace.campaign.tagged(Region, self.workspace.map_id)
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

    def entries(self) -> list[PaletteEntry]:
        hex_map = self.workspace.hex_map
        zones = self.workspace.campaign.tagged(Zone, self.workspace.map_id)
        return [PaletteEntry(it.id, f"{it.name} ({hex_map.number(it.hexes[0])})", it.colour) for it in zones if hex_map]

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
