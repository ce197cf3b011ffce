"""The depth at which a campaign's travel is played."""

from typing import ClassVar, Literal, get_args

from pydantic import Field

from hexjourney.core.campaign import Campaign
from hexjourney.core.records import Settings

Depth = Literal["lacking", "shallow", "moderate", "deep"]
DEPTHS: tuple[Depth, ...] = get_args(Depth)


class DepthChoice(Settings):
    KIND: ClassVar[str] = "depth_choice"
    depth: Depth = "moderate"
    pick_way: bool = Field(False, description="The party picks its way through zones, as it always does in deep play")


def depth_of(campaign: Campaign) -> Depth:
    return campaign.settings(DepthChoice).depth


def is_light(campaign: Campaign) -> bool:
    """Whether a route is travelled in one step, and not watch by watch."""
    return depth_of(campaign) in ("lacking", "shallow")
