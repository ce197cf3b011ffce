"""Picture bytes, by hash: those in use are in the campaign file, and the rest only in the app's picture folder."""

from collections.abc import Iterable

from hexjourney.core.errors import Refusal
from hexjourney.core.pictures import PictureBytes
from hexjourney.storage.database import Database
from hexjourney.storage.picture_folder import PictureFolder

MOST_BYTES = 2 * 2**30
_IN_USE = "SELECT ifnull(json_extract(body, '$.digest'), '') FROM records WHERE kind = 'picture' AND json_valid(body)"
_UNUSED = f"digest NOT IN ({_IN_USE})"


class PictureTable:
    """The pictures in a campaign's file. A row with no size names a picture that only the history needs."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def read(self, digest: str) -> PictureBytes | None:
        content = self._database.picture(digest) if self._holds(digest) else None
        return None if content is None else PictureBytes(id=digest, content=content)

    def _holds(self, digest: str) -> bool:
        return bool(self._database.rows("SELECT 1 FROM pictures WHERE digest = ? AND size NOT NULL", digest))

    def _digests(self, where: str) -> list[str]:
        return [digest for (digest,) in self._database.rows(f"SELECT digest FROM pictures WHERE {where} ORDER BY 1")]

    def held(self) -> list[str]:
        return self._digests("size NOT NULL")

    def add(self, pictures: Iterable[PictureBytes]) -> None:
        """Store those that are not there yet, or are damaged. Called inside a transaction."""
        for picture in pictures:
            if self.read(picture.id) == picture:
                continue
            others = self._database.value("SELECT sum(size) FROM pictures WHERE digest != ?", picture.id)
            if others + len(picture.content) > MOST_BYTES:
                raise Refusal("A campaign can hold 2 GB of pictures at most. Remove some that you no longer use.")
            self._store(picture.id, picture.content)

    def _store(self, digest: str, content: bytes) -> None:
        self._database.write("REPLACE INTO pictures VALUES (?, NULL, ?)", digest, len(content))
        self._database.write_picture(digest, content)

    def fetch_missing(self, folder: PictureFolder) -> None:
        """Take back from the folder each picture that is in use again. Called inside a transaction."""
        for digest in self._digests(f"size IS NULL AND digest IN ({_IN_USE})"):
            if (content := folder.read(digest)) is not None:
                self._store(digest, content)

    def put_away_unused(self, folder: PictureFolder) -> None:
        """Move the pictures that nothing uses into the folder, so that the file shrinks and undo still finds them."""
        database = self._database
        for picture in filter(None, map(self.read, self._digests(f"size NOT NULL AND {_UNUSED}"))):
            folder.keep(picture.content)
            with database.transaction():
                database.write("REPLACE INTO pictures SELECT ?, ifnull(max(number), 0), NULL FROM steps", picture.id)
                database.write_picture(picture.id, None)
        beyond_undo = f"unused_since < (SELECT min(number) FROM steps) AND {_UNUSED}"
        if self._digests(beyond_undo):
            with database.transaction():
                database.write(f"DELETE FROM pictures WHERE {beyond_undo}")
