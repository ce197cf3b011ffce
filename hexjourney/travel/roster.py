"""Making and splitting parties, and the GM's own changes to one. Each is logged."""

from collections.abc import Sequence

from hexjourney.core import layers
from hexjourney.core.draft import Draft
from hexjourney.core.errors import Refusal
from hexjourney.core.hexes import Hex
from hexjourney.travel.climate import sky_of
from hexjourney.travel.knowledge import SEEN, Knowledge, knowledge_layer, reconcile, set_grade
from hexjourney.travel.locality import locality_at
from hexjourney.travel.party import FIRST_MORNING, Party
from hexjourney.travel.protocol import travel_rules_of
from hexjourney.travel.readiness import refuse_if_held_up, refuse_in_a_fight
from hexjourney.travel.reminders import copy_reminders, hand_over_reminders
from hexjourney.travel.sharing import share_knowledge
from hexjourney.travel.sight import look_around
from hexjourney.world.maps import HexMap
from hexjourney.world.zone_graph import zone_graph


def _drop_turn(draft: Draft, party: Party) -> None:
    if kind := travel_rules_of(draft).TURN:
        draft.delete(kind, party.id)


def note_placing(draft: Draft, party: Party) -> None:
    """Drop any obstacle in hand, and tell the travel rules, once a party has been moved in no time."""
    _drop_turn(draft, party)
    travel_rules_of(draft).after_placing(draft, party)


def _settle(draft: Draft, party: Party, map_id: str, at: Hex) -> Party:
    """Stand the party in a hex, and in its haven if it has an open one."""
    if not draft.get(HexMap, map_id).holds(at):
        raise Refusal("That hex is off the map.")
    zones = zone_graph(draft, map_id, at).zones.values()
    haven = next((zone.id for zone in zones if zone.haven and zone.visibility in ("landmark", "open")), "")
    party = draft.put(party.but(map=map_id, hex=at, zone=haven, entered=None, route=()))
    note_placing(draft, party)
    locality = locality_at(draft, map_id, at)
    draft.stamp = party.stamp
    draft.log("party.placed", "overrule", "{name} is put at {place}.", name=party.name, place=locality.map.place(at))
    look_around(draft, party, locality, locality.sight)
    return party


def enlist(draft: Draft, party_id: str, members: Sequence[str]) -> None:
    """Make these the party's members. Each leaves any other party, and brings their own time on the road."""
    brought: dict[str, int] = {}
    for other in draft.all(Party):
        if other.id == party_id:
            continue
        brought |= {id: minutes for id, minutes in other.time_out.items() if id in members}
        staying = tuple(id for id in other.members if id not in members)
        time_out = {id: minutes for id, minutes in other.time_out.items() if id not in members}
        if (staying, time_out) != (other.members, other.time_out):
            _put_members(draft, other.but(time_out=time_out), staying)
    party = draft.get(Party, party_id)
    _put_members(draft, party.but(time_out=party.time_out | brought), tuple(dict.fromkeys(members)))


def _put_members(draft: Draft, party: Party, members: tuple[str, ...]) -> None:
    """Store the party with only these people, and no duty or burden left with anyone else."""
    bearers = {*members, *(carrier.id for carrier in party.carriers)}
    party = party.but(
        members=members,
        absent=tuple(id for id in party.absent if id in members),
        carried={id: by if by in bearers else "" for id, by in party.carried.items() if id in members},
    )
    travel_rules_of(draft).after_changing_members(draft, draft.put(party))


def dismiss(draft: Draft, party: Party, character_id: str) -> None:
    """Take a member out of the party."""
    enlist(draft, party.id, [id for id in party.members if id != character_id])


def forget_character(draft: Draft, character_id: str) -> None:
    """Take a deleted character out of their party. Whomever they carried is put down."""
    for party in draft.all(Party):
        if character_id in party.members:
            carried = {who: by for who, by in party.carried.items() if by != character_id}
            _put_members(draft, party.but(carried=carried), tuple(id for id in party.members if id != character_id))


def set_absent(draft: Draft, party: Party, character_id: str, absent: bool) -> None:
    others = tuple(id for id in party.absent if id != character_id)
    draft.put(party.but(absent=(*others, character_id) if absent else others))


def make_party(
    draft: Draft, name: str, members: Sequence[str], map_id: str, at: Hex, minute: int = FIRST_MORNING
) -> Party:
    """Put a new party on a hex, knowing what it can see from there."""
    party = _settle(draft, Party(id=draft.new_id(), name=name, map=map_id, hex=at, minute=minute), map_id, at)
    enlist(draft, party.id, members)
    return draft.get(Party, party.id)


