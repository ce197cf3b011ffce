"""The manifest of OpenD20."""

from typing import TYPE_CHECKING

from hexjourney.core.manifests import Rulebook

_HERE = "hexjourney.rulebooks.opend20"

RULEBOOK = Rulebook(
    name="opend20",
    title="OpenD20",
    blurb="Fights on a countdown, with vitality and wound points. Journey's travel.",
    credit="OpenD20",
    order=4,
    package=_HERE,
    sheets=f"{_HERE}.sheet_rules:SHEETS",
    combat=f"{_HERE}.system",
    health=f"{_HERE}.health",
    travel="journey",
    library=("library.toml",),
)

if TYPE_CHECKING:
    from hexjourney.combat.health import HealthRules
    from hexjourney.combat.protocol import System
    from hexjourney.rulebooks.opend20 import health, system

    _checked: tuple[System, HealthRules] = system, health
