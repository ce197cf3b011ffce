"""What can be done about the obstacle in hand, and what comes of it. Buttons and rehearsal read the same choices."""

import math
from dataclasses import replace

from hexjourney.characters.character import Character
from hexjourney.core.campaign import Campaign
from hexjourney.core.draft import Draft
from hexjourney.core.errors import Refusal
from hexjourney.core.prompts import Option
from hexjourney.core.words import counted
from hexjourney.rulebooks.journey.travel import creatures
from hexjourney.rulebooks.journey.travel.composite import (
    climbers,
    composite_choices,
    haul_the_fallen,
    own_choices,
    work_at,
)
from hexjourney.rulebooks.journey.travel.effects import exert, face_hazard, settle_collapses, skill_of, take_discovery
from hexjourney.rulebooks.journey.travel.energy import EnergyRules, able
from hexjourney.rulebooks.journey.travel.rooms import once_id, plain_rooms
from hexjourney.rulebooks.journey.travel.watch import Meeting, Turn, Watch, new_watch, open_watch, scene_of
from hexjourney.rulebooks.journey.travel.world_turn import confront, draw_here, halt, leave_room
from hexjourney.travel.clock import Activity, Clock
from hexjourney.travel.knowledge import find_things
from hexjourney.travel.locality import locality_at, standing_zone, zone_of
from hexjourney.travel.party import Party, present
from hexjourney.travel.readiness import why_idle
from hexjourney.travel.views import FIGHT_CHOICE, ImpendingFight
from hexjourney.world.obstacles import Obstacle


def choices(campaign: Campaign, party: Party) -> list[Option]:
    """List what can be done about the obstacle in hand, if any. Always taking the first open one gets past it."""
    watch = open_watch(campaign, party.id)
    meeting = watch and watch.meeting
    if not (watch and meeting):
        return []
    obstacle = meeting.obstacle
    if meeting.done or obstacle.kind == "text":
        return [Option("on", "Go on")]
    if obstacle.kind == "creature":
        return creatures.creature_choices(campaign, party, watch, meeting)
    if obstacle.kind == "composite":
        return composite_choices(campaign, party, meeting)
    if obstacle.kind == "discovery":
        helpless = "" if able(campaign, party) else "Nobody is on their feet."
        return [Option("take", "Make use of it", reason=helpless), Option("on", "Leave it")]
    face = Option("face", "Each checks", f"{skill_of(obstacle).capitalize()} against TN {obstacle.tn}.")
    if not able(campaign, party):
        return [Option("face", "It strikes", "Nobody is on their feet to get out of its way.")]
    return [face] if meeting.caught else [Option("on", "Go around it"), replace(face, label="Brave it")]


def turn_in_hand(clock: Clock, party_id: str) -> Turn:
    watch = open_watch(clock.draft, party_id)
    if watch is None or watch.meeting is None:
        raise Refusal("No obstacle is in the way.")
    return Turn(clock, watch)


def choose(turn: Turn, choice: str) -> bool:
    """Act on one of the choices. Returns whether it comes to a fight, which is the caller's to begin."""
    draft = turn.draft
    party = turn.party
    meeting = turn.meeting
    options = choices(draft, party)
    if ":" in choice:
        each_ones = (own_choices(draft, party, meeting, climber) for climber in climbers(draft, party, meeting))
        options = [option for own in each_ones for option in own]
    option = next((option for option in options if option.id == choice), None)
    if option is None or option.reason:
        raise Refusal(option.reason if option else "That is not one of the choices.")
    if not meeting.met:
        _announce(turn)
    if meeting.obstacle.kind == "creature" and not meeting.done and choice != "back":
        return _with_creatures(turn, choice)
    if choice == "face":
        turn.note_meeting(done=face_hazard(turn))
    elif choice == "take":
        take_discovery(turn)
        if meeting.static:
            find_things(draft, party, {once_id(turn.room.zone, meeting.obstacle): "visited"})
        turn.note(delay=turn.watch.delay + meeting.numbers.watches)
        leave_room(turn, "taken")
    elif choice == "back":
        settle_collapses(turn)
        draft.log("obstacle.turned_back", "deed", "The party turns back.", public=True)
        halt(turn, "turned back", back=True)
    elif choice != "on":
        work_at(turn, choice)
    elif meeting.obstacle.kind == "composite":
        haul_the_fallen(turn)
        settle_collapses(turn)
        turn.note(delay=turn.watch.delay + meeting.numbers.watches)
        leave_room(turn, "crossed")
    else:
        _go_past(turn)
    return False


def _announce(turn: Turn) -> None:
    """Tell the players of an obstacle. Creatures go unnamed, since the GM may yet hide or disguise them."""
    obstacle = turn.meeting.obstacle
    line = "The party comes to: {name}."
    if obstacle.kind == "creature":
        turn.draft.log("creatures.met", "deed", line, public="The party has an encounter.", name=obstacle.name)
    elif obstacle.kind in ("composite", "discovery"):
        turn.draft.log("obstacle.met", "deed", line, public=True, name=obstacle.name)
    else:
        return
    turn.note_meeting(met=True)


def _go_past(turn: Turn) -> None:
    """Leave an obstacle that is over, or that the party does not take on."""
    kind = turn.meeting.obstacle.kind
    if turn.meeting.done:
        leave_room(turn, "endured")
    elif kind == "hazard":
        turn.draft.log("hazard.avoided", "deed", "The party goes around a hazard.", public=True)
        leave_room(turn, "avoided")
    else:
        if kind == "discovery":
            turn.draft.log("discovery.left", "deed", "The party leaves it be.", public=True)
        leave_room(turn, "passed")


