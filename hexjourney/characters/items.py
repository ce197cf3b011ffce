"""Items, and the gear that a character carries."""

from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field, field_validator

from hexjourney.core.manifests import installed, load_part
from hexjourney.core.records import Prose, Record, Value

Place = Literal["held", "worn", "ready", "loose", "packed"]
Use = Literal["none", "shield", "ration", "water", "rope", "first aid"]


class Container(Value):
    slots: int = Field(16, ge=1, le=1000)
    factor: float = Field(0.5, ge=0, le=1, description="The share of its contents' weight that counts")


def item_numbers_class(rulebook: str) -> type[Value] | None:
    """The class of what a rulebook adds to an item. None if it adds nothing, or is not installed."""
    manifest = installed().get(rulebook)
    if manifest is None or not manifest.item_numbers:
        return None
    kind: type[Value] = load_part(manifest.item_numbers)
    return kind


class Item(Record):
    """`numbers` holds each rulebook's own value, by its name. They are kept in the item so that every copy has them."""

    KIND: ClassVar[str] = "item"
    name: str = Field(min_length=1)
    weight: float = Field(0, ge=0, le=10_000)
    hands: int = Field(1, ge=1, le=2, description="Needed to hold it")
    use: Use = Field("none", description="What the rules can use it as")
    container: Container | None = None
    notes: Annotated[str, Prose] = ""
    numbers: dict[str, Any] = {}

    @field_validator("numbers")
    @classmethod
    def _read_numbers(cls, numbers: dict[str, Any]) -> dict[str, Any]:
        """Parse the installed rulebooks' values, and keep the rest. Defaults are dropped, so that like items stack."""
        read = {}
        for rulebook, fields in sorted(numbers.items()):
            kind = item_numbers_class(rulebook)
            if kind is None:
                read[rulebook] = fields
            elif (value := kind.model_validate(fields)) != kind():
                read[rulebook] = value
        return read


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
