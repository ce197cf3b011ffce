"""A character's page: name, portrait and figures, over the tabs of their sheets, gear and notes."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QPixmap

from hexjourney.characters.character import Character
from hexjourney.core.draft import Draft
from hexjourney.core.manifests import installed
from hexjourney.core.pictures import Picture
from hexjourney.core.rules_choice import rulebook_name
from hexjourney.presentation.map_scene import image_of
from hexjourney.presentation.scene import Image
from hexjourney.presentation.sheets import figures_of
from hexjourney.render.art import decoded
from hexjourney.ui.kit.figure_tiles import FigureTiles
from hexjourney.ui.kit.files import choose_save
from hexjourney.ui.kit.keeping import finish_typing
from hexjourney.ui.kit.notice import notify
from hexjourney.ui.kit.pictures import with_picture
from hexjourney.ui.kit.record_editor import RecordEditor, card
from hexjourney.ui.kit.widgets import button, column, label, row
from hexjourney.ui.library.health_page import HealthPage
from hexjourney.ui.library.inventory import InventoryEditor
from hexjourney.ui.library.pages import Tab, Tabs
from hexjourney.ui.library.printing import print_sheet
from hexjourney.ui.library.sheet_tabs import sheet_tabs
from hexjourney.ui.workspace import Workspace

_PORTRAIT = 88


class _CharacterNotes(RecordEditor):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.browse = button("Choose a picture…", self._choose_portrait, picture="image-plus")
        portrait = row((self.form(Character, "portrait", 1), 1), self.browse)
        self.setLayout(column(card("", self.form(Character, "notes", 2)), card("", portrait), None))

    def _choose_portrait(self) -> None:
        id = self.record_id

        def use(draft: Draft, picture: Picture) -> None:
            draft.put(draft.get(Character, id).but(portrait=picture.id))

        with_picture(self, self.workspace, "Portrait", use)


class CharacterEditor(RecordEditor):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        tabs: list[Tab] = [tab for own in sheet_tabs(workspace.campaign, for_creature=False).values() for tab in own]
        tabs.insert(1, ("Inventory", InventoryEditor))
        if rulebook := installed().get(rulebook_name(workspace.campaign)):
            tabs.insert(2, ("Health", partial(HealthPage, rulebook=rulebook)))
        tabs.append(("Notes and portrait", _CharacterNotes))
        self.tabs = Tabs(workspace, tabs)
        self.parts.append(self.tabs)
        self.figures = FigureTiles()
        self.portrait = label()
        self.portrait.setFixedSize(_PORTRAIT, _PORTRAIT)
        self.portrait.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.portrait.hide()
        self._image: Image | None = None
        self.print_button = button("Print…", self._choose_file, picture="printer", detail="Save this sheet as a PDF")
        who = column(row((self.form(Character, "name", 1), 1), self.print_button), self.figures)
        self.setLayout(column(card("", row(self.portrait, (who, 1), spacing=12)), (self.tabs, 1)))

    def refresh(self) -> None:
        if character := self.workspace.campaign.find(Character, self.record_id):
            self.figures.show_figures(figures_of(self.workspace.campaign, character))
            self._show_portrait(image_of(self.workspace.campaign, character.portrait))

    def _show_portrait(self, image: Image | None) -> None:
        if image == self._image:
            return
        self._image = image
        self.portrait.setVisible(image is not None)
        if image:
            side = 2 * _PORTRAIT
            fitted = decoded(image).scaled(
                side, side, Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
            )
            pixmap = QPixmap.fromImage(fitted)
            pixmap.setDevicePixelRatio(2)
            self.portrait.setPixmap(pixmap)

    def _choose_file(self) -> None:
        finish_typing(self)
        character = self.workspace.campaign.get(Character, self.record_id)
        choose_save(self, "Save the sheet", f"{character.name}.pdf", "PDF (*.pdf)", partial(self._print, character))

    def _print(self, character: Character, path: Path) -> None:
        if self.workspace.attempt(lambda: print_sheet(self.workspace.campaign, character, path)):
            notify(self.window(), f"Saved {path.name}.")
