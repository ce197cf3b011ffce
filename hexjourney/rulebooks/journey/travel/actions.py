"""The party's turn: the action's roll, and the rooms that follow from it."""

from hexjourney.core.calendar import date_of
from hexjourney.core.dice import pool_of
from hexjourney.core.draft import Draft
from hexjourney.core.errors import Refusal
from hexjourney.core.hexes import neighbour, opposite
from hexjourney.core.prompts import WORLD
from hexjourney.core.records import FieldsOf
from hexjourney.core.sums import Sum, Term
from hexjourney.rulebooks.journey.travel.depth import depth_of
from hexjourney.rulebooks.journey.travel.energy import able
from hexjourney.rulebooks.journey.travel.hours import wait_for_watch, watch_at
from hexjourney.rulebooks.journey.travel.party import TITLES, Action
from hexjourney.rulebooks.journey.travel.positions import POSITION_OF, hex_tn, relief, world_offset
from hexjourney.rulebooks.journey.travel.readings import start_readings
from hexjourney.rulebooks.journey.travel.roads import RoadRules
from hexjourney.rulebooks.journey.travel.rooms import Leg, barrier_rooms, leg_of, plain_rooms, room_count
from hexjourney.rulebooks.journey.travel.rules import WatchRules
from hexjourney.rulebooks.journey.travel.specials import special_amount, use_special
from hexjourney.rulebooks.journey.travel.steps import sentry_for, why_not
from hexjourney.rulebooks.journey.travel.toll import RESTFUL
from hexjourney.rulebooks.journey.travel.watch import PartySpot, Room, Turn, Watch, new_watch, scene_of
from hexjourney.travel.climate import Sky, sky_over
from hexjourney.travel.clock import Activity, Clock
from hexjourney.travel.knowledge import knowledge_of, reconcile
from hexjourney.travel.locality import Locality, locality_at, standing_zone, zone_of
from hexjourney.travel.party import Party
from hexjourney.travel.readiness import why_idle
from hexjourney.travel.steps import HexStep, step_towards
from hexjourney.travel.zone_ways import destinations, picked_way, way_from
from hexjourney.world.merged_tables import merged_table
from hexjourney.world.ways import PAVED
from hexjourney.world.zone_graph import ZoneGraph, zone_graph
from hexjourney.world.zones import OPEN_GROUND, SIDES, Zone

_GUIDES = ("road", "river", "canyon")


def open_action(draft: Draft, party: Party, title: str, *, restful: bool = False) -> None:
    """Begin a scene, the chart and the journal for an action that takes time."""
    draft.scene(scene_of(party.id, watch_at(party.minute)))
    start_readings(draft, party)
    draft.stamp = party.stamp
    date = date_of(draft, party.minute)
    line = "{watch}, {date}: {title}"
    if restful:
        draft.log("watch.rests", "lull", line, public=True, watch=date.part, date=date.short, title=title)
    else:
        draft.log("watch.begins", "scene", line, public=True, watch=date.part, date=date.short, title=title)


def begin_watch(
    clock: Clock,
    party: Party,
    action: Action,
    *,
    side: int = 0,
    to: str = "",
    special: str = "",
    pick: bool = False,
    force: bool = False,
) -> Turn:
    """Build the watch's rooms. `to` is a node to explore towards, and `pick` asks for the way through zones."""
    draft = clock.draft
    if reason := why_idle(draft, party):
        raise Refusal(reason)
    party = wait_for_watch(clock, party, Activity())
    step = step_towards(draft, party, side) if action == "travel" else None
    if (reason := why_not(draft, party, action, step)) and not force:
        raise Refusal(reason)
    locality = locality_at(draft, party.map, party.hex)
    title = f"Travel {locality.map.layout.side_name(side)}" if step else TITLES[action]
    turn = Turn(clock, new_watch(draft, party, action, title))
    open_action(draft, party, title, restful=action in RESTFUL)
    if reason:
        draft.log("watch.forced", "overrule", "The GM overrules: {reason}", reason=reason)
        turn.note(overruled=not able(draft, party))
    if special:
        use_special(turn, special)
    if step:
        _travel(turn, locality, step, pick or depth_of(draft) == "deep")
    elif action == "explore" and to:
        _enter_zone(turn, locality, to)
    else:
        _stay(turn, locality, action)
    return turn


def _set_rooms(
    turn: Turn, locality: Locality, sky: Sky, rooms: list[Room], count: Sum, **changes: FieldsOf[Watch]
) -> None:
    # A faulty table refuses the whole watch now, and not only on the day that a room happens to draw from it.
    for zone_id in dict.fromkeys([room.zone for room in rooms if room.hex == locality.hex]):
        zone = standing_zone(turn.draft, zone_id, locality.hex)
        road = changes.get("way") in PAVED
        if not (zone and zone.haven):
            zones = [zone] if zone else []
            merged_table(
                turn.draft, locality.map, locality.hex, zones, dark=sky.dark, weather=sky.name, road=road
            ).check()
    turn.note(rooms=tuple(rooms), count=count.at_least(len(rooms)), **changes)


