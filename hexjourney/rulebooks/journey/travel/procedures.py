"""The procedures of Journey's travel, with what joins them to fights."""

from hexjourney.combat.encounters import Encounter
from hexjourney.core.campaign import Campaign
from hexjourney.core.draft import Draft
from hexjourney.core.errors import Refusal
from hexjourney.core.hexes import Hex, neighbour, side_towards
from hexjourney.core.procedures import Call, procedure
from hexjourney.core.prompts import Roller
from hexjourney.operations import fights
from hexjourney.operations.timekeeping import clock_for
from hexjourney.rulebooks.journey.travel import havens, meetings, trips
from hexjourney.rulebooks.journey.travel.actions import begin_watch
from hexjourney.rulebooks.journey.travel.depth import depth_of, is_light
from hexjourney.rulebooks.journey.travel.energy import vigour_of
from hexjourney.rulebooks.journey.travel.hours import WATCHES_A_DAY
from hexjourney.rulebooks.journey.travel.party import TITLES, Action
from hexjourney.rulebooks.journey.travel.routine import next_action
from hexjourney.rulebooks.journey.travel.steps import expected_tolls, why_not
from hexjourney.rulebooks.journey.travel.watch import Turn, Watch, open_watch
from hexjourney.rulebooks.journey.travel.world_turn import walk_on
from hexjourney.travel.party import Party, present
from hexjourney.travel.readiness import refuse_in_a_fight
from hexjourney.travel.routing import plan_route, route_ahead
from hexjourney.travel.steps import step_towards
from hexjourney.travel.views import ObstacleOverrule
from hexjourney.world.obstacles import Obstacle

# One press of "Travel until something happens" covers no more than this.
LONGEST_MARCH = 30 * WATCHES_A_DAY


def _at_peace(campaign: Campaign, party_id: str) -> Party:
    party = campaign.get(Party, party_id)
    refuse_in_a_fight(campaign, party)
    return party


@procedure("watch.take")
def take_watch(
    draft: Draft,
    roller: Roller,
    /,
    *,
    party: str,
    action: Action,
    side: int = 0,
    to: str = "",
    special: str = "",
    pick: bool = False,
    force: bool = False,
) -> None:
    """Play one watch, up to its first obstacle. `force` overrules what the rules forbid."""
    record = _at_peace(draft, party)
    depth = depth_of(draft)
    clock = clock_for(draft, roller)
    if action == "travel" and is_light(draft):
        trips.make_trip(clock, record, (neighbour(record.hex, side),), shallow=depth == "shallow", force=force)
    elif depth == "lacking":
        trips.idle_watch(clock, record, action, TITLES[action], to)
    else:
        walk_on(begin_watch(clock, record, action, side=side, to=to, special=special, pick=pick, force=force))


@procedure("watch.meet")
def meet(draft: Draft, roller: Roller, /, *, party: str, choice: str) -> Call | None:
    """Take one of `meetings.choices`."""
    turn = meetings.turn_in_hand(clock_for(draft, roller), _at_peace(draft, party).id)
    if meetings.choose(turn, choice):
        return fights.begin(draft, roller, setup=_fight_for(turn))
    return None


def _fight_for(turn: Turn) -> fights.Setup:
    draft = turn.draft
    obstacle = turn.meeting.obstacle
    fight = meetings.impending_fight(draft, turn.party, turn.watch, turn.meeting)
    return fights.Setup(
        party=turn.party.id,
        characters=fight.characters,
        groups=fight.groups,
        encounter=obstacle.encounter if draft.find(Encounter, obstacle.encounter) else "",
        name=obstacle.name,
        distance=fight.feet,
        surprised=fight.surprised,
        afterwards=return_from_fight.call(party=turn.party.id),
    )


@procedure("watch.return")
def return_from_fight(
    draft: Draft, roller: Roller, /, *, party: str, seconds: float = 0, result: str = "ended"
) -> None:
    # The party may have been moved or disbanded meanwhile, and the fight must still be able to close.
    if open_watch(draft, party):
        meetings.after_fight(meetings.turn_in_hand(clock_for(draft, roller), party), seconds, result)


