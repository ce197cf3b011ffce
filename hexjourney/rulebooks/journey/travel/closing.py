"""The end of a watch: what the action achieves, its toll, the weather check and the clock."""

from hexjourney.core.calendar import Reminder
from hexjourney.core.campaign import Campaign, derived
from hexjourney.core.draft import Draft
from hexjourney.core.sums import Sum
from hexjourney.rulebooks.journey.travel.energy import is_down
from hexjourney.rulebooks.journey.travel.positions import POSITION_OF, hex_tn
from hexjourney.rulebooks.journey.travel.rules import WatchRules
from hexjourney.rulebooks.journey.travel.specials import special_amount
from hexjourney.rulebooks.journey.travel.steps import effort_of
from hexjourney.rulebooks.journey.travel.supplies import SupplyRules, share_out, top_up
from hexjourney.rulebooks.journey.travel.toll import RESTFUL, Effort, take_toll
from hexjourney.rulebooks.journey.travel.watch import Turn
from hexjourney.travel.climate import Sky, check_weather, sky_of
from hexjourney.travel.knowledge import EXPLORED, VISITED, find_things, reconcile
from hexjourney.travel.locality import Locality, locality_at, on_a_shore, zone_of
from hexjourney.travel.party import Party
from hexjourney.travel.sight import knows_its_place, look_around, search, sight_radius, survey, unfound
from hexjourney.world.zone_graph import zone_graph
from hexjourney.world.zones import Zone


@derived(Reminder)
def reminders(campaign: Campaign) -> list[Reminder]:
    return sorted(campaign.all(Reminder), key=lambda reminder: reminder.watch)


def move_clock(draft: Draft, party: Party, watches: int, *, restful: bool = False, haven: bool = False) -> bool:
    """Put the party, this much later. Returns whether a reminder came up."""
    now = party.watch + watches
    draft.put(
        party.but(
            watch=now,
            haven_watch=now if restful and haven else party.haven_watch,
            rested=party.rested + watches if restful else 0,
            roamed=party.roamed if restful else party.roamed + party.rested + watches,
            carried={id: by for id, by in party.carried.items() if is_down(draft, id)},
        )
    )
    due = [each for each in reminders(draft) if party.watch < each.watch <= now and each.party in ("", party.id)]
    for reminder in due:
        draft.log("Reminder: {text}", heading=True, text=reminder.text)
    return bool(due)


def close_watch(turn: Turn) -> None:
    draft, watch = turn.draft, turn.watch
    if watch.goal:
        turn.stand_at(watch.goal)
        if watch.goal != watch.origin:
            turn.note_party(camp="none", searching=turn.party.searching if watch.goal.hex == watch.origin.hex else 0)
        if turn.party.route[-1:] == (turn.party.supposed,):
            turn.note_party(route=())
    notable = watch.notable
    if watch.action:
        party = turn.party
        site, zone = locality_at(draft, party.map, party.hex), zone_of(draft, party)
        less = special_amount(turn, "less terrain energy")
        effort = effort_of(draft, party, watch.action, site, zone, watch.way, less)
        effort.down = watch.down
        notable |= _achieve(turn, site, zone, effort)
        _refill(turn, site, effort)
        notable |= _pass(turn, effort)
    for _ in range(watch.delay):
        draft.stamp = turn.party.stamp
        draft.log("A watch is lost.", public="A watch is lost.")
        _pass(turn, Effort("delay", sky_of(draft, turn.party)))
    turn.note(open=False, notable=notable or turn.watch.notable, meeting=None, index=len(watch.rooms))


def _pass(turn: Turn, effort: Effort) -> bool:
    draft = turn.draft
    worse = take_toll(draft, turn.party, effort)
    party = check_weather(draft, turn.roller, turn.party, effort.sky)
    restful = effort.action in RESTFUL and (effort.camp or effort.haven)
    return move_clock(draft, party, 1, restful=restful, haven=effort.haven) or worse


