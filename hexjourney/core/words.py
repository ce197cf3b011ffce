"""Small helpers for wording."""

from collections.abc import Mapping


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def applying(words: Mapping[str, object]) -> list[str]:
    """The words whose conditions hold, in order."""
    return [word for word, holds in words.items() if holds]
