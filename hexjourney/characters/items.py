"""Items, and the gear that a character carries."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field

from hexjourney.core.records import Prose, Record, Value
from hexjourney.core.rulebook_numbers import Extensible

Place = Literal["held", "worn", "ready", "loose", "packed"]
Use = Literal["none", "shield", "ration", "water", "rope", "first aid"]


class Container(Value):
    slots: int = Field(16, ge=1, le=1000)
    factor: float = Field(0.5, ge=0, le=1, description="The share of its contents' weight that counts")


class Item(Extensible, Record):
    KIND: ClassVar[str] = "item"
    HOST: ClassVar[str] = "item"
    name: str = Field(min_length=1)
    weight: float = Field(0, ge=0, le=10_000)
    hands: int = Field(1, ge=1, le=2, description="Needed to hold it")
    use: Use = Field("none", description="What the rules can use it as")
    container: Container | None = None
    notes: Annotated[str, Prose] = ""


class Gear(Value):
    """A stack that someone carries. It holds its own copy of the item, so the library can change.

    `ready` gear is sheathed or slung; `packed` gear is in the container whose gear id is `inside`.
    """

    id: str
    item: Item
    count: int = Field(1, ge=1, le=100_000)
    place: Place = "loose"
    inside: str = ""
    damage: int = Field(0, ge=0)
