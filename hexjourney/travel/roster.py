"""Making and splitting parties, and the GM's own changes to one. Each is logged."""

from collections.abc import Sequence
from typing import Literal

from hexjourney.characters.harm import harm_of
from hexjourney.characters.sheet import Character
from hexjourney.combat.fight import Fight
from hexjourney.core import layers
from hexjourney.core.calendar import Reminder, date_text
from hexjourney.core.campaign import Campaign
from hexjourney.core.draft import Draft
from hexjourney.core.errors import Refusal
from hexjourney.core.hexes import Hex
from hexjourney.rulebooks.journey.travel.energy import judged, vigour_of
from hexjourney.rulebooks.journey.travel.toll import Reading, take_reading
from hexjourney.rulebooks.journey.travel.watch import Watch, open_watch
from hexjourney.travel.climate import sky_of
from hexjourney.travel.knowledge import Knowledge, knowledge_layer, reconcile
from hexjourney.travel.locality import locality_at
from hexjourney.travel.party import Party
from hexjourney.travel.sharing import share_knowledge
from hexjourney.travel.sight import look_around
from hexjourney.world.maps import HexMap
from hexjourney.world.zone_graph import zone_graph


def _settle(draft: Draft, party: Party, map_id: str, at: Hex) -> Party:
    """In the hex's haven, if it has an open one."""
    if not draft.get(HexMap, map_id).holds(at):
        raise Refusal("That hex is off the map.")
    zones = zone_graph(draft, map_id, at).zones.values()
    haven = next((zone.id for zone in zones if zone.haven and zone.visibility in ("landmark", "open")), "")
    party = draft.put(party.but(map=map_id, hex=at, zone=haven, entered=None, camp="none", searching=0, route=()))
    site, draft.stamp = locality_at(draft, map_id, at), party.stamp
    draft.log("{name} is put at {place}.", name=party.name, place=site.map.place(at))
    look_around(draft, party, site, site.sight)
    return party


def enlist(draft: Draft, party_id: str, members: Sequence[str]) -> None:
    """Make these the party's members. A character belongs to one party at a time."""
    for other in draft.all(Party):
        kept = (
            tuple(dict.fromkeys(members))
            if other.id == party_id
            else tuple(m for m in other.members if m not in members)
        )
        if kept != other.members:
            draft.put(_with_members(other, kept))


def _with_members(party: Party, members: tuple[str, ...]) -> Party:
    """The party with only these people, and no duty or burden left with anyone else."""
    bearers = {*members, *(carrier.id for carrier in party.carriers)}
    return party.but(
        members=members,
        absent=tuple(id for id in party.absent if id in members),
        carried={id: by if by in bearers else "" for id, by in party.carried.items() if id in members},
        roles={position: id for position, id in party.roles.items() if id in ("", *members)},
        sentry=party.sentry if party.sentry in members else "",
    )


def make_party(
    draft: Draft, name: str, members: Sequence[str], map_id: str, at: Hex, watch: int | None = None
) -> Party:
    """It knows what it can see. With no `watch`, it starts on the morning of the first day."""
    party = Party(id=draft.new_id(), name=name, map=map_id, hex=at)
    party = _settle(draft, party if watch is None else party.but(watch=watch, haven_watch=watch), map_id, at)
    enlist(draft, party.id, members)
    take_reading(draft, party := draft.get(Party, party.id))
    return party


def _out_of_fights(draft: Draft, party: Party) -> None:
    if draft.tagged(Fight, party.id):
        raise Refusal(f"{party.name} is in a fight. End it first.")


def _between_watches(draft: Draft, party: Party) -> None:
    _out_of_fights(draft, party)
    if open_watch(draft, party.id):
        raise Refusal("An obstacle is in the way. Settle it or skip it first.")
    draft.stamp = party.stamp


def split_party(draft: Draft, party: Party, name: str, members: Sequence[str]) -> Party:
    """The new party starts with the old one's place, clock, knowledge, journal and reminders."""
    _between_watches(draft, party)
    if not members or set(party.members) <= set(members):
        raise Refusal("Each of the two parties needs someone in it.")
    draft.log("{new} splits off from {old}.", public="{new} splits off from {old}.", new=name, old=party.name)
    # Bound now, the line comes before the new id, and so is in both journals.
    draft.bind_journal()
    id = draft.new_id()
    draft.put(party.but(id=id, name=name, members=(), carriers=(), route=(), past=party.past | {party.id: id}))
    enlist(draft, id, members)
    share_knowledge(draft, party.id, id)
    for reminder in draft.all(Reminder):
        if reminder.party == party.id and reminder.watch > party.watch:
            draft.put(reminder.but(id=draft.new_id(), party=id))
    take_reading(draft, new := draft.get(Party, id))
    return new


