"""Keeps from a party the words that an edit has carried into a line that it knows."""

from collections.abc import Container, Iterable, Iterator

from hexjourney.core.draft import Draft
from hexjourney.text.identity import is_newer
from hexjourney.text.parsing import MarkedLine, public_name, unmarked_lines
from hexjourney.text.revisions import Revisions
from hexjourney.text.wording import SHORTEST_SENTENCE, sentences, spelt_out, telling_words
from hexjourney.travel.knowledge import Withdrawn, knowledge_of, set_thing
from hexjourney.travel.party import Party
from hexjourney.travel.standpoints import Standpoint
from hexjourney.world.features import HexKey


def guard_lines(draft: Draft, party: Party, old: HexKey, new: HexKey, spared: Container[str]) -> None:
    """Hide each line that has taken in words unknown to the party, and give back any that reads as they knew it."""
    before = old.lines_by_id()
    there = Standpoint(draft.base, party, new.map, (new.hex,))
    for id in list(_tainted(draft, party, old, new, spared)):
        set_thing(draft, party.id, new.map, id, "unknown")
        if (was := before.get(id)) and there.knows(id, was.mark):
            known = knowledge_of(draft, party.id, new.map)
            held = Withdrawn(was.words, there.grade_of(id, was.mark), there.has_placed(id, was.mark))
            draft.put(known.but(withdrawn=known.withdrawn | {id: held}))
    _give_back(draft, party, new)


def _give_back(draft: Draft, party: Party, key: HexKey) -> None:
    withdrawn = knowledge_of(draft, party.id, key.map).withdrawn
    for id, line in key.lines_by_id().items() if withdrawn else ():
        known = knowledge_of(draft, party.id, key.map)
        held = withdrawn.get(id)
        if held is None or held.words != line.words or known.things.get(id) != "unknown":
            continue
        set_thing(draft, party.id, key.map, id, held.grade)
        if not held.placed:
            known = knowledge_of(draft, party.id, key.map)
            things = {other: grade for other, grade in known.things.items() if other != id}
            draft.put(known.but(things=things, unplaced=known.unplaced | {id: held.grade}))


def _tainted(draft: Draft, party: Party, old: HexKey, new: HexKey, spared: Container[str]) -> Iterator[str]:
    """Give the lines that the party would know, but which have taken in words that it does not."""
    before = old.lines_by_id()
    after = new.lines_by_id()
    here = Standpoint(draft, party, new.map, (new.hex,))
    changed = {
        id: line
        for id, line in after.items()
        if id not in spared and (id not in before or before[id].words != line.words) and here.knows(id, line.mark)
    }
    if not changed:
        return
    revised = [line for line in draft.base.settings(Revisions).lines if line.origin == new.origin]
    earlier = [(id, line.mark, line.words) for id, line in before.items()]
    earlier += [(line.id, line.mark, words) for line in revised for words in (line.first, line.last)]
    there = Standpoint(draft.base, party, new.map, (new.hex,))
    unknown = [(id, mark, words) for id, mark, words in earlier if not there.knows(id, mark)]
    heard = "".join(spelt_out(words) for id, mark, words in earlier if there.knows(id, mark))
    gone = {id: line for id, line in before.items() if id not in after}
    lost = [part for id, _, words in unknown for part in _lost_sentences(words, after.get(id))]
    lost += [spelt_out(line.words) for id, line in gone.items() if not there.knows(id, line.mark)]
    strayed = _unheard(lost, heard)
    unmarked = set(unmarked_lines(old.text)) - set(unmarked_lines(new.text))
    # Their links and comments would not come out as they are typed.
    unmarked |= set(map(public_name, unmarked))
    swallowed = _unheard((part for words in unmarked for part in (spelt_out(words), *sentences(words))), heard)
    withheld = [(id, words) for id, mark, words in unknown if mark == "landmark"]
    for id, line in changed.items():
        # A line that she only marks as a landmark is meant for the party. One that is run onto another is not.
        runs_on = id in before or any(_goes_on_from(was, line) for was in gone.values())
        is_new = id not in before and is_newer(id, draft.base)
        joined = runs_on and _holds_any(line, strayed | swallowed)
        derived = is_new and (_holds_any(line, strayed) or _may_come_from(withheld, line, after))
        if joined or derived:
            yield id


def _goes_on_from(was: MarkedLine, line: MarkedLine) -> bool:
    return line.words.startswith(was.words) or set(telling_words(was.words)) <= set(telling_words(line.words))


def _may_come_from(withheld: list[tuple[str, str]], line: MarkedLine, staying: Container[str]) -> bool:
    """Tell whether a new line may be a part or a copy of a landmark that she keeps from them, or stand in its place."""
    telling = set(telling_words(line.words))
    return any(id not in staying or not telling.isdisjoint(telling_words(words)) for id, words in withheld)


def _lost_sentences(words: str, now: MarkedLine | None) -> list[str]:
    return [part for part in sentences(words) if now is None or part not in spelt_out(now.words)]


def _unheard(parts: Iterable[str], heard: str) -> set[str]:
    return {part for part in parts if part.strip() and part not in heard}


def _holds_any(line: MarkedLine, parts: Iterable[str]) -> bool:
    """Tell whether a line has one of these parts, even run onto the word before it.

    A word or two may turn up in any rewording, so they count only at an end or as a sentence.
    """
    words = spelt_out(line.words)
    stretches = [words, *sentences(line.words, shortest=1)]
    for part in parts:
        if len(part.split()) >= SHORTEST_SENTENCE:
            if part.lstrip() in words:
                return True
        elif any(each.startswith(part) or each.endswith(part.lstrip()) for each in stretches):
            return True
    return False