def split_party(draft: Draft, party: Party, name: str, members: Sequence[str]) -> Party:
    """Make a new party of some members, with the old one's place, clock, knowledge, journal and reminders."""
    refuse_in_a_fight(draft, party)
    refuse_if_held_up(draft, party)
    draft.stamp = party.stamp
    if not members or set(party.members) <= set(members):
        raise Refusal("Each of the two parties needs someone in it.")
    draft.log("party.splits", "deed", "{new} splits off from {old}.", public=True, new=name, old=party.name)
    # Bound now, the line comes before the new id, and so is in both journals.
    draft.bind_journal()
    id = draft.new_id()
    past = party.past | {party.id: id}
    draft.put(party.but(id=id, name=name, members=(), carriers=(), route=(), time_out={}, past=past))
    travel_rules_of(draft).before_splitting(draft, party, id)
    enlist(draft, id, members)
    share_knowledge(draft, party.id, id)
    copy_reminders(draft, party, id)
    return draft.get(Party, id)


def join_parties(draft: Draft, party: Party, other: Party) -> None:
    """Give this party all that the other has and knows. The caller first brings their clocks together."""
    refuse_in_a_fight(draft, party)
    if party.minute != other.minute:
        raise Refusal("The two parties are not at the same time.")
    # Bound now, the other's last lines come before the id at which its journal ends.
    draft.bind_journal()
    draft.stamp = party.stamp
    # Two parties that are both lost cannot set each other right.
    if not (party.lost and other.lost and party.map == other.map):
        other = reconcile(draft, other)
        if (party.map, party.hex) == (other.map, other.hex):
            party = reconcile(draft, party)
    share_knowledge(draft, other.id, party.id)
    hand_over_reminders(draft, other, party)
    travel_rules_of(draft).before_joining(draft, party, other)
    disband(draft, other)
    past = other.past | {other.id: draft.new_id()}
    joined = party.but(
        members=party.members + other.members,
        absent=party.absent + other.absent,
        carriers=party.carriers + other.carriers,
        carried=other.carried | party.carried,
        past=party.past | {id: max(end, party.past.get(id, "")) for id, end in past.items()},
        time_out=other.time_out | party.time_out,
        reminded=tuple(dict.fromkeys(party.reminded + other.reminded)),
    )
    draft.put(joined)
    draft.log("party.joins", "deed", "{other} joins {name}.", public=True, other=other.name, name=party.name)


def disband(draft: Draft, party: Party) -> None:
    """Delete a party and what it knows. Its characters stay in the campaign."""
    refuse_in_a_fight(draft, party)
    for hex_map in draft.all(HexMap):
        layers.clear(draft, knowledge_layer(party.id, hex_map.id))
    for known in draft.tagged(Knowledge, party.id):
        draft.delete(Knowledge, known.id)
    travel_rules_of(draft).before_disbanding(draft, party)
    _drop_turn(draft, party)
    draft.delete(Party, party.id)


def put_at(draft: Draft, party: Party, map_id: str, at: Hex) -> None:
    """Move a party to any hex in no time, which ends being lost and drops any obstacle in hand."""
    refuse_in_a_fight(draft, party)
    _settle(draft, reconcile(draft, party), map_id, at)


def set_believed(draft: Draft, party: Party, at: Hex | None) -> None:
    """Make a party lost, or with its true hex or none let it find itself."""
    refuse_in_a_fight(draft, party)
    refuse_if_held_up(draft, party)
    draft.stamp = party.stamp
    if at is None or at == party.hex:
        reconcile(draft, party)
        draft.log("party.set_right", "overrule", "The GM lets the party find itself.")
    else:
        draft.put(party.but(believed=at))
        line = "The GM has the party believe that it is at {place}."
        draft.log("party.set_astray", "overrule", line, place=draft.get(HexMap, party.map).place(at))


def set_weather(draft: Draft, party: Party, kind: str) -> None:
    draft.stamp = party.stamp
    name = sky_of(draft, draft.put(party.but(weather=kind))).name
    draft.log("weather.set", "overrule", "The GM sets the weather: {name}.", public="The weather: {name}.", name=name)


def hear_of_land(draft: Draft, party: Party, hex_map: HexMap, at: Hex) -> None:
    """Give the party word of a hex's terrain."""
    set_grade(draft, party.id, hex_map, [at], SEEN)
    draft.stamp = party.stamp
    line = "The party hears of the land at {place}."
    draft.log("sight.hearsay", "deed", line, public="The party hears of distant land.", place=hex_map.place(at))
