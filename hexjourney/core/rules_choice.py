"""A campaign's one rulebook, and so what it shows."""

from typing import Annotated, ClassVar

from pydantic import Field

from hexjourney.core.campaign import Campaign, R
from hexjourney.core.draft import Draft
from hexjourney.core.manifests import Rulebook, Travel, default_name, installed, is_within, rulebook_named
from hexjourney.core.records import Record, Settings

# A rulebook's name, or blank for a record that suits any.
WrittenFor = Annotated[str, Field(description="It is listed only in that rulebook's campaigns")]
_NO_TRAVEL = Travel(package="", rules="", turn="turn")


class RulesChoice(Settings):
    KIND: ClassVar[str] = "rules_choice"
    rulebook: str = ""
    show_others: bool = Field(False, title="Also show the other rulebooks' sheets and content")


def choose_rulebook(draft: Draft, name: str) -> None:
    draft.put(draft.settings(RulesChoice).but(rulebook=rulebook_named(name).name))


def rulebook_name(campaign: Campaign) -> str:
    """The name of the campaign's rulebook, which may not be installed."""
    return campaign.settings(RulesChoice).rulebook or default_name()


def missing_rulebook_text(campaign: Campaign) -> str:
    """What to tell the GM if the campaign's rulebook is not installed, or else blank."""
    name = rulebook_name(campaign)
    if name in installed():
        return ""
    return (
        f"This campaign's rulebook, “{name}”, is not installed. Its records are kept as they are. "
        "Install it, or use File > Change Rulebook."
    )


def travel_lender(campaign: Campaign) -> Rulebook | None:
    """The rulebook whose travel rules the campaign uses. None if it is not installed."""
    own = installed().get(rulebook_name(campaign))
    if own and isinstance(own.travel, str):
        return installed().get(own.travel)
    return own


def travel_of(campaign: Campaign) -> Travel:
    """The manifest of the campaign's travel rules. It names no rules if they are not installed."""
    lender = travel_lender(campaign)
    return lender.travel if lender and isinstance(lender.travel, Travel) else _NO_TRAVEL


def shown_rulebooks(campaign: Campaign) -> list[Rulebook]:
    """The rulebooks that the campaign shows whole, its own first."""
    name = rulebook_name(campaign)
    own = [each for each in installed().values() if each.name == name]
    if not campaign.settings(RulesChoice).show_others:
        return own
    return own + [each for each in installed().values() if each.name != name]


def borrowed_travel(campaign: Campaign) -> Travel | None:
    """The campaign's travel rules, if they are all that it shows of their rulebook."""
    lender = travel_lender(campaign)
    if lender is None or lender in shown_rulebooks(campaign) or isinstance(lender.travel, str):
        return None
    return lender.travel


def has_criticals(campaign: Campaign) -> bool:
    """Whether matching dice are a critical, in the campaign's rulebook or in the travel that it borrows."""
    in_play = installed().get(rulebook_name(campaign)), travel_lender(campaign)
    return any(rulebook.criticals for rulebook in in_play if rulebook)


def listed(campaign: Campaign, kind: type[R]) -> list[R]:
    """The records of a kind, without those whose `written_for` names a rulebook that the campaign does not show."""
    records = campaign.all(kind)
    if "written_for" not in kind.model_fields or campaign.settings(RulesChoice).show_others:
        return records
    shown = ("", rulebook_name(campaign))
    return [record for record in records if getattr(record, "written_for", "") in shown]


def shows_kind(campaign: Campaign, kind: type[Record]) -> bool:
    """Whether a kind of record is shared, or belongs to rules that the campaign shows."""
    module = kind.__module__
    owner = next((each for each in installed().values() if is_within(module, each.package)), None)
    if owner is None or owner in shown_rulebooks(campaign):
        return True
    travel = borrowed_travel(campaign)
    return travel is not None and is_within(module, travel.package)
