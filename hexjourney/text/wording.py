"""What a marked line is called, and how much two wordings have in common."""

import re
from collections import Counter
from collections.abc import Iterator
from difflib import get_close_matches
from functools import lru_cache

_PHRASE_END = re.compile(r"[.,;:!?](?:\s|$)| [-–—(]|[。，；：！？]")
_ABBREVIATED = re.compile(
    r"(?<![\w'’])(?:Sts?|Ste|Mts?|Ft|Pt|Mrs?|Ms|Mme|Dr|Fr|Br|Sr|Rev|Prof|Capt|Cpt|Sgt|Lt|Col|Gen|No|[^\W\da-z_])$"
)
_SHORT_ASIDE = re.compile(r"(?<![\w'’])(?:st|mt|ft|e\.g|i\.e|vs|approx)$", re.IGNORECASE)
# Chinese and Japanese have no spaces, so each of their characters counts as a word.
_WORD = re.compile(r"[\u3040-\u30ff\u3400-\u9fff]|[^\W\u3040-\u30ff\u3400-\u9fff]+")
_SENTENCE_END = re.compile(r"[.!?。！？]")
# They begin sentences, and tell nothing of what a line is about.
_SMALL = (
    "a an the this that these those some it its he she they his her their there here is are was were has have "
    "of in on at to by for from with under over into and or but s"
)
_SMALL_WORDS = frozenset(_SMALL.split())
_MOST_RESPELT = 12
SHORTEST_SENTENCE = 3


def name_of_line(words: str) -> str:
    """Give a line's first phrase. The stop of "St." or of an initial does not end it."""
    for end in _PHRASE_END.finditer(words):
        if not (end[0] == ". " and _goes_on(words[max(0, end.start() - 8) : end.start()], words, end.end())):
            return words[: end.start()] or words
    return words


def _goes_on(before: str, words: str, after: int) -> bool:
    if not (_ABBREVIATED.search(before) or _SHORT_ASIDE.search(before)):
        return False
    following = _WORD.match(words, after)
    if following is None or not following[0][0].isupper() or words.startswith(".", following.end()):
        return True
    return following[0].casefold() not in _SMALL_WORDS


@lru_cache(maxsize=8192)
def words_of(text: str) -> tuple[str, ...]:
    return tuple(_WORD.findall(text.casefold()))


def same_name(first: str, second: str) -> bool:
    name = words_of(name_of_line(first))
    return bool(name) and name == words_of(name_of_line(second))


def likeness(old: str, new: str) -> float:
    """Give the share of the longer wording that both have. Having only small words in common counts for little."""
    olds = Counter(words_of(old))
    news = Counter(words_of(new))
    shared = olds & news
    dropped = list(olds - news)
    added = list(news - olds)
    if len(dropped) <= _MOST_RESPELT and len(added) <= _MOST_RESPELT:
        shared.update(word for word in dropped if len(word) > 3 and get_close_matches(word, added, 1, 0.82))
    if not shared:
        return 0
    share = shared.total() / max(olds.total(), news.total())
    telling = max(_telling(olds), _telling(news))
    return share if 3 * _telling(shared) >= telling else share / 3


def _telling(words: Counter[str]) -> int:
    return sum(count for word, count in words.items() if word not in _SMALL_WORDS)


def keeps_most(old: str, new: str) -> bool:
    return likeness(old, new) >= 0.5


def _fills_out(old: str, new: str) -> bool:
    start = telling_words(old)
    return bool(start) and telling_words(new)[: len(start)] == start


def is_rewording(old: str, new: str) -> bool:
    """Tell whether a line has kept its name or most of its words, or has only been cut short or filled out."""
    return new in old or same_name(old, new) or keeps_most(old, new) or _fills_out(old, new)


def spelt_out(text: str) -> str:
    """Give a text's words, without numbers and between spaces, so that one can be sought in another."""
    return f" {' '.join(word for word in words_of(text) if not word.isdigit())} "


def telling_words(text: str) -> list[str]:
    return [word for word in words_of(text) if word not in _SMALL_WORDS]


def sentences(text: str, shortest: int = SHORTEST_SENTENCE) -> Iterator[str]:
    """Give each sentence that has enough words, spelt out."""
    spelt = map(spelt_out, _SENTENCE_END.split(text))
    return (sentence for sentence in spelt if len(sentence.split()) >= shortest)
