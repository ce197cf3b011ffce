"""A scene: everything that the renderer draws, as plain data. Points and sizes are in hex radii."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum
from typing import Any, Literal, NamedTuple

from numpy.typing import NDArray

from hexjourney.core.hexes import Bounds, Hex, Layout

# In `Scene.terrain`, a hex that is not drawn at all.
ABSENT = -1
GRID_INK = "#3a3226"


class Veil(IntEnum):
    UNKNOWN = 0
    SEEN = 1
    VISITED = 2
    EXPLORED = 3


class Image(NamedTuple):
    """The bytes of a PNG, JPEG or SVG file."""

    format: str
    content: bytes


class Look(NamedTuple):
    """How one terrain is drawn. Water gets a shore."""

    colour: str
    glyph: str = ""
    water: bool = False
    image: Image | None = None


class Mark(NamedTuple):
    """A feature's icon and name. `secret`, here and below, draws a thing as the GM's alone."""

    hex: Hex
    icon: str
    name: str = ""
    secret: bool = False
    image: Image | None = None


class Text(NamedTuple):
    hex: Hex
    text: str
    size: Literal["small", "medium", "large"] = "small"
    dx: float = 0
    dy: float = 0
    secret: bool = False


class SceneLine(NamedTuple):
    """A path through adjacent hexes. A river runs from its source to its mouth."""

    kind: Literal["river", "road", "trail", "border", "canyon"]
    hexes: tuple[Hex, ...]
    name: str = ""
    secret: bool = False


class SceneBarrier(NamedTuple):
    """A cliff drops away from `hex`."""

    hex: Hex
    side: int
    kind: Literal["cliff", "wall"]


class Outline(NamedTuple):
    """A zone, or any other area with a line around it."""

    hexes: tuple[Hex, ...]
    colour: str
    name: str = ""
    secret: bool = False


class Token(NamedTuple):
    """A party's banner, or a ring where a lost one believes itself to be. `caption` goes beneath."""

    hex: Hex
    colour: str = "#34689f"
    shape: Literal["banner", "ring"] = "banner"
    caption: str = ""
    active: bool = False


class Band(NamedTuple):
    """What one value of a `Shading` looks like, and is called."""

    value: int
    colour: str
    name: str


@dataclass(frozen=True, eq=False)
class Shading:
    """A number for each hex. Values that have no band are left clear."""

    title: str
    values: NDArray[Any]
    bands: tuple[Band, ...]


class Backdrop(NamedTuple):
    """An image with its top left corner at x, y. It lies over the terrain and under all else."""

    image: Image
    x: float
    y: float
    width: float
    opacity: float = 1


@dataclass(frozen=True, eq=False)
class Scene:
    """All that is drawn of a map. Arrays cover `bounds`, and are never changed once they are in a scene.

    `terrain` holds indices into `looks`, or `ABSENT`. `soft` blends terrain so that no hex shows.
    `grid` is the colour of its lines, or blank for none.
    `paper` is the colour behind the hexes, if not the canvas's or the export's own.
    """

    layout: Layout
    bounds: Bounds
    terrain: NDArray[Any]
    looks: tuple[Look, ...]
    marks: tuple[Mark, ...] = ()
    texts: tuple[Text, ...] = ()
    lines: tuple[SceneLine, ...] = ()
    barriers: tuple[SceneBarrier, ...] = ()
    outlines: tuple[Outline, ...] = ()
    regions: Shading | None = None
    overlay: Shading | None = None
    backdrop: Backdrop | None = None
    veil: NDArray[Any] | None = None
    secret: NDArray[Any] | None = None
    keyed: frozenset[Hex] = frozenset()
    tokens: tuple[Token, ...] = ()
    number: Callable[[Hex], str] | None = None
    grid: str = GRID_INK
    soft: bool = False
    paper: str = ""
    title: str = ""

    def holds(self, at: Hex) -> bool:
        return self.bounds.holds(*self.layout.to_grid(*at))
