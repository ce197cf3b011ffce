"""What can go wrong with a campaign's file, in the GM's words."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from hexjourney.core.errors import Refusal

_READ_ONLY = "SQLITE_READONLY", "SQLITE_CANTOPEN"


class Damaged(Refusal):
    """The file cannot be read as a campaign."""


class NotSaved(Refusal):
    """A change could not be written, and so was not made."""


@contextmanager
def reading(name: str) -> Iterator[None]:
    """Turn SQLite's errors into refusals about the file of this name."""
    try:
        yield
    except sqlite3.DatabaseError as error:
        refuse_if_busy(error, name)
        if code_of(error).startswith(_READ_ONLY):
            raise Refusal(f"{name} cannot be opened: {explained(error)}.") from error
        if code_of(error) == "SQLITE_NOTADB":
            raise Damaged(f"{name} is not a Hexjourney campaign.") from error
        raise Damaged(f"{name} is damaged or cut short: {error}.") from error


def refuse_if_busy(error: sqlite3.DatabaseError, name: str) -> None:
    if code_of(error).startswith("SQLITE_BUSY"):
        raise Refusal(f"{name} is open in another window or program. Close it there first.") from error


def explained(error: sqlite3.DatabaseError) -> str:
    code = code_of(error)
    if code == "SQLITE_FULL":
        return "the disk is full"
    if code.startswith("SQLITE_IOERR"):
        return "the disk is full, faulty or unplugged"
    if code.startswith(_READ_ONLY):
        return "the file or its folder is read-only"
    return str(error)


def code_of(error: sqlite3.DatabaseError) -> str:
    return str(getattr(error, "sqlite_errorname", ""))
