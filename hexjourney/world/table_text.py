"""Finding creatures in a row's words: "1d4 grey wolves and a bandit chief"."""

import re
from collections.abc import Iterator

from hexjourney.characters.creatures import Creature, Group
from hexjourney.core.campaign import Campaign, derived
from hexjourney.core.dice import DICE_IN_PROSE, pool, pool_of
from hexjourney.core.errors import Refusal

_Words = tuple[str, ...]
_TOKEN = re.compile(rf"{DICE_IN_PROSE.pattern}|\d+\s*[-–]\s*\d+|\d+|[^\W\d_]+(?:['’][^\W\d_]+)?|[,.;:!?()&+/]")
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_COUNTS = {word: str(number) for number, word in enumerate(_NUMBERS, 1)} | {
    "a": "1", "an": "1", "the": "1", "lone": "1", "pair": "2", "couple": "2", "dozen": "12", "twenty": "20",
}  # fmt: skip
_BREAKS = frozenset([*",.;:!?()&+/", "and", "with", "or", "by", "plus", "in", "on", "at", "from", "to"])
# "Wolf tracks" and "a dead wolf" are not a meeting with one.
_SIGNS = frozenset(
    ["tracks", "track", "prints", "spoor", "droppings", "den", "lair", "nest", "carcass", "corpse", "bones", "skull",
     "pelt", "dead", "statue", "signs", "remains", "trap"]
)  # fmt: skip
_IRREGULAR = {"mouse": "mice", "louse": "lice", "goose": "geese", "ox": "oxen", "child": "children", "person": "people"}
_ENDINGS = (("", "s"), ("", "es"), ("f", "ves"), ("fe", "ves"), ("y", "ies"), ("man", "men"),
            ("us", "i"), ("a", "ae"), *_IRREGULAR.items())  # fmt: skip
_LOOK_BACK = 4


def _words(text: str) -> _Words:
    return tuple(_TOKEN.findall(text.casefold()))


def _forms(word: str) -> Iterator[str]:
    """What a word's plural might be, or its singular. The forms that are not English match nothing."""
    for single, plural in _ENDINGS:
        if word.endswith(single):
            yield word.removesuffix(single) + plural
        if word.endswith(plural) and len(word) > len(plural) + 1:
            yield word.removesuffix(plural) + single


def _spellings(words: _Words) -> Iterator[_Words]:
    """A name with its noun in the other number: "grey wolves", "men at arms"."""
    noun = next((index - 1 for index, word in enumerate(words) if index and word in ("of", "at")), len(words) - 1)
    return ((*words[:noun], form, *words[noun + 1 :]) for form in _forms(words[noun]))


@derived
def _names(campaign: Campaign) -> tuple[dict[_Words, str], dict[str, int]]:
    """Creatures by every spelling, and the longest spelling that begins with each word."""
    exact: dict[_Words, str] = {}
    # Of two with one name, her own wins: its id sorts before the shipped ones.
    for creature in campaign.all(Creature):
        noun, _, kind = creature.name.partition(",")
        for words in (_words(creature.name), _words(f"{kind} {noun}")):
            if words:
                exact.setdefault(words, creature.id)
    names = {spelling: id for words, id in exact.items() for spelling in _spellings(words)} | exact
    longest: dict[str, int] = {}
    for words in names:
        longest[words[0]] = max(longest.get(words[0], 0), len(words))
    return names, longest


def _count(word: str) -> str:
    """The dice that a word stands for, or blank. A range is the dice that would give it: 2-8 is 2d4."""
    if ends := re.fullmatch(r"(\d{1,4})\s*[-–]\s*(\d{1,4})", word):
        low, high = sorted(map(int, ends.groups()))
        even = low and high % low == 0 and high // low in (4, 6, 8, 10, 12)
        word = f"{low}d{high // low}" if even else pool_of((high - low + 1,), low - 1).text
    if word in _COUNTS:
        return _COUNTS[word]
    if not (word.isdigit() or DICE_IN_PROSE.match(word)):
        return ""
    try:
        return pool(word).text
    except Refusal:
        return ""


def _count_for(before: _Words, after: _Words) -> str:
    """How many are met, from the words around a name. Blank if it is only mentioned."""
    clause: list[str] = []
    for word in reversed(before):
        if word in _BREAKS:
            break
        clause.append(word)
    if _SIGNS.intersection((*clause, *after[:1])):
        return ""
    if len(after) > 1 and after[0] in ("(", "x", ",", ":") and after[2:] in ((), (")",)) and _count(after[1]):
        return _count(after[1])
    stated = next(filter(None, map(_count, clause)), "")
    if stated:
        return stated
    return "1" if not before or not after or after[0] in _BREAKS else ""


def groups_in(campaign: Campaign, text: str) -> tuple[Group, ...]:
    """The campaign's creatures that a text names, with their numbers. The longest name wins."""
    names, longest = _names(campaign)
    words = _words(text)
    groups: dict[str, Group] = {}
    start = taken = 0
    while start < len(words):
        sizes = range(min(longest.get(words[start], 0), len(words) - start), 0, -1)
        end = next((start + size for size in sizes if words[start : start + size] in names), 0)
        if not end:
            start += 1
            continue
        if count := _count_for(words[max(taken, start - _LOOK_BACK) : start], words[end : end + 3]):
            creature = names[words[start:end]]
            groups.setdefault(creature, Group(creature=creature, count=count))
        start = taken = end
    return tuple(groups.values())


def mentions(text: str, name: str) -> bool:
    """Whether a text has these words, in the singular or the plural."""
    wanted = _words(name)
    spaced = f" {' '.join(_words(text))} "
    return bool(wanted) and any(f" {' '.join(words)} " in spaced for words in (wanted, *_spellings(wanted)))
