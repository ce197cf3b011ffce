"""Runs migration steps over a campaign, and follows it through its history without converting it all again."""

from collections import defaultdict
from collections.abc import Sequence

from pydantic_core import from_json, to_json

from hexjourney.migrations.step import Fields, Migration, StoredEntry

Key = tuple[str, str]
# Each changed record's new JSON, or None where it is gone.
Changes = dict[Key, str | None]
# Stands for the id in a read of a whole kind.
_EVERY = "*"


class Converter:
    """Holds one moment of a campaign, at first an empty one."""

    def __init__(self, steps: Sequence[Migration]) -> None:
        self._states = [_StepState(step) for step in steps]

    def apply(self, changes: Changes) -> Changes:
        """Move to another moment, given by its changes in the old format. Returns its changes in the new one."""
        for state in self._states:
            changes = state.apply(changes)
        return changes


class _StepState:
    """One step's input and output. It notes what each conversion reads, to repeat it when that changes."""

    def __init__(self, step: Migration) -> None:
        self._step = step
        self._input: defaultdict[str, dict[str, str]] = defaultdict(dict)
        self._made_from: dict[Key, list[Key]] = {}
        self._readers: defaultdict[Key, dict[Key, None]] = defaultdict(dict)
        self._converting: Key = ("", "")

    def find(self, kind: str, id: str) -> Fields | None:
        self._readers[kind, id][self._converting] = None
        text = self._input[kind].get(id)
        return None if text is None else dict(from_json(text))

    def all(self, kind: str) -> list[Fields]:
        self._readers[kind, _EVERY][self._converting] = None
        return [from_json(text) for _, text in sorted(self._input[kind].items())]

    def apply(self, changes: Changes) -> Changes:
        output: Changes = {}
        stale: dict[Key, None] = {}
        for (kind, id), text in changes.items():
            if text is None:
                self._input[kind].pop(id, None)
            else:
                self._input[kind][id] = text
            if kind in self._step.KINDS:
                stale[kind, id] = None
            else:
                output[kind, id] = text
            stale |= self._readers.pop((kind, id), {})
            stale |= self._readers.pop((kind, _EVERY), {})
        # All removals come first, since a record may pass from one source to another.
        for source in stale:
            for made in self._made_from.pop(source, ()):
                output.setdefault(made, None)
        for source in stale:
            output |= self._convert(source)
        return output

    def _convert(self, source: Key) -> Changes:
        kind, id = source
        text = self._input[kind].get(id)
        if text is None:
            return {}
        self._converting = source
        made: Changes
        try:
            entries = self._step.convert(StoredEntry(kind, from_json(text)), self)
            made = {(entry.kind, entry.fields["id"]): to_json(entry.fields).decode() for entry in entries}
        except (ValueError, LookupError, TypeError, AttributeError):
            # A damaged record stays as it is, for a check of the campaign to name. The rest must still open.
            made = {source: text}
        self._made_from[source] = list(made)
        return made
