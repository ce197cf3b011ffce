"""A step, a route and a way through zones, in words, before the party takes them."""

from collections import Counter

from hexjourney.characters.character import Character
from hexjourney.core.campaign import Campaign
from hexjourney.core.hexes import Hex
from hexjourney.core.words import counted
from hexjourney.rulebooks.journey.travel.depth import depth_of, is_light
from hexjourney.rulebooks.journey.travel.forecast import Forecast, forecast
from hexjourney.rulebooks.journey.travel.hours import watches_text
from hexjourney.rulebooks.journey.travel.positions import hex_tn
from hexjourney.rulebooks.journey.travel.rooms import leg_of, plain_rooms, room_count
from hexjourney.rulebooks.journey.travel.routine import can_march, watches_for
from hexjourney.rulebooks.journey.travel.steps import expected_tolls
from hexjourney.rulebooks.journey.travel.watch import Room
from hexjourney.travel.climate import sky_over
from hexjourney.travel.locality import Locality
from hexjourney.travel.party import Party, present
from hexjourney.travel.steps import HexStep, step_remarks
from hexjourney.travel.views import Remark, RouteForecast
from hexjourney.travel.wording import short_names
from hexjourney.travel.zone_ways import ranging
from hexjourney.world.zone_graph import Way, ZoneGraph

_MOST_CROSSINGS_NAMED = 3
_ASSUMED = "In today's weather, fed, and on course. Cliffs and fords count, unaided; other obstacles do not."


def step_preview(campaign: Campaign, party: Party, step: HexStep) -> list[str]:
    if is_light(campaign):
        watches = watches_for(campaign, party, 1) if can_march(campaign, party) else 1
        return ["One watch" if watches == 1 else f"{watches_text(watches)}, by the daily routine"]
    costs = sorted({-change.total for change in expected_tolls(campaign, party, "travel", step).values()})
    energy = f"{costs[0]} to {costs[-1]}" if len(costs) > 1 else "".join(map(str, costs))
    tn = hex_tn(campaign, step.locality, None, sky_over(campaign, party, step.locality, None), "navigation")
    return [f"One watch, {energy} energy each, hex TN {tn.total}", *step_remarks(party, step)]


def route_preview(campaign: Campaign, party: Party, route: tuple[Hex, ...], new: bool) -> RouteForecast:
    """Word a route's forecast, with as much as the depth of play counts."""
    expected = forecast(campaign, party, route)
    summary = f"{counted(len(route), 'hex', 'hexes')} in {watches_text(expected.watches)}.{_crossings(expected)}"
    if depth_of(campaign) == "lacking":
        return RouteForecast(summary)
    needs = " and ".join(f"{expected.needs[what]} {what} (has {has})" for what, has in expected.has.items())
    supplies = Remark(f"Needs {needs}.", any(expected.needs[what] > has for what, has in expected.has.items()))
    if depth_of(campaign) == "shallow":
        return RouteForecast(summary, supplies)
    people = present(campaign, party)
    if new:
        return RouteForecast(summary, supplies, table=_energy_table(expected, people))
    spent = short_names([who for who in people if expected.exhaustion[who.id]])
    return RouteForecast(summary, supplies, f"It will exhaust {', '.join(spent)}." if spent else "")


def _crossings(expected: Forecast) -> str:
    names = list(dict.fromkeys(expected.barriers))
    if len(names) > _MOST_CROSSINGS_NAMED:
        names = [*names[:_MOST_CROSSINGS_NAMED], "…"]
    return f" Crosses {', '.join(names)}." if names else ""


def _energy_table(expected: Forecast, people: list[Character]) -> list[list[Remark]]:
    headings = "Energy" if expected.whole else "First 30 days", "Spent", "Lowest"
    rows = [[Remark(heading, detail=_ASSUMED) for heading in headings]]
    for who in people:
        tokens = expected.exhaustion[who.id]
        lowest = Remark(f"Exh. {tokens}", True, "Exhaustion") if tokens else Remark(str(expected.lowest[who.id]))
        rows.append([Remark(who.name[:24]), Remark(str(expected.spent[who.id])), lowest])
    return rows


def crossing_preview(campaign: Campaign, locality: Locality, graph: ZoneGraph, way: Way) -> Remark:
    """List the rooms of a way through a hex's zones."""
    leg = leg_of(campaign, locality, graph, way, frozenset())
    over = ranging(graph)
    if over in leg.zones:
        over = None
    count = room_count(campaign, locality, [*leg.zones, over] if over else leg.zones)
    rooms = leg.rooms + plain_rooms(count.total - len(leg.rooms), locality, over)
    names = Counter(_room_name(room) for room in rooms)
    listed = ", ".join(f"{name} × {times}" if times > 1 else name for name, times in names.items())
    detail = f"{count.explain()}\nOff the road, in fair weather, with no relief."
    return Remark(f"{counted(len(rooms), 'room')}: {listed}.", detail=detail)


def _room_name(room: Room) -> str:
    if room.obstacle is None:
        return room.name
    return f"{room.name} ({'obstacle' if room.obstacle.name == room.name else room.obstacle.name})"
