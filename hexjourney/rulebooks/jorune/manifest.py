"""The manifest of Skyrealms of Jorune."""

from typing import TYPE_CHECKING

from hexjourney.core.manifests import Rulebook

_HERE = "hexjourney.rulebooks.jorune"

RULEBOOK = Rulebook(
    name="jorune",
    title="Skyrealms of Jorune",
    blurb="Fights in rounds, by advantage, with graded wounds. Journey's travel.",
    credit="Skyrealms of Jorune (Andrew Leker, Miles Teves and Amy Leker)",
    order=2,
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
    from hexjourney.rulebooks.jorune import health, system

    _checked: tuple[System, HealthRules] = system, health
