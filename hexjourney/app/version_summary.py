"""What each of two versions of a campaign holds, in the GM's words."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, suppress
from itertools import groupby
from typing import NamedTuple

from hexjourney.app.backup_files import Backup
from hexjourney.app.upgrading import readable_campaign
from hexjourney.core.calendar import date_text
from hexjourney.core.errors import Refusal
from hexjourney.core.journal import place_id
from hexjourney.core.kinds import all_kinds
from hexjourney.core.records import Record
from hexjourney.core.references import describe
from hexjourney.core.words import counted
from hexjourney.storage.history import History, HistoryStep
from hexjourney.storage.lineage import last_played
from hexjourney.storage.store import Store
from hexjourney.travel.party import Party
from hexjourney.world.features import HexKey
from hexjourney.world.maps import HexMap

_LAST_ACTIONS = 4
_MOST_NAMED = 6
# What she writes herself. The rest is told by the actions that changed it.
_NAMED_KINDS = "map", "key", "zone", "character", "creature", "table", "encounter", "item", "picture"


class VersionSummary(NamedTuple):
    """What the GM is shown of one version of a campaign. `only_here` is what this version has and the other lacks."""

    played: float | None
    parties: list[str]
    last_actions: list[str]
    only_here: list[str]


def summaries(campaign: Store, backup: Backup) -> tuple[VersionSummary, VersionSummary]:
    """Describe the open campaign and another version of it."""
    with ExitStack() as cleanup:
        database = cleanup.enter_context(closing(backup.open()))
        other = readable_campaign(database, with_history=True)
        cleanup.callback(other.database.close)
        return _summary(campaign, other), _summary(other, campaign)


def _summary(campaign: Store, other: Store) -> VersionSummary:
    actions = _actions(campaign)
    shared = {(step.number, step.made) for step in History(other).done_since(0)}
    own = [step for step in actions if (step.number, step.made) not in shared]
    only_here = [counted(len(own), "action")] if own else []
    changed = list(_changed_records(campaign, other, own))
    only_here += changed[:_MOST_NAMED]
    if len(changed) > _MOST_NAMED:
        only_here.append(f"and {len(changed) - _MOST_NAMED} more")
    return VersionSummary(
        played=last_played(campaign.database.sql),
        parties=[_party_text(campaign, party) for party in campaign.all(Party)],
        last_actions=[step.label for step in reversed(actions[-_LAST_ACTIONS:])],
        only_here=only_here,
    )


def _actions(campaign: Store) -> list[HistoryStep]:
    """The last step of each action that is not undone."""
    steps = History(campaign).done_since(0)
    return [list(same)[-1] for _, same in groupby(steps, lambda step: step.action or step.number)]


def _party_text(campaign: Store, party: Party) -> str:
    date = date_text(campaign, party.minute)
    hex_map = campaign.find(HexMap, party.map)
    if hex_map is None:
        return f"{party.name}: {date}"
    place = f"{hex_map.name} {hex_map.number(party.hex)}"
    key = campaign.find(HexKey, place_id(hex_map.id, party.hex))
    if key and key.title:
        place = f"{key.title}, {place}"
    return f"{party.name}: {date}, at {place}"


def _changed_records(campaign: Store, other: Store, own: list[HistoryStep]) -> Iterator[str]:
    """Name what this version's own actions made, changed or deleted."""
    if not own:
        return
    for kind, id in History(campaign).changed_since(History(campaign).action_start(own[0])):
        here = campaign.stored(kind, id)[1]
        there = other.stored(kind, id)[1]
        if kind not in _NAMED_KINDS or here == there:
            continue
        with suppress(Refusal):
            name = _name(campaign, campaign.parse(all_kinds()[kind], here or there or ""))
            if here is None:
                yield f"{name}, deleted"
            elif there is None:
                yield name
            else:
                yield f"{name}, changed"


def _name(campaign: Store, record: Record) -> str:
    if isinstance(record, HexKey) and (hex_map := campaign.find(HexMap, record.map)):
        title = f", “{record.title}”" if record.title else ""
        return f"The key of {hex_map.number(record.hex)}{title}"
    name = describe(record)
    return name[0].upper() + name[1:]
