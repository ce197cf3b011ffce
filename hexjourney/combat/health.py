"""What a combat system supplies about health, in a fight and out of one, and how anyone's health reads.

A character has one health. It is counted by the campaign's rulebook, or for the length of a fight by that fight's.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, NamedTuple, Protocol

from hexjourney.characters.character import Character
from hexjourney.characters.harm import Condition, harm_of
from hexjourney.combat.casualties import standing
from hexjourney.combat.fight import Combatant
from hexjourney.combat.protocol import Rest
from hexjourney.combat.view import FighterGauge
from hexjourney.core.campaign import Campaign
from hexjourney.core.draft import Draft
from hexjourney.core.hexes import Hex
from hexjourney.core.manifests import installed, load_part, rulebook_named
from hexjourney.core.prompts import Roller
from hexjourney.core.records import Record
from hexjourney.core.rules_choice import rulebook_name

# How someone spent a day. One without food or water heals nothing.
Day = Rest | Literal["wanting"]
# Hardship is written in Journey's wounds, of which this many kill an ordinary person.
HARDSHIPS_TO_FELL = 6
# The share of someone who is on their feet with nothing left.
_LEAST_SHARE = 0.01
# Keeps a share such as 3/10 of 10 from rounding down to 2.
_SLACK = 1e-9


class HealthRules(Protocol):
    """How a rulebook counts health: a module, or an object, with these names. Outside a fight, `who.fight` is blank."""

    @property
    def HARM(self) -> type[Record]:
        """The kind of record that counts wounds, under a combatant's id. The unhurt need none."""

    @property
    def DOWN(self) -> str:
        """What a card calls someone whom wounds keep down."""

    def gauges(self, campaign: Campaign, who: Combatant, /) -> list[FighterGauge]:
        """The numbers of someone's health, the chief one first."""

    def notes(self, campaign: Campaign, who: Combatant, /) -> list[str]:
        """A few words on whatever harm the first gauge does not show."""

    def set_gauge(self, draft: Draft, who: Combatant, gauge: str, value: int, /) -> None:
        """Set one of `gauges`, to a value within its limits."""

    def damage(self, draft: Draft, roller: Roller, who: Combatant, amount: int, /) -> None:
        """Deal damage past any armour, with all that follows from it. A negative amount heals."""

    def road_scale(self, campaign: Campaign, /) -> float:
        """Its damage for each point of a hazard's, of which 10 fell an ordinary person and 20 kill one."""

    def first_aid(self, draft: Draft, roller: Roller, who: Combatant, company: Sequence[Character], /) -> None:
        """Settle what damage outside a fight leaves open, with the help of whoever of the company is on their feet."""

    def waste(self, draft: Draft, who: Combatant, /) -> None:
        """Deal one wound of hunger, thirst, cold or heat. About `HARDSHIPS_TO_FELL` and one more must kill."""

    def rest_a_watch(self, draft: Draft, who: Combatant, quietly: bool, /) -> None:
        """Heal whatever four hours of rest heal."""

    def pass_day(self, draft: Draft, roller: Roller, who: Combatant, company: Sequence[Character], day: Day, /) -> None:
        """Heal, or worsen, someone's harm by a day."""

    def share(self, campaign: Campaign, who: Combatant, /) -> float:
        """The share of their health that someone has left, from 0 to 1, by their worst gauge."""

    def set_share(self, draft: Draft, who: Combatant, share: float, /) -> None:
        """Hurt or heal someone, without a word, to a share of their health. At 0 they are down. It kills nobody."""

    def settle(self, draft: Draft, who: Combatant, /) -> None:
        """Bring `Harm` into line, without a word, after the GM has edited a sheet or its wounds."""


class HealthReport(NamedTuple):
    """Someone's one health, as a card shows it. `state` is blank for anyone on their feet."""

    gauges: Sequence[FighterGauge]
    share: float
    state: str
    notes: Sequence[str]
    conditions: Sequence[Condition]

    @property
    def brief(self) -> str:
        """The chief gauge, such as `6/10`."""
        return f"{self.gauges[0].value}/{self.gauges[0].high}" if self.gauges else ""

    @property
    def detail(self) -> str:
        """Every gauge by name, such as `Hit points 6 of 10. Wounds 1 of 6.`, for a tooltip."""
        return " ".join(f"{gauge.label} {gauge.value} of {gauge.high}." for gauge in self.gauges)

    @property
    def summary(self) -> str:
        """The report in one line, without the conditions, which may be the GM's secret."""
        chief = [f"{self.gauges[0].label} {self.brief}"] if self.gauges else []
        return " · ".join(filter(None, (*chief, *self.notes, self.state)))


def health_named(rulebook: str) -> HealthRules:
    health: HealthRules = load_part(rulebook_named(rulebook).health)
    return health


def counting_rulebook(campaign: Campaign, character: str) -> str:
    """The name of the rulebook that counts a character's wounds just now."""
    return harm_of(campaign, character).rulebook or rulebook_name(campaign)


def health_for(campaign: Campaign, character: str) -> HealthRules:
    return health_named(counting_rulebook(campaign, character))


@lru_cache(maxsize=256)
def _outside_a_fight(id: str, name: str) -> Combatant:
    return Combatant(id=id, source=id, name=name, side="party", fight="", hex=Hex(0, 0))


def body_of(campaign: Campaign, character: Character) -> Combatant:
    """A character's combatant if they are in a fight, and otherwise one that stands in for it and is never stored."""
    return campaign.find(Combatant, character.id) or _outside_a_fight(character.id, character.name)


def share_left(campaign: Campaign, health: HealthRules, who: Combatant) -> float:
    """The share of their health that someone has left. It is 0 for the down and the dead, and for nobody else."""
    if standing(campaign, who) != "up":
        return 0
    if campaign.find(health.HARM, who.id) is None:
        return 1
    return max(_LEAST_SHARE, health.share(campaign, who))


def character_share(campaign: Campaign, character: Character) -> float:
    return share_left(campaign, health_for(campaign, character.id), body_of(campaign, character))


def points_at(share: float, most: int) -> int:
    """A share of some points, rounded down. Any share above 0 leaves one."""
    return max(1, int(share * most + _SLACK)) if share else 0


def report_of(campaign: Campaign, character: Character) -> HealthReport:
    """A character's health. If its rulebook is not installed, only whether they are down or dead is known."""
    harm = harm_of(campaign, character.id)
    rulebook = counting_rulebook(campaign, character.id)
    health = health_named(rulebook) if rulebook in installed() else None
    state = ""
    if harm.dead:
        state = "Dead"
    elif harm.down:
        state = health.DOWN if health else "Down"
    if health is None:
        return HealthReport((), 0 if state else 1, state, (), harm.conditions)
    who = body_of(campaign, character)
    share = share_left(campaign, health, who)
    notes = [] if harm.dead else health.notes(campaign, who)
    return HealthReport(health.gauges(campaign, who), share, state, notes, harm.conditions)
