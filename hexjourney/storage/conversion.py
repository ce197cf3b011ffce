"""An older campaign's records, in the present format."""

from collections.abc import Mapping
from contextlib import suppress

from pydantic import ValidationError

from hexjourney.core.campaign import Key
from hexjourney.core.kinds import all_kinds
from hexjourney.core.pictures import PictureBytes
from hexjourney.migrations.chain import steps_from
from hexjourney.migrations.converter import Changes, Converter
from hexjourney.storage.library_update import library_update
from hexjourney.storage.store import Rewrite


class Conversion:
    """Converts an old campaign's records to the present format.

    `records` holds each tag and text at one moment, and `pictures` the bytes of every moment so far.
    """

    def __init__(self, version: int, stored: Mapping[Key, str], *, update_library: bool = True) -> None:
        self.records: dict[Key, tuple[str, str]] = {}
        self.pictures: dict[str, PictureBytes] = {}
        self._converter = Converter(steps_from(version))
        converted = self._converter.apply(dict(stored))
        update = library_update(version, stored, set(converted)) if update_library else {}
        # Wherever in the history a record is as it was shipped, it is now as it ships today.
        self._newer = {(key, converted.get(key)): record.model_dump_json() for key, record in update.items()}
        self._take(dict.fromkeys(update) | converted)

    def move(self, changes: Changes) -> list[Rewrite]:
        """Go to another moment, given by its changes in the old format, and return what that changes."""
        return self._take(self._converter.apply(changes))

    def _take(self, converted: Changes) -> list[Rewrite]:
        rewrites = []
        for key, text in converted.items():
            if key[0] == PictureBytes.KIND:
                if text and key[1] not in self.pictures:
                    self.pictures[key[1]] = PictureBytes.model_validate_json(text)
                continue
            if text is not None or key not in self.records:
                text = self._newer.get((key, text), text)
            old_tag, old = self.records.pop(key, (None, None))
            tag = None
            if text is not None:
                tag, text = self.records[key] = _as_stored(key[0], text)
            if text != old:
                rewrites.append(Rewrite(*key, old_tag, old, tag, text))
        return rewrites


def _as_stored(kind: str, text: str) -> tuple[str, str]:
    """The tag and text that the app itself would write. A record that cannot be read is kept as it is."""
    with suppress(KeyError, ValidationError):
        record = all_kinds()[kind].model_validate_json(text)
        return record.tag, record.model_dump_json()
    return "", text
