"""The two lighter depths: a route in one step, and watches in which nothing is rolled.

A trip passes the same watches of the daily routine that a march does, one hex at a time, so it costs the same
whether the GM makes it whole or click by click. Neither depth spends energy, and a lacking trip spends no supplies.
"""

from typing import ClassVar

from pydantic import Field

from hexjourney.core.campaign import Campaign
from hexjourney.core.errors import Refusal
from hexjourney.core.hexes import Hex, side_towards
from hexjourney.core.records import Record
from hexjourney.rulebooks.journey.travel.actions import open_action
from hexjourney.rulebooks.journey.travel.energy import able
from hexjourney.rulebooks.journey.travel.foraging import refill_water
from hexjourney.rulebooks.journey.travel.hours import finish_watch, wait_for_watch, watch_at, watches_text
from hexjourney.rulebooks.journey.travel.land import JourneyTerrain, Position
from hexjourney.rulebooks.journey.travel.party import Action, take_step
from hexjourney.rulebooks.journey.travel.positions import hex_tn, roll_position
from hexjourney.rulebooks.journey.travel.readings import log_energy
from hexjourney.rulebooks.journey.travel.routine import next_action
from hexjourney.rulebooks.journey.travel.rules import WatchRules
from hexjourney.rulebooks.journey.travel.steps import effort_of, why_not
from hexjourney.rulebooks.journey.travel.toll import RESTFUL, Effort, is_mealtime
from hexjourney.travel.climate import sky_over
from hexjourney.travel.clock import Activity, Clock
from hexjourney.travel.knowledge import EXPLORED, reconcile
from hexjourney.travel.locality import Locality, locality_at, zone_of
from hexjourney.travel.party import Party, present
from hexjourney.travel.readiness import why_idle
from hexjourney.travel.sight import look_around, search, unfound
from hexjourney.travel.steps import HexStep, step_towards
from hexjourney.world.zone_graph import zone_graph


class Trip(Record):
    """A party's shallow trip, under its id. The next move goes on with it, unless other time has passed since."""

    KIND: ClassVar[str] = "trip"
    minute: int = Field(0, description="The party's clock after the last move")
    positions: dict[Position, int] = {}
    lost: int = Field(0, ge=0, description="Watches of travel lost so far")
    good_days: int = Field(0, ge=0, description="Meals so far in land whose Forage TN was met")


def light_effort(campaign: Campaign, party: Party, action: Action, *, fed: bool) -> Effort:
    """A watch at the party's place that costs no energy, and in which any rest is as good as a camp's."""
    locality = locality_at(campaign, party.map, party.hex)
    effort = effort_of(
        campaign, party, "camp" if action == "rest" else action, locality, zone_of(campaign, party), None
    )
    effort.sentry = ""
    effort.tiring = False
    effort.fed = fed
    effort.brief = True
    return effort


def _open(clock: Clock, party: Party, title: str, *, fed: bool, restful: bool = False) -> Party:
    if reason := why_idle(clock.draft, party):
        raise Refusal(reason)
    party = wait_for_watch(clock, party, Activity(tiring=False, fed=fed, brief=True))
    open_action(clock.draft, party, title, restful=restful)
    return party


