"""What OpenD20 keeps about a fight: each fighter's declaration, course and attacks to come."""

from typing import ClassVar, Literal

from hexjourney.combat.fight import Combatant, Side
from hexjourney.core.campaign import Campaign
from hexjourney.core.draft import Draft
from hexjourney.core.hexes import Hex
from hexjourney.core.records import FieldsOf, Record, Value
from hexjourney.core.sums import Sum
from hexjourney.rulebooks.opend20.sheet import TICKS, OpenD20Rules, OpenD20Weapon, sheet_of

Gait = Literal["walk", "charge", "run", "dodge"]
Way = Literal["stay", "toward", "into", "away", "hex"]


class Course(Value):
    """How someone moves on each tick: toward the `target`, into its hex, away from the nearest foe or `to` a hex."""

    way: Way = "stay"
    gait: Gait = "walk"
    target: str = ""
    to: Hex | None = None


class AttackPlan(Value):
    """A declaration. `defense` and `initiative` are the bonuses bought, and `split` has each attack's share."""

    weapon: int = 0
    target: str = ""
    defense: int = 0
    initiative: int = 0
    split: tuple[int, ...] = ()
    rank: Sum | None = None


class OpenD20Fighter(Value):
    """One fighter's state in a round.

    `attacks` are still to come, as (count, bonus). `hindered` is the last round of a manoeuvre's effect.
    """

    plan: AttackPlan | None = None
    last: AttackPlan | None = None
    last_course: Course | None = None
    course: Course | None = None
    attacks: tuple[tuple[int, int], ...] = ()
    dodging: bool = False
    circumstance: int = 0
    hindered: int = 0

    def afresh(self) -> "OpenD20Fighter":
        """Give the fighter as a new round finds them."""
        last, course = (self.plan, self.course) if self.plan else (self.last, self.last_course)
        return self.but(plan=None, last=last, course=None, last_course=course, attacks=(), dodging=False)

    def delayed(self, ticks: int = 1) -> "OpenD20Fighter":
        """Give the fighter with every attack put off by some ticks. Whatever falls past count 0 is lost."""
        return self.but(attacks=tuple([(count - ticks, bonus) for count, bonus in self.attacks if count >= ticks]))


_NEW = OpenD20Fighter()


class OpenD20Round(Record):
    """The state of a fight's round, under the fight's id. `count` is None during the declarations.

    While `stepping`, each count is `held` until the GM calls the next.
    """

    KIND: ClassVar[str] = "opend20_round"
    number: int = 1
    count: int | None = None
    acting: str = ""
    surprised: tuple[str, ...] = ()
    fighters: dict[str, OpenD20Fighter] = {}
    wins_ties: Side = "party"
    stepping: bool = False
    held: bool = False

    def of(self, who: str) -> OpenD20Fighter:
        return self.fighters.get(who, _NEW)

    @property
    def top_count(self) -> int:
        """The earliest count that has not gone by."""
        return TICKS if self.count is None else self.count

    def must_declare(self, who: str) -> bool:
        return self.count is None and self.of(who).plan is None and who not in self.surprised


def put_fighter(draft: Draft, who: Combatant, fighter: OpenD20Fighter) -> None:
    state = draft.get(OpenD20Round, who.fight)
    draft.put(state.but(fighters={**state.fighters, who.id: fighter}))


def mark(draft: Draft, who: Combatant, **changes: FieldsOf[OpenD20Fighter]) -> None:
    put_fighter(draft, who, draft.get(OpenD20Round, who.fight).of(who.id).but(**changes))


def weapon_of(campaign: Campaign, who: Combatant, fighter: OpenD20Fighter) -> OpenD20Weapon | None:
    """The weapon that a fighter has declared, or else their first."""
    weapons = sheet_of(campaign, who.source).weapons
    index = fighter.plan.weapon if fighter.plan else 0
    return weapons[index] if index < len(weapons) else None


def defense_of(campaign: Campaign, state: OpenD20Round, who: Combatant) -> Sum:
    rules = campaign.settings(OpenD20Rules)
    ranks = sheet_of(campaign, who.source).defense
    me = state.of(who.id)
    return Sum.of(
        ("Base", rules.base_defense),
        ("ranks", ranks),
        ("surprised", -ranks if rules.surprise_bares and who.id in state.surprised else 0),
        ("invested", me.plan.defense if me.plan else 0),
        ("dodging", rules.dodging if me.dodging else 0),
        ("hindered", -rules.hindered if me.hindered >= state.number else 0),
        ("circumstance", me.circumstance),
    )
