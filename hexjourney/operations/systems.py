"""The list of combat systems. Each is imported when it is first needed."""

from collections.abc import Callable
from typing import NamedTuple

from hexjourney.combat.protocol import System
from hexjourney.core.errors import Refusal


class Listed(NamedTuple):
    title: str
    load: Callable[[], System]


def _journey() -> System:
    from hexjourney.rulebooks.journey.combat import system

    return system


def _jorune() -> System:
    from hexjourney.rulebooks.jorune import system

    return system


def _indivisible() -> System:
    from hexjourney.rulebooks.indivisible import system

    return system


def _opend20() -> System:
    from hexjourney.rulebooks.opend20 import system

    return system


SYSTEMS = {
    "journey": Listed("Journey", _journey),
    "jorune": Listed("Skyrealms of Jorune", _jorune),
    "indivisible": Listed("Indivisible", _indivisible),
    "opend20": Listed("OpenD20", _opend20),
}


def system_named(name: str) -> System:
    if name not in SYSTEMS:
        raise Refusal(f"There is no combat system called “{name}”.")
    return SYSTEMS[name].load()
