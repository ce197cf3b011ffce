"""The numbers of a character's energy that the GM can overrule."""

from typing import Literal

from hexjourney.characters.character import Character
from hexjourney.core.calendar import DAY_MINUTES
from hexjourney.core.campaign import Campaign
from hexjourney.core.draft import Draft
from hexjourney.rulebooks.journey.travel.energy import full_energy, maximum_energy, put_vigour, vigour_of
from hexjourney.rulebooks.journey.travel.readings import take_reading
from hexjourney.travel.party import Party

Figure = Literal["energy", "exhaustion", "days since a haven"]


def figures(campaign: Campaign, party: Party, character: Character) -> dict[Figure, int]:
    vigour = vigour_of(campaign, character)
    return {
        "energy": vigour.energy,
        "exhaustion": vigour.exhaustion,
        "days since a haven": party.days_out(character.id),
    }


def overrule_figure(draft: Draft, party_id: str, character: Character, what: Figure, new: int) -> None:
    """Set one figure. Collapse and the maximum of energy follow the new number."""
    party = draft.get(Party, party_id)
    if what == "exhaustion":
        new = min(new, full_energy(draft, character))
    old = figures(draft, party, character)[what]
    if old == new:
        return
    draft.stamp = party.stamp
    line = "The GM changes {who}'s {what} from {old} to {new}."
    draft.log("energy.figure_set", "overrule", line, who=character.name, what=what, old=old, new=new)
    vigour = vigour_of(draft, character)
    if what == "energy":
        put_vigour(draft, character, vigour.but(energy=new))
    elif what == "exhaustion":
        put_vigour(draft, character, vigour.but(exhaustion=new))
    else:
        party = draft.put(party.but(time_out=party.time_out | {character.id: new * DAY_MINUTES}))
        draft.put(vigour.but(energy=min(vigour.energy, maximum_energy(draft, party, character).total)))
    take_reading(draft, party)
