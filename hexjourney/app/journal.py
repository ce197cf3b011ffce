"""Reading the end of a long journal, searching it, and adding the GM's notes."""

from collections.abc import Iterator

from hexjourney.core.calendar import date_text
from hexjourney.core.dice import Roll
from hexjourney.core.draft import Draft
from hexjourney.core.journal import Fact, Line, Page, Place, Stamp, wording
from hexjourney.storage.store import Store
from hexjourney.text.document import runs_in
from hexjourney.text.parsing import parse, shared_lines
from hexjourney.travel.party import Party
from hexjourney.world.keys import resolve
from hexjourney.world.maps import HexMap

_PAGES_AT_A_TIME = 12
# However little of it is wanted, a plain look at the journal reads no further back than this.
_PAGES_PER_LINE = 10


def _newest_first(store: Store, words: list[str]) -> Iterator[Page]:
    before = ""
    while pages := store.latest(Page, _PAGES_AT_A_TIME, before=before, words=words):
        yield from pages
        before = pages[-1].id


def recent_lines(store: Store, party: str, wanted: int, sought: str, *, fights: bool) -> tuple[list[Line], bool]:
    """About `wanted` of the party's last lines, oldest first, and whether there may be earlier ones.

    A search finds the lines that hold every word, each under its date. Without `fights`, a fight
    shows only its headings and casualties.
    """
    words = sought.lower().split()
    found: list[Line] = []
    whose = store.find(Party, party)
    for read, page in enumerate(_newest_first(store, words)):
        if len(found) >= wanted or (not words and read > wanted * _PAGES_PER_LINE):
            return found, True
        if whose and not whose.remembers(page):
            continue
        if words:
            if lines := [line for line in page.lines if _mentions(line, words)]:
                found[:0] = [*_dated(store, page.stamp), *lines]
        else:
            in_full = fights or not page.stamp.fight
            found[:0] = [line for line in page.lines if in_full or line.heading or line.role == "casualty"]
    return found, False


def _mentions(line: Line, words: list[str]) -> bool:
    text = wording(line).lower()
    return all(word in text for word in words)


def _dated(store: Store, stamp: Stamp) -> list[Line]:
    """A heading for lines that a search found, if they have a date."""
    if stamp.minute is None:
        return []
    hex_map = store.find(HexMap, stamp.map)
    date = date_text(store, stamp.minute)
    if hex_map is None or stamp.hex is None:
        return [Line("search.date", "scene", "{date}", {"date": date})]
    return [Line("search.place", "scene", "{date}, in {place}", {"date": date, "place": hex_map.place(stamp.hex)})]


def write_note(draft: Draft, party: Party | None, hex_map: HexMap | None, text: str, *, shared: bool) -> None:
    """Add a note. It has a page to itself, so that it can be changed or removed."""
    draft.bind_journal()
    page = Page(id=draft.new_id(), stamp=party.stamp if party else Stamp(), lines=())
    rewrite_note(draft, page, hex_map, text, shared=shared)


def rewrite_note(draft: Draft, page: Page, hex_map: HexMap | None, text: str, *, shared: bool) -> None:
    """Store a note with its links resolved. The players' copy has no comment, link target, hex or withheld line."""
    facts: dict[str, Fact] = {}
    for index, run in enumerate([*runs_in(parse(text))][:-1]):
        target = resolve(draft, hex_map, run.link.target) if hex_map and run.link else None
        facts[f"part{index}"] = Place(*target, run.text) if target else run.text
    template = "Note: " + "".join(f"{{{name}}}" for name in facts)
    said = "\n".join(shared_lines(text))
    facts |= {"said": said, "typed": text, "note page": page.id}
    public = "{said}" if shared and said else ""
    draft.put(page.but(lines=(Line("note", "note", template, facts, public),)))


def is_note(line: Line) -> bool:
    return line.role == "note"


def write_rolls(draft: Draft, party: Party | None, rolls: list[tuple[str, Roll]]) -> None:
    """Put rolls that no rule asked for in the journal, each under the name of who made it."""
    if party:
        draft.stamp = party.stamp
    for who, roll in rolls:
        draft.log("roll.free", "arithmetic", "{who} rolls {roll:sum}.", who=who, roll=roll)
