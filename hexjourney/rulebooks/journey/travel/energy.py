"""Each character's energy and exhaustion."""

import math
from typing import ClassVar

from pydantic import Field

from hexjourney.characters.character import Character
from hexjourney.characters.harm import Harm, harm_of
from hexjourney.core.campaign import Campaign
from hexjourney.core.draft import Draft
from hexjourney.core.records import HouseRules, Record
from hexjourney.core.sums import Sum
from hexjourney.rulebooks.journey.sheet import JourneySheet, sheet_of
from hexjourney.travel.party import Party, present


class EnergyRules(HouseRules):
    KIND: ClassVar[str] = "energy_rules"
    TITLE: ClassVar[str] = "Energy and exhaustion"
    awake: int = Field(1, ge=0, le=20, title="Cost of a waking watch")
    forage: int = Field(1, ge=0, le=20, title="Added by Forage")
    scout: int = Field(1, ge=0, le=20, title="Added by Scout")
    fight: int = Field(1, ge=0, le=20, title="Base energy for each minute of a fight")
    exposure_step: int = Field(2, ge=1, le=20, title="Points of TI outside the band for each 1 energy")
    humidity: int = Field(1, ge=0, le=20, title="Added to Travel and Explore by HI outside the band")
    camp_band: int = Field(2, ge=0, le=20, title="A camp widens the TI band by")
    rest: int = Field(3, ge=0, le=50, title="Gain from a rest watch")
    rest_in_camp: int = Field(4, ge=0, le=50, title="Gain from a rest watch in camp")
    rest_in_haven: int = Field(5, ge=0, le=50, title="Gain from a rest watch in a haven")
    sentry: int = Field(1, ge=0, le=50, title="A sentry gains less by")
    tokens_rested: int = Field(1, ge=0, le=50, title="Exhaustion removed by a rest watch")
    tokens_in_haven: int = Field(2, ge=0, le=50, title="Exhaustion removed by a rest watch in a haven")
    tokens_a_penalty: int = Field(4, ge=1, le=100, title="Exhaustion tokens for each -1")
    wear_adult: int = Field(3, ge=1, le=999, title="Days for each point of road wear")
    wear_hardy: int = Field(5, ge=1, le=999, title="The same, for the young or for explorers")
    wear_young_explorer: int = Field(7, ge=1, le=999, title="The same, for a young explorer")
    wear_old: int = Field(2, ge=1, le=999, title="The same, for the old")
    wear_old_explorer: int = Field(3, ge=1, le=999, title="The same, for an old explorer")
    wear_floor: float = Field(0.5, ge=0, le=1, title="Share of maximum energy that wear cannot take")
    recovers_below: float = Field(0.5, gt=0, le=1, title="Share of maximum energy in tokens that ends a collapse")
    strain_a_wound: int = Field(2, ge=1, le=100, title="Points of hardship past collapse for each wound")
    severe_exposure: int = Field(6, ge=0, le=99, title="Points of TI outside the band past which each is hardship")
    body: int = Field(6, ge=0, le=1000, title="Load of a carried casualty")
    boat: int = Field(4, ge=0, le=1000, title="Load of a boat carried overland")

    def wear_days(self, sheet: JourneySheet) -> int:
        if sheet.age == "old":
            return self.wear_old_explorer if sheet.explorer else self.wear_old
        if sheet.age == "young":
            return self.wear_young_explorer if sheet.explorer else self.wear_hardy
        return self.wear_hardy if sheet.explorer else self.wear_adult


class Vigour(Record):
    """A character's energy, and what they have gone without. Its id is the character's."""

    KIND: ClassVar[str] = "vigour"
    energy: int = Field(ge=0)
    exhaustion: int = Field(0, ge=0)
    collapsed: bool = False
    hungry: int = Field(0, ge=0, title="Days running without food")
    thirsty: int = Field(0, ge=0, title="Days running without water")
    strain: int = Field(0, ge=0, title="Hardship towards the next wound")

    @property
    def wanting(self) -> bool:
        return bool(self.hungry or self.thirsty)


def full_energy(campaign: Campaign, character: Character) -> int:
    return sheet_of(campaign, character.id).full_energy


def vigour_of(campaign: Campaign, character: Character) -> Vigour:
    return campaign.find(Vigour, character.id) or Vigour(id=character.id, energy=full_energy(campaign, character))


def maximum_energy(campaign: Campaign, party: Party, character: Character) -> Sum:
    """Work out a character's maximum energy: Vitality's maximum, less road wear."""
    rules = campaign.settings(EnergyRules)
    sheet = sheet_of(campaign, character.id)
    full = sheet.full_energy
    wear = party.days_out(character.id) // rules.wear_days(sheet)
    return Sum((("Vitality", full), ("road wear", -wear)), full - wear).at_least(math.ceil(full * rules.wear_floor))


def goes_without(campaign: Campaign, character_id: str) -> bool:
    """Whether a character missed food or water at the last meal."""
    vigour = campaign.find(Vigour, character_id)
    return bool(vigour and vigour.wanting)


def exhaustion_penalty(campaign: Campaign, character_id: str) -> int:
    """What exhaustion takes from Position rolls and from SPD, as a number of 0 or more."""
    vigour = campaign.find(Vigour, character_id)
    return vigour.exhaustion // campaign.settings(EnergyRules).tokens_a_penalty if vigour else 0


def is_down(campaign: Campaign, character_id: str) -> bool:
    """Whether a character has collapsed or is down with wounds, and so can only rest or be carried."""
    vigour = campaign.find(Vigour, character_id)
    harm = campaign.find(Harm, character_id)
    return bool((vigour and vigour.collapsed) or (harm and harm.down))


def able(campaign: Campaign, party: Party) -> list[Character]:
    return [character for character in present(campaign, party) if not is_down(campaign, character.id)]


def spend(draft: Draft, character: Character, cost: int) -> Vigour:
    """Take energy, and give exhaustion for what cannot be paid. Collapse waits for `put_vigour`."""
    vigour = vigour_of(draft, character)
    unpaid = max(0, cost - vigour.energy)
    return draft.put(vigour.but(energy=vigour.energy - cost + unpaid, exhaustion=vigour.exhaustion + unpaid))


def put_vigour(draft: Draft, character: Character, vigour: Vigour) -> Vigour:
    """Store a vigour, with the collapse or the recovery that it calls for. Exhaustion stops at collapse."""
    full = full_energy(draft, character)
    if vigour.exhaustion > full:
        vigour = vigour.but(exhaustion=full)
    limit = full * draft.settings(EnergyRules).recovers_below if vigour.collapsed else full
    if (vigour.exhaustion >= limit) != vigour.collapsed:
        vigour = vigour.but(collapsed=not vigour.collapsed)
        if not harm_of(draft, character.id).dead:
            if vigour.collapsed:
                line = "{who} collapses, with {tokens} exhaustion."
                draft.log(
                    "energy.collapses", "casualty", line, public=True, who=character.name, tokens=vigour.exhaustion
                )
            else:
                draft.log("energy.recovers", "harm", "{who} can walk again.", public=True, who=character.name)
    return draft.put(vigour)
