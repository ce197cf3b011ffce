"""The manifest of Journey."""

from typing import TYPE_CHECKING

from hexjourney.core.manifests import Forms, LibrarySection, Rulebook, SheetTab, Travel

_HERE = "hexjourney.rulebooks.journey"
_FORMS = f"{_HERE}.forms"
_LAND = f"{_HERE}.travel.land"

RULEBOOK = Rulebook(
    name="journey",
    title="Journey",
    blurb="Travel by the watch, paid for in energy, and fights on a scale of ticks.",
    credit="the Journey RPG",
    order=1,
    package=_HERE,
    sheets=f"{_HERE}.sheet_rules:SHEETS",
    numbers={
        "item": f"{_HERE}.items:JourneyItem",
        "terrain": f"{_LAND}:JourneyTerrain",
        "zone": f"{_LAND}:JourneyPlace",
        "key": f"{_LAND}:JourneyPlace",
        "row": f"{_LAND}:JourneyRow",
        "obstacle": f"{_LAND}:JourneyObstacle",
        "effect": f"{_LAND}:JourneyEffect",
    },
    combat=f"{_HERE}.combat.system",
    travel=Travel(
        package=f"{_HERE}.travel",
        rules=f"{_HERE}.travel.system",
        sheets=f"{_HERE}.sheet_rules:TRAVEL_SHEETS",
        character_tabs=(SheetTab("Travel", f"{_FORMS}.character:TravellerEditor"),),
        creature_tabs=(SheetTab("Travel", f"{_FORMS}.creature:CreatureTravelEditor"),),
    ),
    criticals=True,
    library=(
        "library/powers.toml",
        "library/items.toml",
        "library/characters.toml",
        "library/creatures.toml",
        "library/land.toml",
    ),
    forms=Forms(
        character_tabs=(
            SheetTab("Abilities", f"{_FORMS}.abilities:AbilitiesEditor"),
            SheetTab("Skills and talents", f"{_FORMS}.character:TrainingEditor"),
            SheetTab("Powers", f"{_FORMS}.powers:CharacterPowersEditor"),
            SheetTab("Harm and comfort", f"{_FORMS}.character:BodyEditor"),
        ),
        creature_tabs=(
            SheetTab("Sheet", f"{_FORMS}.creature:CreaturePoolsEditor"),
            SheetTab("Powers", f"{_FORMS}.powers:CreaturePowersEditor"),
        ),
        sections=(LibrarySection("Powers", "auto-fix", "power", f"{_FORMS}.powers:PowerEditor", ("rank",)),),
    ),
)

if TYPE_CHECKING:
    from hexjourney.combat.protocol import System
    from hexjourney.rulebooks.journey.combat import system as combat
    from hexjourney.rulebooks.journey.travel import system as travel
    from hexjourney.travel.protocol import TravelRules

    _checked: tuple[System, TravelRules] = combat, travel
