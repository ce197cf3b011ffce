"""Keeps what each party knows as it was, through any change that moves things or rewrites marked lines.

A found thing stays found by its id alone. But a landmark is known by its hex, and words can pass from one line to
another, so the door for changes has every draft looked over here.
"""

from collections.abc import Iterator
from typing import NamedTuple, get_args

from hexjourney.core.draft import Draft
from hexjourney.core.journal import read_place_id
from hexjourney.core.moves import Move, Placement
from hexjourney.text.identity import is_newer
from hexjourney.text.revisions import Revisions
from hexjourney.text.wording import sentences
from hexjourney.travel.joined_lines import guard_lines
from hexjourney.travel.knowledge import Knowledge, best_grades, knowledge_of
from hexjourney.travel.party import Party
from hexjourney.travel.standpoints import Standpoint
from hexjourney.world.features import Feature, HexKey, MapPath, Visibility
from hexjourney.world.keys import blank_key
from hexjourney.world.zones import Zone


class _Rewritten(NamedTuple):
    old: HexKey
    new: HexKey


def keep_knowledge(draft: Draft) -> None:
    if draft.lines:
        if draft.find(Revisions, "settings"):
            draft.delete(Revisions, "settings")
    elif Knowledge.KIND in draft.written:
        _note_tellings(draft)
    _forget_what_is_more_secret(draft)
    moves = [*draft.moves, *_dragged_features(draft)]
    if HexKey.KIND not in draft.written and not moves:
        return
    _part_doubles(draft)
    parties = [party for party in draft.base.all(Party) if draft.find(Party, party.id)]
    if not parties:
        return
    keys = list(_rewritten(draft))
    moves += _line_moves(draft, keys)
    moves += _copied_landmarks(draft, keys)
    moved = {move.new.id for move in draft.moves}
    for party in parties:
        told = _stated_anew(draft, party.id)
        for move in moves:
            if move.new.id not in told:
                _follow(draft, party, move)
        spared = moved | told
        for old, new in keys:
            guard_lines(draft, party, old, new, spared)


def _forget_what_is_more_secret(draft: Draft) -> None:
    """Take a feature, zone or path from whoever knew it, once the GM marks it as more secret."""
    order = get_args(Visibility)
    kinds: tuple[type[Feature | Zone | MapPath], ...] = (Feature, Zone, MapPath)
    for kind in kinds:
        written = draft.written.get(kind.KIND, {})
        for known in draft.all(Knowledge) if written else ():
            gone = set()
            for id in written.keys() & (known.things.keys() | known.unplaced.keys()):
                old = draft.base.find(kind, id)
                new = written[id]
                if old and new and order.index(new.visibility) > order.index(old.visibility):
                    gone.add(id)
            if gone and (gone := gone - _stated_anew(draft, known.party)):
                things = {id: grade for id, grade in known.things.items() if id not in gone or grade == "unknown"}
                unplaced = {id: grade for id, grade in known.unplaced.items() if id not in gone}
                draft.put(known.but(things=things, unplaced=unplaced))


def _stated_anew(draft: Draft, party_id: str = "") -> set[str]:
    """Give the things that this change itself reveals or hides."""
    ids: set[str] = set()
    for known in draft.written.get(Knowledge.KIND, {}).values():
        if known and party_id in ("", known.party):
            before = knowledge_of(draft.base, known.party, known.map)
            ids.update(id for id, _ in known.things.items() - before.things.items())
    return ids


def _note_tellings(draft: Draft) -> None:
    if revisions := draft.find(Revisions, "settings"):
        revisions.after_telling(_stated_anew(draft)).store(draft)


def _rewritten(draft: Draft) -> Iterator[_Rewritten]:
    for key in draft.written.get(HexKey.KIND, {}).values():
        if key and key.line_ids:
            old = draft.base.find(HexKey, key.id) or blank_key(key.map, key.hex)
            if old.line_ids != key.line_ids or old.text != key.text:
                yield _Rewritten(old, key)


