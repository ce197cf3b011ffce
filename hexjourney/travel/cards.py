"""The parts of a member's card that are alike in every rulebook."""

from hexjourney.characters.character import Character
from hexjourney.characters.harm import harm_of
from hexjourney.characters.inventory import supply
from hexjourney.combat.conditions import with_time_left
from hexjourney.combat.health import HealthReport, report_of
from hexjourney.core.campaign import Campaign
from hexjourney.travel.party import Party
from hexjourney.travel.views import CardFigure, MemberCard


def health_figure(report: HealthReport) -> CardFigure:
    detail = "\n".join((report.detail, *(with_time_left(condition) for condition in report.conditions)))
    return CardFigure("heart", report.brief, detail, report.share <= 0.5)


def health_words(report: HealthReport) -> list[str]:
    """A member's conditions, and whatever harm the heart does not show."""
    return [*(condition.name for condition in report.conditions), *report.notes]


def standing_text(party: Party, who: Character, down: str) -> str:
    """Say that a member is absent, or give the word for why they are `down`, if they are."""
    if who.id in party.absent:
        return "Absent"
    if not down:
        return ""
    return f"{down}, carried" if who.id in party.carried else down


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
    report = report_of(campaign, who)
    states = standing_text(party, who, report.state), *health_words(report)
    figures = health_figure(report), *supply_figures(who)
    return MemberCard(who.name, " · ".join(filter(None, states)), is_away(campaign, party, who), figures)
