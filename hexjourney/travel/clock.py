"""The one way that time passes for a party, and how rules listen to it.

A span is cut into stretches wherever a listener asks. The cuts depend on the time and on the campaign, never on
where the span began, so a span gives the same result passed whole or in pieces.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random

from hexjourney.combat.protocol import Rest
from hexjourney.core.calendar import PART_MINUTES
from hexjourney.core.dice import pool_of
from hexjourney.core.draft import Draft
from hexjourney.core.prompts import Actor, Roller, SeededRoller
from hexjourney.travel.party import Party

# It is on no side, so the GM is never asked for its dice.
_CLOCK = Actor("clock", "The clock", "")
_SEED_DIE = (1000,)


@dataclass(slots=True, kw_only=True)
class Activity:
    """How a party spends a span. A rulebook may subclass it, to tell its own listeners more."""

    rest: Rest = "none"
    tiring: bool = True
    """Whether effort and weather take their toll."""
    fed: bool = False
    """Whether meals are provided, and so use no supplies."""
    wearing: bool = True
    """Whether it counts as time on the road."""
    brief: bool = False
    """Whether it is not played out: the weather asks for no dice, and the journal gets only what is of note."""


@dataclass(slots=True)
class Stretch:
    """A piece of a span, as listeners hear it. The party's clock still stands at `start`.

    A listener sets `notable` when something happens that should halt a march.
    """

    clock: "Clock"
    party_id: str
    activity: Activity
    start: int
    end: int
    notable: bool = False

    @property
    def draft(self) -> Draft:
        return self.clock.draft

    @property
    def party(self) -> Party:
        """The party as the listeners so far have left it."""
        return self.clock.draft.get(Party, self.party_id)


@dataclass(frozen=True, slots=True)
class Listener:
    """A rule that hangs on the clock.

    With `every`, it hears only the stretches that end on a multiple of that many minutes. Without, it hears them all.
    `due` gives the next minute at which it needs a stretch to end, if there is one.
    """

    hear: Callable[[Stretch], None]
    every: int = 0
    due: Callable[[Draft, Party], int | None] | None = None


@dataclass(frozen=True, slots=True)
class Clock:
    """Passes time inside one procedure. Its listeners hear each stretch in their order."""

    draft: Draft
    roller: Roller
    listeners: Sequence[Listener]

    def advance(self, party_id: str, until: int, activity: Activity) -> bool:
        """Pass a party's time until this minute. Returns whether something of note happened."""
        draft = self.draft
        party = draft.get(Party, party_id)
        notable = False
        while party.minute < until:
            stretch = Stretch(self, party_id, activity, party.minute, self._next_cut(party, until))
            draft.stamp = party.stamp
            for listener in self.listeners:
                if not listener.every or stretch.end % listener.every == 0:
                    listener.hear(stretch)
            party = draft.put(stretch.party.but(minute=stretch.end))
            notable |= stretch.notable
        return notable

    def turn_back(self, party_id: str, minute: int) -> Party:
        """Set a party's clock to an earlier minute. Nothing that has happened is undone."""
        party = self.draft.get(Party, party_id)
        return self.draft.put(party.but(minute=min(minute, party.minute)))

    def unplayed_dice(self, party_id: str, purpose: str) -> Roller:
        """Dice for a brief activity, which depend only on the party's seed, the part of the day and their purpose."""
        party = self.draft.get(Party, party_id)
        if not party.seed:
            roll = self.roller.roll(
                "clock.luck", "Luck of unplayed time", _CLOCK, pool_of(_SEED_DIE), role="routine", crits=False
            )
            party = self.draft.put(party.but(seed=max(1, roll.total)))
        return SeededRoller(Random(f"{party.seed}/{party.minute // PART_MINUTES}/{purpose}"))

    def _next_cut(self, party: Party, until: int) -> int:
        now = party.minute
        cut = until
        for listener in self.listeners:
            if listener.every and (due := now - now % listener.every + listener.every) < cut:
                cut = due
            if listener.due and (asked := listener.due(self.draft, party)) and now < asked < cut:
                cut = asked
        return cut
