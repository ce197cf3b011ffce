"""Finding the combat system of a rulebook. Each is imported when it is first needed."""

from hexjourney.combat.encounters import Encounter
from hexjourney.combat.fight import Fight
from hexjourney.combat.protocol import System
from hexjourney.core.campaign import Campaign
from hexjourney.core.manifests import installed, load_part, rulebook_named
from hexjourney.core.rules_choice import rulebook_name


def system_named(name: str) -> System:
    system: System = load_part(rulebook_named(name).combat)
    return system


def system_for(campaign: Campaign, encounter: Encounter | None) -> str:
    """The name of the rulebook that an encounter is fought by."""
    if encounter and encounter.system:
        return encounter.system
    return rulebook_name(campaign)


def is_running(fight: Fight) -> bool:
    """Whether a fight has started, and its system is there to be asked about it."""
    return fight.started and fight.system in installed()
