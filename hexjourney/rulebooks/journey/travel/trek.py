"""A sensible party on a rehearsed journey: it keeps to its routine, and rests, forages and restocks at need."""

from collections.abc import Sequence
from random import Random
from typing import ClassVar

from pydantic import Field

from hexjourney.characters.harm import harm_of
from hexjourney.combat.health import character_share
from hexjourney.core.calendar import DAY_MINUTES
from hexjourney.core.campaign import Campaign
from hexjourney.core.draft import Draft
from hexjourney.core.errors import Refusal
from hexjourney.core.hexes import Hex, side_towards
from hexjourney.core.rulebook_numbers import Numbers
from hexjourney.core.words import applying
from hexjourney.rehearsal.plans import JourneyPlan
from hexjourney.rehearsal.trek import Itinerary, MemberOutcome, MetObstacle, Trek
from hexjourney.rehearsal.trial_runner import TrialRunner
from hexjourney.rulebooks.journey.travel import havens, procedures
from hexjourney.rulebooks.journey.travel.depth import depth_of
from hexjourney.rulebooks.journey.travel.energy import Vigour, able, is_down
from hexjourney.rulebooks.journey.travel.hours import WATCHES_A_DAY, next_watch, watch_at
from hexjourney.rulebooks.journey.travel.party import (
    USUAL_ROUTINE,
    Action,
    Routine,
    change_journey_party,
    journey_party,
)
from hexjourney.rulebooks.journey.travel.readings import EnergyReading, levels_of, reading_id
from hexjourney.rulebooks.journey.travel.routine import next_action, watches_for
from hexjourney.rulebooks.journey.travel.steps import is_afloat, unfit, why_not
from hexjourney.rulebooks.journey.travel.watch import Watch, open_watch
from hexjourney.travel.dates import MAX_DAYS
from hexjourney.travel.holders import SUPPLIES, stock
from hexjourney.travel.knowledge import knowledge_of
from hexjourney.travel.locality import in_haven
from hexjourney.travel.party import Party, present
from hexjourney.travel.steps import step_towards
from hexjourney.travel.zone_ways import way_from
from hexjourney.world.zone_graph import zone_graph

# A party is stranded after starving this long in one hex.
STARVING = 4 * DAY_MINUTES
_PREFERRED = {"avoid": ("pass", "avoid", "parley", "flee", "fight"), "fight": ("ambush", "fight")}
# Running from what holds the only way just brings the party back to it.
_AT_A_GUARD = ("pass", "parley", "ambush", "fight")
_TRIES_AT_A_HAVEN = 4
_FRUITLESS_FORAGES = 2


class JourneyHabits(Numbers):
    """What Journey adds to the plan of a rehearsed journey."""

    RULEBOOK: ClassVar[str] = "journey"
    routine: Routine = Field(USUAL_ROUTINE, title="Daily routine")
    careful: bool = Field(True, title="Rest when exhausted or hurt", description="For as long as supplies last")
    restock: bool = Field(True, title="Restock at havens on the way", description="If supplies would not last")
    forage: bool = Field(True, title="Forage when supplies run out")


