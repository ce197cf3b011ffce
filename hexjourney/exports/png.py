"""A scene as a PNG, drawn and packed a band at a time so that a poster needs little memory."""

import struct
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from PySide6.QtGui import QImage, QPainter

from hexjourney.core.files import written_whole
from hexjourney.presentation.scene import Scene
from hexjourney.render.geometry import View
from hexjourney.render.sheet import Report, paint_sheet, sheet_view, start_qt
from hexjourney.render.surface import Surface

try:
    # It packs several times faster, but is not to be had for Windows on Arm.
    from isal import isal_zlib as zlib
except ImportError:
    import zlib  # type: ignore[no-redef]

_BAND_PIXELS = 2_000_000


def picture(scene: Scene, sheet: View, top: int = 0, height: int | None = None) -> QImage:
    """Paint a sheet, or some of its rows, into an image."""
    band = sheet._replace(top=sheet.top + top, height=height or sheet.height)
    image = QImage(band.width, band.height, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        paint_sheet(Surface(painter, band), scene, sheet)
    return image


def _chunk(kind: bytes, content: bytes) -> bytes:
    return len(content).to_bytes(4) + kind + content + zlib.crc32(content, zlib.crc32(kind)).to_bytes(4)


def export_png(scene: Scene, path: Path, width: int | None = None, report: Report = lambda _: None) -> None:
    sheet = sheet_view(scene, width)
    start_qt()
    rows = max(256, _BAND_PIXELS // sheet.width)
    packer = zlib.compressobj(1)
    with written_whole(path) as scratch, scratch.open("wb") as file, ThreadPoolExecutor(1) as thread:

        def pack(band: QImage) -> None:
            band = band.convertToFormat(QImage.Format.Format_RGB888)
            pixels = np.frombuffer(band.constBits(), np.uint8).reshape(band.height(), -1)
            # Each row starts with its filter, which is none.
            lines = np.zeros((band.height(), 1 + 3 * sheet.width), np.uint8)
            lines[:, 1:] = pixels[:, : 3 * sheet.width]
            file.write(_chunk(b"IDAT", packer.compress(lines.data)))

        header = _chunk(b"IHDR", struct.pack(">IIBBBBB", sheet.width, sheet.height, 8, 2, 0, 0, 0))
        file.write(b"\x89PNG\r\n\x1a\n" + header)
        packing = thread.submit(lambda: None)
        for top in range(0, sheet.height, rows):
            report(top / sheet.height)
            band = picture(scene, sheet, top, min(rows, sheet.height - top))
            packing.result()
            packing = thread.submit(pack, band)
        packing.result()
        file.write(_chunk(b"IDAT", packer.flush()) + _chunk(b"IEND", b""))
        report(1)
