"""Procedures: rules written once, as plain functions of a draft and a roller.

A procedure is deterministic, takes JSON values as keyword arguments and raises `Refusal` when it
cannot be done. It may return a `Call` to follow it, so that its own result shows first.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Concatenate, Generic, ParamSpec

from hexjourney.core.draft import Draft
from hexjourney.core.errors import Refusal
from hexjourney.core.prompts import Roller

P = ParamSpec("P")
PROCEDURES: dict[str, Callable[..., "Call | None"]] = {}


@dataclass(slots=True)
class Call:
    """A procedure's name and arguments. Once stored, tuples (a `Hex` too) come back as lists."""

    procedure: str
    arguments: dict[str, Any]

    def with_arguments(self, **more: Any) -> "Call":
        return Call(self.procedure, self.arguments | more)

    def run(self, draft: Draft, roller: Roller) -> "Call | None":
        function = PROCEDURES.get(self.procedure)
        if function is None:
            raise Refusal("That action belongs to a rulebook that is not installed. Install it, or cancel the action.")
        return function(draft, roller, **self.arguments)


class Procedure(Generic[P]):
    def __init__(self, name: str, function: Callable[Concatenate[Draft, Roller, P], Call | None]) -> None:
        self.name = name
        self._function = PROCEDURES[name] = function

    def __call__(self, draft: Draft, roller: Roller, /, *args: P.args, **kwargs: P.kwargs) -> Call | None:
        return self._function(draft, roller, *args, **kwargs)

    def call(self, *args: P.args, **kwargs: P.kwargs) -> Call:
        """Make a call of this procedure, to be run later."""
        if args:
            raise TypeError("A stored call takes keyword arguments only")
        return Call(self.name, kwargs)


def procedure(name: str) -> Callable[[Callable[Concatenate[Draft, Roller, P], Call | None]], Procedure[P]]:
    """Register a procedure. Its name is stored in campaigns, so it is part of the file format."""
    return lambda function: Procedure(name, function)


def run_through(draft: Draft, roller: Roller, call: Call | None) -> None:
    """Run a call and all that follow it, with a roller that never has to ask."""
    while call is not None:
        call = call.run(draft, roller)
