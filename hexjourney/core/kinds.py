"""Loads every kind of record and every procedure, for the few jobs that need them all."""

import importlib
import pkgutil
from functools import cache

from hexjourney.core.records import KINDS, Record

_RULE_PACKAGES = ("core", "characters", "world", "combat", "travel", "rulebooks", "operations")


@cache
def load_rules() -> None:
    for name in _RULE_PACKAGES:
        package = importlib.import_module(f"hexjourney.{name}")
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            importlib.import_module(module.name)


def all_kinds() -> dict[str, type[Record]]:
    load_rules()
    return KINDS


def kind_named(name: str) -> type[Record]:
    return KINDS.get(name) or all_kinds()[name]
