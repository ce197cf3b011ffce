"""The app's folder of picture bytes, which every working copy, backup and history shares."""

import os
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from hexjourney.core.files import make_folder, written_whole
from hexjourney.core.pictures import digest_of


class PictureFolder:
    """One file for each picture, named by its hash and dated by its last use."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def read(self, digest: str) -> bytes | None:
        with suppress(OSError):
            content = (self.path / digest).read_bytes()
            if digest_of(content) == digest:
                return content
        return None

    def renew(self, digest: str, size: int) -> bool:
        """Mark a picture as in use. Returns whether it is here."""
        with suppress(OSError):
            os.utime(self.path / digest)
            return (self.path / digest).stat().st_size == size
        return False

    def keep(self, content: bytes) -> None:
        digest = digest_of(content)
        if self.renew(digest, len(content)) and self.read(digest) is not None:
            return
        make_folder(self.path)
        with written_whole(self.path / digest) as scratch:
            scratch.write_bytes(content)

    def unused_since(self, moment: float) -> list[Path]:
        with suppress(OSError):
            return [file for file in self.path.iterdir() if file.stat().st_mtime < moment]
        return []

    def remove_unused_since(self, moment: float, needed: Collection[str]) -> None:
        for file in self.unused_since(moment):
            if file.name not in needed:
                with suppress(OSError):
                    file.unlink()
