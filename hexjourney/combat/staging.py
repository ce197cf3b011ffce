"""The GM's edits to a fight that no system needs to hear of: names, hiding, places and the board."""

from hexjourney.combat.board import LAYOUT, Board
from hexjourney.combat.encounters import CombatChoice
from hexjourney.combat.fight import Combatant, enter, roster, tell
from hexjourney.combat.hiding import close_ranks
from hexjourney.core.draft import Draft
from hexjourney.core.errors import Refusal
from hexjourney.core.hexes import Hex, distance


def _fighter(draft: Draft, id: str) -> Combatant:
    who = draft.get(Combatant, id)
    enter(draft, who.fight)
    return who


def rename(draft: Draft, id: str, name: str, cover: str) -> None:
    who = _fighter(draft, id)
    name = name.strip()
    if not name:
        raise Refusal("A combatant needs a name.")
    if any(other.name == name and other.id != id for other in roster(draft, enter(draft, who.fight))):
        raise Refusal(f"There is already a {name} in this fight.")
    if name != who.name:
        tell(draft, "fight.renamed", "overrule", "{who} is now called {name}.", who, name=name)
    draft.put(who.but(name=name, cover=cover.strip()))
    if name == who.name:
        close_ranks(draft, who.fight)


def set_hidden(draft: Draft, id: str, hidden: bool) -> None:
    close_ranks(draft, draft.put(_fighter(draft, id).but(hidden=hidden)).fight)
    who = draft.get(Combatant, id)
    if hidden:
        tell(draft, "fight.hidden", "overrule", "{who} is hidden from the players.", who)
    else:
        tell(draft, "fight.appears", "deed", "{who} appears.", who, public=True)


def reveal_all(draft: Draft, fight_id: str) -> None:
    for who in roster(draft, enter(draft, fight_id)):
        if who.hidden:
            tell(draft, "fight.appears", "deed", "{who} appears.", draft.put(who.but(hidden=False)), public=True)


def put_at(draft: Draft, id: str, at: Hex) -> None:
    """Move someone at no cost."""
    who = _fighter(draft, id)
    board = enter(draft, who.fight).board
    if board.on and at not in board.open_hexes:
        raise Refusal("That hex is blocked, or off the board.")
    tell(draft, "fight.placed", "overrule", "The GM moves {who}.", who)
    draft.put(who.but(hex=at if board.on else Hex(at[0], 0)))


def turn(draft: Draft, id: str, facing: int) -> None:
    draft.put(_fighter(draft, id).but(facing=facing % 6))


def close_the_distance(draft: Draft, fight_id: str) -> None:
    """With the board off, put everyone within reach of everyone."""
    for who in roster(draft, enter(draft, fight_id)):
        draft.put(who.but(hex=Hex(0 if who.side == "party" else 1, 0)))
    draft.log("fight.closed_up", "overrule", "The GM puts everyone within reach.")


def set_blocked(draft: Draft, fight_id: str, hexes: set[Hex], blocked: bool) -> None:
    """Block or open some hexes of the board. A hex that someone stands on stays open."""
    fight = enter(draft, fight_id)
    now = set(fight.board.blocked)
    free = (hexes & fight.board.open_hexes) - {who.hex for who in roster(draft, fight)}
    draft.put(fight.but(board=fight.board.but(blocked=tuple(sorted(now | free if blocked else now - hexes)))))


def set_picture(draft: Draft, fight_id: str, picture: str) -> None:
    fight = enter(draft, fight_id)
    draft.put(fight.but(board=fight.board.but(picture=picture)))


def switch_board(draft: Draft, fight_id: str, on: bool) -> None:
    """Turn a fight's board on or off. Later fights begin the same way."""
    draft.put(draft.settings(CombatChoice).but(board=on))
    set_board(draft, fight_id, enter(draft, fight_id).board.but(on=on))


def set_board(draft: Draft, fight_id: str, board: Board) -> None:
    """Replace a fight's board. Everyone keeps their place, or takes the nearest that the new board has free."""
    fight = enter(draft, fight_id)
    free = set(board.open_hexes)
    everyone = roster(draft, fight)
    if board.on and len(everyone) > len(free):
        raise Refusal(f"That board has no room for {len(everyone)} combatants.")

    def settled(at: Hex) -> Hex:
        if not board.on:
            return Hex(LAYOUT.to_grid(*at)[0], 0)
        at = at if at in free else min(free, key=lambda other: (distance(at, other), abs(other[0] - at[0]), other))
        free.remove(at)
        return at

    for who in everyone:
        draft.put(who.but(hex=settled(who.hex)))
    ground = fight.ground if board.on else tuple(dropped.but(hex=settled(dropped.hex)) for dropped in fight.ground)
    draft.put(fight.but(board=board, ground=ground))