def _common_terms(turn: Turn, sky: Sky, result: int | None, tn: int) -> list[Term]:
    eased = 0 if result is None else relief(turn.draft, result, tn)
    return [(sky.name, sky.danger), ("relief", -eased), ("special", -special_amount(turn, "fewer rooms"))]


def _navigate(turn: Turn, step: HexStep) -> HexStep | None:
    """Roll to keep the course. Returns the step that is truly taken, or None if a veer leads nowhere."""
    draft = turn.draft
    party = turn.party
    rules = turn.draft.settings(WatchRules)
    can_veer = step.way not in _GUIDES and step.locality.danger >= rules.veer_danger and not step.barred
    if not (can_veer or party.lost):
        return step
    zone = standing_zone(draft, party.zone, step.locality.hex)
    tn = hex_tn(draft, step.locality, zone, sky_over(draft, party, step.locality, zone), "navigation")
    result = turn.position("navigation")
    if party.lost and result >= tn.total + rules.bearings:
        line = "That meets TN {tn}: the party finds its bearings."
        public = "The party finds its bearings."
        draft.log("navigation.bearings", "deed", line, public=public, tn=tn.plus(("bearings", rules.bearings)))
        turn.note(origin=PartySpot.of(reconcile(draft, party)), notable=True)
        return step
    trail = draft.settings(RoadRules).trail_navigation if step.way == "trail" else 0
    tn = tn.plus(("to keep the course", rules.course), ("trail", -trail))
    if not can_veer or result >= tn.total:
        if can_veer:
            draft.log("navigation.holds", "arithmetic", "That meets TN {tn}, and keeps the course.", tn=tn)
        return step
    left = turn.roller.roll("navigation.veer", "Veer (1 is left)", WORLD, pool_of((2,)), crits=False).total == 1
    veered = step_towards(draft, party, (step.side + (-1 if left else 1)) % 6)
    line = "That misses TN {tn}: the party veers {hand} and is lost. {barred}"
    draft.log(
        "navigation.veers",
        "mishap",
        line,
        tn=tn,
        hand="left" if left else "right",
        barred=veered.barred and "It cannot go on that way.",
    )
    return None if veered.barred else veered


def _behind(party: Party, graph: ZoneGraph, leaving: int) -> list[str]:
    """The zones that the party crossed as it came, since they bar both the way in and the way on."""
    if party.entered == leaving:
        return []
    return [zone.id for zone in graph.zones.values() if party.entered in zone.bars and leaving in zone.bars]


def _travel(turn: Turn, here: Locality, meant: HexStep, pick: bool) -> None:
    draft = turn.draft
    step = _navigate(turn, meant)
    party = turn.party
    supposed = neighbour(party.supposed, meant.side)
    locality = step.locality if step else here
    zone = step.zone if step else zone_of(draft, party)
    believed = supposed if party.lost or supposed != locality.hex else None
    goal = PartySpot(locality.hex, zone.id if zone else "", believed, opposite(step.side) if step else party.entered)
    out = Leg([], [])
    in_ = Leg([], [])
    more: list[Term] = []
    if step:
        found = knowledge_of(draft, party.id, party.map).found
        ways = draft.settings(RoadRules)
        if step.out:
            graph = zone_graph(draft, party.map, party.hex)
            way = picked_way(turn.roller, party, here, graph, SIDES[step.side], found) if pick else step.out
            out = leg_of(draft, here, graph, way, found, _behind(party, graph, step.side))
        if step.barriers:
            out.rooms.extend(barrier_rooms(draft, party.hex, step.barriers))
        if step.in_:
            in_ = leg_of(draft, locality, zone_graph(draft, party.map, locality.hex), step.in_, found)
        if step.way in PAVED:
            more.append((str(step.way), -(ways.road_rooms if step.way == "road" else ways.trail_rooms)))
        for border in (barrier for barrier in step.barriers if barrier.kind == "border"):
            more.append(("border", ways.border_rooms))
            draft.log("rooms.border", "deed", "The way crosses {name}.", name=border.name)
            turn.note(notable=True)
    sky = sky_over(draft, party, locality, zone)
    zones = out.zones + in_.zones
    result = turn.watch.positions.get("navigation")
    if result is None:
        # Navigation is rolled only if its relief could save a room.
        unrelieved = room_count(draft, locality, zones, *_common_terms(turn, sky, None, 0), *more)
        if unrelieved.total > max(1, len(zones)):
            result = turn.position("navigation")
    tn = hex_tn(draft, locality, standing_zone(draft, party.zone, locality.hex), sky, "navigation")
    count = room_count(draft, locality, zones, *_common_terms(turn, sky, result, tn.total), *more)
    # The road to a haven is still wild, so the rooms that make up the number come before it.
    sheltered = bool(zone and zone.haven)
    place = str(step.way).capitalize() if step and step.way else ""
    plain = plain_rooms(count.total - len(out.rooms) - len(in_.rooms), locality, None if sheltered else zone, place)
    rooms = out.rooms + (plain + in_.rooms if sheltered else in_.rooms + plain)
    _set_rooms(turn, locality, sky, rooms, count, goal=goal, way=step.way if step else None)
    line = "{place}, {terrain}, hex TN {tn}. Rooms: {count}."
    draft.log(
        "rooms.of_hex",
        "arithmetic",
        line,
        place=locality.map.place(locality.hex),
        terrain=locality.terrain.name.lower(),
        tn=tn,
        count=turn.watch.count or count,
    )


