"""Rivers, roads, trails, borders and canyons, drawn as networks so that paths that share hexes join."""

from itertools import combinations
from typing import NamedTuple

import numpy as np
from PySide6.QtGui import QColor

from hexjourney.core.hexes import Hex
from hexjourney.presentation.scene import Scene
from hexjourney.render.geometry import STEPS, Array, axial, centres, inside, noise
from hexjourney.render.ground import DETAILED, LAND, NOTHING, WATER, curve_points, kinds
from hexjourney.render.lettering import HALO, SECRET
from hexjourney.render.path_links import BORDER, CANYON, RIVER, ROAD, TRAIL, Links
from hexjourney.render.shore import BANK, Shores, terrain_at
from hexjourney.render.surface import Surface, tinted

# A curve stays this near the centre of its hex, and depends only on the links that meet there.
_REACH = 1.6
# The kinds of each network, where it passes the centre of a hex, and how far it wanders from there.
_NETWORKS = (
    ((CANYON,), (-0.1, -0.08), 0.42),
    ((RIVER,), (-0.1, -0.08), 0.42),
    ((BORDER,), (0.16, -0.16), 0.1),
    ((ROAD, TRAIL), (0.08, 0.12), 0.16),
)
# From afar: a colour, and the least radius at which the kind is shown.
_FAR = (("#6b4a33", 2), ("#4f87a8", 0), ("#a23b3b", 0), ("#7a4f2b", 1), ("#8a6a45", 4))


class _Branch(NamedTuple):
    """A step out of a hex. Sorting puts the most important first, which is why the flow is negated."""

    kind: int
    secret: bool
    negated_flow: int
    to: Hex


def paint_paths(surface: Surface, scene: Scene, links: Links) -> None:
    view = surface.view
    if view.detail < DETAILED:
        under = kinds(scene, terrain_at(scene, links.hexes))
        drawn = np.where((links.kind == RIVER)[:, None], under == LAND, under != NOTHING)
        points = np.where(drawn[..., None], links.points, links.points.mean(1, keepdims=True))
        for kind, (colour, least) in enumerate(_FAR):
            shown = (links.kind == kind) & drawn.any(1)
            if kind == RIVER:
                shown &= links.flow * view.detail >= 6
            if view.detail >= least:
                surface.stroke(points[shown], QColor(colour), view.hair * min(1.4, 0.6 + view.detail / 6))
        return
    reaching = np.stack([inside(links.points[:, end], view.rect(_REACH)) for end in (0, 1)], 1)
    for members, offset, wander in _NETWORKS:
        chosen = (links.kind >= members[0]) & (links.kind <= members[-1]) & reaching.any(1)
        if chosen.any():
            _PathCurves(surface, scene, Links(*(part[chosen] for part in links)), offset, wander).paint(members)


def _branches(links: Links) -> dict[Hex, dict[Hex, _Branch]]:
    """For each hex, the most important step to each of its neighbours."""
    branches: dict[Hex, dict[Hex, _Branch]] = {}
    parts = (links.hexes, links.kind, links.secret, links.flow)
    for (a, b), kind, secret, flow in zip(*(part.tolist() for part in parts), strict=True):
        for here, there in ((Hex(*a), Hex(*b)), (Hex(*b), Hex(*a))):
            branch = _Branch(kind, secret, -flow, there)
            known = branches.setdefault(here, {})
            known[there] = min(branch, known.get(there, branch))
    return branches


def _pieces(at: Hex, branches: list[_Branch], wet: bool) -> list[tuple[_Branch, _Branch, _Branch, bool]]:
    """How a hex's branches join: a branch, the two ends of the through route, and whether it stops on meeting that."""
    first = branches[0]
    if first.kind == RIVER and not wet and len(branches) > 1:
        return [(branch, branch, first, False) for branch in branches[1:]]
    peers = [branch for branch in branches if branch.kind == first.kind and branch.secret == first.secret]
    if wet or len(peers) == 1:
        centre = first._replace(to=at)
        return [(branch, centre, centre, True) for branch in branches]
    a, b = max(combinations(peers, 2), key=lambda pair: _squared_distance(pair[0].to, pair[1].to))
    return [(a, a, b, False), *((branch, a, b, True) for branch in branches if branch is not a and branch is not b)]


def _squared_distance(a: Hex, b: Hex) -> int:
    """The square of the distance between two hexes' centres."""
    dq, dr = a.q - b.q, a.r - b.r
    return dq * dq + dq * dr + dr * dr


