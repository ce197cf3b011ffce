"""Reveal and Hide: the card that holds its brushes, and lists the things in a hex."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QButtonGroup, QSizePolicy, QSpinBox, QToolButton

from hexjourney.core.journal import place_id
from hexjourney.operations.revealing import conceal_all, reveal_all
from hexjourney.travel.knowledge import (
    EXPLORED,
    GRADES,
    SEEN,
    UNKNOWN,
    VISITED,
    ThingGrade,
    grade_at,
    grade_so_far,
    knowledge_of,
    set_thing,
)
from hexjourney.travel.sight import Findable, findables
from hexjourney.ui.kit.theme import icon
from hexjourney.ui.kit.widgets import button, column, icon_button, label, row, tip
from hexjourney.ui.main_window import MainWindow
from hexjourney.ui.players.corner import CornerCard
from hexjourney.ui.players.reveal_brush import PICK, RevealBrush, show_veil
from hexjourney.ui.players.thing_list import ThingList
from hexjourney.world.maps import value_at

_BRUSHES = {
    PICK: ("Pick", "cursor-default-outline", "Click a hex to reveal or hide the things in it"),
    UNKNOWN: ("Hide", "eye-off-outline", "Take hexes off the players' map"),
    SEEN: ("Seen", "eye-outline", "Reveal the terrain, landmarks, rivers and roads"),
    VISITED: ("Visited", "shoe-print", "Reveal the open features and zones as well"),
    EXPLORED: ("Explored", "check", "Mark hexes as searched. Hidden things are revealed one by one"),
}


class RevealCard(CornerCard):
    """The Reveal and Hide card. While it is open it has Play mode's tool, and the map wears the party's veil."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window.map_view, right=False)
        self._window = window
        self._view = window.map_view
        self.workspace = window.workspace
        self._borrowed = self._view.tools["play"]
        self.brushes = QButtonGroup(self)
        self.reach = QSpinBox()
        self.brush = RevealBrush(self._view, self.brushes, self.reach)
        for grade, (name, picture, detail) in _BRUSHES.items():
            made = QToolButton()
            made.setText(name)
            made.setIcon(icon(picture))
            made.setToolTip(tip(detail))
            made.setCheckable(True)
            made.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
            self.brushes.addButton(made, grade)
        self.brushes.button(SEEN).setChecked(True)
        self.reach.setRange(1, 20)
        self.reach.setAccessibleName("Brush size")
        self.title = label(role="heading")
        self.about = label(role="quiet", wrap=True)
        self.title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.things = ThingList()
        self.things.chosen.connect(self._set_thing)
        whole = button("Reveal All", self._reveal_all), button("Hide All", self._hide_all)
        self.setLayout(
            column(
                row((self.title, 1), icon_button("close", "Done", self.toggle)),
                row(*self.brushes.buttons(), spacing=0),
                row(label("Size"), self.reach, None, *whole),
                self.about,
                self.things,
                margin=8,
            )
        )
        self.setFixedWidth(max(300, self.sizeHint().width()))
        self.workspace.changed.connect(self.refresh)
        self.workspace.focus_changed.connect(self.refresh)

    def toggle(self) -> None:
        view = self._view
        if self.isHidden():
            self.workspace.set_mode("play")
            self._borrowed = view.tools["play"]
            view.set_tool("play", self.brush)
            self.show()
            self.refresh()
        else:
            self.hide()
            view.set_tool("play", self._borrowed)
            if not (self.workspace.recall("dim_unknown") and self.workspace.mode == "play"):
                view.set_options(veil=None)
        self._window.commands.refresh()

    def refresh(self) -> None:
        workspace = self.workspace
        party = self.workspace.party
        hex_map = self.workspace.hex_map
        if self.isHidden():
            return
        if workspace.mode != "play" or party is None or hex_map is None:
            self.toggle()
            return
        self.title.setText(f"Known to {party.name}")
        show_veil(self._view, None)
        at = workspace.selected
        campaign = workspace.campaign
        listed: list[tuple[Findable, ThingGrade]] = []
        if at is None:
            self.about.setText("Paint on the map, or pick a hex to list what is in it.")
        else:
            found = findables(campaign, hex_map, at)
            grade = grade_at(campaign, party.id, hex_map, at)
            known = knowledge_of(campaign, party.id, hex_map.id)
            state = (
                "GM only, so it passes for the land around it"
                if value_at(campaign, hex_map, "secret", at)
                else GRADES[grade]
            )
            about = f"{hex_map.number(at)} is {state}."
            self.about.setText(about if found else f"{about} Nothing is in it.")
            so_far = grade_so_far(campaign, party, hex_map, at)
            listed = [(thing, known.grade_of(thing.id, thing.visibility, so_far, sighted=True)) for thing in found]
        self.things.show_things("" if at is None else place_id(hex_map.id, at), listed)
        self.adjustSize()

    def _set_thing(self, thing: Findable, grade: ThingGrade) -> None:
        workspace = self.workspace
        verb = "Hide" if grade == "unknown" else "Reveal"
        workspace.edit(
            f"{verb} {thing.name}",
            lambda draft: set_thing(draft, workspace.party_id, workspace.map_id, thing.id, grade),
        )

    def _reveal_all(self) -> None:
        party = self.workspace.party_id
        grade = max(SEEN, self.brushes.checkedId())
        if hex_map := self.workspace.hex_map:
            self.workspace.edit("Reveal the whole map", lambda draft: reveal_all(draft, party, hex_map, grade))

    def _hide_all(self) -> None:
        if hex_map := self.workspace.hex_map:
            self.workspace.edit(
                "Hide the whole map", lambda draft: conceal_all(draft, self.workspace.party_id, hex_map)
            )