class _Leg:
    """The part of a trip that one click makes."""

    def __init__(self, clock: Clock, party: Party, *, shallow: bool, force: bool) -> None:
        self.clock = clock
        self.draft = clock.draft
        self.party_id = party.id
        self.shallow = shallow
        self.force = force
        self.rules = self.draft.settings(WatchRules)
        trip = self.draft.find(Trip, party.id)
        self.trip = trip if trip and trip.minute == party.minute else Trip(id=party.id)
        self.meals = 0
        self.meals_found = 0
        self.mishap = ""

    @property
    def party(self) -> Party:
        return self.draft.get(Party, self.party_id)

    def why_not(self, step: HexStep) -> str:
        if self.force:
            return ""
        return why_not(self.draft, self.party, "travel", step) if self.shallow else step.barred

    def step_to(self, at: Hex) -> HexStep:
        party = self.party
        return step_towards(self.draft, party, side_towards(party.hex, at))

    def take(self, step: HexStep) -> bool:
        """Follow the routine until the party has made this step. False if a mishap stops it first."""
        while not self.mishap:
            action = next_action(self.draft, self.party)
            moves = action == "travel" and not self._loses_watch(step)
            if moves:
                party = take_step(self.draft, self.party, step)
                self.draft.stamp = party.stamp
                look_around(self.draft, party, step.locality, step.locality.sight)
            self._pass_watch(action)
            if moves:
                return True
        return False

    def _position(self, position: Position) -> int:
        """The result of a Position, which is rolled once for the whole trip."""
        if position not in self.trip.positions:
            result = roll_position(self.draft, self.clock.roller, self.party, position)
            self.trip = self.trip.but(positions={**self.trip.positions, position: result})
        return self.trip.positions[position]

    def _loses_watch(self, step: HexStep) -> bool:
        """Whether this watch of travel is lost. A trip loses as many as the worst of its way calls for."""
        if not self.shallow or step.way == "road" or step.locality.danger < self.rules.veer_danger:
            return False
        self.draft.stamp = self.party.stamp
        sky = sky_over(self.draft, self.party, step.locality, None)
        tn = hex_tn(self.draft, step.locality, None, sky, "navigation").plus(("course", self.rules.course))
        short = tn.total - self._position("navigation")
        if short * self.rules.shallow_delay <= self.trip.lost:
            return False
        self.trip = self.trip.but(lost=self.trip.lost + 1)
        line = "Against TN {tn}, the party loses a watch."
        self.draft.log("trip.loses_watch", "mishap", line, public="The party loses a watch.", tn=tn)
        return True

    def _land_provides(self, locality: Locality) -> bool:
        """Whether this meal is found on the way, as a share are where Survival meets the Forage TN."""
        self.meals += 1
        if self._position("survival") < JourneyTerrain.of(locality.terrain).forage_tn:
            return False
        before = self.trip.good_days
        self.trip = self.trip.but(good_days=before + 1)
        share = self.rules.shallow_forage
        if int((before + 1) * share + 0.5) == int(before * share + 0.5):
            return False
        self.meals_found += 1
        return True

    def _pass_watch(self, action: Action) -> None:
        draft = self.draft
        party = self.party
        effort = light_effort(draft, party, action, fed=not self.shallow)
        living = present(draft, party)
        walking = able(draft, party)
        if self.shallow:
            locality = locality_at(draft, party.map, party.hex)
            refill_water(draft, party, locality, effort)
            if walking and not effort.haven and is_mealtime(draft, watch_at(party.minute)):
                effort.fed = self._land_provides(locality)
        finish_watch(self.clock, party.id, effort)
        if len(present(draft, party)) < len(living):
            self.mishap = "Someone has died."
        elif self.shallow and {each.id for each in walking} - {each.id for each in able(draft, party)}:
            self.mishap = "Someone can go no further."

    def close(self) -> None:
        self.draft.stamp = self.party.stamp
        if self.shallow:
            self.draft.put(self.trip.but(minute=self.party.minute))
        if self.meals:
            line = "The land provides {found} of {meals} days' food and water."
            self.draft.log("trip.provides", "deed", line, public=True, found=self.meals_found, meals=self.meals)


def make_trip(clock: Clock, party: Party, route: tuple[Hex, ...], *, shallow: bool, force: bool) -> None:
    """Follow a route to its end, or until someone dies or collapses. Then the rest of it stays as the party's route."""
    draft = clock.draft
    party = _open(clock, party, "A journey", fed=not shallow)
    if party.lost:
        party = reconcile(draft, party)
    leg = _Leg(clock, party, shallow=shallow, force=force)
    made = 0
    reason = ""
    for at in route:
        step = leg.step_to(at)
        reason = leg.why_not(step)
        if reason and not made:
            raise Refusal(reason)
        if reason or not leg.take(step):
            break
        made += 1
    leg.close()
    now = draft.put(leg.party.but(route=route[made:]))
    place = locality_at(draft, now.map, now.hex).map.place(now.hex)
    time = watches_text(watch_at(now.minute) - watch_at(party.minute))
    if now.route:
        line = "The journey halts at {place} after {time}. {reason}"
        public = "The journey halts after {time}."
        draft.log("trip.halts", "deed", line, public=public, place=place, time=time, reason=leg.mishap or reason)
    else:
        line = "The party reaches {place} after {time}."
        draft.log("trip.arrives", "deed", line, public="The party arrives after {time}.", place=place, time=time)
    log_energy(draft, party.id)


def idle_watch(clock: Clock, party: Party, action: Action, title: str, to: str) -> None:
    """Pass one watch at lacking depth. Nothing is rolled or spent, and exploring finds all that is hidden."""
    draft = clock.draft
    party = _open(clock, party, title, fed=True, restful=action in RESTFUL)
    locality = locality_at(draft, party.map, party.hex)
    can_look = bool(able(draft, party))
    if to:
        draft.put(party.but(zone=to if to in zone_graph(draft, party.map, party.hex).zones else ""))
    elif action == "explore" and can_look:
        search(draft, party, locality.map, unfound(draft, party, locality.map), None)
        look_around(draft, party, locality, locality.sight, EXPLORED)
    elif action == "scout" and can_look:
        look_around(draft, party, locality, locality.sight + draft.settings(WatchRules).scout_sight)
    finish_watch(clock, party.id, light_effort(draft, draft.get(Party, party.id), action, fed=True))
