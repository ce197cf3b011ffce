"""What Journey keeps of a party: its routine and roles, and what it is in the middle of."""

from functools import lru_cache
from typing import ClassVar, Literal

from pydantic import Field

from hexjourney.core.campaign import Campaign
from hexjourney.core.draft import Draft
from hexjourney.core.records import FieldsOf, Record
from hexjourney.rulebooks.journey.travel.land import Position
from hexjourney.travel.party import CharacterId, Party
from hexjourney.travel.steps import HexStep, arrived

Action = Literal["travel", "explore", "forage", "scout", "camp", "rest"]
Routine = tuple[Action, Action, Action, Action, Action, Action]
USUAL_ROUTINE: Routine = ("camp", "camp", "travel", "travel", "travel", "camp")
TITLES: dict[Action, str] = {
    "travel": "Travel",
    "explore": "Explore",
    "forage": "Forage",
    "scout": "Scout",
    "camp": "Camp",
    "rest": "Rest",
}


class JourneyParty(Record):
    """What Journey keeps of a party, under the party's id."""

    KIND: ClassVar[str] = "journey_party"
    routine: Routine = USUAL_ROUTINE
    sentry: CharacterId = Field("", description="Blank takes turns")
    roles: dict[Position, CharacterId] = Field({}, description="Who alone uses a skill for a Position; blank is nobody")
    water_days: int = Field(5, ge=0, le=100, description="How much water each takes on where it is free")
    camp: Literal["none", "open", "hidden"] = "none"
    special: str = Field("", description="The explorer special for its next action")
    tracking: bool = Field(False, description="It has the first move on the next creature")
    searching: int = Field(0, ge=0, description="Watches still needed to explore this hex")


@lru_cache(maxsize=64)
def _usual_party(party_id: str) -> JourneyParty:
    return JourneyParty(id=party_id)


def journey_party(campaign: Campaign, party_id: str) -> JourneyParty:
    return campaign.find(JourneyParty, party_id) or _usual_party(party_id)


def change_journey_party(draft: Draft, party_id: str, **changes: FieldsOf[JourneyParty]) -> JourneyParty:
    """Store these changes, unless they change nothing."""
    old = journey_party(draft, party_id)
    if all(getattr(old, name) == value for name, value in changes.items()):
        return old
    return draft.put(old.but(**changes))


def break_camp(draft: Draft, party_id: str) -> None:
    """End the camp and the search of a party that has left its hex."""
    change_journey_party(draft, party_id, camp="none", searching=0)


def take_step(draft: Draft, party: Party, step: HexStep) -> Party:
    """Stand the party at the end of a step, with no rooms on the way."""
    break_camp(draft, party.id)
    return draft.put(arrived(party, step))


def keep_duties_to_members(draft: Draft, party: Party) -> None:
    """Take the sentry's post and every role from whoever is no longer in the party."""
    own = journey_party(draft, party.id)
    roles = {position: id for position, id in own.roles.items() if not id or id in party.members}
    change_journey_party(draft, party.id, roles=roles, sentry=own.sentry if own.sentry in party.members else "")


def merge_duties(draft: Draft, party: Party, other: Party) -> None:
    """Give the party the other's roles, sentry and lead on creatures, where it has none of its own."""
    own = journey_party(draft, party.id)
    theirs = journey_party(draft, other.id)
    change_journey_party(
        draft,
        party.id,
        roles=theirs.roles | own.roles,
        sentry=own.sentry or theirs.sentry,
        tracking=own.tracking or theirs.tracking,
    )
