"""The dialog that grows or crops a map."""

import re
from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import Qt

from hexjourney.core.errors import Refusal
from hexjourney.core.hexes import Bounds
from hexjourney.core.records import Value
from hexjourney.core.words import counted
from hexjourney.operations.map_changes import crop_losses, resize_map
from hexjourney.ui.kit.dialogs import Dialog
from hexjourney.ui.kit.forms import Form, NumberEditor
from hexjourney.ui.kit.keeping import keep_unsent
from hexjourney.ui.kit.widgets import label
from hexjourney.ui.main_window import MainWindow
from hexjourney.world.map_editing import (
    regrown,
)
from hexjourney.world.maps import HexMap


class Margins(Value):
    left: int = 0
    top: int = 0
    right: int = 0
    bottom: int = 0


class ResizeDialog(Dialog):
    """Says what a crop would delete, before anything changes."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window, "Grow or Crop", 420)
        self.workspace = window.workspace
        self._map = self.workspace.campaign.get(HexMap, self.workspace.map_id)
        self.form = Form(Margins, self.workspace.campaign, columns=4)
        self.form.set_value(Margins())
        self.form.edited.connect(self._explain)
        self.outcome = label()
        self.losses = label(role="warning", wrap=True)
        self.losses.setMinimumHeight(4 * self.fontMetrics().height())
        self.losses.setAlignment(Qt.AlignmentFlag.AlignTop)
        for editor in self.form.editors.values():
            # The warning must be up before she presses Enter.
            editor.box.textChanged.connect(partial(self._on_typing, editor))
        how = label(
            "Columns or rows to add on each side. A negative number crops. No hex changes its number.",
            "quiet",
            wrap=True,
        )
        resize = partial(self.workspace.attempt, self._resize)
        self.frame(how, self.form, self.outcome, self.losses, None, confirm=("Resize", resize))
        self._explain()
        keep_unsent(self, self.workspace.unfinished, f"margins of {self._map.id}")
        self.open()

    @staticmethod
    def _on_typing(editor: NumberEditor, text: str) -> None:
        if editor.kept.typing and re.fullmatch(r"\s*[-−+]?\d+\s*", text):
            editor.finish()

    def _bounds(self) -> Bounds:
        margins: Margins = self.form.value
        return regrown(self._map.bounds, margins.left, margins.top, margins.right, margins.bottom)

    def _explain(self) -> None:
        try:
            bounds = self._bounds()
        except Refusal as refusal:
            self.outcome.clear()
            self.losses.clear()
            self.complain(str(refusal))
            return
        self.complain("")
        old = self._map.bounds
        self.outcome.setText(f"{old.columns:,} × {old.rows:,} becomes {bounds.columns:,} × {bounds.rows:,}.")
        self.losses.setText(" ".join(self._losses(bounds)))
        self.go.setText("Crop and Delete" if self.losses.text() else "Resize")

    def _losses(self, bounds: Bounds) -> Iterator[str]:
        lost = crop_losses(self.workspace.campaign, self._map, bounds)
        number = self._map.number
        if keys := lost.keys:
            named = ", ".join(f"{number(key.hex)} {key.title[:30]}".strip() for key in keys[:4])
            yield f"This deletes {counted(len(keys), 'keyed hex', 'keyed hexes')}: {named}{'…' if keys[4:] else '.'}"
        counts = {
            "icon": len(lost.features),
            "label": len(lost.labels),
            "zone": len(lost.zones),
            "path": len(lost.paths),
        }
        if others := [counted(count, noun) for noun, count in counts.items() if count]:
            yield f"It cuts off all or part of {', '.join(others)}."
        for party, at in lost.parties:
            yield f"{party.name} moves to {number(at)}."

    def _resize(self) -> None:
        with self.workspace.session.edit("Resize map") as draft:
            resize_map(draft, draft.get(HexMap, self._map.id), self._bounds())
