"""Kinds of terrain, and the offsets that hexes and zones add to them."""

from typing import Annotated, ClassVar

from pydantic import Field

from hexjourney.core.records import Record, Ref
from hexjourney.core.rulebook_numbers import Extensible

Offset = Annotated[int, Field(ge=-20, le=20)]
Colour = Annotated[str, Field(pattern=r"^#[0-9a-fA-F]{6}$")]


class Terrain(Extensible, Record):
    KIND: ClassVar[str] = "terrain"
    HOST: ClassVar[str] = "terrain"
    name: str = Field(min_length=1)
    colour: Colour
    glyph: str = Field("", description="The shipped art that it is drawn with")
    picture: Annotated[str, Ref("picture")] = Field("", description="Her own art, drawn instead")
    danger: int = Field(1, ge=0, le=20)
    roughness: int = Field(1, ge=0, le=20, description="The roads and rivers that you draw go round rough ground")
    ti: Offset = Field(0, title="TI")
    hi: Offset = Field(0, title="HI")
    wi: Offset = Field(0, title="WI")
    water: bool = Field(False, title="Needs a boat")
    fresh_water: bool = Field(False, title="Refills water")
    open_ground: bool = Field(False, description="Creatures are met further off")
    sight: int = Field(1, ge=0, le=10, description="Hexes seen from here in fair weather")
    blocks_sight: bool = False
    table: Annotated[str, Ref("table")] = Field("", title="Encounter table")


# What an unpainted hex plays as.
BLANK = Terrain.model_construct(id="", name="Unpainted", colour="#efe9da", open_ground=True)
