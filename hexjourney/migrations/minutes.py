"""Shared records count time in minutes, where they counted watches. Journey's own go on numbering watches."""

from collections.abc import Iterator

from hexjourney.migrations.step import Before, Fields, StoredEntry

KINDS = ("party", "reminder", "journal", "fight", "run")
_WATCH_MINUTES = 240
_FIRST_MORNING = 2
_STAMPED_PROCEDURES = ("jorune.treat", "jorune.use_launtra")


def convert(entry: StoredEntry, before: Before) -> Iterator[StoredEntry]:
    fields = entry.fields
    if entry.kind == "party":
        _convert_party(fields, before)
    elif entry.kind == "reminder":
        _convert_time(fields)
    elif entry.kind == "run":
        for call in fields["origin"], fields["call"]:
            if call["procedure"] in _STAMPED_PROCEDURES:
                _convert_time(call["arguments"])
    else:
        _convert_time(fields["stamp"])
    yield entry


def _convert_time(fields: Fields) -> None:
    watch = fields.pop("watch", None)
    if watch is not None:
        fields["minute"] = watch * _WATCH_MINUTES


def _convert_party(party: Fields, before: Before) -> None:
    watch = party.pop("watch", _FIRST_MORNING)
    party["minute"] = watch * _WATCH_MINUTES
    watches_out = max(0, watch - party.pop("haven_watch", _FIRST_MORNING))
    if watches_out:
        party["time_out"] = dict.fromkeys(party.get("members", ()), watches_out * _WATCH_MINUTES)
    for count in "rested", "roamed":
        party[count] = party.get(count, 0) * _WATCH_MINUTES
    watches_left = party.pop("acclimated", 0) - watch
    amount = party.pop("acclimation", 0)
    if watches_left > 0:
        left = watches_left * _WATCH_MINUTES
        party["conditions"] = [{"key": "acclimated", "name": "Acclimate", "amount": amount, "minutes_left": left}]
    party["reminded"] = [
        reminder["id"]
        for reminder in before.all("reminder")
        if reminder["watch"] <= watch and reminder.get("party", "") in ("", party["id"])
    ]
