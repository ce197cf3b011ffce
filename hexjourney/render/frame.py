"""The last picture of a scene, kept so that a pan or an edit costs only the pixels that it changes."""

import time

from PySide6.QtCore import QPoint, QRect, QRectF
from PySide6.QtGui import QColor, QImage, QPainter, QRegion

from hexjourney.presentation.scene import Scene
from hexjourney.render.changes import difference
from hexjourney.render.geometry import View
from hexjourney.render.ground import DETAILED
from hexjourney.render.painting import paint, sketch
from hexjourney.render.surface import Surface

# A gradual frame sharpens in squares of these sizes, for this many seconds between repaints.
_PIECES = (64, 128, 256, 512)
_BUDGET = 0.007
# Rivers and roads cost much the same in a piece of any size, so each size is outgrown after this many pieces.
_TRIES = (3, 6, 40)


class Frame:
    """A picture of a scene that is kept up to date.

    A `gradual` frame answers a zoom or a jump with a rough picture, and sharpens it over the next few calls.
    """

    def __init__(self, gradual: bool = False) -> None:
        self.gradual = gradual
        self.image = QImage()
        self._spare = QImage()
        self._shown: tuple[Scene, View, QColor] | None = None
        self._rough = QRegion()
        self._piece = self._tries = 0

    @property
    def finished(self) -> bool:
        return self._rough.isEmpty()

    def forget(self) -> None:
        self._shown = None
        self._rough = QRegion()

    def show(self, scene: Scene, view: View, paper: QColor) -> QImage:
        """Bring the picture up to date. Its device pixel ratio is 1."""
        whole = QRect(0, 0, view.width, view.height)
        shown = self._shown
        self._shown = None
        changed = difference(shown[0], scene) if shown and shown[2] == paper else None
        if shown is None or changed is None:
            self._swap(view)
            due = [whole]
            self._rough = QRegion()
        else:
            due = [] if shown[1] == view else self._move(scene, shown[1], view, paper)
            # From afar an icon, a line or a label reaches well beyond its hex.
            reach = round(view.ratio * (24 if changed.spreads else 2))
            rects = (view.transform().mapRect(rect).toAlignedRect() for rect in changed.rects)
            due += [rect.adjusted(-reach, -reach, reach, reach) & whole for rect in rects]
            if changed.spreads:
                self._rough = QRegion(whole)
        if whole in due or not (self.gradual or self.finished):
            due = [whole]
        idle = shown is not None and shown[1] == view and not due
        for rect in due:
            self._draw(scene, view, paper, rect)
        if idle:
            self._sharpen(scene, view, paper)
        self._shown = scene, view, paper
        return self.image

    def _swap(self, view: View) -> QImage:
        """Make the spare image the current one, and return the other."""
        if (self._spare.width(), self._spare.height()) != (view.width, view.height):
            self._spare = QImage(view.width, view.height, QImage.Format.Format_RGB32)
        self.image, self._spare = self._spare, self.image
        return self._spare

    def _move(self, scene: Scene, old: View, view: View, paper: QColor) -> list[QRect]:
        """Carry over what can be kept, and return what must be drawn now."""
        before = self._swap(view)
        whole = QRect(0, 0, view.width, view.height)
        zoomed = (old.scale, old.ratio) != (view.scale, view.ratio)
        target = view.transform().mapRect(old.rect())
        offset = QPoint(old.left - view.left, old.top - view.top)
        kept = target.toRect().adjusted(1, 1, -1, -1) if zoomed else before.rect().translated(offset)
        kept &= whole
        bare = _around(kept, whole)
        self._rough = QRegion(whole) if zoomed else self._rough.translated(offset) & QRegion(whole)
        # The first pieces at a new zoom also pay for drawing its glyphs, so they are small.
        if zoomed:
            self._piece = self._tries = 0
        if zoomed and (not self.gradual or _is_quick(scene, view)):
            return [whole]
        with QPainter(self.image) as painter:
            if zoomed:
                painter.drawImage(target, before, QRectF(before.rect()))
            else:
                painter.drawImage(offset, before)
        if not self.gradual or (not zoomed and kept.width() * kept.height() > view.width * view.height * 0.9):
            return bare
        for rect in bare:
            self._draw(scene, view, paper, rect, rough=True)
        self._rough += QRegion(whole) - QRegion(kept)
        return []

    def _sharpen(self, scene: Scene, view: View, paper: QColor) -> None:
        """Redraw rough parts until time is up, outwards from the middle, in pieces that grow."""
        middle = QPoint(view.width // 2, view.height // 2)
        deadline = time.perf_counter() + _BUDGET
        while not self.finished:
            side = round(_PIECES[self._piece] * view.ratio)
            grid = (QRect(x, y, side, side) for x in range(0, view.width, side) for y in range(0, view.height, side))
            piece = min(filter(self._rough.intersects, grid), key=lambda it: (it.center() - middle).manhattanLength())
            began = time.perf_counter()
            self._draw(scene, view, paper, (self._rough & QRegion(piece)).boundingRect())
            taken = time.perf_counter() - began
            self._tries += 1
            if self._piece < len(_TRIES) and (taken < _BUDGET / 3 or self._tries >= _TRIES[self._piece]):
                self._piece = self._piece + 1
                self._tries = 0
            elif self._piece == len(_TRIES) and taken > _BUDGET * 1.2:
                self._piece = self._piece - 1
                self._tries = 0
            # Stop if another piece like this one would overrun.
            if began + 2 * taken > deadline:
                return

    def _draw(self, scene: Scene, view: View, paper: QColor, rect: QRect, rough: bool = False) -> None:
        if rect.isEmpty():
            return
        with QPainter(self.image) as painter:
            painter.setClipRect(rect)
            painter.fillRect(rect, paper)
            painter.translate(rect.topLeft())
            draw = sketch if rough else paint
            draw(Surface(painter, view.part(rect)), scene)
        if not rough:
            self._rough -= QRegion(rect)


def _is_quick(scene: Scene, view: View) -> bool:
    """Whether the finished picture costs little more than a rough one."""
    return view.detail < DETAILED and len(scene.marks) + len(scene.texts) + len(scene.lines) < 50


def _around(kept: QRect, whole: QRect) -> list[QRect]:
    """The rest of `whole`, whose corner is the origin."""
    if kept.isEmpty():
        return [whole]
    right, bottom = kept.right() + 1, kept.bottom() + 1
    return [
        QRect(0, 0, whole.width(), kept.top()),
        QRect(0, bottom, whole.width(), whole.height() - bottom),
        QRect(0, kept.top(), kept.left(), kept.height()),
        QRect(right, kept.top(), whole.width() - right, kept.height()),
    ]
