"""The GM's own images, kept inside the campaign."""

import hashlib
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from hexjourney.core.campaign import Campaign
from hexjourney.core.draft import Draft
from hexjourney.core.records import Record

PictureFormat = Literal["png", "jpeg", "svg"]
Digest = Annotated[str, Field(pattern="^[0-9a-f]{64}$")]


class Picture(Record):
    KIND: ClassVar[str] = "picture"
    name: str
    format: PictureFormat
    digest: Digest
    icon: bool = Field(False, description="It stays in her palette of icons, even while nothing shows it")


class PictureBytes(Record):
    """The content of a picture.

    Read and written as a record, but stored once under its hash, outside the records and the history.
    """

    KIND: ClassVar[str] = "picture_bytes"
    id: Digest
    content: bytes


def digest_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def put_picture(draft: Draft, name: str, format: PictureFormat, content: bytes) -> Picture:
    """Add a picture, or find the one that has these bytes already."""
    digest = digest_of(content)
    draft.put(PictureBytes(id=digest, content=content))
    held = next((picture for picture in draft.all(Picture) if picture.digest == digest), None)
    return held or draft.put(Picture(id=draft.new_id(), name=name, format=format, digest=digest))


def content_of(campaign: Campaign, picture: Picture) -> bytes | None:
    """A picture's bytes. They are missing only if it was deleted on another computer, and brought back on this one."""
    found = campaign.find(PictureBytes, picture.digest)
    return found.content if found else None
