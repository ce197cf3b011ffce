"""The record of each character's energy, watch by watch, for the charts."""

from typing import Annotated, ClassVar

from hexjourney.core.campaign import Campaign
from hexjourney.core.draft import Draft
from hexjourney.core.records import Record, Ref
from hexjourney.rulebooks.journey.travel.energy import maximum_energy, vigour_of
from hexjourney.rulebooks.journey.travel.hours import WATCHES_A_DAY, watch_at
from hexjourney.travel.party import Party, members_of, present
from hexjourney.travel.wording import log_each, short_names

Levels = dict[str, tuple[int, int, int]]


class EnergyReading(Record):
    """Each character's (energy, maximum, exhaustion) as a watch begins."""

    KIND: ClassVar[str] = "reading"
    party: Annotated[str, Ref("party")]
    levels: Levels

    @property
    def tag(self) -> str:
        return self.party


_BLANK = EnergyReading.model_construct(id="", party="", levels={})


def reading_id(party_id: str, watch: int) -> str:
    return f"{party_id}/{watch:07}"


def levels_of(campaign: Campaign, party: Party) -> Levels:
    levels = {}
    for character in present(campaign, party):
        vigour = vigour_of(campaign, character)
        levels[character.id] = (vigour.energy, maximum_energy(campaign, party, character).total, vigour.exhaustion)
    return levels


def put_reading(draft: Draft, party_id: str, watch: int, levels: Levels) -> None:
    draft.put(_BLANK.but(id=reading_id(party_id, watch), party=party_id, levels=levels))


def take_reading(draft: Draft, party: Party) -> None:
    """Record the party's levels as they stand, for its present watch."""
    put_reading(draft, party.id, watch_at(party.minute), levels_of(draft, party))


def start_readings(draft: Draft, party: Party) -> None:
    """Take a reading unless this watch has one, so that a chart starts from before the first action."""
    if draft.find(EnergyReading, reading_id(party.id, watch_at(party.minute))) is None:
        take_reading(draft, party)


def merge_readings(draft: Draft, other: Party, party: Party) -> None:
    """Add the other's people to this party's chart."""
    for reading in draft.tagged(EnergyReading, other.id):
        id = party.id + reading.id.removeprefix(other.id)
        mine = draft.find(EnergyReading, id)
        draft.put(reading.but(id=id, party=party.id, levels=reading.levels | (mine.levels if mine else {})))


def log_energy(draft: Draft, party_id: str) -> None:
    """Log everyone's energy, after watches that the journal passed over."""
    party = draft.get(Party, party_id)
    draft.stamp = party.stamp
    people = present(draft, party)
    entries = []
    for character, name in zip(people, short_names(people), strict=True):
        vigour = vigour_of(draft, character)
        entries.append((name, vigour.energy, exhaustion_text(vigour.exhaustion)))
    log_each(draft, "energy.levels", "routine", "Energy: ", "{#a} {#b}{#c}", entries, public=True)


def exhaustion_text(tokens: int) -> str:
    return f" (exhaustion {tokens})" if tokens else ""


def energy_lines(campaign: Campaign, party: Party, days: int) -> tuple[int, list[tuple[str, list[int | None]]]]:
    """Give the first watch with a reading in the last days, and each member's energy less exhaustion from then on."""
    now = watch_at(party.minute)
    watches = range(max(0, now - days * WATCHES_A_DAY), now + 1)
    readings = [campaign.find(EnergyReading, reading_id(party.id, watch)) for watch in watches]
    start = next((index for index, reading in enumerate(readings) if reading), 0)
    lines = []
    for character in members_of(campaign, party):
        levels = [reading.levels.get(character.id) if reading else None for reading in readings[start:]]
        lines.append((character.name, [level[0] - level[2] if level else None for level in levels]))
    return watches[start], lines
