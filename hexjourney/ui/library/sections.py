"""The sections of the Library. Each one's widgets are imported when it is first opened."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from hexjourney.core.campaign import Campaign
from hexjourney.core.manifests import LibrarySection, Rulebook
from hexjourney.core.rules_choice import shown_rulebooks

if TYPE_CHECKING:
    # The editors that are named below, so that the checks on imports see them.
    from hexjourney.ui.library.character import CharacterEditor  # noqa: F401
    from hexjourney.ui.library.creature import CreatureEditor  # noqa: F401
    from hexjourney.ui.library.encounter import EncounterEditor  # noqa: F401
    from hexjourney.ui.library.house_rules import HouseRulesEditor  # noqa: F401
    from hexjourney.ui.library.item import ItemEditor  # noqa: F401
    from hexjourney.ui.library.terrain import TerrainEditor  # noqa: F401
    from hexjourney.ui.tables.obstacle_editor import ObstacleEditor  # noqa: F401
    from hexjourney.ui.tables.table_editor import TableEditor  # noqa: F401

_UI = "hexjourney.ui"
# The bookmark that has a new main window open the Library again, at the choice of rulebook.
CHOOSING_RULES = "choosing_rules"
_BEFORE = (
    LibrarySection("Characters", "account-group", "character", f"{_UI}.library.character:CharacterEditor"),
    LibrarySection("Creatures", "paw", "creature", f"{_UI}.library.creature:CreatureEditor"),
    LibrarySection("Items", "bag-personal", "item", f"{_UI}.library.item:ItemEditor", ("weight",)),
)
# It lists no records, and its editor is the whole page.
HOUSE_RULES = LibrarySection(
    "House rules", "scale-balance", "rules_choice", f"{_UI}.library.house_rules:HouseRulesEditor"
)
_AFTER = (
    LibrarySection("Encounters", "sword-cross", "encounter", f"{_UI}.library.encounter:EncounterEditor"),
    LibrarySection("Tables", "table", "table", f"{_UI}.tables.table_editor:TableEditor"),
    LibrarySection("Obstacles", "alert-outline", "obstacle", f"{_UI}.tables.obstacle_editor:ObstacleEditor"),
    LibrarySection("Terrain", "pine-tree", "terrain", f"{_UI}.library.terrain:TerrainEditor", ("danger",)),
    HOUSE_RULES,
)


def sections_with(rulebooks: Iterable[Rulebook]) -> list[LibrarySection]:
    """The shared sections, with these rulebooks' own among them."""
    return [*_BEFORE, *(section for rulebook in rulebooks for section in rulebook.forms.sections), *_AFTER]


def sections_of(campaign: Campaign) -> list[LibrarySection]:
    return sections_with(shown_rulebooks(campaign))
