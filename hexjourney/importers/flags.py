"""Cells and properties that answer yes or no, such as `Hidden: yes`."""

from collections.abc import Iterable

from hexjourney.world.features import Visibility

_ANSWERS = dict.fromkeys(("yes", "y", "true", "1", "x", "✓", "✔"), True) | dict.fromkeys(
    ("no", "n", "false", "0", "none", "n/a", "-", "–", "—"), False
)
_FLAGS: dict[str, Visibility] = {"landmark": "landmark", "hidden": "hidden", "secret": "secret", "gm only": "secret"}


def is_answer(value: str) -> bool:
    return value.strip(" .").lower() in _ANSWERS


def detail_lines(details: Iterable[tuple[str, str]]) -> tuple[list[str], Visibility | None]:
    """Turn named values into lines of a key, and find the most secret visibility that they say yes to.

    A yes or a no under the name of a mark says something of the place, and is never a marked line.
    """
    lines = []
    flagged = set()
    for name, value in details:
        flag = _FLAGS.get(name.strip(" ?").lower())
        if not (flag and is_answer(value)):
            lines += [f"{name}: {value}".removeprefix(": ")] if value else []
        elif _ANSWERS[value.strip(" .").lower()]:
            flagged.add(flag)
    return lines, next((flag for flag in reversed(_FLAGS.values()) if flag in flagged), None)
