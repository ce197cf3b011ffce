"""A sensible party on the road: it keeps to its routine, and answers whatever the watches bring."""

from random import Random
from typing import Literal

from hexjourney.core.calendar import DAY_MINUTES
from hexjourney.core.errors import Refusal
from hexjourney.core.hexes import Hex, side_towards
from hexjourney.core.records import FieldsOf
from hexjourney.operations import fights, watches
from hexjourney.rehearsal.fights import fight_out
from hexjourney.rehearsal.plans import JourneyPlan
from hexjourney.rehearsal.stage import TrialStage
from hexjourney.rehearsal.tactics import Tactician
from hexjourney.rulebooks.journey.harm import injuries_of
from hexjourney.rulebooks.journey.sheet import sheet_of
from hexjourney.rulebooks.journey.travel import havens, journeys, meetings
from hexjourney.rulebooks.journey.travel.energy import Vigour, is_down
from hexjourney.rulebooks.journey.travel.hours import WATCH_MINUTES, WATCHES_A_DAY, next_watch
from hexjourney.rulebooks.journey.travel.rooms import way_from
from hexjourney.rulebooks.journey.travel.steps import step_towards, why_not
from hexjourney.rulebooks.journey.travel.supplies import SUPPLIES, stock
from hexjourney.rulebooks.journey.travel.watch import Watch, open_watch
from hexjourney.travel.dates import MAX_DAYS
from hexjourney.travel.knowledge import knowledge_of
from hexjourney.travel.locality import in_haven
from hexjourney.travel.party import Action, Party, depth_of, present
from hexjourney.world.zone_graph import zone_graph

Ending = Literal["arrived", "beaten", "perished", "stranded"]
# A party is stranded after this many times the planned time and a grace, or after starving this long in one hex.
PATIENCE = 3
GRACE = 10 * DAY_MINUTES
STARVING = 4 * DAY_MINUTES
_PREFERRED = {"avoid": ("pass", "avoid", "parley", "flee", "fight"), "fight": ("ambush", "fight")}
# Running from what holds the only way just brings the party back to it.
_AT_A_GUARD = ("pass", "parley", "ambush", "fight")
_TRIES_AT_A_HAVEN = 4
_FRUITLESS_FORAGES = 2