def _part_doubles(draft: Draft) -> None:
    """Give a new id to a line that arrives with one in use elsewhere, as when a cut hex is pasted and also restored."""
    arrivals: dict[str, list[HexKey]] = {}
    for old, new in _rewritten(draft):
        for id in set(new.line_ids.values()) - set(old.line_ids.values()):
            if not is_newer(id, draft.base):
                arrivals.setdefault(id, []).append(new)
    if not arrivals:
        return
    holders: dict[str, set[str]] = {}
    for key in draft.all(HexKey):
        for id in key.line_ids.values():
            if id in arrivals:
                holders.setdefault(id, set()).add(key.id)
    for id, keys in arrivals.items():
        for arrived in keys:
            if len(holders[id]) > 1:
                holders[id].remove(arrived.id)
                key = draft.get(HexKey, arrived.id)
                draft.delete(HexKey, key.id)
                draft.put(key.but(line_ids={digest: held for digest, held in key.line_ids.items() if held != id}))


def _dragged_features(draft: Draft) -> Iterator[Move]:
    noted = {move.new.id for move in draft.moves}
    for id, new in draft.written.get(Feature.KIND, {}).items():
        old = draft.base.find(Feature, id) if new and id not in noted else None
        if old and old.hex != new.hex:
            yield Move(
                Placement(id, old.map, (old.hex,), old.visibility), Placement(id, new.map, (new.hex,), new.visibility)
            )


def _line_moves(draft: Draft, keys: list[_Rewritten]) -> Iterator[Move]:
    """Give each line that has come from another key, or has a new mark."""
    before: dict[str, tuple[str, Visibility]] = {}
    for was in draft.base.settings(Revisions).lines:
        kind, _, place = was.origin.partition(":")
        if kind == HexKey.KIND:
            before[was.id] = place, was.mark
    for place in draft.written.get(HexKey.KIND, {}):
        if old := draft.base.find(HexKey, place):
            before |= {id: (place, line.mark) for id, line in old.lines_by_id().items()}
    noted = {move.new.id for move in draft.moves}
    for _, key in keys:
        for id, line in key.lines_by_id().items():
            if id in before and id not in noted and before[id] != (key.id, line.mark):
                place, mark = before[id]
                map_id, at = read_place_id(place)
                yield Move(Placement(id, map_id, (at,), mark), Placement(id, key.map, (key.hex,), line.mark))


def _copied_landmarks(draft: Draft, keys: list[_Rewritten]) -> Iterator[Move]:
    """Give each new landmark that arrives whole, just as it is written in another key."""
    noted = {move.new.id for move in draft.moves}
    arrivals: dict[str, list[Placement]] = {}
    for _, key in keys:
        for id, line in key.lines_by_id().items():
            is_whole = line.mark == "landmark" and any(sentences(line.words, shortest=2))
            if is_whole and id not in noted and is_newer(id, draft.base):
                arrivals.setdefault(line.digest, []).append(Placement(id, key.map, (key.hex,), "landmark"))
    for source in draft.base.all(HexKey) if arrivals else ():
        for digest, id in source.line_ids.items():
            for copy in arrivals.pop(digest, ()):
                yield Move(Placement(id, source.map, (source.hex,), "landmark"), copy, copied=True)


def _follow(draft: Draft, party: Party, move: Move) -> None:
    """Have a party know a thing that has moved as well as before, and a copy no better than its original."""
    old = move.old
    new = move.new
    there = Standpoint(draft.base, party, old.map, old.hexes)
    if not move.copied and (old.id, old.map) != (new.id, new.map):
        _hand_over(draft, there.known, old.id, new.map, new.id)
    if old.visibility is None or new.visibility is None:
        return
    here = Standpoint(draft, party, new.map, new.hexes)
    known = here.known
    if not there.knows(old.id, old.visibility):
        if here.knows(new.id, new.visibility):
            things = {id: grade for id, grade in known.things.items() if id != new.id}
            draft.put(known.but(things=things, unseen=tuple(dict.fromkeys((*known.unseen, new.id)))))
    elif not move.copied and not here.knows(new.id, new.visibility):
        grade = {new.id: there.grade_of(old.id, old.visibility)}
        if there.has_placed(old.id, old.visibility):
            draft.put(known.but(things=best_grades(known.things, grade)))
        else:
            draft.put(known.but(unplaced=best_grades(known.unplaced, grade)))


def _hand_over(draft: Draft, source: Knowledge, old_id: str, map_id: str, new_id: str) -> None:
    known = knowledge_of(draft, source.party, map_id)
    if grade := source.things.get(old_id):
        known = draft.put(known.but(things=best_grades(known.things, {new_id: grade})))
    if grade := source.unplaced.get(old_id):
        draft.put(known.but(unplaced=best_grades(known.unplaced, {new_id: grade})))