@procedure("watch.overrule")
def overrule_obstacle(
    draft: Draft, roller: Roller, /, *, party: str, how: ObstacleOverrule, obstacle: str = ""
) -> None:
    """Skip, redraw or insert an obstacle. To insert none in particular is to draw one."""
    record = _at_peace(draft, party)
    clock = clock_for(draft, roller)
    if how == "insert":
        meetings.insert(clock, record, draft.get(Obstacle, obstacle) if obstacle else None)
    elif how == "skip":
        meetings.skip(meetings.turn_in_hand(clock, party))
    else:
        meetings.redraw(meetings.turn_in_hand(clock, party))


@procedure("route.set_out")
def set_out(
    draft: Draft,
    roller: Roller,
    /,
    *,
    party: str,
    goal: Hex,
    aim: str = "fastest",
    special: str = "",
    force: bool = False,
) -> Call | None:
    """Make for a hex: all the way at the lighter depths, and otherwise until something happens."""
    record = _at_peace(draft, party)
    depth = depth_of(draft)
    whole = is_light(draft)
    route = plan_route(draft, record.but(believed=None) if whole else record, Hex(*goal), aim)
    if not route:
        raise Refusal("The party is there already, or thinks so.")
    if whole:
        trips.make_trip(clock_for(draft, roller), record, route, shallow=depth == "shallow", force=force)
        return None
    draft.put(record.but(route=route, aim=aim))
    return march(draft, roller, party=party, special=special, force=force)


@procedure("route.watch")
def routine_watch(draft: Draft, roller: Roller, /, *, party: str, special: str = "", force: bool = False) -> None:
    """Play one watch of the daily routine, along the party's route."""
    record = _at_peace(draft, party)
    action = next_action(draft, record)
    route = route_ahead(draft, record)
    if not route:
        raise Refusal("The party has no route to follow.")
    draft.put(record.but(route=route))
    side = side_towards(record.supposed, route[0])
    take_watch(draft, roller, party=party, action=action, side=side, special=special, force=force)


def _reason_to_halt(campaign: Campaign, party: Party) -> str:
    route = route_ahead(campaign, party)
    if not route:
        return "The party is at the end of its route" + (", or believes so." if party.lost else ".")
    action = next_action(campaign, party)
    step = step_towards(campaign, party, side_towards(party.supposed, route[0])) if action == "travel" else None
    if reason := why_not(campaign, party, action, step):
        return reason
    changes = expected_tolls(campaign, party, action, step)
    spent = [
        each.name for each in present(campaign, party) if vigour_of(campaign, each).energy + changes[each.id].total < 0
    ]
    return f"The next watch would exhaust {', '.join(spent)}." if spent else ""


@procedure("route.march")
def march(
    draft: Draft, roller: Roller, /, *, party: str, done: int = 0, special: str = "", force: bool = False
) -> Call | None:
    """Follow the route until something happens. The first watch is always taken, so that she can press on."""
    routine_watch(draft, roller, party=party, special=special, force=force)
    watch = draft.get(Watch, party)
    record = draft.get(Party, party)
    if watch.open:
        return None
    try:
        reason = _reason_to_halt(draft, record)
    except Refusal as refusal:
        reason = str(refusal)
    if reason:
        draft.log("march.halts", "routine", "The march halts. {reason}", reason=reason)
    asked = watch.positions and any(roller.asks(character.actor) for character in present(draft, record))
    if reason or watch.notable or asked or done + 1 >= LONGEST_MARCH:
        return None
    return march.call(party=party, done=done + 1)


@procedure("haven.stay")
def stay(draft: Draft, roller: Roller, /, *, party: str, days: int, force: bool = False) -> None:
    havens.stay(clock_for(draft, roller), _at_peace(draft, party), days, force=force)
