"""The battle board, on the map's canvas. It is given plain data, and knows no campaign."""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from hexjourney.combat.board import FEET, LAYOUT, Board, aspect
from hexjourney.combat.view import FighterToken
from hexjourney.core.hexes import Hex, distance, neighbours
from hexjourney.presentation.scene import GRID_INK, Backdrop, Image, Look, Scene
from hexjourney.render.geometry import extent
from hexjourney.ui.canvas.canvas import HexCanvas
from hexjourney.ui.canvas.viewport import HexViewport
from hexjourney.ui.kit.theme import DARK, colours, icon
from hexjourney.ui.tracker.tokens import CENTRED, callout, draw_token, faint, fill, side_colour, write

# In pixels. A fight that opens hundreds of feet apart would otherwise be specks.
_LEAST_TOKEN = 6


@lru_cache(maxsize=8)
def _reached(board: Board, start: Hex, hexes: int) -> list[Hex]:
    """List the hexes within reach and in sight, or none if that is the whole board."""
    near = [at for at in board.open_hexes if distance(start, at) <= hexes and board.in_sight(start, at)]
    return near if len(near) < len(board.open_hexes) else []


class BoardView(HexCanvas):
    """Draws a board and its tokens.

    `marked` is the fighter whose reach is outlined, and `aimed_at` a target that is being considered.
    """

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Battle board")
        self.board: Board | None = None
        self.tokens: list[FighterToken] = []
        self.acting = ""
        self.marked = ""
        self.aimed_at = ""
        self.ground: list[tuple[Hex, str]] = []
        self.flanks = False
        self.overlays.append(self._paint_fight)

    def show_board(
        self, board: Board, tokens: Iterable[FighterToken], acting: str, picture: Image | None = None
    ) -> None:
        """Show a board. Those who have fled are not drawn, and the fallen lie under those who stand."""
        self.tokens = sorted((token for token in tokens if token.state != "fled"), key=lambda t: t.state == "up")
        before = self.board
        self.board = board
        self.acting = acting
        if before is None or (before.bounds, before.picture) != (board.bounds, board.picture):
            area = extent(LAYOUT, board.bounds)
            backdrop = Backdrop(picture, area.left(), area.top(), area.width()) if picture else None
            ground, grid = ("#414843", "#f3ecd9") if colours() is DARK else ("#ebe6d3", GRID_INK)
            cells = np.zeros((board.rows, board.columns), np.int16)
            self.set_scene(Scene(LAYOUT, board.bounds, cells, (Look(ground),), backdrop=backdrop, grid=grid))
            self.fit_fighters()
        elif self._fitted and self._badly_framed():
            self.fit_fighters()
        self.update()

    def around_fighters(self) -> QRectF:
        return QPolygonF([QPointF(*LAYOUT.centre(token.hex)) for token in self.tokens]).boundingRect()

    def _badly_framed(self) -> bool:
        """Tell whether someone has left the view, or a distance has closed and everyone is tiny."""
        on_screen = self.transform().mapRect(self.around_fighters().adjusted(-1, -1, 1, 1))
        tiny = self.camera.radius < 22 and 2 * on_screen.width() < self.width()
        return tiny or not QRectF(self.rect()).contains(on_screen)

    def fit_fighters(self) -> None:
        """Show everyone and some ground around them, and go on doing so until the GM pans or zooms."""
        if self.board and self.tokens:
            self.fit(self.around_fighters().adjusted(-6, -5, 6, 5).intersected(extent(LAYOUT, self.board.bounds)))

    def token_at(self, at: Hex | None) -> FighterToken | None:
        return next((token for token in reversed(self.tokens) if token.hex == at), None)

    def _paint_fight(self, painter: QPainter, _: HexViewport) -> None:
        if self.board is None:
            return
        theme = colours()
        size = self.camera.radius
        painter.setPen(QPen(faint(theme.text, 0.6), 1))
        painter.setBrush(faint(theme.quiet, 0.85))
        for at in self.board.blocked:
            painter.drawPolygon(self.polygon_of(at, 0.94))
        marked = next((token for token in self.tokens if token.id == self.marked and token.state == "up"), None)
        if marked:
            self._paint_reach(painter, marked, self.board)
        hovered = self.token_at(self.hover)
        if self.flanks and hovered and hovered.state == "up" and size > 14:
            for at in neighbours(hovered.hex):
                side = aspect(hovered.hex, hovered.facing, at).split()[0]
                box = QRectF(self.point_of(at) - QPointF(size, 8), self.point_of(at) + QPointF(size, 8))
                write(painter, box, side, theme.quiet, size * 0.42, CENTRED)
        self._paint_aim(painter)
        centres = {token.id: self.point_of(token.hex) for token in self.tokens}
        rings = {self.marked: theme.text, self.aimed_at: theme.warning, self.acting: theme.accent}
        for token in self.tokens:
            radius = max(_LEAST_TOKEN, size * (0.58 if token.state == "up" else 0.48))
            draw_token(painter, centres[token.id], radius, token, rings.get(token.id, ""))
        self._paint_facings(painter, centres)
        for at, _name in self.ground:
            badge = QRectF(self.point_of(at) + QPointF(-0.82, 0.2) * size, QSizeF(0.64, 0.64) * size)
            fill(painter, badge, theme.surface, size, theme.warning)
            inset = size * 0.1
            icon("sack", theme.warning).paint(painter, badge.adjusted(inset, inset, -inset, -inset).toRect())
        if caption := self._caption(hovered, marked):
            callout(painter, QPointF(self.width() / 2, self.height() - 16), caption, QRectF(self.rect()))

    def _caption(self, hovered: FighterToken | None, marked: FighterToken | None) -> str:
        parts = []
        if hovered:
            feet = f", {FEET * distance(marked.hex, hovered.hex)} ft" if marked and marked is not hovered else ""
            parts.append(f"{hovered.name}: {hovered.health}{feet}")
        if lying := [name for at, name in self.ground if at == self.hover]:
            parts.append(f"On the ground: {', '.join(lying)}")
        return ". ".join(parts)

    def _paint_aim(self, painter: QPainter) -> None:
        ends = [self.point_of(token.hex) for token in self.tokens if token.id in (self.acting, self.aimed_at)]
        if len(ends) == 2:
            painter.setPen(QPen(QColor(colours().warning), 2, Qt.PenStyle.DotLine))
            painter.drawLine(ends[0], ends[1])

    def _paint_reach(self, painter: QPainter, token: FighterToken, board: Board) -> None:
        if near := _reached(board, token.hex, token.reach // FEET):
            painter.strokePath(self.outline_of(near), QPen(faint(side_colour(token), 0.65), 2))

    def _paint_facings(self, painter: QPainter, centres: dict[str, QPointF]) -> None:
        arrows = []
        for beside in neighbours(Hex(0, 0)):
            ahead = self.point_of(beside) - self.point_of(Hex(0, 0))
            across = QPointF(-ahead.y(), ahead.x()) * 0.14
            arrows.append(QPolygonF([ahead * 0.52, ahead * 0.33 + across, ahead * 0.33 - across]))
        painter.setPen(QPen(QColor(colours().surface), 1) if self.camera.radius > 14 else Qt.PenStyle.NoPen)
        for token in self.tokens:
            if token.state == "up":
                painter.setBrush(QColor(colours().accent if token.id == self.acting else side_colour(token)))
                painter.drawConvexPolygon(arrows[token.facing].translated(centres[token.id]))
