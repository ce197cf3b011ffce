"""What Jorune keeps about a fight: each fighter's advantage and declaration, and the reach of each melee."""

from typing import ClassVar, Literal

from hexjourney.combat.fight import Combatant
from hexjourney.core.draft import Draft
from hexjourney.core.hexes import Hex
from hexjourney.core.records import FieldsOf, Record, Value
from hexjourney.core.sums import Sum
from hexjourney.core.words import applying
from hexjourney.rulebooks.jorune.sheet import Band

Act = Literal["attack", "defend", "evade", "aim", "move", "retreat", "advance", "push", "withdraw", "hold"]
Half = Literal["", "toward", "away"]
Cover = Literal["none", "partial", "full"]
DEFEND = 6
MELEE = 11
BOTH = 16
BONUS = 20
EVADED = 5


class Declaration(Value):
    """What a fighter means to do this round.

    `half` is a half move that comes first, toward or away from the target or else the nearest foe.
    """

    act: Act
    weapon: int = 0
    target: str = ""
    to: Hex | None = None
    half: Half = ""
    defends: bool = False

    @property
    def deed(self) -> str:
        return "fall back" if self.act == "retreat" else self.act

    @property
    def also_defends(self) -> bool:
        return self.defends and self.act != "defend"

    @property
    def summary(self) -> str:
        """The declaration in a few words. It names nobody, so the players may see it."""
        return ", ".join([*applying({"half move": self.half}), self.deed, *applying({"defend": self.also_defends})])


class JoruneFighter(Value):
    """One fighter's state in a round.

    `aimed` has an entry for each round of aiming with the weapon `aiming`: whether it succeeded.
    """

    advantage: Sum | None = None
    declared: Declaration | None = None
    last: Declaration | None = None
    prone: bool = False
    cover: Cover = "none"
    aiming: int = 0
    aimed: tuple[bool, ...] = ()
    boosted_until: int = 0

    @property
    def total(self) -> int:
        return self.advantage.total if self.advantage else 0

    def aims_with(self, weapon: int) -> tuple[bool, ...]:
        return self.aimed if self.aiming == weapon else ()


_NEW = JoruneFighter()


class JoruneRound(Record):
    """The state of a fight's round, under the fight's id. Round 0 is the free attack on the `surprised`.

    `order` runs from the lowest advantage up. By post, one may be `called` out of that order. Once all have declared,
    `queue` is who has still to act.
    """

    KIND: ClassVar[str] = "jorune_round"
    number: int = 0
    surprised: tuple[str, ...] = ()
    fighters: dict[str, JoruneFighter] = {}
    order: tuple[str, ...] = ()
    called: str = ""
    queue: tuple[str, ...] | None = None
    bands: dict[str, Band] = {}

    def of(self, who: str) -> JoruneFighter:
        return self.fighters.get(who, _NEW)

    @property
    def acting(self) -> str:
        if self.queue is None:
            for id in (self.called, *self.order) if self.called in self.order else self.order:
                if self.of(id).declared is None:
                    return id
        return ""

    def band(self, one: Combatant, other: Combatant) -> Band:
        return self.bands.get(pair(one, other), "normal")


def pair(one: Combatant, other: Combatant) -> str:
    return "|".join(sorted((one.id, other.id)))


def mark(draft: Draft, who: Combatant, **changes: FieldsOf[JoruneFighter]) -> JoruneRound:
    state = draft.get(JoruneRound, who.fight)
    return draft.put(state.but(fighters={**state.fighters, who.id: state.of(who.id).but(**changes)}))


# The advantage table: each row's lowest total, and what it allows in place of evading.
ROWS = (
    (1, "evade"),
    (DEFEND, "shoot or defend"),
    (MELEE, "attack or defend"),
    (BOTH, "attack and defend"),
    (BONUS, "both, with a bonus"),
)


def allowed(advantage: int) -> str:
    """Words for what an advantage allows, which must stand without the table's row before them."""
    if advantage >= BONUS:
        return "attack and defend, with a bonus"
    return next((allows for low, allows in reversed(ROWS) if advantage >= low), ROWS[0][1])
