"""The tracker's small forms: someone to add, a new name, and the size of the board."""

from collections.abc import Callable
from typing import Annotated, TypeVar

from pydantic import Field

from hexjourney.combat import staging
from hexjourney.combat.board import MOST_COLUMNS, MOST_ROWS
from hexjourney.combat.fight import Combatant, Fight, Side
from hexjourney.core.dice import Dice
from hexjourney.core.errors import Refusal
from hexjourney.core.records import Ref, Value
from hexjourney.operations import overrules
from hexjourney.ui.kit.dialogs import Dialog
from hexjourney.ui.kit.forms import Form
from hexjourney.ui.kit.keeping import keep_unsent
from hexjourney.ui.kit.unfinished import subject_of
from hexjourney.ui.tracker.controls import FightControls

V = TypeVar("V", bound=Value)
Cover = Annotated[
    str, Field(max_length=80, title="Cover name", description="What the players see, if not the real name")
]


def _ask_for(
    tracker: FightControls, title: str, subject: str, value: V, verb: str, then: Callable[[V], object]
) -> Dialog:
    """Open a form of the value. It stays open, with the reason, while `then` refuses."""
    workspace = tracker.workspace
    dialog = Dialog(tracker, title, 420)
    form = Form(type(value), workspace.campaign)
    form.set_value(value)
    dialog.frame(form, None, confirm=(verb, lambda: workspace.attempt(lambda: then(form.value))))
    keep_unsent(dialog, workspace.unfinished, subject)
    dialog.open()
    return dialog


class _Addition(Value):
    creature: Annotated[str, Ref("creature")] = ""
    count: Dice = Field("1", title="How many", description="A number, or dice such as 2d4")
    character: Annotated[str, Ref("character")] = Field("", title="Or a character")
    side: Side = Field("foes", description="The side that a creature joins. A character joins the party")
    hidden: bool = Field(False, title="Hidden from the players")
    cover: Cover = ""


class _Names(Value):
    name: str = Field(min_length=1, max_length=80)
    cover: Cover = ""


class _Size(Value):
    columns: int = Field(ge=5, le=MOST_COLUMNS)
    rows: int = Field(ge=5, le=MOST_ROWS)


def offer_addition(tracker: FightControls) -> None:
    session = tracker.workspace.session

    def add(new: _Addition) -> None:
        if bool(new.creature) == bool(new.character):
            raise Refusal("Choose either a creature or a character.")
        side = overrules.side_joined(session.campaign, new.character, new.side)
        source = new.creature or new.character
        call = overrules.add.call(
            fight=tracker.fight_id, source=source, side=side, count=new.count, hidden=new.hidden, cover=new.cover
        )
        session.play(tracker.owner, "Add to the fight", call)

    _ask_for(tracker, "Add to the fight", f"addition to {tracker.fight_id}", _Addition(), "Add", add)


def offer_rename(tracker: FightControls, who: Combatant) -> None:
    session = tracker.workspace.session

    def rename(names: _Names) -> None:
        with session.edit(f"Rename {who.name}") as draft:
            staging.rename(draft, who.id, names.name, names.cover)

    names = _Names.model_construct(name=who.name, cover=who.cover)
    _ask_for(tracker, "Rename", subject_of(Combatant, who.id), names, "Rename", rename)


def offer_board_size(tracker: FightControls, fight: Fight) -> None:
    session = tracker.workspace.session

    def resize(size: _Size) -> None:
        with session.edit("Resize the board") as draft:
            board = draft.get(Fight, fight.id).board
            staging.set_board(draft, fight.id, board.but(columns=size.columns, rows=size.rows))

    size = _Size(columns=fight.board.columns, rows=fight.board.rows)
    _ask_for(tracker, "Size of the board", subject_of(Fight, fight.id), size, "Resize", resize)
