"""Reveal and Hide: a brush for what the party knows of the hexes, and a list for the things in one."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QPainter, QPen
from PySide6.QtWidgets import QButtonGroup, QSizePolicy, QSpinBox, QToolButton

from hexjourney.core import layers
from hexjourney.core.draft import Draft
from hexjourney.core.hexes import Hex, line, within
from hexjourney.core.journal import place_id
from hexjourney.operations.revealing import conceal, conceal_all, reveal, reveal_all
from hexjourney.presentation.players.chart import Spot, chart_of
from hexjourney.travel.knowledge import (
    EXPLORED,
    GRADES,
    SEEN,
    UNKNOWN,
    VISITED,
    ThingGrade,
    grade_at,
    grade_so_far,
    knowledge_layer,
    knowledge_of,
    set_thing,
)
from hexjourney.travel.sight import Findable, findables
from hexjourney.ui.canvas.canvas import HexCanvas
from hexjourney.ui.canvas.tool import Pointer, Tool
from hexjourney.ui.kit.theme import colours, icon
from hexjourney.ui.kit.widgets import button, column, icon_button, label, row, tip
from hexjourney.ui.main_window import MainWindow
from hexjourney.ui.players.corner import CornerCard
from hexjourney.ui.players.thing_list import ThingList
from hexjourney.world.features import features_by_hex
from hexjourney.world.maps import value_at

PICK = -2
_BRUSHES = {
    PICK: ("Pick", "cursor-default-outline", "Click a hex to reveal or hide the things in it"),
    UNKNOWN: ("Hide", "eye-off-outline", "Take hexes off the players' map"),
    SEEN: ("Seen", "eye-outline", "Reveal the terrain, landmarks, rivers and roads"),
    VISITED: ("Visited", "shoe-print", "Reveal the open features and zones as well"),
    EXPLORED: ("Explored", "check", "Mark hexes as searched. Hidden things are revealed one by one"),
}


class Revealer(CornerCard):
    """While it is open it has Play mode's tool, and the map wears the party's veil."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window.map_view, right=False)
        self._window, self._view, self.workspace = window, window.map_view, window.workspace
        self.brush = _Brush(self)
        self._borrowed = self._view.tools["play"]
        self.brushes, self.reach = QButtonGroup(self), QSpinBox()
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
        self.title, self.about = label(role="heading"), label(role="quiet", wrap=True)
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
        workspace, party, hex_map = self.workspace, self.workspace.party, self.workspace.hex_map
        if self.isHidden():
            return
        if workspace.mode != "play" or party is None or hex_map is None:
            self.toggle()
            return
        self.title.setText(f"Known to {party.name}")
        self.show_veil(None)
        at, campaign = workspace.selected, workspace.campaign
        listed: list[tuple[Findable, ThingGrade]] = []
        if at is None:
            self.about.setText("Paint on the map, or pick a hex to list what is in it.")
        else:
            found = findables(campaign, hex_map, at)
            grade, known = grade_at(campaign, party.id, hex_map, at), knowledge_of(campaign, party.id, hex_map.id)
            state = (
                "GM only, so it passes for the land around it"
                if value_at(campaign, hex_map, "secret", at)
                else GRADES[grade]
            )
            self.about.setText(f"{hex_map.number(at)} is {state}." + " Nothing is in it." * (not found))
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

    def show_veil(self, draft: Draft | None) -> None:
        if hex_map := self.workspace.hex_map:
            layer = knowledge_layer(self.workspace.party_id, hex_map.id)
            self._view.set_options(veil=layers.read(draft or self.workspace.campaign, layer, hex_map.bounds))

    def _reveal_all(self) -> None:
        party, grade = self.workspace.party_id, max(SEEN, self.brushes.checkedId())
        if hex_map := self.workspace.hex_map:
            self.workspace.edit("Reveal the whole map", lambda draft: reveal_all(draft, party, hex_map, grade))

    def _hide_all(self) -> None:
        if hex_map := self.workspace.hex_map:
            self.workspace.edit(
                "Hide the whole map", lambda draft: conceal_all(draft, self.workspace.party_id, hex_map)
            )


class _Brush(Tool):
    """A stroke shows on the GM's map as it is made, and reaches the players only when it ends."""

    cursor = Qt.CursorShape.CrossCursor

    def __init__(self, card: Revealer) -> None:
        self._card, self._workspace = card, card.workspace
        self._draft: Draft | None = None
        self._at: Hex | None = None

    def press(self, pointer: Pointer) -> bool:
        if self._card.brushes.checkedId() == PICK:
            # A click left to the map would send the party travelling.
            hex_map = self._workspace.hex_map
            self._workspace.select(pointer.hex if hex_map and hex_map.holds(pointer.hex) else None)
            return True
        self._draft, self._at = Draft(self._workspace.campaign), pointer.hex
        self.move(pointer)
        return True

    def move(self, pointer: Pointer) -> None:
        card, draft, hex_map = self._card, self._draft, self._workspace.hex_map
        if draft and hex_map and self._at is not None:
            hexes = {at for centre in line(self._at, pointer.hex) for at in within(centre, card.reach.value() - 1)}
            if grade := card.brushes.checkedId():
                reveal(draft, self._workspace.party_id, hex_map, hexes, grade)
            else:
                conceal(draft, self._workspace.party_id, hex_map, hexes)
            self._at = pointer.hex
            card.show_veil(draft)

    def release(self, pointer: Pointer) -> None:
        self.move(pointer)
        stroke, self._draft, hex_map = self._draft, None, self._workspace.hex_map
        if stroke and hex_map:
            verb = "Reveal" if self._card.brushes.checkedId() else "Hide"
            self._workspace.edit(f"{verb} hexes", lambda draft: draft.absorb(stroke))
            self._workspace.select(pointer.hex if hex_map.holds(pointer.hex) else None)

    def hover(self, pointer: Pointer | None) -> None:
        self._at = pointer.hex if pointer else None

    def cancel(self) -> None:
        if self._draft:
            self._draft = None
            self._card.show_veil(None)

    def paint(self, painter: QPainter, canvas: HexCanvas) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if canvas.camera.radius >= 16:
            self._paint_eyes(painter, canvas)
        if self._at is not None and self._card.brushes.checkedId() != PICK:
            edge = canvas.outline_of(within(self._at, self._card.reach.value() - 1))
            for colour, width in ((colours().surface, 4), (colours().accent, 2)):
                painter.strokePath(edge, QPen(QColor(colour), width))

    def _paint_eyes(self, painter: QPainter, canvas: HexCanvas) -> None:
        """A shut eye marks each mapped hex that holds a feature of which the party does not know."""
        workspace, shown = self._workspace, canvas.view().rect(1)
        chart = chart_of(workspace.campaign, workspace.party_id, workspace.map_id, False)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(colours().surface))
        for at, features in features_by_hex(workspace.campaign, workspace.map_id).items():
            if shown.contains(*chart.map.layout.centre(at)) and (grade := chart.grade(at)):
                spot = Spot(at, at, grade)
                if not all(chart.knows(it.id, it.visibility, spot) for it in features):
                    corner, out = canvas.point_of(at).toPoint(), round(canvas.camera.radius * 0.45)
                    box = QRect(corner.x() + out - 8, corner.y() - out - 8, 16, 16)
                    painter.drawEllipse(box.adjusted(-2, -2, 2, 2))
                    icon("eye-off-outline").paint(painter, box)
