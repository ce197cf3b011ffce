"""What a rulebook's travel rules supply. They are a module with these names."""

from typing import Protocol

from hexjourney.core.campaign import Campaign
from hexjourney.core.errors import Refusal
from hexjourney.core.manifests import load_part, rulebook_named
from hexjourney.core.records import Record
from hexjourney.core.rules_choice import missing_rulebook_text, rulebook_name


class TravelRules(Protocol):
    @property
    def FATIGUE(self) -> tuple[type[Record], ...]:
        """The kinds that say, under a character's id, how tired they are. A fully rested character has none."""

    @property
    def TRANSIENT(self) -> tuple[type[Record], ...]:
        """The kinds that a rehearsal leaves out: whatever is under way, and long logs."""

    def speed_penalty(self, campaign: Campaign, character: str, /) -> int:
        """How much the road has slowed a character, as they enter a fight."""

    def has_collapsed(self, campaign: Campaign, character: str, /) -> bool:
        """Whether the road has left a character unable to fight."""


def travel_rules_of(campaign: Campaign) -> TravelRules:
    """The campaign's travel rules. Refuses if they are not installed."""
    if reason := missing_rulebook_text(campaign):
        raise Refusal(reason)
    travel = rulebook_named(rulebook_name(campaign)).travel
    if isinstance(travel, str):
        travel = rulebook_named(travel).travel
    if isinstance(travel, str):
        raise Refusal("This rulebook borrows its travel from one that has none of its own.")
    rules: TravelRules = load_part(travel.rules)
    return rules
