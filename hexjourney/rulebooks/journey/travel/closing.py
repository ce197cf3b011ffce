"""The end of a watch: what the action achieves, and then its time on the clock."""

from hexjourney.rulebooks.journey.travel.foraging import forage, refill_water
from hexjourney.rulebooks.journey.travel.hours import finish_watch, wait_for_watch, watch_at
from hexjourney.rulebooks.journey.travel.party import Action
from hexjourney.rulebooks.journey.travel.positions import hex_tn
from hexjourney.rulebooks.journey.travel.rules import WatchRules
from hexjourney.rulebooks.journey.travel.specials import special_amount
from hexjourney.rulebooks.journey.travel.steps import effort_of
from hexjourney.rulebooks.journey.travel.toll import RESTFUL, Effort
from hexjourney.rulebooks.journey.travel.watch import PartySpot, Turn
from hexjourney.travel.climate import Sky
from hexjourney.travel.clock import Activity
from hexjourney.travel.knowledge import EXPLORED, SEEN, VISITED, find_things, learn, reconcile
from hexjourney.travel.locality import Locality, locality_at, zone_of
from hexjourney.travel.sight import knows_its_place, look_around, search, sight_radius, survey, unfound
from hexjourney.world.zone_graph import zone_graph
from hexjourney.world.zones import Zone


def close_watch(turn: Turn) -> None:
    """Put the party where the watch leaves it, settle the action, and pass the watch with any that were lost."""
    watch = turn.watch
    if watch.goal:
        _arrive(turn, watch.goal)
    notable = False
    if watch.action:
        notable = _finish_action(turn, watch.action)
    for _ in range(watch.delay):
        turn.draft.stamp = wait_for_watch(turn.clock, turn.party, Activity()).stamp
        turn.draft.log("watch.lost", "mishap", "A watch is lost.", public=True)
        notable |= finish_watch(turn.clock, watch.id, Activity())
    turn.note(open=False, notable=notable or turn.watch.notable, meeting=None, index=len(watch.rooms))


def _arrive(turn: Turn, goal: PartySpot) -> None:
    origin = turn.watch.origin
    turn.stand_at(goal)
    if goal != origin:
        turn.note_own(camp="none", searching=turn.own.searching if goal.hex == origin.hex else 0)
    if turn.party.route[-1:] == (turn.party.supposed,):
        turn.note_party(route=())


def _finish_action(turn: Turn, action: Action) -> bool:
    """Settle what the action achieves, and pass the rest of its watch. Returns whether that should halt a march."""
    draft = turn.draft
    watch = turn.watch
    party = turn.party
    if watch_at(party.minute) != watch.number:
        # A fight outlasted the watch, so the action needs another.
        party = wait_for_watch(turn.clock, party, Activity())
    locality = locality_at(draft, party.map, party.hex)
    zone = zone_of(draft, party)
    effort = effort_of(draft, party, action, locality, zone, watch.way, special_amount(turn, "less terrain energy"))
    effort.down = watch.down
    if action in RESTFUL or not turn.felled:
        notable = _achieve(turn, locality, zone, effort)
    else:
        notable = True
        learn(draft, party, locality.map, {party.hex: SEEN})
        draft.log("watch.nobody_able", "deed", "Nobody is left on their feet to {action}.", public=True, action=action)
    refill_water(draft, turn.party, locality, effort)
    return finish_watch(turn.clock, watch.id, effort) or notable


def _achieve(turn: Turn, locality: Locality, zone: Zone | None, effort: Effort) -> bool:
    """Give the party what its action earns. Returns whether it learnt something of note."""
    draft = turn.draft
    action = turn.watch.action
    sky = effort.sky
    radius = sight_radius(locality, sky)
    grade = VISITED
    notable = False
    if action == "forage":
        forage(draft, turn.party.id, locality, zone, sky, turn.position("survival"))
    elif action == "scout" and _finds_vantage(turn, locality, zone, sky):
        radius += draft.settings(WatchRules).scout_sight
        notable = _find_itself(turn, "by scouting")
        survey(draft, turn.party, locality.map)
    elif action == "rest":
        effort.poor_rest = _rest_is_spoilt(turn, locality, zone, effort)
    elif action == "explore":
        grade, notable = _explore(turn, locality)
    if turn.watch.goal:
        notable |= _note_the_way(turn, locality)
    if action not in RESTFUL or (radius and not turn.felled):
        notable |= look_around(draft, turn.party, locality, radius, grade)
    return notable


def _finds_vantage(turn: Turn, locality: Locality, zone: Zone | None, sky: Sky) -> bool:
    tn = hex_tn(turn.draft, locality, zone, sky, "awareness")
    found = turn.position("awareness") >= tn.total
    how = "find a vantage" if found else "learn nothing"
    line = "Against TN {tn}, the scouts {how}."
    turn.draft.log("scout.vantage", "deed", line, public="The scouts {how}.", tn=tn, how=how)
    return found


def _rest_is_spoilt(turn: Turn, locality: Locality, zone: Zone | None, effort: Effort) -> bool:
    sky = effort.sky
    if effort.camp or effort.haven or not sky.danger or "endurance" not in turn.watch.positions:
        return False
    tn = hex_tn(turn.draft, locality, zone, sky, "endurance")
    if turn.position("endurance") >= tn.total:
        return False
    turn.draft.log("camp.spoilt", "routine", "Against TN {tn}, the {weather} spoils the rest.", tn=tn, weather=sky.name)
    return True


def _note_the_way(turn: Turn, locality: Locality) -> bool:
    """Learn what a move has shown. Returns whether a lost party found itself."""
    draft = turn.draft
    found_itself = False
    if turn.party.lost and knows_its_place(draft, turn.party, locality.map):
        found_itself = _find_itself(turn, "at a place that it knows")
    # A hidden zone that bars the way is found by walking into it.
    for id in dict.fromkeys([room.zone for room in turn.watch.rooms if room.zone and room.outcome]):
        crossed = draft.find(Zone, id)
        if crossed and crossed.visibility == "hidden" and crossed.bars:
            find_things(draft, turn.party, {id: "visited"})
    return found_itself


def _find_itself(turn: Turn, how: str) -> bool:
    if not turn.party.lost:
        return False
    reconcile(turn.draft, turn.party)
    turn.draft.log("navigation.finds_itself", "deed", "The party finds itself {how}.", how=how)
    return True


def _explore(turn: Turn, locality: Locality) -> tuple[int, bool]:
    """Search a zone's own links, or the whole hex once it is done. Returns its grade, and whether anything is found."""
    draft = turn.draft
    party = turn.party
    hidden = unfound(draft, party, locality.map)
    grade = VISITED
    if turn.watch.goal:
        graph = zone_graph(draft, party.map, party.hex)
        links = {graph.link_id(link) for link in graph.drawn if party.zone in (link.start, link.end)}
        hidden = [thing for thing in hidden if thing.id in links]
    elif (left := turn.note_own(searching=max(0, turn.own.searching - 1)).searching) > 0:
        line = "Watches of exploring still to go: {left}."
        draft.log("explore.goes_on", "deed", line, public="There is more of this land to explore.", left=left)
        return grade, False
    else:
        grade = EXPLORED
        line = "{place} is explored."
        public = "The party has been over this land."
        draft.log("explore.done", "deed", line, public=public, place=locality.map.place(locality.hex))
    # Awareness is rolled even with nothing to find, or asking for the dice would give the answer.
    awareness = turn.position("awareness")
    return grade, search(draft, turn.party, locality.map, hidden, awareness, draft.settings(WatchRules).rumour_help)
