"""Whether the party knows each marked line of a key, as an eye that she can click."""

from typing import NamedTuple

from hexjourney.operations.revealing import set_line_known
from hexjourney.text.wording import name_of_line
from hexjourney.travel.knowledge import ThingGrade
from hexjourney.travel.standpoints import Standpoint
from hexjourney.ui.kit.theme import colours
from hexjourney.ui.workspace import Workspace
from hexjourney.world.features import HexKey
from hexjourney.world.keys import key_at


class LineState(NamedTuple):
    picture: str
    colour: str
    about: str


def line_states(workspace: Workspace, key: HexKey) -> dict[str, LineState]:
    """Give the state of each marked line by its digest, or none where there is no party."""
    party = workspace.party
    if party is None or not key.marked():
        return {}
    here = Standpoint(workspace.campaign, party, key.map, (key.hex,))
    theme = colours()
    known = LineState("eye", theme.accent, f"Known to {party.name}. Click to hide it.")
    unknown = f"Unknown to {party.name}. Click to reveal it."
    states: dict[ThingGrade, LineState] = {
        "visited": known,
        "seen": known,
        "rumoured": LineState("ear-hearing", theme.text, f"A rumour to {party.name}. Click to reveal it."),
        "unknown": LineState("eye-off-outline", theme.quiet, unknown if here.is_open else "This hex is GM only."),
    }
    lines = (line for line in key.marked().values() if line.words)
    return {line.digest: states[here.grade_of(key.id_of(line), line.mark)] for line in lines}


def toggle_line(workspace: Workspace, key: HexKey, digest: str) -> None:
    """Reveal a line of the stored key to the party, or hide one that it knows."""
    party = workspace.party
    key = key_at(workspace.campaign, key.map, key.hex)
    line = key.marked().get(digest)
    if party is None or line is None or not line.words:
        return
    hides = Standpoint(workspace.campaign, party, key.map, (key.hex,)).knows(key.id_of(line), line.mark)
    label = f"{'Hide' if hides else 'Reveal'} {name_of_line(line.words)}"
    workspace.edit(label, lambda draft: set_line_known(draft, party, key, key.id_of(line), known=not hides))
