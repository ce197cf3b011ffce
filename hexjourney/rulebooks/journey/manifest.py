"""The manifest of Journey."""

from typing import TYPE_CHECKING

from hexjourney.core.manifests import (
    Forms,
    LibrarySection,
    Rulebook,
    SheetTab,
    StayAction,
    Travel,
    TravelCommand,
    TravelForms,
)

_HERE = "hexjourney.rulebooks.journey"
_FORMS = f"{_HERE}.forms"
_LAND = f"{_HERE}.travel.land"

_ACTIONS = (
    StayAction("explore", "Explore", "L", "magnify", "Look over the whole hex for what is hidden"),
    StayAction("forage", "Forage", "F", "food-apple-outline", "Forage and hunt for food and water"),
    StayAction("scout", "Scout", "S", "binoculars", "See further, learn the neighbours' danger, and stop being lost"),
    StayAction("camp", "Camp", "M", "tent", "Make camp and rest in it"),
    StayAction("rest", "Rest", "R", "sleep", "Wait and rest"),
)
_COMMANDS = (
    TravelCommand("zones", "Explore to a Zone", 2, kind="menu", place="stay", button="pad"),
    TravelCommand("special", "Explorer Special", 3, kind="menu", button="dock"),
    TravelCommand("pick", "Pick the Way Through Zones", 14, kind="switch"),
    TravelCommand("stay", "Pass Days in a Haven…", 20, "bed-outline"),
    TravelCommand("resupply", "Resupply…", 21, "basket-outline"),
    TravelCommand("haven", "Haven", kind="menu", place="", button="where"),
    TravelCommand(
        "routine", "Routine and Roles…", 32, "clock-edit-outline",
        button="route", page=f"{_FORMS}.routine:RoutinePage", tab="Routine",
    ),
    TravelCommand("chart", "Energy Chart", 34, "chart-line", page=f"{_FORMS}.energy_chart:SeasonOfEnergy"),
    TravelCommand("depth", "Depth", 41, kind="menu", button="strip"),
)  # fmt: skip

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
        "journey_plan": f"{_HERE}.travel.trek:JourneyHabits",
    },
    combat=f"{_HERE}.combat.system",
    health=f"{_HERE}.combat.health",
    travel=Travel(
        package=f"{_HERE}.travel",
        rules=f"{_HERE}.travel.system:RULES",
        turn="watch",
        step=("watch", "watches"),
        aims={"fastest": "Fastest", "safest": "Safest", "easiest": "Least energy"},
        actions=_ACTIONS,
        commands=_COMMANDS,
        forms=TravelForms(
            dock=f"{_FORMS}.energy_chart:WeekOfEnergy",
            turn=f"{_FORMS}.room_graph:RoomsPanel",
            obstacle=f"{_FORMS}.meeting:MeetingPanel",
            plan_editors={"routine": f"{_FORMS}.routine:RoutineEditor"},
        ),
        trek=f"{_HERE}.travel.trek:JourneyTrek",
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
            SheetTab("Comfort", f"{_FORMS}.character:ComfortEditor"),
        ),
        creature_tabs=(
            SheetTab("Sheet", f"{_FORMS}.creature:CreaturePoolsEditor"),
            SheetTab("Powers", f"{_FORMS}.powers:CreaturePowersEditor"),
        ),
        sections=(LibrarySection("Powers", "auto-fix", "power", f"{_FORMS}.powers:PowerEditor", ("rank",)),),
    ),
)

if TYPE_CHECKING:
    from hexjourney.combat.health import HealthRules
    from hexjourney.combat.protocol import System
    from hexjourney.rulebooks.journey.combat import health
    from hexjourney.rulebooks.journey.combat import system as combat

    _checked: tuple[System, HealthRules] = combat, health
