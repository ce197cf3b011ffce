"""Loads every kind of record and every procedure, for the few jobs that need them all."""

import importlib
import pkgutil
from functools import cache

from hexjourney.core.manifests import FORMS_PACKAGE, installed
from hexjourney.core.records import KINDS, ForeignRecord, Record

_SHARED_PACKAGES = ("core", "characters", "world", "combat", "travel", "operations")


@cache
def _import_whole(name: str) -> None:
    """Import a module, or a package with all that is in it but its widgets."""
    module = importlib.import_module(name)
    for inner in pkgutil.iter_modules(getattr(module, "__path__", ())):
        if inner.name != FORMS_PACKAGE:
            _import_whole(f"{name}.{inner.name}")


def load_rules() -> None:
    for name in _SHARED_PACKAGES:
        _import_whole(f"hexjourney.{name}")
    for rulebook in installed().values():
        _import_whole(rulebook.package)


def all_kinds() -> dict[str, type[Record]]:
    load_rules()
    return KINDS


def kind_named(name: str) -> type[Record]:
    """The class of a kind. One that no installed rulebook declares gets a stand-in, which keeps whatever it holds."""
    return KINDS.get(name) or all_kinds().get(name) or _foreign_kind(name)


@cache
def _foreign_kind(name: str) -> type[Record]:
    class Unknown(ForeignRecord):
        pass

    # Set afterwards, so that it does not take the real kind's place in `KINDS`.
    Unknown.KIND = name
    return Unknown
