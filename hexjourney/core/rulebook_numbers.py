"""How a rulebook adds fields of its own to a shared value, such as an item, a terrain or a table's row."""

from collections.abc import Collection
from functools import cache
from typing import Any, ClassVar, Self, TypeVar

from pydantic import Field, field_validator

from hexjourney.core.campaign import Campaign
from hexjourney.core.manifests import installed, load_part
from hexjourney.core.records import FieldsOf, Value
from hexjourney.core.rules_choice import travel_lender

H = TypeVar("H", bound="Extensible")


class Extensible(Value):
    """A value to which rulebooks can add fields.

    `numbers` holds each rulebook's own fields, by its name. They are kept inside, so that every copy has them.
    """

    HOST: ClassVar[str]
    """What a manifest's `numbers` calls this class."""

    # A plain default would be deep-copied for each value, and a key of many rows makes many.
    numbers: dict[str, Any] = Field(default_factory=dict)

    @field_validator("numbers")
    @classmethod
    def _read_numbers(cls, numbers: dict[str, Any]) -> dict[str, Any]:
        """Parse the installed rulebooks' values, and keep the rest. Defaults are dropped, so that equals stay equal."""
        read = {}
        for rulebook, fields in sorted(numbers.items()):
            kind = numbers_class(rulebook, cls)
            if kind is None:
                read[rulebook] = fields
            elif (value := kind.model_validate(fields)) != _usual(kind):
                read[rulebook] = value
        return read


class Numbers(Value):
    """One rulebook's fields of an `Extensible`. Each has a default, and a name that its host does not use."""

    RULEBOOK: ClassVar[str]

    @classmethod
    def of(cls, host: Extensible) -> Self:
        """The host's numbers, or the defaults if it has none."""
        numbers: Self = host.numbers.get(cls.RULEBOOK) or _usual(cls)
        return numbers

    @classmethod
    def changed(cls, host: H, **changes: FieldsOf[Self]) -> H:
        """A copy of the host with some of these numbers changed."""
        numbers = cls.of(host).but(**changes)
        others = {name: each for name, each in host.numbers.items() if name != cls.RULEBOOK}
        return host.but(numbers=others if numbers == _usual(cls) else others | {cls.RULEBOOK: numbers})

    def fields_for(self, host: Any) -> Collection[str]:
        """The fields that matter to this host, and so are shown."""
        return type(self).model_fields.keys()

    def phrases(self, host: Any) -> list[str]:
        """The numbers in a few words each, for a tooltip or for print."""
        return []

    def advice(self, host: Any) -> str:
        """A sentence on how the host plays, for its editor."""
        return ""


@cache
def _usual(kind: type[Numbers]) -> Any:
    return kind()


def numbers_class(rulebook: str, host: type[Extensible]) -> type[Numbers] | None:
    """The class of what a rulebook adds to a host. None if it adds nothing, or is not installed."""
    manifest = installed().get(rulebook)
    if manifest is None or host.HOST not in manifest.numbers:
        return None
    kind: type[Numbers] = load_part(manifest.numbers[host.HOST])
    return kind


def travel_numbers_class(campaign: Campaign, host: type[Value]) -> type[Numbers] | None:
    """The class of what the campaign's travel rules add to a host. No other rulebook's is shown."""
    if not issubclass(host, Extensible):
        return None
    lender = travel_lender(campaign)
    return numbers_class(lender.name, host) if lender else None


def travel_numbers(campaign: Campaign, host: Extensible) -> Numbers:
    """What the campaign's travel rules add to this host, which may be no fields at all."""
    kind = travel_numbers_class(campaign, type(host))
    return kind.of(host) if kind else Numbers()


def handed_on(giver: Extensible, taker: H) -> H:
    """A copy of the taker, with each of the giver's numbers for which it has a field of the same name."""
    for rulebook, numbers in giver.numbers.items():
        if kind := numbers_class(rulebook, type(taker)):
            shared = {name: value for name, value in numbers if name in kind.model_fields}
            taker = kind.changed(taker, **shared)
    return taker
