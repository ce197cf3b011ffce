"""What the land gives: forage, and water where it is free."""

from hexjourney.core.draft import Draft
from hexjourney.core.sums import Sum
from hexjourney.rulebooks.journey.travel.land import JourneyTerrain
from hexjourney.rulebooks.journey.travel.party import journey_party
from hexjourney.rulebooks.journey.travel.positions import world_offset
from hexjourney.rulebooks.journey.travel.supplies import SupplyRules, share_out, top_up
from hexjourney.rulebooks.journey.travel.toll import RESTFUL, Effort
from hexjourney.travel.climate import Sky
from hexjourney.travel.locality import Locality, on_a_shore
from hexjourney.travel.party import Party
from hexjourney.world.zones import Zone


def forage(draft: Draft, party_id: str, locality: Locality, zone: Zone | None, sky: Sky, survival: int) -> None:
    """Share out whatever this result of Survival finds."""
    rules = draft.settings(SupplyRules)
    offset = world_offset(locality, "survival", zone)
    tn = Sum.of(
        ("Forage TN", JourneyTerrain.of(locality.terrain).forage_tn),
        (sky.name, sky.danger),
        ("the world's Position", offset),
    )
    over = survival - tn.total
    if over < 0:
        line = "Against TN {tn}, the foragers find nothing."
        draft.log("forage.nothing", "deed", line, public="The foragers find nothing.", tn=tn)
        return
    found = Sum.of(("Base", rules.foraged), ("over the TN", over * rules.foraged_a_point))
    water = found.total if sky.hi.total > rules.waterless else 0
    taken = share_out(draft, party_id, "ration", found.total) + share_out(draft, party_id, "water", water)
    line = "Against TN {tn}, the foragers find {found} rations and {water} water.{left}"
    public = "The foragers find {found} rations and {water} water.{left}"
    draft.log(
        "forage.found",
        "deed",
        line,
        public=public,
        tn=tn,
        found=found,
        water=water,
        left=" They cannot carry it all." if taken < found.total + water else "",
    )


def refill_water(draft: Draft, party: Party, locality: Locality, effort: Effort) -> None:
    """Take on water from a river, a lake or the rain. Rain is caught only by those who stay put."""
    rain = effort.sky.wet and effort.action in ("forage", *RESTFUL)
    if not (rain or locality.fresh_water or on_a_shore(draft, party.map, locality.hex)):
        return
    added = top_up(draft, party.id, "water", journey_party(draft, party.id).water_days)
    if added and not effort.brief:
        draft.log("supplies.water", "routine", "The party takes on {added} water.", public=True, added=added)
