"""A fight as plain data, for the tracker and, once filtered, for the players' screen."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal

from hexjourney.combat.board import FEET, Board
from hexjourney.combat.fight import Combatant, Result, Side, Standing
from hexjourney.core.hexes import Hex, distance
from hexjourney.core.procedures import Call

Health = Literal["unhurt", "hurt", "bloodied", "barely standing", "down", "dead", "waiting"]
Shape = Literal["scale", "rounds", "hand-over", "countdown"]


@dataclass(frozen=True, slots=True)
class FighterGauge:
    """A number that the GM can overrule, from `low` to `high`. A `bar` is drawn as a share of `high`."""

    id: str
    label: str
    value: int
    low: int
    high: int
    bar: bool = False
    detail: str = ""


@dataclass(frozen=True, slots=True)
class FighterToken:
    """All that the board and the turn order know of a fighter. `reach` is in feet."""

    id: str
    name: str
    side: Side
    state: Standing | Literal["fled", "surrendered", "helpless"]
    health: Health
    hex: Hex
    facing: int
    reach: int = 5
    hidden: bool = False
    mark: str = ""

    @property
    def initials(self) -> str:
        return self.mark or _marks((self.name,))[0]


@lru_cache(maxsize=1024)
def _marks(names: tuple[str, ...]) -> tuple[str, ...]:
    """Give each name its own mark: `Er` for Eric, `BC` for Bandit Chief, `W3` for Wolf 3, then `Wi3` for Wight 3."""
    letters: dict[tuple[str, bool], str] = {}
    marks = []
    for name in names:
        words = name.split() or ["?"]
        number = words.pop()[-3:] if len(words) > 1 and words[-1].isdigit() else ""
        kind = (" ".join(words), bool(number))
        first = words[0][0].upper()
        if kind not in letters:
            later = [word[0].upper() for word in words[:0:-1]]
            pairs = [first + second for second in (*later, *"".join(words)[1:].lower())]
            wanted = [first, *later, *pairs] if number or not pairs else pairs
            taken = {given for (_, numbered), given in letters.items() if numbered == bool(number)}
            letters[kind] = next((each for each in wanted if each not in taken), wanted[0])
        marks.append(letters[kind] + number)
    return tuple(marks)


def told_apart(tokens: Sequence[FighterToken]) -> list[FighterToken]:
    """Give the tokens, with other letters for whoever would look like someone who joined earlier."""
    marks = _marks(tuple(token.name for token in tokens))
    return [t if t.initials == mark else replace(t, mark=mark) for t, mark in zip(tokens, marks, strict=True)]


@dataclass(frozen=True, slots=True)
class FighterCard:
    """The GM's view of a fighter. The first gauge is its health. `facts` are (text, working) pairs."""

    token: FighterToken
    cover: str = ""
    gauges: tuple[FighterGauge, ...] = ()
    conditions: tuple[str, ...] = ()
    facts: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True, slots=True)
class OrderSlot:
    """A place in the turn order: a tick, an advantage or a count. One fighter may have several.

    `at` is None for someone set apart, such as a waiter. Clicking it plays `pick`.
    One who is `surprised` is done without having acted.
    """

    who: str
    at: int | None
    state: Literal["acting", "due", "later", "done"] = "later"
    note: str = ""
    pick: Call | None = None
    surprised: bool = False


@dataclass(frozen=True, slots=True)
class OrderBar:
    """An ongoing action or a timed effect."""

    who: str
    label: str
    start: int
    end: int
    ongoing: bool = False


@dataclass(frozen=True, slots=True)
class OrderTime:
    """How far a fight has come, in the parts of a title such as "Tick 14" or "Round 2: count 7"."""

    unit: str
    number: int | None = None
    phase: str = ""
    count: int | None = None

    @property
    def within(self) -> str:
        """Words for the part of the round, or blank."""
        return self.phase if self.count is None else f"{self.phase} {self.count}"

    def __str__(self) -> str:
        start = self.unit if self.number is None else f"{self.unit} {self.number}"
        return f"{start}: {self.within}" if self.within else start


@dataclass(frozen=True, slots=True)
class TurnOrder:
    """The order in which fighters act.

    `slots` are in order of acting. Dragging a token overrules the gauge that `dragged` names. `bands` are the rows of a
    table that `at` is looked up in: the lowest value and the title of each.
    """

    shape: Shape
    time: OrderTime
    now: int
    slots: tuple[OrderSlot, ...]
    stretches: tuple[OrderBar, ...] = ()
    dragged: str = ""
    bands: tuple[tuple[int, str], ...] = ()

    @property
    def title(self) -> str:
        return str(self.time)


@dataclass(frozen=True, slots=True)
class FightView:
    """All that the tracker shows of a fight.

    `flanks` is whether the side from which a blow comes makes any difference.
    """

    cards: tuple[FighterCard, ...]
    order: TurnOrder
    board: Board
    acting: str
    seconds: float
    result: Result | None
    declaring: bool = False
    flanks: bool = False


def token_of(who: Combatant, standing: Standing, health: Health, reach: int = 5) -> FighterToken:
    state = who.gone if who.gone and standing != "dead" else standing
    return FighterToken(who.id, who.name, who.side, state, health, who.hex, who.facing, reach, who.hidden)


def health_word(standing: Standing, share: float) -> Health:
    """What an onlooker would say, from the share of its health that a fighter has left."""
    if standing != "up":
        return standing
    if share >= 1:
        return "unhurt"
    if share > 0.5:
        return "hurt"
    return "bloodied" if share > 0.2 else "barely standing"


def feet_to_nearest_foe(view: FightView) -> dict[str, int]:
    """Measure, for each fighter who is up, how far away the nearest foe is."""
    up = [card.token for card in view.cards if card.token.state == "up"]
    places = {side: {token.hex for token in up if token.side != side} for side in ("party", "foes")}
    return {t.id: FEET * max(1, min(distance(t.hex, at) for at in places[t.side])) for t in up if places[t.side]}
