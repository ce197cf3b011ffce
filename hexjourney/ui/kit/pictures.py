"""Bringing the GM's own images into the campaign."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QWidget

from hexjourney.core.draft import Draft
from hexjourney.core.errors import Refusal
from hexjourney.core.pictures import Picture, PictureFormat, put_picture
from hexjourney.presentation.scene import Image
from hexjourney.render.art import decoded
from hexjourney.ui.kit.files import choose_file
from hexjourney.ui.workspace import Workspace

MOST_MEGABYTES = 64
_FORMATS: dict[str, PictureFormat] = {".png": "png", ".jpg": "jpeg", ".jpeg": "jpeg", ".svg": "svg"}


def add_picture(draft: Draft, path: Path) -> Picture:
    """Read an image file into the campaign. One that it already holds is used again."""
    if path.suffix.lower() not in _FORMATS:
        raise Refusal(f"{path.name} is not a PNG, JPEG or SVG image.")
    try:
        if path.stat().st_size > MOST_MEGABYTES * 2**20:
            raise Refusal(f"An image can be {MOST_MEGABYTES} MB at most.")
        format = _FORMATS[path.suffix.lower()]
        content = path.read_bytes()
        decoded(Image(format, content))
    except OSError as error:
        raise Refusal(f"{path.name} cannot be read: {error.strerror}.") from error
    except Refusal as refusal:
        raise Refusal(f"{path.name}: {refusal}") from refusal
    return put_picture(draft, path.stem, format, content)


def with_picture(
    over: QWidget,
    workspace: Workspace,
    title: str,
    use: Callable[[Draft, Picture], object],
    then: Callable[[], object] = lambda: None,
) -> None:
    """Ask for an image, and add it and use it as one undo step."""

    def chosen(path: Path) -> None:
        if workspace.edit(title, lambda draft: use(draft, add_picture(draft, path))):
            then()

    choose_file(over.window(), title, "Images (*.png *.svg *.jpg *.jpeg)", chosen)
