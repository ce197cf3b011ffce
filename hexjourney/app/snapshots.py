"""Copies of a campaign in memory, which a thread or a worker may read while the GM goes on editing."""

from collections.abc import Collection

from hexjourney.core.campaign import Campaign, Snapshot
from hexjourney.core.kinds import all_kinds
from hexjourney.core.records import Record


def snapshot(campaign: Campaign, without: Collection[type[Record]] = ()) -> Snapshot:
    """Copy the campaign into memory. Leave out the long kinds that the reader has no use for, such as the journal."""
    return Snapshot(record for kind in all_kinds().values() if kind not in without for record in campaign.all(kind))
