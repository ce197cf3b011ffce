"""Going back: whole scenes, any step of the history, and single deleted records."""

from itertools import groupby

from hexjourney.app.backups import Backups
from hexjourney.app.restoring import Deleted, deleted_records, restore_record
from hexjourney.core.references import describe
from hexjourney.storage.history import HistoryStep
from hexjourney.ui.kit.dialogs import ListDialog
from hexjourney.ui.kit.widgets import ask
from hexjourney.ui.main_window import MainWindow
from hexjourney.ui.shell.recovery import when
from hexjourney.world.maps import HexMap

_MOST_NAMED = 8
_GOING_BACK = "Before going back"


def undo_scene(window: MainWindow, kind: str) -> None:
    """Rewind the latest scene of a kind, after naming anything else that would go with it."""
    session = window.workspace.session
    scene = session.history.latest_scene(f"{kind}:")
    first = session.history.scene_start(scene) if scene else None
    if first is None:
        window.say(f"There is no {kind} to undo.")
        return
    steps = session.history.done_since(first.number)
    own = {step.action or step.number for step in steps if scene in step.scenes}
    others = list(dict.fromkeys(step.label for step in steps if (step.action or step.number) not in own))

    def rewind() -> None:
        Backups(session.database).take(_GOING_BACK)
        if window.workspace.attempt(lambda: session.rewind(first)):
            window.say(f"The {kind} is undone. Redo brings it back, with the same dice.")

    if not others:
        rewind()
        return
    named = "\n".join(f"• {label}" for label in others[:_MOST_NAMED])
    more = f"\n• and {len(others) - _MOST_NAMED} more" if len(others) > _MOST_NAMED else ""
    text = f"Undoing the {kind} also undoes what was done since it began:\n\n{named}{more}"
    ask(window.in_front(), f"Undo {kind}", text, {"Undo all of it": rewind, "Cancel": None})


class HistoryList(ListDialog[int]):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window, "History", ("Action", "State", "When"), "Go to just after this", self._jump)
        self._workspace = window.workspace
        window.workspace.changed.connect(self._list)
        self._list()

    def _list(self) -> None:
        history = self._workspace.session.history
        steps = history.steps()
        present = history.present()
        ahead = {present}
        for step in steps:
            if step.undone and step.parent in ahead:
                ahead.add(step.number)

        def state(step: HistoryStep) -> str:
            if step.number == present:
                return "now"
            if not step.undone:
                return ""
            return "undone" if step.number in ahead else "set aside"

        actions = [list(same)[-1] for _, same in groupby(steps, lambda s: (s.action or s.number, bool(s.undone)))]
        rows = [(step.number, (step.label, state(step), when(step.made))) for step in reversed(actions)]
        rows.append((0, ("The start of the history", "" if present else "now", "")))
        note = "Going back loses nothing. A new change sets the undone actions aside, and you can still go to them."
        self.fill(rows, note, [number for number, _ in rows].index(present))

    def _jump(self, number: int) -> None:
        if not self._workspace.session.history.to_redo():
            Backups(self._workspace.session.database).take(_GOING_BACK)
        self._workspace.attempt(lambda: self._workspace.session.jump_to(number))


class DeletedList(ListDialog[Deleted]):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window, "Restore something deleted", ("Deleted", "Where", "When"), "Restore", self._restore)
        self._workspace = window.workspace
        window.workspace.changed.connect(self._list)
        self._list()

    def _list(self) -> None:
        rows = [
            (gone, (name[0].upper() + name[1:], self._where(gone), when(gone.step.made)))
            for gone in deleted_records(self._workspace.session)
            if (name := describe(gone.record))
        ]
        self.fill(rows, "It comes back alone: nothing else is undone." if rows else "Nothing has been deleted.")

    def _where(self, gone: Deleted) -> str:
        hex_map = self._workspace.campaign.find(HexMap, getattr(gone.record, "map", ""))
        if hex_map is None:
            return ""
        at = next(filter(hex_map.holds, gone.hexes), None)
        return hex_map.name if at is None else f"{hex_map.name}, {hex_map.number(at)}"

    def _restore(self, gone: Deleted) -> None:
        self._workspace.attempt(lambda: restore_record(self._workspace.session, gone))
