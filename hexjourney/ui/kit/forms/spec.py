"""What a form needs to know about a field: its type, title and limits."""

from dataclasses import dataclass, replace
from functools import cache, cached_property
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import TypeAdapter, ValidationError
from pydantic.fields import FieldInfo

from hexjourney.core.dice import Dice, DiceOrBlank
from hexjourney.core.errors import Refusal
from hexjourney.core.records import Ref, Value, complaint

_LARGEST = 10**15


def worded(name: object) -> str:
    """A field's name or a choice, as the GM reads it."""
    text = str(name).replace("_", " ")
    return text if text[1:].isdigit() else text[:1].upper() + text[1:]


@dataclass(frozen=True)
class Spec:
    """The type, limits and wording of one field.

    `kind` is the bare type; `marks` are its limits, validators and marks such as `Ref`.
    """

    kind: Any
    marks: tuple[Any, ...] = ()
    title: str = ""
    description: str = ""
    optional: bool = False

    @classmethod
    def of(cls, annotation: Any, title: str = "", description: str = "", marks: tuple[Any, ...] = ()) -> "Spec":
        origin = get_origin(annotation)
        parts = get_args(annotation)
        if origin is Annotated:
            more = (each for mark in parts[1:] for each in (mark.metadata if isinstance(mark, FieldInfo) else [mark]))
            return cls.of(parts[0], title, description, (*marks, *more))
        if origin in (Union, UnionType):
            options = [part for part in parts if part is not NoneType]
            literal: Any = Literal
            only = options[0] if len(options) == 1 else literal[tuple(v for part in options for v in get_args(part))]
            return replace(cls.of(only, title, description, marks), optional=NoneType in parts)
        return cls(annotation, marks, title, description)

    def mark(self, name: str) -> Any:
        """The limit of this name, such as "le" or "min_length", or None."""
        return next((found for mark in self.marks if (found := getattr(mark, name, None)) is not None), None)

    @property
    def ref(self) -> str:
        return next((mark.kind for mark in self.marks if isinstance(mark, Ref)), "")

    @property
    def is_dice(self) -> bool:
        return any(get_args(dice)[1] in self.marks for dice in (Dice, DiceOrBlank))

    @property
    def is_colour(self) -> bool:
        return str(self.mark("pattern")).startswith("^#")

    @property
    def is_value(self) -> bool:
        return get_origin(self.kind) is None and isinstance(self.kind, type) and issubclass(self.kind, Value)

    @property
    def choices(self) -> tuple[Any, ...]:
        return get_args(self.kind) if get_origin(self.kind) is Literal else ()

    @property
    def is_list(self) -> bool:
        return get_origin(self.kind) is tuple and get_args(self.kind)[-1] is ...

    @property
    def is_dict(self) -> bool:
        return get_origin(self.kind) is dict

    @property
    def parts(self) -> list["Spec"]:
        """A list's one item, a dict's key and value, or each member of a fixed tuple."""
        members = self.kind.__annotations__.values() if hasattr(self.kind, "_fields") else get_args(self.kind)
        return [] if self.choices else [Spec.of(member, self.title) for member in members if member is not ...]

    @property
    def limits(self) -> str:
        """The limits in words, such as "from 0 to 99", or nothing."""
        if self.mark("ge") is not None and self.mark("le") is not None:
            return f"from {self.mark('ge'):,.10g} to {self.mark('le'):,.10g}"
        words = {"ge": "at least", "gt": "above", "le": "at most", "lt": "below"}
        return " and ".join(f"{say} {self.mark(of):,.10g}" for of, say in words.items() if self.mark(of) is not None)

    @cached_property
    def _adapter(self) -> TypeAdapter[Any]:
        annotated: Any = Annotated
        return TypeAdapter(annotated[(self.kind, *self.marks)] if self.marks else self.kind)

    def read(self, text: str) -> Any:
        """The value that typed text stands for, or a refusal that says what is wrong with it."""
        text = text.strip()
        if self.optional and not text:
            return None
        if self.kind in (int, float):
            return self._number(text)
        if not text and self.mark("min_length"):
            raise Refusal("This cannot be blank.")
        try:
            return self._adapter.validate_python(text)
        except ValidationError as error:
            reason = "Write a colour like #a8743f." if self.is_colour else complaint(error, with_field=False)
            raise Refusal(reason) from error

    def _number(self, text: str) -> Any:
        wanted = f"Type a {'whole ' if self.kind is int else ''}number {self.limits}".strip() + "."
        try:
            number = self._adapter.validate_python(self.kind(text.replace("−", "-")))
        except ValueError as error:
            raise Refusal(wanted) from error
        if not abs(number) < _LARGEST:
            raise Refusal(wanted if self.limits else "That number is too large.")
        return number

    def blank(self) -> Any:
        """A valid value for a new row."""
        if self.is_value:
            needed = {name: spec for name, spec in specs_of(self.kind).items() if _required(self.kind, name)}
            return self.kind.model_construct(**{name: spec.blank() for name, spec in needed.items()})
        if self.choices:
            return self.choices[0]
        if self.kind in (int, float):
            above = self.mark("gt")
            return max(0, self.mark("ge") or 0) if above is None else above + 1
        if self.kind is str:
            return self._blank_text()
        if self.is_dict:
            return {}
        if self.kind is bool:
            return False
        return () if self.is_list else tuple(part.blank() for part in self.parts)

    def _blank_text(self) -> str:
        if self.is_dice:
            return "d6"
        if self.is_colour:
            return "#a8743f"
        return "New" if self.mark("min_length") else ""


def _required(kind: type[Value], name: str) -> bool:
    return kind.model_fields[name].is_required()


@cache
def specs_of(kind: type[Value]) -> dict[str, Spec]:
    return {
        name: Spec.of(field.annotation, field.title or worded(name), field.description or "", tuple(field.metadata))
        for name, field in kind.model_fields.items()
    }