class JourneyTrek(Trek):
    TROUBLES = {
        "exhausted": "Someone is exhausted",
        "out_of_food": "Runs out of food",
        "out_of_water": "Runs out of water",
    }
    MEMBER_TROUBLES = {"exhausted": "Exhausted", "collapsed": "Collapses"}
    SCARE = "exhausted"
    METER = "energy"

    def __init__(self, runner: TrialRunner, plan: JourneyPlan, itinerary: Itinerary, tie_breaker: Random) -> None:
        super().__init__(runner, plan, itinerary, tie_breaker)
        party = self.start
        self.habits = JourneyHabits.of(plan)
        self._first_levels = levels_of(self.campaign, party)
        self._collapsed: set[str] = set()
        self._last_hope = party.hex, party.minute
        self._forage_from = 0
        self._fruitless = 0
        # What it set out with was its choice, so it does not top that up before it leaves.
        self._haven_tries = {party.hex: _TRIES_AT_A_HAVEN}
        water_days = journey_party(self.campaign, self.id).water_days
        self._days_packed = max(1, water_days, max(self._stocks()) // len(self.members))

    @classmethod
    def plan_like(cls, campaign: Campaign, party: Party, plan: JourneyPlan) -> JourneyPlan:
        return JourneyHabits.changed(plan, routine=journey_party(campaign, party.id).routine)

    @classmethod
    def prepare(cls, draft: Draft, party: Party, plan: JourneyPlan) -> None:
        change_journey_party(draft, party.id, routine=JourneyHabits.of(plan).routine)
        if plan.water is not None:
            change_journey_party(draft, party.id, water_days=plan.water)

    @classmethod
    def why_unfit(cls, campaign: Campaign, party: Party, route: tuple[Hex, ...]) -> str:
        step = step_towards(campaign, party, side_towards(party.supposed, route[0]))
        walkers = party.but(members=tuple(each.id for each in able(campaign, party)))
        return unfit(campaign, walkers, afloat=is_afloat(party, step.locality, step.way))

    @classmethod
    def habits_text(cls, plan: JourneyPlan) -> str:
        own = JourneyHabits.of(plan)
        habits = [f"{plan.creatures} creatures", "rest when worn" if own.careful else "press on when worn"]
        habits += applying({"restock at havens": own.restock, "forage at need": own.forage})
        return f"From midnight they {', '.join(own.routine)}. They {', '.join(habits)}."

    def take_turn(self, party: Party) -> None:
        depth = depth_of(self.campaign)
        if depth == "lacking" or (depth == "shallow" and not self._down(party)):
            self.runner.run(procedures.set_out.call(party=self.id, goal=self.via or self.goal, aim=party.aim))
        else:
            self._take_watch(party)
            self._meet_all(next_watch(party))
        self._note_hardship()

    def preferred_choices(self) -> Sequence[str]:
        meeting = self.campaign.get(Watch, self.id).meeting
        if meeting and meeting.static and self.plan.creatures == "avoid":
            return _AT_A_GUARD
        return _PREFERRED[self.plan.creatures]

    def member_outcomes(self) -> list[MemberOutcome]:
        history = [self._first_levels]
        for watch in range(watch_at(self.start.minute) + 1, watch_at(self.party.minute) + 1):
            reading = self.campaign.find(EnergyReading, reading_id(self.id, watch))
            history.append(reading.levels if reading else history[-1])
        people = []
        for id in self.members:
            energy, _, tokens = zip(*(levels.get(id, (0, 0, 0)) for levels in history), strict=True)
            troubles = applying({"exhausted": max(tokens), "collapsed": id in self._collapsed})
            people.append(MemberOutcome(harm_of(self.campaign, id).dead, frozenset(troubles), energy, max(tokens)))
        return people

    def _take(self, action: Action, side: int = 0, to: str = "") -> None:
        self.runner.run(procedures.take_watch.call(party=self.id, action=action, side=side, to=to))

    def _take_watch(self, party: Party) -> None:
        if self.habits.restock and self._call_at_haven(party):
            return
        action = next_action(self.campaign, party)
        if action == "travel":
            self._travel_if_wise(self.party)
        else:
            self._take("camp" if why_not(self.campaign, party, action) else action)

    def _stocks(self) -> list[int]:
        party = self.party
        return [stock(self.campaign, party, use) for use in SUPPLIES]

    def _call_at_haven(self, party: Party) -> bool:
        """Restock in the hex's haven, or make for it if supplies are short. Returns whether that took the watch."""
        campaign = self.campaign
        tries = self._haven_tries.get(party.hex, 0)
        graph = zone_graph(campaign, party.map, party.hex)
        haven = next((zone for zone in graph.zones.values() if zone.haven), None)
        if haven is None or tries >= _TRIES_AT_A_HAVEN:
            return False
        if in_haven(campaign, party):
            self._haven_tries[party.hex] = _TRIES_AT_A_HAVEN
            self.runner.edit(lambda draft: havens.resupply(draft, party, min(MAX_DAYS, self._days_packed)))
            return False
        # A day in hand, for the delays of the road.
        days = watches_for(campaign, party, len(party.route)) // WATCHES_A_DAY + 1
        if min(self._stocks()) > days * len(present(campaign, party)) or why_not(campaign, party, "explore"):
            return False
        way = way_from(graph, party.zone, haven.id, knowledge_of(campaign, party.id, party.map).found)
        ahead = [zone.id for zone in way.zones if zone.id != party.zone] if way else []
        if ahead:
            self._haven_tries[party.hex] = tries + 1
            self._take("explore", to=ahead[0])
        return bool(ahead)

    def _travel_if_wise(self, party: Party) -> None:
        people = present(self.campaign, party)
        down = self._down(party)
        short = min(self._stocks()) < len(people)
        forages = short and self.habits.forage and len(down) < len(people)
        if forages and party.minute >= self._forage_from and self._fruitless < _FRUITLESS_FORAGES:
            self._forage_from = party.minute + DAY_MINUTES
            self._forage()
        # Rest does nothing for the starving, so they push on.
        elif not short and self.habits.careful and (down or self._worn(party)):
            self._take("camp")
        else:
            if any(id not in party.carried for id in down):
                party = self.note(carried=dict.fromkeys(down, "") | party.carried)
            if not self._travel(party):
                self._take("forage" if forages else "camp")

    def _down(self, party: Party) -> list[str]:
        return [each.id for each in present(self.campaign, party) if is_down(self.campaign, each.id)]

    def _worn(self, party: Party) -> bool:
        for each in present(self.campaign, party):
            vigour = self.campaign.find(Vigour, each.id)
            weary = vigour and vigour.exhaustion and not (vigour.hungry or vigour.thirsty)
            if weary or character_share(self.campaign, each) < 0.5:
                return True
        return False

    def _forage(self) -> None:
        before = min(self._stocks())
        self._take("forage")
        self._fruitless = 0 if min(self._stocks()) > before else self._fruitless + 1

    def _travel(self, party: Party) -> bool:
        """Take a watch of travel, or scout if the land is not what it expected. Returns False if it is unfit to."""
        campaign = self.campaign
        if route := self.route_onward(party):
            side = side_towards(party.supposed, route[0])
            self.note(route=route)
            try:
                self._take("travel", side)
                return True
            except Refusal:
                step = step_towards(campaign, party, side)
                if not why_not(campaign, party, "travel", step):
                    raise
                if not step.barred:
                    return False
        if why_not(campaign, party, "scout"):
            return False
        self._take("scout")
        return True

    def _meet_all(self, number: int) -> None:
        """Settle each obstacle of the watch with this number, and note what its rooms held."""
        results: dict[int, str] = {}
        while watch := open_watch(self.campaign, self.id):
            if result := self.answer_obstacle():
                results[watch.index] = result
        # At shallow depth, travel makes no rooms.
        watch = self.campaign.find(Watch, self.id)
        rooms = watch.rooms if watch and watch.number == number else ()
        self.met += [
            MetObstacle(room.met, room.kind, results.get(index, "")) for index, room in enumerate(rooms) if room.met
        ]

    def _note_hardship(self) -> None:
        party = self.party
        starving = False
        for each in present(self.campaign, party):
            vigour = self.campaign.find(Vigour, each.id)
            if vigour is None:
                continue
            if vigour.wanting:
                starving = True
                self.troubles.update(applying({"out_of_food": vigour.hungry, "out_of_water": vigour.thirsty}))
            if vigour.collapsed:
                self._collapsed.add(each.id)
        if not starving or party.hex != self._last_hope[0]:
            self._last_hope = party.hex, party.minute
        self.stuck = party.minute >= self._last_hope[1] + STARVING
