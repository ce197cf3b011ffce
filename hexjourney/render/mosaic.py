"""Hexes of flat colour as pixels, at a cost that depends on the pixels and hardly on the hexes."""

import numpy as np
from PySide6.QtGui import QColor, QImage

from hexjourney.core.hexes import Bounds, Layout
from hexjourney.render.geometry import APOTHEM, Array, View

# Below this many pixels to a radius, a hex and a brick look the same.
_BRICKS = 2.5


def packed(colour: str, opacity: float = 1) -> int:
    """A colour as one premultiplied pixel."""
    made = QColor(colour)
    return int.from_bytes(round(channel * opacity) for channel in (255, made.red(), made.green(), made.blue()))


def as_image(pixels: Array) -> QImage:
    """Wrap pixels as an image. It shares the array's memory, so keep the array while it is in use."""
    kind = QImage.Format.Format_ARGB32_Premultiplied
    return QImage(pixels.data, pixels.shape[1], pixels.shape[0], pixels.strides[0], kind)


def mosaic(cells: Array, layout: Layout, area: Bounds, view: View) -> Array:
    """For each pixel of the view, the value of its hex. `cells` covers `area`, and beyond it is 0.

    The map is cut into strips: a flat map's columns, or a pointy one's rows. A pixel belongs to its own
    strip or, across the zigzag, to the one before, so one of the two is even and the other odd.
    """
    xs = (np.arange(view.width) + view.left + 0.5) / view.scale
    ys = (np.arange(view.height) + view.top + 0.5) / view.scale
    flat = layout.flat
    padded = np.pad(cells, 1)
    across, along = (xs, ys) if flat else (ys, xs)
    half, down = np.divmod(along / APOTHEM, 1)

    def spread(strips: Array, odd: int) -> Array:
        """The picture if every pixel belonged to these strips."""
        shift = odd if layout.shifted == "even" else -odd
        hexes = (half.astype(np.intp) + 1 + shift) >> 1
        columns, rows = (strips, hexes) if flat else (hexes, strips)
        narrow = padded.take((columns - area.left + 1).clip(0, area.columns + 1), 1)
        found: Array = narrow.take((rows - area.top + 1).clip(0, area.rows + 1), 0)
        return found

    bricks = view.scale < _BRICKS
    strip, into = np.divmod(across + (0.75 if bricks else 1), 1.5)
    strip = strip.astype(np.intp)
    odd = strip & 1
    if bricks:
        in_odd = odd == 1 if flat else odd[:, None] == 1
    else:
        # Odd strips slope the other way: mirroring them lets one comparison serve the whole picture.
        depth = (np.where(odd, 0.5 - into, into) * 8192).astype(np.int16)
        edge = (np.where(half % 2, 1 - down, down) * 4096).astype(np.int16)
        in_odd = depth < edge[:, None] if flat else depth[:, None] < edge
    return np.where(in_odd, spread(strip - 1 + odd, 1), spread(strip - odd, 0))
