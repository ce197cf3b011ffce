"""Paints any part of a scene, layer by layer. A pixel is the same whichever view it is part of."""

import numpy as np
from PySide6.QtCore import QRectF

from hexjourney.core.hexes import Bounds
from hexjourney.presentation.scene import Backdrop, Scene
from hexjourney.render import areas, features, ground
from hexjourney.render.art import own_drawing
from hexjourney.render.geometry import covering
from hexjourney.render.labels import paint_labels
from hexjourney.render.path_links import BORDER, links_in_view
from hexjourney.render.paths import paint_paths
from hexjourney.render.shore import paint_shores
from hexjourney.render.surface import Surface

# The least radius, in points, at which each hex has room for its number.
_NUMBERED = 22


def _area(surface: Surface, scene: Scene) -> Bounds | None:
    """The scene's hexes that are in view, if any."""
    area = covering(scene.layout, surface.view.rect(0.6)).overlap(scene.bounds)
    return area if area.columns and area.rows else None


def sketch(surface: Surface, scene: Scene) -> None:
    """Paint only the colours, to stand in for a moment."""
    if area := _area(surface, scene):
        ground.paint_colours(surface, scene, area)


def paint(surface: Surface, scene: Scene) -> None:
    """Paint everything but the tokens."""
    detail = surface.view.detail
    area = _area(surface, scene)
    detailed = detail >= ground.DETAILED
    links = links_in_view(surface, scene)
    sketch(surface, scene)
    if area and detail >= 2.5:
        paint_shores(surface, scene, area)
    if area and detailed:
        occupied = [
            features.icons_of(scene.marks, scene.layout).hexes,
            *links.hexes[links.kind != BORDER].swapaxes(0, 1),
        ]
        ground.paint_glyphs(surface, scene, area, np.concatenate(occupied))
    if scene.backdrop:
        _paint_backdrop(surface, scene.backdrop)
    if area and scene.overlay:
        areas.paint_shading(surface, scene, area, scene.overlay, 0.78)
    if area and scene.grid and detail >= 10:
        ground.paint_grid(surface, scene, area)
    if area and scene.regions:
        areas.paint_regions(surface, scene, area, scene.regions)
    if len(links.kind):
        paint_paths(surface, scene, links)
    if scene.barriers and detail >= 2:
        areas.paint_barriers(surface, scene)
    if scene.outlines and detail >= 4:
        areas.paint_outlines(surface, scene)
    if area and scene.secret is not None:
        areas.paint_secret_hexes(surface, scene, area, scene.secret)
    if area and scene.number and detail >= _NUMBERED:
        features.paint_numbers(surface, scene, area)
    if area and scene.veil is not None:
        areas.paint_veil(surface, scene, area, scene.veil)
    if scene.marks:
        features.paint_icons(surface, scene)
    if area and detail >= 27:
        features.paint_signs(surface, scene, area)
    if area and scene.overlay and detail >= 14:
        features.paint_values(surface, scene, area, scene.overlay)
    paint_labels(surface, scene)


def _paint_backdrop(surface: Surface, backdrop: Backdrop) -> None:
    if drawing := own_drawing(backdrop.image):
        height = backdrop.width * drawing.size.height() / drawing.size.width()
        painter = surface.in_radii()
        painter.setOpacity(backdrop.opacity)
        drawing.paint(painter, QRectF(backdrop.x, backdrop.y, backdrop.width, height))
        painter.setOpacity(1)
