"""The generator's dialogs: one for a new map, and one to refill a selection."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit

from hexjourney.app.snapshots import snapshot
from hexjourney.core.campaign import Campaign, Snapshot
from hexjourney.core.draft import Draft
from hexjourney.core.journal import Page
from hexjourney.core.names import unused_name
from hexjourney.core.pictures import Picture, PictureBytes
from hexjourney.core.words import counted
from hexjourney.presentation.map_scene import MapOptions, map_scene
from hexjourney.presentation.scene import Scene
from hexjourney.render.geometry import extent
from hexjourney.travel.party import Party
from hexjourney.ui.generating.controls import RecipeControls
from hexjourney.ui.generating.preview import Preview
from hexjourney.ui.kit.dialogs import Dialog
from hexjourney.ui.kit.keeping import keep_unsent
from hexjourney.ui.kit.progress import Report
from hexjourney.ui.kit.widgets import after_pause, column, label, row
from hexjourney.ui.main_window import MainWindow
from hexjourney.ui.map_editor.selection import paint_area
from hexjourney.world.clips import Area
from hexjourney.world.generation.recipe import Recipe
from hexjourney.world.generation.surroundings import Surroundings, survey
from hexjourney.world.generation.world import World, generate
from hexjourney.world.generation.writing import add_map, write_world
from hexjourney.world.maps import HexMap
from hexjourney.world.terrain import Terrain


def _previewed(
    base: Campaign, map_id: str, around: Surroundings | None, recipe: Recipe, report: Report
) -> tuple[World, Scene]:
    world = generate(recipe, lambda done: report(done * 0.85), around)
    draft = Draft(base)
    report(0.85)
    if map_id:
        write_world(draft, map_id, world)
    else:
        map_id = add_map(draft, world).id
    report(0.95)
    return world, map_scene(draft, map_id, MapOptions(hidden=frozenset({"keys", "numbers"})))


def _summary(world: World) -> str:
    counts = {
        "keyed place": sum(1 for place in world.places if place.key),
        "river": sum(1 for path in world.paths if path.kind == "river"),
        "road": sum(1 for path in world.paths if path.kind != "river"),
    }
    listed = ", ".join(counted(count, name) for name, count in counts.items())
    return f"{listed}. Scroll to zoom, and drag to look around."


class _GeneratorDialog(Dialog):
    """A recipe's controls beside its preview. Nothing changes until she accepts, and she gets what it shows."""

    def __init__(
        self,
        window: MainWindow,
        title: str,
        verb: str,
        controls: RecipeControls,
        base: Campaign,
        map_id: str,
        around: Surroundings | None,
    ) -> None:
        super().__init__(window, title)
        self.workspace = window.workspace
        self._work = partial(_previewed, base, map_id, around)
        self._accepting = False
        self.controls = controls
        self.preview = Preview()
        self.status = label("", "quiet", wrap=True)
        self.side = column(controls, None, spacing=12)
        controls.setFixedWidth(340)
        parts = row(self.side, (self.preview, 1), spacing=16)
        self.frame((parts, 1), confirm=(verb, self._keep_when_ready), aside=self.status)
        self.resize(max(900, int(window.width() * 0.85)), max(520, int(window.height() * 0.85)))
        self._pause = after_pause(self, 40, self._refresh)
        controls.changed.connect(self._on_control)
        self.preview.ready.connect(self._on_ready)
        self.preview.refused.connect(self._on_refused)
        self._refresh()

    def _on_control(self) -> None:
        self._accepting = False
        # Not restarted, so that the preview keeps up with a slider while it is being dragged.
        if not self._pause.isActive():
            self._pause.start()

    def _refresh(self) -> None:
        self._say("Generating…")
        self.preview.start(partial(self._work, self.controls.recipe()))

    def _say(self, text: str) -> None:
        self.status.setText(text)
        self.complain("")
        self.go.setEnabled(True)

    def _on_refused(self, reason: str) -> None:
        self._accepting = False
        self.status.clear()
        self.complain(reason)
        self.go.setEnabled(False)

    def _on_ready(self) -> None:
        if world := self.preview.world:
            self._say(_summary(world))
            if self._accepting:
                self.confirm()

    def _keep_when_ready(self) -> bool:
        world = self.preview.world
        self._accepting = world is None or self._pause.isActive()
        if world is None or self._accepting:
            return False
        # Saving is one transaction on this thread, and for the largest maps it is long enough to notice.
        self._say("Saving…")
        self.status.repaint()
        self.setCursor(Qt.CursorShape.WaitCursor)
        kept = self.keep(world)
        self.unsetCursor()
        self.status.setText(_summary(world))
        return kept

    def done(self, result: int) -> None:
        self._pause.stop()
        self.preview.stop()
        super().done(result)

    def keep(self, world: World) -> bool:
        raise NotImplementedError


class GenerateDialog(_GeneratorDialog):
    def __init__(self, window: MainWindow) -> None:
        campaign = window.workspace.campaign
        terrains = campaign.all(Terrain)
        pictures = [picture for terrain in terrains if (picture := campaign.find(Picture, terrain.picture))]
        contents = filter(None, (campaign.find(PictureBytes, picture.digest) for picture in pictures))
        art = Snapshot([*terrains, *pictures, *contents])
        super().__init__(window, "Generate Map", "Add Map", RecipeControls(), art, "", None)
        self.name = QLineEdit()
        self.controls.form.insertRow(0, "Name", self.name)
        self.setTabOrder(self.name, self.controls.seed)
        self.preview.ready.connect(self._suggest_name)
        keep_unsent(self, self.workspace.unfinished, "generated map")

    def _suggest_name(self) -> None:
        if self.preview.world:
            self.name.setPlaceholderText(self.preview.world.name)

    def keep(self, world: World) -> bool:
        taken = (other.name for other in self.workspace.campaign.all(HexMap))
        name = unused_name(self.name.text().strip() or world.name, taken)
        made = []
        if kept := self.workspace.edit("Generate map", lambda draft: made.append(add_map(draft, world, name))):
            self.workspace.set_map(made[0].id)
        return kept


class RefillDialog(_GeneratorDialog):
    def __init__(self, window: MainWindow, hex_map: HexMap, selected: Area) -> None:
        campaign = window.workspace.campaign
        parties = [party.hex for party in campaign.all(Party) if party.map == hex_map.id]
        around = survey(campaign, hex_map, selected, parties)
        controls = RecipeControls((around.bounds, hex_map.layout), around.dials)
        base = snapshot(campaign, without=[Page])
        super().__init__(window, "Refill Selection", "Refill", controls, base, hex_map.id, around)
        self._map_id = hex_map.id
        changing = int(around.free.sum())
        note = (
            f"Hexes to refill: {changing:,}. Spared: {len(selected) - changing:,}, for having a key, feature, label, "
            "zone, path, edge or party."
        )
        self.side.insertWidget(1, label(note, "quiet", wrap=True))
        self.preview.canvas.overlays.append(lambda painter, canvas: paint_area(painter, canvas, selected))
        self.preview.canvas.fit(extent(hex_map.layout, selected.bounds.grown(2).overlap(hex_map.bounds)))

    def keep(self, world: World) -> bool:
        return self.workspace.edit("Refill selection", lambda draft: write_world(draft, self._map_id, world))
