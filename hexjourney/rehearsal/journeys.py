"""One trial of a journey."""

from random import Random
from typing import NamedTuple

from hexjourney.characters.inventory import consume, give, supply
from hexjourney.characters.items import Item
from hexjourney.core.calendar import DAY_MINUTES, PART_MINUTES
from hexjourney.core.campaign import Campaign
from hexjourney.core.draft import Draft
from hexjourney.core.errors import Refusal
from hexjourney.rehearsal.plans import JourneyPlan, company
from hexjourney.rehearsal.trek import Ending, Itinerary, MemberOutcome, MetObstacle, trek_class
from hexjourney.rehearsal.trial_runner import TrialRunner, clear_harm
from hexjourney.travel.holders import SUPPLIES, supply_item
from hexjourney.travel.party import Party, present
from hexjourney.travel.protocol import travel_rules_of, why_no_travel
from hexjourney.travel.roster import make_party, put_at
from hexjourney.travel.routing import plan_route
from hexjourney.world.maps import HexMap

LONGEST_DAYS = 365


class JourneyTrial(NamedTuple):
    """The outcome of one rehearsed journey. `troubles` befell the party or any of its `people`."""

    ending: Ending
    minutes: int
    people: tuple[MemberOutcome, ...]
    lost: bool
    troubles: frozenset[str]
    met: tuple[MetObstacle, ...]

    @property
    def badness(self) -> tuple[float, ...]:
        dead = len([each for each in self.people if each.dead])
        strain = sum(each.strain for each in self.people)
        return dead, self.ending != "arrived", self.minutes / PART_MINUTES + strain


def journey_plan(campaign: Campaign, party: Party | None, map_id: str) -> JourneyPlan:
    """Start a plan with the party's own habits, and no goal yet."""
    if party is None:
        return JourneyPlan(map=map_id)
    return trek_class(campaign).plan_like(campaign, party, JourneyPlan(party=party.id, map=map_id))


def set_up_journey(draft: Draft, plan: JourneyPlan) -> Itinerary:
    """Ready the party as the plan has it, and find its route. Refuses a journey that cannot be made."""
    if reason := why_no_travel(draft):
        raise Refusal(reason)
    hex_map = draft.find(HexMap, plan.map)
    if hex_map is None:
        raise Refusal("There is no map to travel on.")
    if plan.goal is None:
        raise Refusal("Give the number of the hex where the journey ends.")
    # Each trial rolls its own luck.
    party = _party_at_start(draft, plan).but(aim=plan.aim, seed=0)
    if plan.rested:
        clear_harm(draft, company(draft, party))
        party = party.but(time_out={}, carried={})
    _pack(draft, party, plan)
    trek = trek_class(draft)
    trek.prepare(draft, party, plan)

    first = plan_route(draft, party, plan.via or plan.goal, plan.aim)
    route = first
    if plan.via:
        route += plan_route(draft, party.but(hex=plan.via, believed=None), plan.goal, plan.aim)
    if not route:
        raise Refusal(f"The party is at {hex_map.number(plan.goal)} already.")
    minutes = travel_rules_of(draft).minutes_for(draft, party, route)
    if minutes > LONGEST_DAYS * DAY_MINUTES:
        days = minutes // DAY_MINUTES
        raise Refusal(f"That route takes {days:,} days, and a rehearsal covers at most {LONGEST_DAYS}.")
    if reason := trek.why_unfit(draft, party, route):
        raise Refusal(reason)
    return Itinerary(draft.put(party.but(route=first)), route, minutes)


def _party_at_start(draft: Draft, plan: JourneyPlan) -> Party:
    party = draft.find(Party, plan.party)
    members = company(draft, party)
    if party is None and plan.start is None:
        raise Refusal("Give the number of the hex where the journey starts.")
    if not members:
        raise Refusal("Nobody is with the party, so there is nobody to make the journey.")
    if party is None:
        assert plan.start
        return make_party(draft, "The party", members, plan.map, plan.start)
    if plan.start and (plan.map, plan.start) != (party.map, party.supposed):
        put_at(draft, party, plan.map, plan.start)
    return draft.get(Party, party.id)


def _pack(draft: Draft, party: Party, plan: JourneyPlan) -> None:
    for character in present(draft, party):
        for use, wanted in zip(SUPPLIES, (plan.rations, plan.water), strict=True):
            if wanted is not None:
                more = wanted - supply(character, use)
                character = give(character, supply_item(draft, use), more)
                character, _ = consume(character, use, max(0, -more))
        if plan.cargo:
            character = give(character, Item(id="cargo", name="Cargo", weight=plan.cargo), place="loose")
        draft.put(character)


def play_journey(runner: TrialRunner, plan: JourneyPlan, itinerary: Itinerary, tie_breaker: Random) -> JourneyTrial:
    trek = trek_class(runner.campaign)(runner, plan, itinerary, tie_breaker)
    ending = trek.walk()
    people = tuple(trek.member_outcomes())
    troubles = frozenset(trek.troubles).union(*(each.troubles for each in people))
    return JourneyTrial(ending, trek.party.minute - trek.start.minute, people, trek.lost, troubles, tuple(trek.met))
