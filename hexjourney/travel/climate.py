"""Temperature, humidity, weather and light."""

from dataclasses import dataclass
from typing import ClassVar, Literal, NamedTuple

from pydantic import Field, field_validator

from hexjourney.core.calendar import AFTERNOON, DAY_PARTS, PART_MINUTES, Calendar, Season, is_dark, part_of_day
from hexjourney.core.campaign import Campaign, derived
from hexjourney.core.dice import Dice, chance_to_meet, pool, pool_of
from hexjourney.core.draft import Draft
from hexjourney.core.hexes import Hex
from hexjourney.core.prompts import WORLD, Roller
from hexjourney.core.records import HouseRules, Value
from hexjourney.core.sums import Sum, Term
from hexjourney.travel.locality import Locality, locality_at, zone_of
from hexjourney.travel.party import Party
from hexjourney.world.maps import HexMap
from hexjourney.world.terrain import Offset
from hexjourney.world.zones import Zone

HI_LIMIT = 5


class Weather(Value):
    name: str = Field(min_length=1)
    lowest: int = Field(0, ge=-99, le=99, title="From a roll of")
    ti: Offset = Field(0, title="TI")
    hi: Offset = Field(0, title="HI")
    danger: int = Field(0, ge=0, le=20)
    sight: int = Field(10, ge=0, le=10, title="Most hexes seen")
    wet: bool = Field(False, title="Refills water")
    cold_name: str = Field("", title="Name in the cold")
    cold_danger: int = Field(0, ge=0, le=20, title="More danger in the cold")
    dry_name: str = Field("", title="Name in dry air")


class WeatherRules(HouseRules):
    KIND: ClassVar[str] = "weather_rules"
    TITLE: ClassVar[str] = "Climate and weather"
    spring: Offset = Field(1, title="TI in spring")
    summer: Offset = Field(2, title="TI in summer")
    autumn: Offset = Field(0, title="TI in autumn")
    winter: Offset = Field(-2, title="TI in winter")
    dark: Offset = Field(-1, title="TI in the dark")
    afternoon: Offset = Field(1, title="TI in the Afternoon")
    check: Dice = Field("2d6", title="Dice of the weather check")
    changes_at: int = Field(10, ge=-99, le=99, title="The weather changes on")
    rise: int = Field(1, ge=0, le=20, title="Rise in the running WI when it holds")
    settled: Offset = Field(-3, title="Running WI after a change")
    pick: Dice = Field("2d6", title="Dice that pick the weather")
    cold: Offset = Field(-2, title="Weather is cold at or below TI")
    dry: Offset = Field(-2, title="Weather is dry at or below HI")
    scale: Literal["Fahrenheit", "Celsius"] = Field("Fahrenheit", title="Show degrees in")
    kinds: tuple[Weather, ...] = Field(
        (
            Weather(name="clear", hi=-1),
            Weather(name="cloudy", lowest=6),
            Weather(name="fog", lowest=9, ti=-1, hi=1, danger=1, sight=0, dry_name="haze"),
            Weather(name="rain", lowest=10, ti=-1, hi=1, danger=1, sight=1, wet=True, cold_name="snow"),
            Weather(
                name="storm", lowest=12, ti=-1, hi=2, danger=2, sight=0, wet=True,
                cold_name="blizzard", cold_danger=1, dry_name="dust storm",
            ),
        ),
        min_length=1,
        title="Kinds of weather",
    )  # fmt: skip

    @field_validator("kinds")
    @classmethod
    def _named_apart(cls, kinds: tuple[Weather, ...]) -> tuple[Weather, ...]:
        if len({kind.name for kind in kinds}) < len(kinds):
            raise ValueError("two kinds of weather have the same name")
        return kinds

    def kind(self, name: str) -> Weather:
        for kind in self.kinds:
            if kind.name == name:
                return kind
        return self.kinds[0]

    def picked(self, roll: int) -> Weather:
        ordered = sorted(self.kinds, key=lambda kind: kind.lowest)
        return next((kind for kind in reversed(ordered) if kind.lowest <= roll), ordered[0])

    def degrees(self, ti: int) -> str:
        fahrenheit = 50 + 10 * ti
        return f"{fahrenheit} °F" if self.scale == "Fahrenheit" else f"{round((fahrenheit - 32) / 1.8)} °C"


@dataclass(frozen=True, slots=True)
class Sky:
    """The conditions at one place and time. `name` is the weather as it falls here, such as snow for rain."""

    kind: Weather
    name: str
    danger: int
    wet: bool
    dark: bool
    ti: Sum
    hi: Sum
    wi: Sum


def percent(hi: int) -> str:
    return f"{50 + 10 * hi}%"


class _Land(NamedTuple):
    """The terms of a place's TI, HI and WI, before season, time and weather."""

    ti: tuple[Term, ...]
    hi: tuple[Term, ...]
    wi: tuple[Term, ...]


