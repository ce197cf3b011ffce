"""The pictures of a Tiled map's tiles."""

from dataclasses import replace
from pathlib import Path

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QImage

from hexjourney.importers.found import FoundMap, TilePicture
from hexjourney.importers.vocabulary import guess_by_colour, guess_terrain

SIDE = 40


def look_at_tiles(found: FoundMap) -> dict[str, QImage]:
    """A small picture of each kind of tile. One whose name tells nothing is now guessed by its colour."""
    pictures: dict[str, QImage] = {}
    sheet: tuple[Path, QImage] | None = None
    for index, terrain in enumerate(found.terrains):
        if terrain.picture is None:
            continue
        if sheet is None or sheet[0] != terrain.picture.path:
            sheet = terrain.picture.path, QImage(str(terrain.picture.path))
        tile = _cut(sheet[1], terrain.picture)
        if not tile.isNull() and (colour := _average(tile)):
            pictures[terrain.kind] = tile
            by_colour = guess_by_colour(colour.hsvHue(), colour.hsvSaturationF(), colour.valueF())
            words = terrain.words if guess_terrain(terrain.words) else by_colour
            found.terrains[index] = replace(terrain, words=words, colour=colour.name())
    return pictures


def _cut(sheet: QImage, picture: TilePicture) -> QImage:
    if picture.size:
        width, height = picture.size
        margin = picture.margin
        spacing = picture.spacing
        if not (0 < width <= sheet.width() and 0 < height <= sheet.height() and min(margin, spacing) >= 0):
            return QImage()
        row, column = divmod(picture.index, max(1, (sheet.width() - margin + spacing) // (width + spacing)))
        left = margin + column * (width + spacing)
        top = margin + row * (height + spacing)
        sheet = sheet.copy(left, top, width, height) if left < sheet.width() and top < sheet.height() else QImage()
    return sheet if sheet.isNull() else sheet.scaled(SIDE, SIDE, Qt.AspectRatioMode.KeepAspectRatio)


def _average(tile: QImage) -> QColor | None:
    pixels = tile.convertToFormat(QImage.Format.Format_RGBA8888)
    channels = np.frombuffer(pixels.constBits(), np.uint8).reshape(-1, 4)
    solid = channels[channels[:, 3] > 127, :3]
    return QColor(*(int(part) for part in solid.mean(axis=0))) if len(solid) else None
