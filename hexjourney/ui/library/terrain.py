"""The editor of a kind of terrain."""

from PySide6.QtCore import Qt

from hexjourney.core.draft import Draft
from hexjourney.core.pictures import Picture
from hexjourney.core.rulebook_numbers import travel_numbers_class
from hexjourney.presentation.map_scene import look_of
from hexjourney.render.art import GLYPHS, swatch_icon
from hexjourney.ui.kit.forms import ChoiceEditor, Spec
from hexjourney.ui.kit.forms.spec import worded
from hexjourney.ui.kit.pictures import with_picture
from hexjourney.ui.kit.record_editor import RecordEditor, card, scrolling
from hexjourney.ui.kit.widgets import column, icon_button, label, row
from hexjourney.ui.workspace import Workspace
from hexjourney.world.terrain import Terrain

_SWATCH = 96


def _glyphs(spec: Spec) -> ChoiceEditor:
    return ChoiceEditor(spec, {"": "None"} | {name: worded(name) for name in GLYPHS})


class TerrainEditor(RecordEditor):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._swatch = label()
        self._swatch.setFixedSize(_SWATCH, _SWATCH)
        self._swatch.setAlignment(Qt.AlignmentFlag.AlignCenter)
        look = self.form(Terrain, "name colour glyph picture", 2, {"glyph": _glyphs})
        self.browse = icon_button("image-plus", "Use a PNG or SVG of your own", self._choose_picture)
        cards = [
            card("", row(self._swatch, (look, 1), column(None, self.browse), spacing=12)),
            card("Travel", self.form(Terrain, "danger roughness table water fresh_water open_ground", 3)),
            card("Climate and sight", self.form(Terrain, "ti hi wi sight blocks_sight", 5)),
        ]
        if travel_numbers_class(workspace.campaign, Terrain):
            cards.insert(2, card("", self.form(Terrain, "numbers", 6)))
        self.setLayout(column(scrolling(*cards)))

    def _choose_picture(self) -> None:
        id = self.record_id

        def use(draft: Draft, picture: Picture) -> None:
            draft.put(draft.get(Terrain, id).but(picture=picture.id))

        with_picture(self, self.workspace, "Terrain picture", use)

    def refresh(self) -> None:
        if terrain := self.workspace.campaign.find(Terrain, self.record_id):
            self._swatch.setPixmap(swatch_icon(look_of(self.workspace.campaign, terrain), 2 * _SWATCH).pixmap(_SWATCH))
