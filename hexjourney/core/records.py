"""Frozen records: all of a campaign's state is made of them."""

from dataclasses import dataclass
from typing import Any, ClassVar, Protocol, Self, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

# Of the campaign file and its JSON. Raise it, with a migration, when a released record changes.
FORMAT_VERSION = 2
KINDS: dict[str, type["Record"]] = {}
# Stored with a record whose class was not there to give its tag.
UNKNOWN_TAG = "?"
_set = object.__setattr__
Owner = TypeVar("Owner", covariant=True)


class FieldsOf(Protocol[Owner]):
    """Marks `**changes: FieldsOf[Party]`, whose names and values mypy then checks against that class's fields.

    The plugin that does so is packaging/mypy_fields.py.
    """


class Value(BaseModel):
    """A frozen part of a record. Collections are tuples, or dicts that nobody changes."""

    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        defer_build=True,
        allow_inf_nan=False,
        ser_json_bytes="base64",
        val_json_bytes="base64",
    )

    def but(self, **changes: FieldsOf[Self]) -> Self:
        """A changed copy, validated only at commit. Unlike `model_copy`, it drops cached properties."""
        cls = type(self)
        old = self.__dict__
        fields = cls.__pydantic_fields__
        values = old.copy() if len(old) == len(fields) else {name: old[name] for name in fields}
        values.update(changes)
        if len(values) != len(fields):
            raise TypeError(f"{cls.__name__} has no field {sorted(changes.keys() - fields.keys())}")
        new = object.__new__(cls)
        _set(new, "__dict__", values)
        _set(new, "__pydantic_fields_set__", self.__pydantic_fields_set__)
        _set(new, "__pydantic_extra__", None)
        _set(new, "__pydantic_private__", None)
        return new


class Record(Value):
    """A value that is stored under its kind and id. A subclass that sets `KIND` is a kind of record."""

    KIND: ClassVar[str]
    id: str

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        if "KIND" in cls.__dict__ and KINDS.setdefault(cls.KIND, cls) is not cls:
            raise TypeError(f"Two kinds of record are called {cls.KIND}")

    @property
    def tag(self) -> str:
        """What `Campaign.tagged` finds it by, without loading the rest of its kind."""
        return ""


class ForeignRecord(Record):
    """A record of a rulebook that is not installed. It is stored again just as it was read."""

    model_config = ConfigDict(extra="allow")

    @property
    def tag(self) -> str:
        return UNKNOWN_TAG


class Settings(Record):
    """A kind with one record a campaign, whose defaults hold until the GM changes one."""

    id: str = "settings"


class HouseRules(Settings):
    """Numbers that are ours and not the game's. Every field has a title, for the editor."""

    TITLE: ClassVar[str]


@dataclass(frozen=True)
class Ref:
    """Marks a field as the id of another record, or blank: `Annotated[str, Ref("table")]`.

    Forms offer the records by name, and `hexjourney check` names broken links.
    """

    kind: str


class Prose:
    """Marks a text field that runs to several lines: `Annotated[str, Prose]`."""


def complaint(error: ValidationError, *, with_field: bool = True) -> str:
    """The first fault of a failed validation, in one line."""
    fault = error.errors()[0]
    message = fault["msg"].removeprefix("Value error, ")
    field = " ".join(part for part in fault["loc"] if isinstance(part, str)).replace("_", " ")
    return f"{field.capitalize()}: {message}" if field and with_field else message
