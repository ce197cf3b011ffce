"""The properties of the chosen zone or link."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QFrame

from hexjourney.core.hexes import Layout
from hexjourney.core.words import counted
from hexjourney.ui.kit.forms import Editor, Form, RecordForm, Spec
from hexjourney.ui.kit.forms.compound import RowsEditor
from hexjourney.ui.kit.keeping import typing_for
from hexjourney.ui.kit.widgets import button, column, icon_button, label, row, tip
from hexjourney.ui.kit.zone_view import compass_point
from hexjourney.ui.main_window import MainWindow
from hexjourney.ui.map_editor.choices import ToolChoices
from hexjourney.ui.map_editor.fields import folded_numbers, follow_visibility
from hexjourney.world.zone_graph import ZoneGraph
from hexjourney.world.zones import Link, TableChange, Zone


class SidesEditor(Editor):
    """Chooses some of a hex's sides, with a button for each."""

    def __init__(self) -> None:
        super().__init__()
        self.buttons = [button("", self._on_click) for _ in range(6)]
        for made in self.buttons:
            made.setCheckable(True)
            made.setStyleSheet("padding: 4px 0")
            made.setMinimumWidth(26)
        self.hold(row(*self.buttons, spacing=2))

    def name_sides(self, layout: Layout) -> None:
        for side, made in enumerate(self.buttons):
            made.setText(compass_point(layout, side))
            made.setToolTip(tip(f"Whoever uses the {layout.side_name(side)} side must pass through this zone"))

    def _on_click(self) -> None:
        self.offer(tuple(side for side, made in enumerate(self.buttons) if made.isChecked()))

    def display(self) -> None:
        for side, made in enumerate(self.buttons):
            made.setChecked(side in (self.value or ()))


class _ChangeForm(Form):
    """One change to the encounter table, with only the fields that its kind uses."""

    def display(self) -> None:
        super().display()
        if self.value is not None:
            reweighs = self.value.how == "reweigh"
            self.show_field("table", not reweighs)
            self.show_field("match", reweighs)
            # After Add she types a table's name, and from the list of kinds those letters would pick the map's tools.
            self.setFocusProxy(self.editors["match" if reweighs else "table"])
            self.titles["match"].setText("Rows with")
            self.titles["factor"].setText("Times" if reweighs else "Share")


class ZoneCard(QFrame):
    def __init__(self, window: MainWindow, remove: Callable[[], object]) -> None:
        super().__init__()
        self._window = window
        workspace = window.workspace
        self.setProperty("role", "card")

        def changes(spec: Spec) -> Editor:
            return RowsEditor(spec, lambda _: _ChangeForm(TableChange, workspace.campaign), TableChange)

        form = partial(RecordForm, workspace, Zone)
        self.sides = SidesEditor()
        self.form = form(fields=("name", "visibility", "tn", "bars", "haven"), editors={"bars": lambda _: self.sides})
        self.indices = form(fields=("danger", "ti", "hi", "wi"), columns=4)
        self.lists = form(fields=("obstacles", "table_changes", "notes", "colour"), editors={"table_changes": changes})
        numbers = form(fields=("numbers",))
        follow_visibility(self.form)
        self._forms = self.form, self.indices, self.lists, numbers
        self.extent = label(role="quiet")
        self.paint = icon_button("brush", "Paint this zone over more hexes", self._paint)
        self.destroy_button = button("", self._destroy, detail="A destroyed zone does nothing until it is restored")
        self.remove = icon_button("delete-outline", "Take this zone out of this hex (Del)", remove)
        actions = row(self.extent, None, self.destroy_button, self.paint, self.remove, spacing=2)
        self.setLayout(column(actions, *self._forms[:3], folded_numbers(numbers), margin=8))

    def show_zone(self, zone: Zone, layout: Layout) -> None:
        for form in self._forms:
            form.show_record(zone.id)
        self.sides.name_sides(layout)
        self.extent.setText(
            f"{'Destroyed' if zone.destroyed else 'Zone'}, in {counted(len(zone.hexes), 'hex', 'hexes')}"
        )
        self.destroy_button.setText("Restore" if zone.destroyed else "Destroy")

    def _destroy(self) -> None:
        zone: Zone = self.form.value
        name = f"{'Restore' if zone.destroyed else 'Destroy'} {zone.name}"
        self._window.workspace.edit(name, lambda draft: draft.put(zone.but(destroyed=not zone.destroyed)))

    def _paint(self) -> None:
        self._window.part(ToolChoices).set(tool="brush", ink="zone", zone=self.form.record_id)


class LinkCard(QFrame):
    """The form of one link between zones. `change(old, new)` saves a link, and removes it if `new` is None."""

    def __init__(self, window: MainWindow, change: Callable[[Link, Link | None], object]) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._link = Link(start="", end="")
        self._unfinished = window.workspace.unfinished
        self.form = Form(Link, window.workspace.campaign, fields=("one_way", "hidden", "tn", "obstacle"))
        self.form.edited.connect(lambda new: change(self._link, new))
        self.heading = label(role="heading", wrap=True)
        self.note = label("This link follows from the zones. To close a side, have a zone bar it.", "quiet", wrap=True)
        self.turn = icon_button(
            "swap-horizontal", "Reverse its direction",
            lambda: change(self._link, self._link.but(start=self._link.end, end=self._link.start)),
        )  # fmt: skip
        self.remove = icon_button("delete-outline", "Delete this link (Del)", lambda: change(self._link, None))
        self.setLayout(
            column(row((self.heading, 1), self.turn, self.remove, spacing=2), self.note, self.form, margin=8)
        )

    def show_link(self, link: Link, graph: ZoneGraph, layout: Layout, place: str) -> None:
        with typing_for(self, self._unfinished, f"link in {place} from {link.start} to {link.end}"):
            self._link = link
            self.form.set_value(link)
        self.form.show_field("tn", link.hidden)
        arrow = "→" if link.one_way else "↔"
        self.heading.setText(f"{graph.name(link.start, layout)} {arrow} {graph.name(link.end, layout)}")
        self.turn.setVisible(link.one_way)
        self.remove.setVisible(link in graph.drawn)
        self.note.setVisible(link not in graph.drawn)
