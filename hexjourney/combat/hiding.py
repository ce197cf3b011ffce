"""What the players could infer about a hidden fighter, and how to leave them nothing to go on."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import ClassVar

from hexjourney.combat.fight import Combatant, Fight, roster, tell
from hexjourney.core.campaign import Campaign
from hexjourney.core.draft import Draft
from hexjourney.core.journal import Line, Name, Page
from hexjourney.core.records import Record


class KnownAs(Record):
    """What the players called someone who has left a fight, which its journal outlives. Blank is a hidden one."""

    KIND: ClassVar[str] = "known_as"
    fight: str
    who: str
    name: str

    @property
    def tag(self) -> str:
        return self.fight


class UnnoticedFight(Record):
    """Marks, by its id, a fight that ended before the party could tell that it was in one."""

    KIND: ClassVar[str] = "unnoticed_fight"


def split_number(name: str) -> tuple[str, int]:
    """Split a name into its stem and number, such as ("Wolf", 3). A name without a number is the first of its kind."""
    found = re.fullmatch(r"(.+) ([0-9]{1,4})", name)
    return (found[1], int(found[2])) if found else (name, 1)


def _moves_and_dealings(campaign: Campaign, fight: Fight) -> Iterator[Line]:
    """The lines in which someone moves, or which tell of two fighters together."""
    for page in campaign.tagged(Page, fight.id):
        yield from (line for line in page.lines if line.role == "move" or "whom" in line.facts)


def public_names(everyone: Sequence[Combatant]) -> dict[str, str]:
    """By id, the one name that the players have for each fighter, on their screen and in their journal."""
    seen = {who.id: who.cover or who.name for who in everyone if not who.hidden}
    kinds = Counter(split_number(name)[0] for name in seen.values())
    names = dict.fromkeys((who.id for who in everyone), "")
    for id, name in seen.items():
        kind, number = split_number(name)
        # A lone "Wolf 1" would promise a second.
        names[id] = kind if number == kinds[kind] == 1 else name
    return names


def keep_unknown(draft: Draft, fight: Fight, leaving: Iterable[Combatant]) -> None:
    """Note what the players call those who are about to leave a fight."""
    names = public_names(roster(draft, fight))
    for who in leaving:
        id = f"in {fight.id}#{who.id}"
        # A character needs none, unless one is left from an earlier time that they left.
        if not who.is_character or names[who.id] != who.name or draft.find(KnownAs, id):
            draft.put(KnownAs(id=id, fight=fight.id, who=who.id, name=names[who.id]))


def keep_unnoticed(draft: Draft, fight: Fight) -> None:
    """Keep a fight that is about to close out of the players' journal, if it never reached their screen."""
    if not is_sprung(draft, fight):
        draft.put(UnnoticedFight(id=fight.id))


def journal_names(campaign: Campaign) -> dict[tuple[str, str], str]:
    """By fight and fighter, the name in the players' journal. A line whose `Name` has no id goes by the true name."""
    names = {(known.fight, known.who): known.name for known in campaign.all(KnownAs)}
    for fight in campaign.all(Fight):
        everyone = roster(campaign, fight)
        public = public_names(everyone)
        names |= {(fight.id, key): public[who.id] for who in everyone for key in (who.name, who.id)}
    return names


def unnoticed_fights(campaign: Campaign) -> set[str]:
    """The ids of the fights, open or closed, of which the party knows nothing."""
    closed = {fight.id for fight in campaign.all(UnnoticedFight)}
    return closed | {fight.id for fight in campaign.all(Fight) if not is_sprung(campaign, fight)}


def is_sprung(campaign: Campaign, fight: Fight) -> bool:
    """Whether the party can tell that it is in a fight: a foe is in sight, or it has struck or been struck at."""
    seen = [not who.hidden for who in roster(campaign, fight) if who.side != "party"]
    seen = seen or [bool(gone.name) for gone in campaign.tagged(KnownAs, fight.id)]
    if not seen or any(seen):
        return True
    return any(line.public or line.role == "deed" for line in _moves_and_dealings(campaign, fight))


def close_ranks(draft: Draft, fight_id: str) -> None:
    """Trade numbers within each group, so that no gap tells of a fellow who is hidden or under another name.

    One whom the players have watched in action keeps its number: they know of it, and would lose track of the rest.
    """
    fight = draft.get(Fight, fight_id)
    if not any(who.hidden or who.cover for who in roster(draft, fight)):
        return
    facts = (fact for line in _moves_and_dealings(draft, fight) if line.public for fact in line.facts.values())
    watched = {fact.cover or fact.name for fact in facts if isinstance(fact, Name)}
    for field in ("name", "cover"):
        groups: dict[str, list[tuple[int, bool, Combatant]]] = {}
        for who in roster(draft, fight):
            if (name := getattr(who, field)) and not who.is_character:
                stem, number = split_number(name)
                shown = not who.hidden and (field == "cover" or not who.cover)
                if shown or name not in watched:
                    groups.setdefault(stem, []).append((number, shown, who))
        for group in groups.values():
            group.sort(key=lambda member: member[0])
            gaps = [(number, who) for number, shown, who in group if not shown]
            last = [(number, who) for number, shown, who in reversed(group) if shown]
            for (low, unseen), (high, seen) in zip(gaps, last, strict=False):
                if low < high:
                    line = "{who} and {whom} trade numbers, so that the players see no gap."
                    tell(draft, "fight.numbers_traded", "routine", line, unseen, seen)
                    draft.put(unseen.but(**{field: getattr(seen, field)}))
                    draft.put(seen.but(**{field: getattr(unseen, field)}))
