"""The parts of a member's card that are alike in every rulebook."""

from collections.abc import Sequence

from hexjourney.characters.character import Character
from hexjourney.characters.harm import harm_of
from hexjourney.characters.inventory import supply
from hexjourney.combat.systems import harm_carried
from hexjourney.core.campaign import Campaign
from hexjourney.core.words import applying
from hexjourney.travel.party import Party
from hexjourney.travel.views import CardFigure, MemberCard


def down_words(campaign: Campaign, who: Character) -> list[str]:
    """The words for why a character is not on their feet, the gravest first."""
    harm = harm_of(campaign, who.id)
    return applying({"Dead": harm.dead, "Unconscious": harm.unconscious, "Laid up": harm.laid_up})


def standing_text(party: Party, who: Character, down: Sequence[str]) -> str:
    """Say that a member is absent or down, or nothing if they are neither."""
    if who.id in party.absent:
        return "Absent"
    if not down:
        return ""
    return f"{down[0]}, carried" if who.id in party.carried else down[0]


def supply_figures(who: Character) -> tuple[CardFigure, CardFigure]:
    rations = supply(who, "ration")
    water = supply(who, "water")
    return (
        CardFigure("food-drumstick", str(rations), f"Rations carried: {rations}", not rations),
        CardFigure("water", str(water), f"Water carried: {water}", not water),
    )


def is_away(campaign: Campaign, party: Party, who: Character) -> bool:
    return harm_of(campaign, who.id).dead or who.id in party.absent


def plain_card(campaign: Campaign, party: Party, who: Character) -> MemberCard:
    """Make a card of a member's harm and supplies."""
    states = standing_text(party, who, down_words(campaign, who)), *harm_carried(campaign, who.id)
    return MemberCard(who.name, " · ".join(filter(None, states)), is_away(campaign, party, who), supply_figures(who))
