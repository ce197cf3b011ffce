"""Journal lines that cannot be worded, as only a file written by hand can hold."""

from functools import lru_cache
from string import Formatter

from hexjourney.core.journal import Page


def page_fault(page: Page) -> str:
    """What is wrong with the first faulty line, as the end of a sentence about the page, or blank."""
    for line in page.lines:
        for template in line.template, line.public:
            try:
                names = _facts_named(template)
            except ValueError:
                return f"has a line whose braces do not match, “{template[:80]}”"
            for name in names:
                if name not in line.facts:
                    return f"has a line, “{template[:80]}”, that lacks its fact “{name[:40]}”"
    return ""


@lru_cache(1024)
def _facts_named(template: str) -> tuple[str, ...]:
    return tuple(name for _, name, _, _ in Formatter().parse(template) if name)