def _meet_shore(scene: Scene, hexes: Array, start: Array, aim: Array) -> Array:
    """Where rivers meet the waterline, running straight on from the second of their `hexes` into the first."""
    side = (hexes[:, 1, None] - hexes[:, 0, None] == STEPS).all(-1).argmax(1)
    heading = (aim - start) / np.hypot(*(aim - start).T)[:, None]
    shore = Shores(scene, hexes[:, 0], side).line(0, 17) - start[:, None]
    nearest = abs(shore[..., 0] * heading[:, 1:] - shore[..., 1] * heading[:, :1]).argmin(1)
    run = (shore[np.arange(len(shore)), nearest] * heading).sum(1, keepdims=True)
    end: Array = start + heading * run.clip(0.02)
    return end


class _PathCurves:
    """One network as a curve for each way through each hex, from the middle of one step to the next."""

    def __init__(
        self, surface: Surface, scene: Scene, links: Links, offset: tuple[float, float], wander: float
    ) -> None:
        self.surface = surface
        branches = _branches(links)
        river = links.kind[0] == RIVER
        places = axial(branches)
        under = kinds(scene, terrain_at(scene, places)).tolist()
        wet = {at for at, kind in zip(branches, under, strict=True) if kind == WATER and river}
        near = inside(centres(scene.layout, places), surface.view.rect(_REACH)).tolist()
        # A path that leaves the map, or the part of it that is known, stops at the edge.
        rows = [
            (
                *at,
                *branch.to,
                *a.to,
                *b.to,
                branch.kind,
                branch.secret,
                -branch.negated_flow,
                -b.negated_flow,
                stops,
                at in wet,
            )
            for (at, known), kind, shows in zip(branches.items(), under, near, strict=True)
            if shows and kind != NOTHING
            for branch, a, b, stops in _pieces(at, sorted(known.values()), at in wet)
            if not (at in wet and branch.to in wet)
        ]
        table = np.array(rows, np.int64).reshape(-1, 14)
        hexes = table[:, :8].reshape(-1, 4, 2)
        self.at = hexes[:, 0]
        self.kind, self.secret, start_flow, end_flow, stops, mouth = table[:, 8:].T
        self.mouth = mouth == 1
        moved = (np.stack([noise(hexes, 3), noise(hexes, 4)], -1) - 0.5) * wander + offset
        if wet:
            moved[kinds(scene, terrain_at(scene, hexes)) == WATER] = 0
        here, branch, a, b = (centres(scene.layout, hexes) + moved).transpose(1, 0, 2)
        start = (here + branch) / 2
        end = np.where(stops[:, None], here * 0.75 + (a + b) / 8, (here + b) / 2)
        if self.mouth.any():
            end[self.mouth] = _meet_shore(scene, hexes[self.mouth], start[self.mouth], here[self.mouth])
        control = np.where(stops[:, None], (start + np.where(mouth[:, None], end, here)) / 2, here)
        self._controls = start[:, None], control[:, None], end[:, None]
        # A river that starts in this hex tapers to nothing, and one that ends in water opens out.
        spring = (stops == 1) & (start_flow == 1)
        start_width, end_width = (0.05 + 0.2 * flow / (flow + 16) for flow in (start_flow, end_flow))
        end_width = np.where(self.mouth, start_width * 1.5, np.where(spring, 0, end_width))
        self._widths = start_width[:, None], end_width[:, None]
        self._t = np.linspace(0, 1, curve_points(surface.view.detail, 23))

    def _along(self, t: Array, meander: float = 0) -> tuple[Array, Array]:
        """Points on each curve, and the unit normals there."""
        start, control, end = self._controls
        t = np.stack([t - 1e-3, t + 1e-3])[:, None, :, None]
        points = start * (1 - t) ** 2 + control * 2 * t * (1 - t) + end * t * t
        if meander:
            sway = np.where(noise(self.at, 5) < 0.5, -1, 1) * (0.4 + noise(self.at, 6)) * meander
            sway[self.mouth] = 0
            points += (
                (end - start)[..., ::-1] * (-1, 1) * sway[:, None, None] * np.sin(2 * np.pi * t) * np.sin(np.pi * t)
            )
        step = points[1] - points[0]
        return points[0] + step / 2, step[..., ::-1] * (-1, 1) / np.hypot(step[..., :1], step[..., 1:]).clip(1e-9)

    def _ribbon(
        self, along: tuple[Array, Array], chosen: Array, width: float | Array, colour: QColor, dash: int = 0
    ) -> None:
        """Fill a band of some width along the chosen curves. `dash` cuts it into dashes of that many points."""
        if not chosen.any():
            return
        points, normals = along
        half = normals * np.asarray(width / 2)[..., None]
        left = (points + half)[chosen]
        right = (points - half)[chosen]
        if dash:
            left = left.reshape(-1, dash, 2)
            right = right.reshape(-1, dash, 2)
        self.surface.fill(np.concatenate([left, right[:, ::-1]], 1), colour)

    def _dashes(self, chosen: Array, count: int, share: float, width: float, colour: str, meander: float = 0) -> None:
        # A piece that stops at a junction is half as long as one that runs through.
        start, _, end = self._controls
        short = np.hypot(*(end - start)[:, 0].T) < 1.15
        for which, dashes in ((chosen & short, (count + 1) // 2), (chosen & ~short, count)):
            if which.any():
                t = (np.arange(dashes)[:, None] + 0.5 + np.array([-0.5, 0, 0.5]) * share).ravel() / dashes
                self._ribbon(self._along(t, meander), which, width, QColor(colour), 3)

    def _wash_mouths(self, width: Array) -> None:
        """Carry the water over the coastline, which a river may meet at a slant."""
        points, normals = self._along(np.ones(1))
        onward = normals[..., ::-1] * (1, -1) * np.array([-0.01, 0.05, 0.1, 0.13])[:, None]
        self._ribbon((points + onward, normals), self.mouth, width * (1, 1.15, 1, 0.4), QColor("#adcfdb"))

    def paint(self, members: tuple[int, ...]) -> None:
        meander = 0.085 if members[0] in (RIVER, CANYON) else 0.02
        along = self._along(self._t, meander)
        self._ribbon(along, self.secret == 1, max(0.34, 7 * self.surface.view.hair), tinted(SECRET, 0.42))
        if RIVER in members:
            self._paint_rivers(along, meander)
        elif CANYON in members:
            self._paint_canyons(along)
        elif BORDER in members:
            self._paint_borders(along, meander)
        else:
            self._paint_roads(along, meander)

    def _paint_rivers(self, along: tuple[Array, Array], meander: float) -> None:
        hair = self.surface.view.hair
        t = self._t
        rivers = self.kind == RIVER
        start, end = self._widths
        width = start + (end - start) * np.where(self.mouth[:, None], t**3, t)
        self._ribbon(along, rivers, width + max(0.056, 1.5 * hair), QColor(BANK if hair < 0.06 else "#4f7f9c"))
        # Each piece of water runs a little past its banks, so that no seam shows between hexes.
        self._ribbon(self._along(t * 1.04 - 0.02, meander), rivers, width, QColor("#a6cddb"))
        self._wash_mouths(end)

    def _paint_canyons(self, along: tuple[Array, Array]) -> None:
        t = self._t
        canyons = self.kind == CANYON
        rough = 0.42 + 0.16 * (noise(self.at[:, None], np.arange(len(t))) - 0.5) * np.sin(np.pi * t) ** 0.5
        self._ribbon(along, canyons, rough + max(0.06, 2 * self.surface.view.hair), QColor("#4d3626"))
        self._ribbon(along, canyons, rough, QColor("#b98a62"))
        self._ribbon(along, canyons, rough * 0.4, QColor("#5d4230"))

    def _paint_borders(self, along: tuple[Array, Array], meander: float) -> None:
        hair = self.surface.view.hair
        borders = self.kind == BORDER
        self._ribbon(along, borders, max(0.24, 5 * hair), tinted("#b5403c", 0.25))
        self._dashes(borders, 3, 0.72, max(0.06, 1.5 * hair), "#8f2727", meander)

    def _paint_roads(self, along: tuple[Array, Array], meander: float) -> None:
        hair = self.surface.view.hair
        roads = self.kind == ROAD
        trails = self.kind == TRAIL
        self._ribbon(along, trails, max(0.13, 3 * hair), tinted(HALO, 0.4))
        self._dashes(trails, 5 if hair < 0.06 else 3, 0.6, max(0.055, 1.4 * hair), "#6b4423", meander)
        self._ribbon(along, roads, max(0.135, 2.4 * hair), QColor("#63452a"))
        if hair < 0.06:
            self._ribbon(self._along(self._t * 1.02 - 0.01, meander), roads, 0.075, QColor("#ecd49c"))
