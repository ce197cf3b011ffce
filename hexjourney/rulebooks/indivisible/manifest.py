"""The manifest of Indivisible."""

from typing import TYPE_CHECKING

from hexjourney.core.manifests import Rulebook

_HERE = "hexjourney.rulebooks.indivisible"

RULEBOOK = Rulebook(
    name="indivisible",
    title="Indivisible",
    blurb="Fights with combos, in which each fighter picks the next. Journey's travel.",
    credit="the Indivisible fan RPG",
    order=3,
    package=_HERE,
    sheets=f"{_HERE}.sheet_rules:SHEETS",
    combat=f"{_HERE}.system",
    health=f"{_HERE}.health:HEALTH",
    travel="journey",
    library=("library.toml",),
)

if TYPE_CHECKING:
    from hexjourney.combat.health import HealthRules
    from hexjourney.combat.protocol import System
    from hexjourney.rulebooks.indivisible import system
    from hexjourney.rulebooks.indivisible.health import HEALTH

    _checked: tuple[System, HealthRules] = system, HEALTH
