"""A party on a rehearsed journey, in any rulebook: it follows its route, and answers whatever it meets."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import ClassVar, Literal, NamedTuple

from hexjourney.characters.harm import harm_of
from hexjourney.core.calendar import DAY_MINUTES
from hexjourney.core.campaign import Campaign
from hexjourney.core.draft import Draft
from hexjourney.core.errors import Refusal
from hexjourney.core.hexes import Hex
from hexjourney.core.manifests import load_part
from hexjourney.core.records import FieldsOf
from hexjourney.core.rules_choice import travel_of
from hexjourney.operations import fights
from hexjourney.rehearsal.fights import fight_out
from hexjourney.rehearsal.plans import JourneyPlan
from hexjourney.rehearsal.tactics import ActionPicker
from hexjourney.rehearsal.trial_runner import TrialRunner
from hexjourney.travel.party import Party, present
from hexjourney.travel.protocol import travel_rules_of
from hexjourney.travel.routing import plan_route, route_ahead
from hexjourney.travel.views import FIGHT_CHOICE

Ending = Literal["arrived", "beaten", "perished", "stranded"]
# A party is stranded after this many times the planned time, and a grace.
PATIENCE = 3
GRACE = 10 * DAY_MINUTES


class Itinerary(NamedTuple):
    """The party as it sets out, the route that it means to take, and how long that should last."""

    party: Party
    route: tuple[Hex, ...]
    minutes: int


class MetObstacle(NamedTuple):
    """An obstacle that was met. `result` is that of the fight with it, if there was one."""

    name: str
    kind: str
    result: str = ""


class MemberOutcome(NamedTuple):
    """How one member fared. `levels` is their meter as each part of a day begins, and `strain` ranks the trials."""

    dead: bool
    troubles: frozenset[str] = frozenset()
    levels: tuple[int, ...] = ()
    strain: int = 0


class Trek:
    """One rehearsed journey. `walk` plays it to its end, and the attributes then say what befell the party.

    A rulebook subclasses it to make the party wiser, and to report troubles of its own.
    """

    TROUBLES: ClassVar[Mapping[str, str]] = {}
    """The title of each thing that can befall the party, by its key in `troubles` and in JSON."""
    MEMBER_TROUBLES: ClassVar[Mapping[str, str]] = {}
    """The same, for each member."""
    SCARE: ClassVar[str] = ""
    """The trouble that keeps a journey from being easy."""
    METER: ClassVar[str] = ""
    """What a member's `levels` measure."""

    def __init__(self, runner: TrialRunner, plan: JourneyPlan, itinerary: Itinerary, tie_breaker: Random) -> None:
        self.runner = runner
        self.campaign = runner.campaign
        self.rules = travel_rules_of(self.campaign)
        self.plan = plan
        self.tie_breaker = tie_breaker
        self.start = itinerary.party
        self.id = self.start.id
        self.members = [each.id for each in present(self.campaign, self.start)]
        self.goal = itinerary.route[-1]
        self.via = plan.via
        self.met: list[MetObstacle] = []
        self.troubles: set[str] = set()
        self.beaten = False
        self.lost = False
        self.stuck = False
        self._deadline = self.start.minute + PATIENCE * itinerary.minutes + GRACE

    @classmethod
    def plan_like(cls, campaign: Campaign, party: Party, plan: JourneyPlan) -> JourneyPlan:
        """Give a plan the habits that the party has in play."""
        return plan

    @classmethod
    def prepare(cls, draft: Draft, party: Party, plan: JourneyPlan) -> None:
        """Give the party the plan's habits, before its route is found."""

    @classmethod
    def why_unfit(cls, campaign: Campaign, party: Party, route: tuple[Hex, ...]) -> str:
        """Say why the party cannot set out, if it cannot."""
        return ""

    @classmethod
    def habits_text(cls, plan: JourneyPlan) -> str:
        return f"They {plan.creatures} creatures."

    @property
    def party(self) -> Party:
        return self.campaign.get(Party, self.id)

    def note(self, **changes: FieldsOf[Party]) -> Party:
        self.runner.edit(lambda draft: draft.put(draft.get(Party, self.id).but(**changes)))
        return self.party

    def walk(self) -> Ending:
        while True:
            party = self.party
            if not present(self.campaign, party):
                return "perished"
            if self.beaten:
                return "beaten"
            if self.via in (party.supposed, party.hex):
                self.via = None
                party = self.note(route=())
            if party.hex == self.goal and self.via is None:
                return "arrived"
            if self.stuck or party.minute >= self._deadline:
                return "stranded"
            self.take_turn(party)
            self.lost |= self.party.lost

    def route_onward(self, party: Party) -> tuple[Hex, ...]:
        """Find the rest of the route, or none if the party can find none from where it thinks it is."""
        try:
            route = route_ahead(self.campaign, party)
            return route or plan_route(self.campaign, party, self.via or self.goal, party.aim)
        except Refusal:
            return ()

    def take_turn(self, party: Party) -> None:
        """Follow the route until something happens, and settle that. A party that gets nowhere is stuck."""
        route = self.route_onward(party)
        if route:
            party = self.note(route=route)
            attempt = self.rules.follow_route(self.campaign, party, route, party.aim, False)
            if not attempt.objection:
                self.runner.run(attempt.call)
                self._settle_obstacles()
        self.stuck = (self.party.minute, self.party.hex) == (party.minute, party.hex)

    def _settle_obstacles(self) -> None:
        last = None
        while obstacle := self.rules.obstacle_in_way(self.campaign, self.party):
            if obstacle != last:
                self.met.append(MetObstacle(obstacle.name, obstacle.kind))
            last = obstacle
            if result := self.answer_obstacle():
                self.met[-1] = self.met[-1]._replace(result=result)

    def preferred_choices(self) -> Sequence[str]:
        """The ids of the choices that the party takes if it can, before the first that is open."""
        return (FIGHT_CHOICE,) if self.plan.creatures == "fight" else ()

    def answer_obstacle(self) -> str:
        """Take one choice, and play any fight that comes of it. Returns that fight's result, or blank."""
        party = self.party
        ids = [option.id for option in self.rules.choices(self.campaign, party) if not option.reason]
        choice = next((id for id in self.preferred_choices() if id in ids), ids[0])
        self.runner.run(self.rules.choose(party, choice))
        fight = fights.open_fight(self.campaign, self.id)
        if fight is None:
            return ""
        result = fight_out(self.runner, ActionPicker(self.campaign, fight, self.plan, self.tie_breaker))[0]
        self.beaten |= result in ("lost", "surrendered")
        self.runner.run(fights.close.call(fight=fight.id))
        return result

    def member_outcomes(self) -> list[MemberOutcome]:
        """Say how each member fared, once the walk is over."""
        return [MemberOutcome(harm_of(self.campaign, id).dead) for id in self.members]


def trek_class(campaign: Campaign) -> type[Trek]:
    address = travel_of(campaign).trek
    kind: type[Trek] = load_part(address) if address else Trek
    return kind