def _with_creatures(turn: Turn, choice: str) -> bool:
    if choice == "pass":
        turn.draft.log("creatures.parted", "deed", "They part ways.")
        leave_room(turn, "parted")
    elif choice == "maul":
        turn.note_meeting(done=creatures.maul(turn))
    elif choice == "parley":
        creatures.parley(turn)
    elif choice == "avoid":
        if creatures.sneak(turn, ambush=False):
            leave_room(turn, "avoided")
    elif choice == "flee":
        if creatures.flee(turn):
            _escape(turn)
    else:
        return choice == FIGHT_CHOICE or creatures.sneak(turn, ambush=True)
    return False


def _escape(turn: Turn) -> None:
    """Take a fleeing party on to the next room, or back if the creatures hold the way."""
    if turn.meeting.static:
        halt(turn, "fled", back=True)
    else:
        leave_room(turn, "fled")


def impending_fight(campaign: Campaign, party: Party, watch: Watch, meeting: Meeting) -> ImpendingFight:
    """Say who would fight the creatures in hand. Sleepers start surprised, unless they were woken to an ambush."""
    surprised: tuple[str, ...] = ()
    if meeting.surprised != "nobody":
        surprised = (meeting.surprised,)
    elif watch.sentry:
        surprised = tuple(each.id for each in present(campaign, party) if each.id != watch.sentry)
    return ImpendingFight(tuple(each.id for each in present(campaign, party)), meeting.foes, meeting.feet, surprised)


def after_fight(turn: Turn, seconds: float, result: str) -> None:
    """Take the fight's energy and its minutes, which count towards the watch, and go on to the next room."""
    draft = turn.draft
    meeting = turn.meeting
    minutes = max(1, math.ceil(seconds / 60))
    exert(turn, f"{counted(minutes, 'minute')} of fighting", minutes * draft.settings(EnergyRules).fight)
    if turn.clock.advance(turn.party.id, turn.party.minute + minutes, Activity()):
        turn.note(notable=True)
    zone = standing_zone(draft, turn.room.zone, turn.room.hex)
    if result == "won" and meeting.static and zone and meeting.obstacle.id in zone.obstacles:
        ahead = turn.watch.rooms[turn.watch.index + 1 :]
        if not any(room.zone == zone.id and room.obstacle and room.obstacle.kind == "creature" for room in ahead):
            draft.put(zone.but(cleared=True))
            draft.log("obstacle.cleared", "deed", "{zone} is cleared, until it is restocked.", zone=zone.name)
    if result == "fled":
        _escape(turn)
    elif result in ("lost", "surrendered"):
        halt(turn, "beaten", back=meeting.static)
    else:
        leave_room(turn, "won" if result == "won" else "fought")


def skip(turn: Turn) -> None:
    turn.draft.log("obstacle.skipped", "overrule", "The GM skips {name}.", name=turn.meeting.obstacle.name)
    settle_collapses(turn)
    leave_room(turn, "skipped")


def redraw(turn: Turn) -> None:
    line = "The GM draws again, in place of {name}."
    turn.draft.log("obstacle.redrawn", "overrule", line, name=turn.meeting.obstacle.name)
    obstacle = draw_here(turn)
    if obstacle is None:
        raise Refusal("This place's table has nothing to draw.")
    confront(turn, obstacle)


def insert(clock: Clock, party: Party, obstacle: Obstacle | None) -> None:
    """Bring in an obstacle, or one drawn from the table. One that is already in hand comes back after it."""
    draft = clock.draft
    watch = open_watch(draft, party.id)
    if watch is None and (reason := why_idle(draft, party)):
        raise Refusal(reason)
    turn = Turn(clock, watch or new_watch(draft, party, "", "Between watches"))
    if watch and watch.meeting:
        before = watch.rooms[: watch.index]
        room = turn.room
        after = watch.rooms[watch.index + 1 :]
        if not watch.meeting.done:
            after = (replace(room, obstacle=watch.meeting.obstacle, met="", kind=""), *after)
        turn.note(rooms=(*before, replace(room, obstacle=None, forks=()), *after))
    else:
        turn.note(rooms=tuple(plain_rooms(1, locality_at(draft, party.map, party.hex), zone_of(draft, party))))
    draft.log("obstacle.inserted", "overrule", "The GM brings in an obstacle.")
    obstacle = obstacle or draw_here(turn)
    if obstacle is None:
        raise Refusal("This place's table has nothing to draw.")
    confront(turn, obstacle)


def overrule(draft: Draft, party: Party, changed: Meeting) -> None:
    """Put the GM's version of the meeting in its place, and log each difference."""
    watch = open_watch(draft, party.id)
    if watch is None or watch.meeting is None:
        raise Refusal("No obstacle is in the way.")

    def figures(meeting: Meeting) -> dict[str, int | str]:
        obstacle = meeting.obstacle
        progress = {
            f"{who.name}'s progress": climb.progress
            for id, climb in meeting.climbs.items()
            if (who := draft.find(Character, id))
        }
        return {
            "the reaction": meeting.reaction, "the distance": meeting.feet, "who is surprised": meeting.surprised,
            "the TN": obstacle.tn, "the CTN": meeting.numbers.ctn, "the base energy": meeting.numbers.energy,
            **progress,
        }  # fmt: skip

    draft.stamp = party.stamp
    old = figures(watch.meeting)
    draft.scene(scene_of(party.id, watch.number))
    draft.put(watch.but(meeting=changed))
    for what, new in figures(changed).items():
        if new != old[what]:
            line = "The GM changes {what} from {old} to {new}."
            draft.log("obstacle.figure_set", "overrule", line, what=what, old=old[what], new=new)