class Trek:
    """One rehearsed journey. `walk` plays it to its end, and the attributes then say what befell the party."""

    def __init__(
        self, stage: TrialStage, plan: JourneyPlan, party: Party, goal: Hex, planned: int, tie_breaker: Random
    ) -> None:
        self.stage = stage
        self.campaign = stage.campaign
        self.plan = plan
        self.tie_breaker = tie_breaker
        self.id = party.id
        self.goal = goal
        self.via = plan.via
        self.met: list[tuple[str, str, str]] = []
        self.collapsed: set[str] = set()
        self.beaten = self.lost = self.hungry = self.thirsty = False
        self._deadline = party.minute + PATIENCE * planned * WATCH_MINUTES + GRACE
        self._last_hope = (party.hex, party.minute)
        self._forage_from = self._fruitless = 0
        # What it set out with was its choice, so it does not top that up before it leaves.
        self._haven_tries = {party.hex: _TRIES_AT_A_HAVEN}
        self._days_packed = max(1, party.water_days, max(self._stocks()) // len(present(self.campaign, party)))

    @property
    def party(self) -> Party:
        return self.campaign.get(Party, self.id)

    def _note(self, **changes: FieldsOf[Party]) -> Party:
        self.stage.edit(lambda draft: draft.put(draft.get(Party, self.id).but(**changes)))
        return self.party

    def walk(self) -> Ending:
        while True:
            party = self.party
            if not present(self.campaign, party):
                return "perished"
            if self.beaten:
                return "beaten"
            if self.via in (party.supposed, party.hex):
                self.via, party = None, self._note(route=())
            if party.hex == self.goal and self.via is None:
                return "arrived"
            if party.minute >= min(self._deadline, self._last_hope[1] + STARVING):
                return "stranded"
            depth = depth_of(self.campaign)
            if depth == "lacking" or (depth == "shallow" and not self._down(party)):
                self.stage.run(watches.set_out.call(party=self.id, goal=self.via or self.goal, aim=party.aim))
            else:
                self._take_watch(party)
                self._meet_all(next_watch(party))
            self._take_note()

    def _take(self, action: Action, side: int = 0, to: str = "") -> None:
        self.stage.run(watches.take_watch.call(party=self.id, action=action, side=side, to=to))

    def _take_watch(self, party: Party) -> None:
        if self.plan.restock and self._call_at_haven(party):
            return
        action = journeys.next_action(party)
        if action == "travel":
            self._travel_if_wise(self.party)
        else:
            self._take("camp" if why_not(self.campaign, party, action) else action)

    def _stocks(self) -> list[int]:
        party = self.party
        return [stock(self.campaign, party, use) for use in SUPPLIES]

    def _call_at_haven(self, party: Party) -> bool:
        """Whether it spends this watch making for one."""
        campaign, tries = self.campaign, self._haven_tries.get(party.hex, 0)
        graph = zone_graph(campaign, party.map, party.hex)
        haven = next((zone for zone in graph.zones.values() if zone.haven), None)
        if haven is None or tries >= _TRIES_AT_A_HAVEN:
            return False
        if in_haven(campaign, party):
            self._haven_tries[party.hex] = _TRIES_AT_A_HAVEN
            self.stage.edit(lambda draft: havens.resupply(draft, party, min(MAX_DAYS, self._days_packed)))
            return False
        # A day in hand, for the delays of the road.
        days = journeys.watches_for(party, len(party.route)) // WATCHES_A_DAY + 1
        if min(self._stocks()) > days * len(present(campaign, party)) or why_not(campaign, party, "explore"):
            return False
        way = way_from(graph, party.zone, haven.id, knowledge_of(campaign, party.id, party.map).found)
        ahead = [zone.id for zone in way.zones if zone.id != party.zone] if way else []
        if ahead:
            self._haven_tries[party.hex] = tries + 1
            self._take("explore", to=ahead[0])
        return bool(ahead)

    def _travel_if_wise(self, party: Party) -> None:
        people, down = present(self.campaign, party), self._down(party)
        short = min(self._stocks()) < len(people)
        forages = short and self.plan.forage and len(down) < len(people)
        if forages and party.minute >= self._forage_from and self._fruitless < _FRUITLESS_FORAGES:
            self._forage_from = party.minute + DAY_MINUTES
            self._forage()
        # Rest does nothing for the starving, so they push on.
        elif not short and self.plan.careful and (down or self._worn(party)):
            self._take("camp")
        else:
            if any(id not in party.carried for id in down):
                party = self._note(carried=dict.fromkeys(down, "") | party.carried)
            if not self._travel(party):
                self._take("forage" if forages else "camp")

    def _down(self, party: Party) -> list[str]:
        return [each.id for each in present(self.campaign, party) if is_down(self.campaign, each.id)]

    def _worn(self, party: Party) -> bool:
        for each in present(self.campaign, party):
            vigour = self.campaign.find(Vigour, each.id)
            weary = vigour and vigour.exhaustion and not (vigour.hungry or vigour.thirsty)
            if weary or 2 * injuries_of(self.campaign, each.id).lost > sheet_of(self.campaign, each.id).hit_points:
                return True
        return False

    def _forage(self) -> None:
        before = min(self._stocks())
        self._take("forage")
        self._fruitless = 0 if min(self._stocks()) > before else self._fruitless + 1

    def _travel(self, party: Party) -> bool:
        """False if it is unfit to. A party that finds the land is not what it expected scouts for its bearings."""
        campaign = self.campaign
        try:
            route = journeys.route_ahead(campaign, party)
            route = route or journeys.plan_route(campaign, party, self.via or self.goal, party.aim)
        except Refusal:
            route = ()
        if route:
            side = side_towards(party.supposed, route[0])
            self._note(route=route)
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
        campaign, results = self.campaign, dict[int, str]()
        while watch := open_watch(campaign, self.id):
            ids = [option.id for option in meetings.choices(campaign, self.party) if not option.reason]
            guard = watch.meeting and watch.meeting.static and self.plan.creatures == "avoid"
            choice = next(
                (id for id in (_AT_A_GUARD if guard else _PREFERRED[self.plan.creatures]) if id in ids), ids[0]
            )
            self.stage.run(watches.meet.call(party=self.id, choice=choice))
            if fight := fights.open_fight(campaign, self.id):
                result = results[watch.index] = fight_out(
                    self.stage, Tactician(campaign, fight, self.plan, self.tie_breaker)
                )[0]
                self.beaten |= result in ("lost", "surrendered")
                self.stage.run(fights.close.call(fight=fight.id))
        # At shallow depth, travel makes no rooms.
        watch = campaign.find(Watch, self.id)
        rooms = watch.rooms if watch and watch.number == number else ()
        self.met += [(room.met, room.kind, results.get(n, "")) for n, room in enumerate(rooms) if room.met]

    def _take_note(self) -> None:
        party, starving = self.party, False
        self.lost |= party.lost
        for each in present(self.campaign, party):
            if vigour := self.campaign.find(Vigour, each.id):
                self.hungry |= vigour.hungry > 0
                self.thirsty |= vigour.thirsty > 0
                starving |= vigour.hungry + vigour.thirsty > 0
                if vigour.collapsed:
                    self.collapsed.add(each.id)
        if not starving or party.hex != self._last_hope[0]:
            self._last_hope = party.hex, party.minute
