"""Finds what a text adds to Markdown: marks, links and comments.

They are found first, since they hold wherever they stand: a comment may span paragraphs, and a link's bar is no
table's.
"""

import re
from collections.abc import Callable, Iterator
from hashlib import blake2s
from typing import NamedTuple, cast

from hexjourney.text.asides import before_inner_mark, masked, without_comments
from hexjourney.text.document import DEFAULT_TN, Mark, MarkBadge, TextLink, TextRun

_BULLET = r" {0,8}(?:[-*+] |\d{1,3}\. )?"
# Such as `Landmark: `, `Hidden 9: ` or `**Hidden (TN 9):** `.
_MARK = (
    r"(?ai:(?P<bold>\*\*)?(?P<mark>landmark|hidden|secret)"
    r" ?\(?(?:TN ?)?(?P<tn>\d{1,2})?\)?(?(bold)(?:\*\*:|:\*\*)|:))"
)
_LINK = r"\[\[(?P<inside>[^\[\]\n\0]{1,500})\]\]"
_PRIVATE = (
    r"\0+",
    # A link that is half typed or half deleted would show its target.
    r"\[\[(?!\[).*?(?:\]\]|$)",
    r"\[[^\[\]\n|]*\|[^\[\]\n]*\]\]",
    # A picture's words are often its file's name.
    r"(?<!\w)!\[[^\[\]\n]*(?=\]\()",
    # All of `[words](address)` but the words.
    r"\[(?=[^\[\]\n]*\]\()",
    r"\]\((?:[^()\n]|\([^()\n]*\))*+(?:\)|.*)",
)
_MARKED = re.compile(rf"^(?P<bullet>{_BULLET})(?P<opening>{_MARK}[ \t]*)(?P<rest>.*)", re.MULTILINE)
_INLINE = re.compile(rf"(?P<embed>(?<!\w)!)?{_LINK}|{'|'.join(_PRIVATE)}", re.MULTILINE)
_LINKS = re.compile(_LINK)
_UNUSUAL = re.compile("[\0\r\v\f\x1c-\x1e\x85\u2028\u2029\ufdd0\ufdd1]")
_USUAL = str.maketrans(dict.fromkeys("\r\v\f\x1c\x1d\x1e\x85\u2028\u2029", "\n") | dict.fromkeys("\0\ufdd0\ufdd1", "�"))


class Piece(NamedTuple):
    """A mark, link or private stretch within one line, and the run that stands for it."""

    start: int
    end: int
    run: TextRun


class Opening(NamedTuple):
    """A marked line. Its mark stands at `start`, and its words run from `rest` to `end`."""

    badge: MarkBadge
    start: int
    rest: int
    end: int


class Scan:
    """Finds a text's marks, links and comments.

    `source` is the text with one kind of line break, and each character in its old place.
    """

    def __init__(self, text: str) -> None:
        self.source = text.replace("\r\n", " \n").translate(_USUAL) if _UNUSUAL.search(text) else text
        self._masked = without_comments(self.source)
        self.openings = [self._opening(line) for line in _MARKED.finditer(self._masked)]
        cuts = [
            (line.rest + len(before_inner_mark(self._masked[line.rest : line.end])), line.end) for line in self.openings
        ]
        if inner := [(start, end) for start, end in cuts if start < end]:
            self._masked = masked(self._masked, inner)

    def _opening(self, line: re.Match[str]) -> Opening:
        start = line.start("opening")
        digest = blake2s(self.source[start : line.end()].rstrip().encode(errors="replace"), digest_size=6).hexdigest()
        badge = MarkBadge(cast(Mark, line["mark"].lower()), int(line["tn"] or DEFAULT_TN), digest)
        return Opening(badge, start, line.start("rest"), line.end())

    def pieces(self) -> list[Piece]:
        marks = [Piece(line.start, line.rest, _badge_run(line.badge)) for line in self.openings]
        return sorted([*marks, *self.pieces_between(0, len(self.source))], key=lambda piece: piece.start)

    def pieces_between(self, start: int, end: int) -> Iterator[Piece]:
        """Give the links and private stretches of a part of the text."""
        part = self._masked[start:end]
        if "\0" not in part and "[" not in part and "]" not in part:
            return
        for found in _INLINE.finditer(self._masked, start, end):
            if found["inside"]:
                yield Piece(*found.span(), _link_run(found["inside"], embedded=bool(found["embed"])))
            else:
                yield Piece(*found.span(), TextRun(self.source[found.start() : found.end()], private=True))


def _badge_run(badge: MarkBadge) -> TextRun:
    return TextRun(marked(badge.mark, "", badge.tn).rstrip(), bold=True, badge=badge)


def _link_run(inside: str, *, embedded: bool) -> TextRun:
    address, *aliases = inside.replace("\\|", "|").split("|")
    target, _, heading = (part.strip() for part in address.partition("#"))
    alias = aliases[-1].strip() if aliases else ""
    private = embedded or (bool(aliases) and not alias) or not (alias or target)
    return TextRun(alias or target or heading, private=private, link=TextLink(target, heading))


def marked(mark: Mark, text: str, tn: int = DEFAULT_TN) -> str:
    """Write a line that holds one marked thing."""
    return f"Hidden {tn}: {text}" if mark == "hidden" else f"{mark.title()}: {text}"


def toggled(line: str, mark: Mark) -> str:
    """Give one line this mark, or take the mark off if it has it."""
    if old := _MARKED.match(line):
        return old["bullet"] + (old["rest"] if old["mark"].lower() == mark else marked(mark, old["rest"]))
    bullet = re.match(_BULLET, line)
    assert bullet is not None
    return bullet[0] + marked(mark, line[bullet.end() :])


def retargeted(text: str, new_target: Callable[[str], str]) -> str:
    """Rewrite the target of each link, comments included. A blank new target leaves a link as it is."""

    def rewritten(link: re.Match[str]) -> str:
        target = re.split(r"\\?\||#", link["inside"], maxsplit=1)[0]
        new = new_target(target)
        return f"[[{new}{link['inside'][len(target) :]}]]" if new else link[0]

    return _LINKS.sub(rewritten, text)
