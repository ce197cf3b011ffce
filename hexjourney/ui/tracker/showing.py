"""Which fight the GM is looking at."""

from hexjourney.combat.fight import STAND_ALONE, Fight
from hexjourney.operations.runner import waiting
from hexjourney.ui.workspace import Workspace


def shown_owner(workspace: Workspace) -> str:
    """The owner of the stand-alone fight, even while it is being set up, or else of the party's. Blank for neither."""
    campaign = workspace.campaign
    party = workspace.party_id
    if campaign.tagged(Fight, STAND_ALONE) or waiting(campaign, STAND_ALONE):
        return STAND_ALONE
    return party if party and campaign.tagged(Fight, party) else ""
