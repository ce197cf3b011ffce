"""The world's turn: room by room, until an obstacle holds the party up or the watch ends."""

from dataclasses import replace

from hexjourney.core.dice import pool_of
from hexjourney.core.prompts import WORLD
from hexjourney.rulebooks.journey.travel.closing import close_watch
from hexjourney.rulebooks.journey.travel.creatures import meet_creatures
from hexjourney.rulebooks.journey.travel.energy import able
from hexjourney.rulebooks.journey.travel.land import JourneyObstacle
from hexjourney.rulebooks.journey.travel.positions import world_pool
from hexjourney.rulebooks.journey.travel.rules import WatchRules
from hexjourney.rulebooks.journey.travel.toll import RESTFUL
from hexjourney.rulebooks.journey.travel.watch import Climb, Meeting, PartySpot, Room, Turn
from hexjourney.travel.climate import sky_over
from hexjourney.travel.locality import locality_at, standing_zone
from hexjourney.travel.wording import log_each
from hexjourney.world.merged_tables import merged_table
from hexjourney.world.obstacles import Obstacle
from hexjourney.world.table_rolls import draw
from hexjourney.world.ways import PAVED


def walk_on(turn: Turn) -> None:
    """Roll the rooms from the present one on, until an obstacle holds the party up or the watch ends."""
    draft = turn.draft
    rules = turn.draft.settings(WatchRules)
    rooms = list(turn.watch.rooms)
    hidden = turn.own.camp == "hidden" and turn.watch.action in RESTFUL
    die = pool_of((rules.hidden_camp_die if hidden else rules.room_die,))
    rolls: list[tuple[int]] = []

    def log_rolls() -> None:
        log_each(draft, "rooms.dice", "arithmetic", "Room dice ({die}): ", "{#a}", rolls, die=die.text)
        rolls.clear()

    for index in range(turn.watch.index, len(rooms)):
        room = rooms[index]
        zone = standing_zone(draft, room.zone, room.hex)
        drawn = False
        if not (room.obstacle or (zone and zone.haven)):
            roll = turn.roller.roll(
                "rooms.die", "Room", WORLD, die, role="routine", crits=False, hint="A 1 draws an obstacle."
            )
            rolls.append((roll.total,))
            drawn = roll.total == 1
        if room.obstacle or drawn:
            log_rolls()
            turn.note(rooms=tuple(rooms), index=index)
            _step_in(turn)
            if obstacle := room.obstacle or draw_here(turn):
                confront(turn, obstacle, static=not drawn)
                return
        rooms[index] = replace(room, outcome="safe" if zone and zone.haven else "quiet")
    log_rolls()
    turn.note(rooms=tuple(rooms))
    close_watch(turn)


def _step_in(turn: Turn) -> None:
    """Stand a party that is held up in that room."""
    room = turn.room
    goal = turn.watch.goal
    if goal:
        side = goal if room.hex == goal.hex else turn.watch.origin
        turn.stand_at(PartySpot(room.hex, room.zone, side.believed, side.entered))


def draw_here(turn: Turn) -> Obstacle | None:
    draft = turn.draft
    party = turn.party
    room = turn.room
    locality = locality_at(draft, party.map, room.hex)
    zone = standing_zone(draft, room.zone, room.hex)
    sky = sky_over(draft, party, locality, zone)
    road = turn.watch.way in PAVED
    table = merged_table(
        draft, locality.map, room.hex, [zone] if zone else [], dark=sky.dark, weather=sky.name, road=road
    )
    return draw(draft, turn.roller, table)


def confront(turn: Turn, obstacle: Obstacle, *, static: bool = False) -> None:
    """Put an obstacle in the present room."""
    draft = turn.draft
    party = turn.party
    room = turn.room
    _put_room(turn, replace(room, met=obstacle.name, kind=obstacle.kind))
    turn.note(meeting=Meeting(obstacle=obstacle, static=static), notable=True)
    draft.log("rooms.obstacle", "arithmetic", "Room {number}: {name}", number=turn.watch.index + 1, name=obstacle.name)
    locality = locality_at(draft, party.map, room.hex)
    zone = standing_zone(draft, room.zone, room.hex)
    if obstacle.kind == "creature" and turn.own.tracking:
        draft.log("creatures.tracked", "deed", "The party has been tracking, and has the first move.")
        turn.note_own(tracking=False)
    elif obstacle.kind in ("creature", "hazard"):
        position = JourneyObstacle.of(obstacle).position
        result = turn.position(position)
        name = position.capitalize()
        dice = world_pool(draft, locality, zone, position)
        roll = turn.roller.roll(
            "obstacle.readiness", f"The world against {name}", WORLD, dice, hint=f"The party has {result}."
        )
        caught = roll.total > result
        turn.note_meeting(caught=caught)
        line = "The world rolls {roll} against {position} {result}: the party {how}."
        draft.log(
            "obstacle.readiness",
            "arithmetic",
            line,
            roll=roll,
            position=name,
            result=result,
            how="is caught out" if caught else "is ready",
        )
    if obstacle.kind == "creature":
        meet_creatures(turn, locality, sky_over(draft, party, locality, zone))
    elif obstacle.kind == "composite":
        turn.note_meeting(climbs={character.id: Climb() for character in able(draft, party)})


def _put_room(turn: Turn, room: Room) -> None:
    rooms = turn.watch.rooms
    index = turn.watch.index
    turn.note(rooms=(*rooms[:index], room, *rooms[index + 1 :]))


def leave_room(turn: Turn, outcome: str) -> None:
    """Go on to the next room. A move ends here if nobody is left on their feet."""
    ahead = turn.watch.rooms[turn.watch.index + 1 :]
    # Those who collapse at the top of a climb are over it, and need not make it again.
    over = outcome == "crossed" and not any(room.obstacle for room in ahead)
    if turn.watch.goal and turn.felled and not over:
        halt(turn, outcome, back=False)
        return
    _put_room(turn, replace(turn.room, outcome=outcome))
    turn.note(meeting=None, index=turn.watch.index + 1)
    walk_on(turn)


def halt(turn: Turn, outcome: str, *, back: bool) -> None:
    """End the watch here, or back where it began. It is spent all the same."""
    _put_room(turn, replace(turn.room, outcome=outcome))
    if turn.watch.goal:
        turn.note(goal=turn.watch.origin if back else PartySpot.of(turn.party))
    close_watch(turn)
