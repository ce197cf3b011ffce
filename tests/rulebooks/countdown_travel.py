"""Countdown's travel: so many miles a day, a ration each night, and an encounter on one day in three."""

import math
from typing import ClassVar

from pydantic import Field

from hexjourney.combat.encounters import USUAL_FEET
from hexjourney.core.calendar import DAY_MINUTES
from hexjourney.core.dice.notation import pool
from hexjourney.core.hexes import Hex, neighbour, side_towards
from hexjourney.core.manifests import StayAction, Travel
from hexjourney.core.procedures import procedure
from hexjourney.core.prompts import WORLD, Option
from hexjourney.core.records import Record
from hexjourney.core.rulebook_numbers import Numbers
from hexjourney.operations import fights
from hexjourney.operations.timekeeping import clock_for
from hexjourney.travel.clock import Activity, Listener
from hexjourney.travel.holders import use_up
from hexjourney.travel.locality import locality_at
from hexjourney.travel.party import Party, present
from hexjourney.travel.protocol import TravelRules
from hexjourney.travel.sight import look_around
from hexjourney.travel.steps import arrived, step_towards
from hexjourney.travel.views import FIGHT_CHOICE, MOVE, Attempt, ImpendingFight, ObstacleView, TurnView
from hexjourney.world.maps import HexMap, scale_of
from hexjourney.world.merged_tables import merged_table
from hexjourney.world.obstacles import Obstacle
from hexjourney.world.routes import StepCosts
from hexjourney.world.table_rolls import draw
from hexjourney.world.tables import groups_text

TRAVEL = Travel(
    package=__name__,
    rules=f"{__name__}:RULES",
    actions=(StayAction("halt", "Halt", "H", "tent", "Spend the day here"),),
)


class Pace(Numbers):
    RULEBOOK: ClassVar[str] = "countdown"
    miles: int = Field(18, ge=1, le=99, title="Miles a day")


class Day(Record):
    """A party's latest day. `spare` is the share of it that was walked towards the next hex."""

    KIND: ClassVar[str] = "test_countdown_day"
    minute: int = 0
    spare: float = 0
    obstacle: Obstacle | None = None


def _day_of(campaign, party_id):
    return campaign.find(Day, party_id) or Day(id=party_id)


def _miles(campaign, party):
    miles, _ = scale_of(campaign.get(HexMap, party.map)) or (6, "miles")
    return miles


def _days_into(campaign, party, at):
    return _miles(campaign, party) / Pace.of(locality_at(campaign, party.map, at).terrain).miles


def _walk(draft, party, days, force):
    """Follow the route for as long as the days last. Returns what is left of them, if the route goes on."""
    while party.route and (cost := _days_into(draft, party, party.route[0])) <= days + 1e-9:
        step = step_towards(draft, party, side_towards(party.hex, party.route[0]))
        if step.barred and not force:
            return 0
        days -= cost
        party = draft.put(arrived(party, step).but(route=party.route[1:]))
        look_around(draft, party, step.locality, step.locality.sight)
    return max(0, days) if party.route else 0


def _draw(draft, roller, party):
    return draw(draft, roller, merged_table(draft, draft.get(HexMap, party.map), party.hex))


@procedure("test_countdown.day")
def pass_day(draft, roller, /, *, party, route, force=False):
    start = draft.put(draft.get(Party, party).but(route=tuple(Hex(*at) for at in route)))
    draft.scene(f"day:{party}:{start.minute}")
    draft.stamp = start.stamp
    draft.log("test_countdown.day", "scene", "A new day", public=True)
    spare = _walk(draft, start, 1 + _day_of(draft, party).spare, force)
    now = draft.get(Party, party)
    miles = (len(start.route) - len(now.route)) * _miles(draft, now)
    draft.log("test_countdown.miles", "deed", "The party covers {miles} miles.", public=True, miles=miles)
    clock_for(draft, roller).advance(party, start.minute + DAY_MINUTES, Activity(brief=True))
    check = roller.roll("test_countdown.check", "Encounter check", WORLD, pool("d6"))
    obstacle = _draw(draft, roller, now) if check.total <= 2 else None
    draft.put(Day(id=party, minute=start.minute, spare=spare, obstacle=obstacle))
    going_on = now.route and (miles or spare) and not obstacle
    return pass_day.call(party=party, route=now.route) if going_on else None


@procedure("test_countdown.meet")
def meet(draft, roller, /, *, party, choice, obstacle="", seconds=0, result=""):
    """Fight what is in the way, put another obstacle there, or else go on."""
    day = _day_of(draft, party)
    record = draft.get(Party, party)
    draft.stamp = record.stamp
    if choice == FIGHT_CHOICE:
        fight = RULES.obstacle_view(draft, record).fight
        setup = fights.Setup(
            party=party,
            characters=fight.characters,
            groups=fight.groups,
            encounter=day.obstacle.encounter,
            afterwards=meet.call(party=party, choice="on"),
        )
        return fights.begin(draft, roller, setup=setup)
    found = None
    if choice in ("insert", "redraw"):
        found = draft.find(Obstacle, obstacle) or _draw(draft, roller, record)
    draft.put(day.but(obstacle=found))
    return None


def _eat(stretch):
    for who in present(stretch.draft, stretch.party):
        use_up(stretch.draft, stretch.party_id, who.id, "ration", 1)


class CountdownTravel(TravelRules):
    TURN = Day
    LISTENERS = (Listener(_eat, every=DAY_MINUTES),)

    def attempt(self, campaign, party, intent):
        if intent.action == MOVE:
            return self.follow_route(campaign, party, (neighbour(party.hex, intent.side),), party.aim, True)
        return Attempt("Halt", pass_day.call(party=party.id, route=()))

    def follow_route(self, campaign, party, route, aim, new):
        first = step_towards(campaign, party, side_towards(party.hex, route[0]))
        return Attempt("Travel", pass_day.call(party=party.id, route=route), first.barred)

    def minutes_for(self, campaign, party, route):
        return math.ceil(sum(_days_into(campaign, party, at) for at in route) - 1e-9) * DAY_MINUTES

    def step_costs(self, campaign, party, aim):
        return StepCosts(ground=lambda terrain, way: 1 / Pace.of(terrain).miles)

    def cost_of_step(self, campaign, party, step):
        return [f"{_miles(campaign, party):g} miles, at {Pace.of(step.locality.terrain).miles} a day"]

    def turn_view(self, campaign, party):
        day = campaign.find(Day, party.id)
        return day and TurnView("A day on the road", day.minute)

    def obstacle_in_way(self, campaign, party):
        return _day_of(campaign, party.id).obstacle

    def obstacle_view(self, campaign, party):
        obstacle = self.obstacle_in_way(campaign, party)
        if obstacle.kind != "creature":
            return ObstacleView()
        fight = ImpendingFight(tuple(who.id for who in present(campaign, party)), obstacle.groups, USUAL_FEET)
        return ObstacleView(groups_text(campaign, obstacle.groups), fight=fight)

    def choices(self, campaign, party):
        if self.obstacle_in_way(campaign, party).kind == "creature":
            return [Option("on", "Slip away"), Option(FIGHT_CHOICE, "Fight")]
        return [Option("on", "Go on")]

    def choose(self, party, choice):
        return meet.call(party=party.id, choice=choice)

    def overrule_obstacle(self, party, how, obstacle):
        return meet.call(party=party.id, choice=how, obstacle=obstacle)


RULES = CountdownTravel()
