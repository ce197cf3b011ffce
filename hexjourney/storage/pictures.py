"""Picture bytes, by hash: those in use are in the campaign file, and the rest in a folder of the app's."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from hexjourney.core.errors import Refusal
from hexjourney.core.files import written_whole
from hexjourney.core.pictures import PictureBytes, digest_of
from hexjourney.storage.database import Database

MOST_BYTES = 2 * 2**30
_IN_USE = "SELECT json_extract(body, '$.digest') FROM records WHERE kind = 'picture' AND json_valid(body)"


class PictureFolder:
    """One file for each picture that a backup or an undo may need."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def read(self, digest: str) -> bytes | None:
        with suppress(OSError):
            content = (self.path / digest).read_bytes()
            if digest_of(content) == digest:
                return content
        return None

    def keep(self, content: bytes) -> None:
        digest = digest_of(content)
        if self.read(digest) is None:
            with suppress(OSError):
                self.path.mkdir(parents=True, exist_ok=True)
            with written_whole(self.path / digest) as scratch:
                scratch.write_bytes(content)


class PictureTable:
    """A row with no content names a picture that only the history needs."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def read(self, digest: str) -> PictureBytes | None:
        rows = self._database.rows("SELECT content FROM pictures WHERE digest = ? AND content NOT NULL", digest)
        return PictureBytes(id=digest, content=rows[0][0]) if rows else None

    def _digests(self, where: str) -> list[str]:
        return [digest for (digest,) in self._database.rows(f"SELECT digest FROM pictures WHERE {where} ORDER BY 1")]

    def held(self) -> list[str]:
        return self._digests("length(content) NOT NULL")

    def add(self, pictures: Iterable[PictureBytes]) -> None:
        """Store those that are not there yet. Called inside a transaction."""
        for picture in pictures:
            if picture.id in self.held():
                continue
            if self._database.value("SELECT sum(length(content)) FROM pictures") + len(picture.content) > MOST_BYTES:
                raise Refusal("A campaign can hold 2 GB of pictures at most. Remove some that you no longer use.")
            self._database.sql.execute("REPLACE INTO pictures VALUES (?, NULL, ?)", (picture.id, picture.content))

    def fetch_missing(self, folder: PictureFolder) -> None:
        """Take back from the folder each picture that is in use again. Called inside a transaction."""
        for digest in self._digests(f"length(content) IS NULL AND digest IN ({_IN_USE})"):
            if (content := folder.read(digest)) is not None:
                self._database.sql.execute("REPLACE INTO pictures VALUES (?, NULL, ?)", (digest, content))

    def put_away_unused(self, folder: PictureFolder) -> None:
        """Move the pictures that nothing uses into the folder, so that the file shrinks and undo still finds them."""
        sql = self._database.sql
        unused = self._digests(f"length(content) NOT NULL AND digest NOT IN ({_IN_USE})")
        for picture in filter(None, map(self.read, unused)):
            folder.keep(picture.content)
            with self._database.transaction():
                sql.execute("REPLACE INTO pictures SELECT ?, max(number), NULL FROM steps", (picture.id,))
                beyond_undo = "unused_since < (SELECT min(number) FROM steps)"
                sql.execute(f"DELETE FROM pictures WHERE {beyond_undo} AND digest NOT IN ({_IN_USE})")