def _land(locality: Locality, zone: Zone | None) -> _Land:
    terrain = locality.terrain
    ti, hi, wi = (zone.ti, zone.hi, zone.wi) if zone else (0, 0, 0)
    return _Land(
        ((terrain.name, terrain.ti), ("map", locality.map.ti), ("hex", locality.ti), ("zone", ti)),
        ((terrain.name, terrain.hi), ("map", locality.map.hi), ("hex", locality.hi), ("zone", hi)),
        ((terrain.name, terrain.wi), ("hex", locality.wi), ("zone", wi)),
    )


def _within_limits(hi: Sum) -> Sum:
    return hi.at_least(-HI_LIMIT).at_most(HI_LIMIT)


def climate_at(campaign: Campaign, hex_map: HexMap, at: Hex, zone: Zone | None = None) -> tuple[Sum, Sum, Sum]:
    """A hex's TI, HI and WI, before season, time and weather."""
    land = _land(locality_at(campaign, hex_map.id, at), zone)
    return Sum.of(*land.ti), _within_limits(Sum.of(*land.hi)), Sum.of(*land.wi)


def sky_over(campaign: Campaign, party: Party, locality: Locality, zone: Zone | None) -> Sky:
    """The conditions at any place, at the party's time and in its weather."""
    season = campaign.settings(Calendar).season(party.minute)
    return _sky(campaign, _land(locality, zone), season, part_of_day(party.minute), party.weather, party.wi)


@derived
def _sky(campaign: Campaign, land: _Land, season: Season, part: int, weather: str, running_wi: int) -> Sky:
    rules = campaign.settings(WeatherRules)
    kind = rules.kind(weather)
    dark = is_dark(part * PART_MINUTES)
    time = 0
    if dark:
        time = rules.dark
    elif part == AFTERNOON:
        time = rules.afternoon
    ti = Sum.of(*land.ti, (season, getattr(rules, season)), (DAY_PARTS[part], time), (kind.name, kind.ti))
    air = Sum.of(*land.hi)
    hi = _within_limits(air.plus((kind.name, kind.hi)))
    wi = Sum.of(*land.wi, ("running", running_wi))
    if kind.cold_name and ti.total <= rules.cold:
        return Sky(kind, kind.cold_name, kind.danger + kind.cold_danger, kind.wet, dark, ti, hi, wi)
    # The air's own dryness decides what falls, or a storm's moisture would rule out every dust storm.
    if kind.dry_name and air.total <= rules.dry:
        return Sky(kind, kind.dry_name, kind.danger, False, dark, ti, hi, wi)
    return Sky(kind, kind.name, kind.danger, kind.wet, dark, ti, hi, wi)


def sky_of(campaign: Campaign, party: Party) -> Sky:
    return sky_over(campaign, party, locality_at(campaign, party.map, party.hex), zone_of(campaign, party))


def chance_of_change(campaign: Campaign, sky: Sky) -> float:
    rules = campaign.settings(WeatherRules)
    return chance_to_meet(pool(rules.check), pool_of((), rules.changes_at - sky.wi.total), False)


def check_weather(draft: Draft, roller: Roller, party: Party, *, logged: bool) -> None:
    """Roll whether the party's weather holds or turns, as a part of the day ends."""
    rules = draft.settings(WeatherRules)
    sky = sky_of(draft, party)
    roll = roller.roll("weather.check", "Weather check", WORLD, pool(rules.check), role="routine", crits=False)
    check = Sum(((roll.dice, roll.total), *sky.wi.terms), roll.total + sky.wi.total)
    if check.total < rules.changes_at:
        draft.put(party.but(wi=party.wi + rules.rise))
        if logged:
            line = "The weather holds: its check is {check}, under {tn}."
            draft.log("weather.holds", "arithmetic", line, check=check, tn=rules.changes_at)
        return
    roll = roller.roll("weather.pick", "New weather", WORLD, pool(rules.pick), role="routine", crits=False)
    pick = Sum.of((roll.dice, roll.total), ("half of HI", int(sky.hi.total / 2)))
    party = draft.put(party.but(weather=rules.picked(pick.total).name, wi=rules.settled))
    if logged:
        line = "The weather turns: its check is {check}, and a roll of {pick} picks {weather}."
        public = "The weather: {weather}."
        draft.log(
            "weather.turns", "routine", line, public=public, check=check, pick=pick, weather=sky_of(draft, party).name
        )


def weather_names(campaign: Campaign) -> list[str]:
    """List the campaign's kinds of weather as a party meets them: rain is snow in the cold."""
    kinds = campaign.settings(WeatherRules).kinds
    names = [kind.name for kind in kinds] + [kind.cold_name for kind in kinds] + [kind.dry_name for kind in kinds]
    return list(dict.fromkeys(name.lower() for name in names if name))
