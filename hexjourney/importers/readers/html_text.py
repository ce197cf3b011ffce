"""A note written in HTML, as the Markdown of a hex's key."""

import re
from html.parser import HTMLParser

_OPENS = {"br": "\n", "li": "\n- ", "td": " ", "th": " ", "tr": "\n"} | {f"h{n}": "\n\n### " for n in range(1, 7)}
_BLOCKS = {"p", "div", "ul", "ol", "table", "hr", "blockquote", "pre", "h1", "h2", "h3", "h4", "h5", "h6"}
_UNSEEN = {"script", "style", "title"}


class _Text(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []
        self._unseen = False

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self._unseen = tag in _UNSEEN
        self.parts.append(_OPENS.get(tag, "\n\n" if tag in _BLOCKS else ""))

    def handle_endtag(self, tag: str) -> None:
        self._unseen = False
        self.parts.append("\n\n" if tag in _BLOCKS else "")

    def handle_data(self, data: str) -> None:
        if not self._unseen:
            self.parts.append(re.sub(r"\s+", " ", data))


def html_as_text(markup: str) -> str:
    if "<" not in markup:
        return markup.strip()
    parser = _Text()
    # The parser asserts on a malformed marked section, which pasting from a word processor can leave.
    parser.feed(markup.replace("<![", "<!"))
    parser.close()
    lines = (" ".join(line.split()) for line in "".join(parser.parts).split("\n"))
    return re.sub(r"\n{3,}", "\n\n", "\n".join(line for line in lines if line not in ("-", "###"))).strip()