def _enter_zone(turn: Turn, locality: Locality, to: str) -> None:
    draft = turn.draft
    party = turn.party
    graph = zone_graph(draft, party.map, party.hex)
    found = knowledge_of(draft, party.id, party.map).found
    way = way_from(graph, party.zone, to, found) if to in destinations(draft, party) else None
    if way is None:
        raise Refusal("No known link leads to that zone from here.")
    zone = graph.zones.get(to)
    leg = leg_of(draft, locality, graph, way, found)
    sky = sky_over(draft, party, locality, zone)
    tn = hex_tn(draft, locality, zone_of(draft, party), sky, "mobility")
    count = room_count(draft, locality, leg.zones, *_common_terms(turn, sky, turn.position("mobility"), tn.total))
    plain = plain_rooms(count.total - len(leg.rooms), locality, zone)
    goal = PartySpot(party.hex, "" if to == OPEN_GROUND else to, party.believed, party.entered)
    _set_rooms(turn, locality, sky, leg.rooms + plain, count, goal=goal)
    line = "Towards {name}, hex TN {tn}. Rooms: {count}."
    draft.log(
        "rooms.of_zone",
        "arithmetic",
        line,
        name=graph.name(to, locality.map.layout),
        tn=tn,
        count=turn.watch.count or count,
    )


def _stay(turn: Turn, locality: Locality, action: Action) -> None:
    draft = turn.draft
    party = turn.party
    zone = zone_of(draft, party)
    sky = sky_over(draft, party, locality, zone)
    haven = bool(zone and zone.haven)
    position = POSITION_OF[action]
    unsheltered = turn.own.camp == "none" and not haven
    needed = {"camp": unsheltered, "rest": unsheltered and sky.danger > 0}
    result = None
    tn = 0
    if needed.get(action, True):
        result = turn.position(position)
        tn = hex_tn(draft, locality, zone, sky, position).total
    if action == "camp" and result is not None:
        _make_camp(turn, locality, zone, result)
    elif action == "explore" and not turn.own.searching:
        _plan_search(turn, locality, result or 0, tn)
    terms = _common_terms(turn, sky, result, tn)
    count = room_count(draft, locality, [zone] if zone else [], *terms, in_place=action != "explore")
    # Those who range over the hex leave the haven's walls to do it.
    rooms = plain_rooms(count.total, locality, None if haven and action in ("explore", "forage") else zone)
    camped = action in ("camp", "rest") and turn.own.camp != "none" and not haven
    _set_rooms(turn, locality, sky, rooms, count, sentry=sentry_for(draft, party) if camped else "")


def _make_camp(turn: Turn, locality: Locality, zone: Zone | None, cunning: int) -> None:
    tn = Sum.of(
        ("Base", turn.draft.settings(WatchRules).camp_tn),
        ("hex danger", locality.danger),
        ("zone", zone.danger if zone else 0),
        ("the world's Position", world_offset(locality, "cunning", zone)),
    )
    hidden = cunning >= tn.total
    turn.note_own(camp="hidden" if hidden else "open")
    how = "well hidden" if hidden else "easy to spot"
    line = "Against TN {tn}, the camp is {how}."
    turn.draft.log("camp.made", "routine", line, public="The party makes camp.", tn=tn, how=how)


def _plan_search(turn: Turn, locality: Locality, mobility: int, tn: int) -> None:
    draft = turn.draft
    found = knowledge_of(draft, turn.party.id, locality.map.id).found
    # No search finds a secret zone, so the time that it took would be all that told of it.
    here = zone_graph(draft, locality.map.id, locality.hex).zones.values()
    searched = [zone for zone in here if zone.visibility != "secret" or zone.id in found]
    zones = len(searched) // draft.settings(WatchRules).zones_a_watch
    eased = relief(draft, mobility, tn)
    watches = Sum.of(("Hex danger", locality.danger), ("zones", zones), ("relief", -eased)).at_least(1)
    turn.note_own(searching=watches.total)
    draft.log("explore.planned", "arithmetic", "Watches to explore the whole hex: {watches}.", watches=watches)