def _achieve(turn: Turn, site: Locality, zone: Zone | None, effort: Effort) -> bool:
    """Returns whether the party learnt something of note."""
    draft, action, sky = turn.draft, turn.watch.action, effort.sky
    radius, grade, notable = sight_radius(site, sky), VISITED, False
    if action == "forage":
        _forage(turn, site, zone, sky)
    elif action in ("scout", "rest") and POSITION_OF[action] in turn.watch.positions:
        position = POSITION_OF[action]
        tn = hex_tn(draft, site, zone, sky, position)
        met = turn.position(position) >= tn.total
        if action == "scout":
            line = "Against TN {tn}, the scouts {how}."
            draft.log(line, public="The scouts {how}.", tn=tn, how="find a vantage" if met else "learn nothing")
            if met:
                radius += draft.settings(WatchRules).scout_sight
                notable = _find_itself(turn, "by scouting")
                survey(draft, turn.party, site.map)
        elif not (met or effort.camp or effort.haven) and sky.danger:
            effort.poor_rest = True
            draft.log("Against TN {tn}, the {weather} spoils the rest.", tn=tn, weather=sky.name)
    elif action == "explore":
        grade, notable = _explore(turn, site)
    party = turn.party
    if turn.watch.goal:
        if party.lost and knows_its_place(draft, party, site.map):
            notable |= _find_itself(turn, "at a place that it knows")
        # A hidden zone that bars the way is found by walking into it.
        for id in dict.fromkeys([room.zone for room in turn.watch.rooms if room.zone and room.outcome]):
            crossed = draft.find(Zone, id)
            if crossed and crossed.visibility == "hidden" and crossed.bars:
                find_things(draft, turn.party, {id: "visited"})
    if radius or action not in RESTFUL:
        notable |= look_around(draft, turn.party, site, radius, grade)
    return notable


def _find_itself(turn: Turn, how: str) -> bool:
    if not turn.party.lost:
        return False
    reconcile(turn.draft, turn.party)
    turn.draft.log("The party finds itself {how}.", how=how)
    return True


def _explore(turn: Turn, site: Locality) -> tuple[int, bool]:
    """A zone gives up its own hidden links; the whole hex, once it is done, everything."""
    draft, party = turn.draft, turn.party
    hidden, grade = unfound(draft, party, site.map), VISITED
    if turn.watch.goal:
        graph = zone_graph(draft, party.map, party.hex)
        links = {graph.link_id(link) for link in graph.drawn if party.zone in (link.start, link.end)}
        hidden = [thing for thing in hidden if thing.id in links]
    elif (left := turn.note_party(searching=max(0, party.searching - 1)).searching) > 0:
        draft.log(
            "Watches of exploring still to go: {left}.", public="There is more of this land to explore.", left=left
        )
        return grade, False
    else:
        grade = EXPLORED
        draft.log("{place} is explored.", public="The party has been over this land.", place=site.map.place(site.hex))
    # Awareness is rolled even with nothing to find, or asking for the dice would give the answer.
    return grade, search(draft, turn.party, site.map, hidden, turn.position("awareness"))


def _forage(turn: Turn, site: Locality, zone: Zone | None, sky: Sky) -> None:
    draft, rules = turn.draft, turn.draft.settings(SupplyRules)
    offset = site.offset("survival", zone)
    tn = Sum.of(("Forage TN", site.terrain.forage_tn), (sky.name, sky.danger), ("the world's Position", offset))
    over = turn.position("survival") - tn.total
    if over < 0:
        draft.log("Against TN {tn}, the foragers find nothing.", public="The foragers find nothing.", tn=tn)
        return
    found = Sum.of(("Base", rules.foraged), ("over the TN", over * rules.foraged_a_point))
    water = found.total if sky.hi.total > rules.waterless else 0
    taken = share_out(draft, turn.party.id, "ration", found.total) + share_out(draft, turn.party.id, "water", water)
    draft.log(
        "Against TN {tn}, the foragers find {found} rations and {water} water.{left}",
        public="The foragers find {found} rations and {water} water.{left}",
        tn=tn, found=found, water=water, left=" They cannot carry it all." if taken < found.total + water else "",
    )  # fmt: skip


def _refill(turn: Turn, site: Locality, effort: Effort) -> None:
    """Rain is caught only by those who stay put."""
    party = turn.party
    rain = effort.sky.wet and effort.action in ("forage", *RESTFUL)
    free = rain or site.fresh_water or on_a_shore(turn.draft, site)
    if free and (added := top_up(turn.draft, party.id, "water", party.water_days)):
        line = "The party takes on {added} water."
        turn.draft.log(line, public=line, added=added)