def join_parties(draft: Draft, party: Party, other: Party) -> None:
    """All that the other has and knows comes to this party, at the later of the two clocks."""
    _between_watches(draft, other)
    _between_watches(draft, party)
    # Two parties that are both lost cannot set each other right.
    if not (party.lost and other.lost and party.map == other.map):
        other = reconcile(draft, other)
        if (party.map, party.hex) == (other.map, other.hex):
            party = reconcile(draft, party)
    share_knowledge(draft, other.id, party.id)
    _hand_over(draft, other, party)
    disband(draft, other)
    past = other.past | {other.id: draft.new_id()}
    joined = party.but(
        members=party.members + other.members,
        absent=party.absent + other.absent,
        carriers=party.carriers + other.carriers,
        carried=other.carried | party.carried,
        roles=other.roles | party.roles,
        sentry=party.sentry or other.sentry,
        tracking=party.tracking or other.tracking,
        past=party.past | {id: max(end, party.past.get(id, "")) for id, end in past.items()},
        watch=max(party.watch, other.watch),
    )
    draft.put(joined)
    draft.log("{other} joins {name}.", public="{other} joins {name}.", other=other.name, name=party.name)


def _hand_over(draft: Draft, other: Party, party: Party) -> None:
    """Give one party the other's reminders, and its people's part of the energy chart."""
    reminders = draft.all(Reminder)
    own = {(reminder.watch, reminder.text) for reminder in reminders if reminder.party == party.id}
    for reminder in reminders:
        if reminder.party == other.id and (reminder.watch, reminder.text) in own:
            draft.delete(Reminder, reminder.id)
        elif reminder.party == other.id:
            draft.put(reminder.but(party=party.id))
    for reading in draft.tagged(Reading, other.id):
        id = party.id + reading.id.removeprefix(other.id)
        mine = draft.find(Reading, id)
        draft.put(reading.but(id=id, party=party.id, levels=reading.levels | (mine.levels if mine else {})))


def disband(draft: Draft, party: Party) -> None:
    """The characters stay in the campaign."""
    _out_of_fights(draft, party)
    for hex_map in draft.all(HexMap):
        layers.clear(draft, knowledge_layer(party.id, hex_map.id))
    for kind in Knowledge, Reading:
        for record in draft.tagged(kind, party.id):
            draft.delete(kind, record.id)
    draft.delete(Watch, party.id)
    draft.delete(Party, party.id)


def put_at(draft: Draft, party: Party, map_id: str, at: Hex) -> None:
    """It takes no time, ends being lost, and drops any obstacle in hand."""
    _out_of_fights(draft, party)
    draft.delete(Watch, party.id)
    _settle(draft, reconcile(draft, party), map_id, at)


def set_believed(draft: Draft, party: Party, at: Hex | None) -> None:
    _between_watches(draft, party)
    if at is None or at == party.hex:
        reconcile(draft, party)
        draft.log("The GM lets the party find itself.")
    else:
        draft.put(party.but(believed=at))
        draft.log("The GM has the party believe that it is at {place}.", place=draft.get(HexMap, party.map).place(at))


def set_clock(draft: Draft, party: Party, watch: int) -> None:
    """Nothing is spent, and road wear stays as it was."""
    _between_watches(draft, party)
    if watch != party.watch:
        moved = party.but(watch=watch, haven_watch=party.haven_watch + watch - party.watch, acclimated=0)
        draft.stamp = draft.put(moved).stamp
        draft.log("The GM sets the clock to {date}.", public="It is {date}.", date=date_text(draft, watch))
        take_reading(draft, moved)


def set_weather(draft: Draft, party: Party, kind: str) -> None:
    draft.stamp = party.stamp
    name = sky_of(draft, draft.put(party.but(weather=kind))).name
    draft.log("The GM sets the weather: {name}.", public="The weather: {name}.", name=name)


Figure = Literal["energy", "exhaustion", "hit points", "wounds"]


def figures(campaign: Campaign, character: Character) -> dict[Figure, int]:
    vigour, harm = vigour_of(campaign, character), harm_of(campaign, character.id)
    left = max(0, character.hit_points - harm.lost)
    return {"energy": vigour.energy, "exhaustion": vigour.exhaustion, "hit points": left, "wounds": harm.wounds}


def overrule(draft: Draft, party: Party, character: Character, what: Figure, new: int) -> None:
    """Collapse, waking and death follow the new number."""
    old, vigour, harm = figures(draft, character)[what], vigour_of(draft, character), harm_of(draft, character.id)
    if old == new:
        return
    draft.stamp = party.stamp
    draft.log("The GM changes {who}'s {what} from {old} to {new}.", who=character.name, what=what, old=old, new=new)
    if what == "hit points":
        draft.put(harm.but(lost=max(0, character.hit_points - new), unconscious=harm.unconscious and not new))
    elif what == "wounds":
        draft.put(harm.but(wounds=new, dead=new >= character.wound_limit))
    else:
        judged(draft, character, vigour.but(**{what: new}))
        take_reading(draft, party)
