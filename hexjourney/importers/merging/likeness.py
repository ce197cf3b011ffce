"""Telling a reworded sentence from a new one."""

import re
from bisect import bisect_right
from collections import defaultdict
from itertools import accumulate, islice

from hexjourney.text.wording import likeness

Words = tuple[str, ...]
# A full stop after a short name, as in "St. Odo" or "Mrs. Reed", ends nothing.
_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!\b[A-Z]\.)(?<!\b[A-Z][a-z]\.)(?<!\b[A-Z][a-z]{2}\.)\s+")
_ALIKE = 0.5
_SURELY_ALIKE = 0.75
_CANDIDATES = 12
_SCORED = 4


def sentences_of(line: str) -> list[str]:
    """Split a line into sentences. A row of a table stays whole."""
    return [line] if line.startswith("|") else _SENTENCE_END.split(line)


def alike(first: str, second: str) -> bool:
    """Tell whether two short texts have more than half of their words in common, give or take their spelling."""
    return likeness(first, second) > _ALIKE


class SentencePool:
    """Some of her sentences, each with the number of its line, in which to look for one from a file."""

    def __init__(self, sentences: list[tuple[int, Words]]) -> None:
        self._sentences = sentences
        self._free = dict.fromkeys(range(len(sentences)))
        self._by_words: defaultdict[Words, list[int]] = defaultdict(list)
        self._by_word: defaultdict[str, list[int]] = defaultdict(list)
        for index, (_, words) in enumerate(sentences):
            self._by_words[words].append(index)
            for word in dict.fromkeys(words):
                self._by_word[word].append(index)
        spelt = self._spelt = [" ".join(words) for _, words in sentences]
        self._running = f" {' '.join(spelt)} "
        self._starts = list(accumulate((len(each) + 1 for each in spelt), initial=0))

    def lines_that_say(self, words: Words, *, fragment: bool) -> list[int]:
        """Find the lines with these very words, however they are broken. Only a `fragment` may be a word or two."""
        found = self._by_words.get(words, [])
        if not found and (fragment or len(words) > 2) and all(word in self._by_word for word in words):
            spelt = f" {' '.join(words)} "
            start = self._running.find(spelt)
            if start >= 0:
                first = bisect_right(self._starts, start) - 1
                found = list(range(first, bisect_right(self._starts, start + len(spelt) - 2)))
        for index in found:
            self._free.pop(index, None)
        return [self._sentences[index][0] for index in found]

    def take_rewording(self, words: Words) -> list[int]:
        """Find the line that says this in other words. Each of her sentences has at most one rewording."""
        spelt = " ".join(words)
        # Comparing spellings is slow, so it is kept for those with the most words in common.
        distinct = set(words)
        ranked = sorted(self._candidates(words), key=lambda index: len(distinct ^ set(self._sentences[index][1])))
        scores = {}
        for index in ranked[:_SCORED]:
            scores[index] = likeness(self._spelt[index], spelt)
            if scores[index] > _SURELY_ALIKE:
                break
        best = max(scores, key=scores.__getitem__, default=None)
        if best is None or scores[best] <= _ALIKE:
            return []
        del self._free[best]
        return [self._sentences[best][0]]

    def _candidates(self, words: Words) -> list[int]:
        """In a long text only those that share its rarest words are tried, so that the time grows with the text."""
        if len(self._free) <= _CANDIDATES:
            return list(self._free)
        rarest = sorted((self._by_word[word] for word in dict.fromkeys(words) if word in self._by_word), key=len)
        sharing = (index for indices in rarest[:3] for index in indices[:200] if index in self._free)
        return list(islice(sharing, _CANDIDATES))
