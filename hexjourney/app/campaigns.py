"""Making new campaigns."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from hexjourney.app.session import Session
from hexjourney.core.draft import Draft
from hexjourney.core.errors import Refusal
from hexjourney.core.manifests import default_name
from hexjourney.core.rules_choice import choose_rulebook
from hexjourney.operations.starting_library import stock_library

SUFFIX = ".hexj"


@contextmanager
def new_campaign(path: Path, *, library: bool = True, rules: str = "") -> Iterator[Draft]:
    """Yield a draft of a new campaign. The file appears, whole, only if the block succeeds.

    One that is stocked with the `library` gets the rulebook that `rules` names, or else the default.
    """
    if path.exists():
        raise Refusal(f"{path} already exists, and a new campaign never overwrites a file.")
    with Session(None) as session:
        with session.edit("New campaign", undoable=False) as draft:
            if library:
                choose_rulebook(draft, rules or default_name())
                stock_library(draft)
            yield draft
        session.database.copy_to(path)
