"""What the trials of a journey add up to, with a verdict in plain words."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from hexjourney.core.calendar import DAY_MINUTES, DAY_PARTS, PART_MINUTES
from hexjourney.core.words import counted
from hexjourney.rehearsal.journeys import JourneyTrial
from hexjourney.rehearsal.odds import Chance, Spread, deciles, percent
from hexjourney.rehearsal.plans import JourneyPlan
from hexjourney.rehearsal.reports import Grade, grade_of, state_text, tactics_lines
from hexjourney.rehearsal.trek import Trek, trek_class
from hexjourney.rehearsal.trials import Trials
from hexjourney.travel.party import present
from hexjourney.travel.protocol import travel_rules_of
from hexjourney.world.maps import HexMap

# A band needs no more trials than this to be smooth.
_BAND_TRIALS = 400
_NOTABLY_STRANDED = 0.05


class WalkerOdds(NamedTuple):
    """How one member fared over all the trials.

    `levels` is the (low, median, high) of each part of a day, among the trials that are still on the road.
    """

    name: str
    troubles: dict[str, Chance]
    dead: Chance
    levels: list[tuple[float, float, float]]


class ObstacleOdds(NamedTuple):
    """How often one obstacle was met, and how that went.

    `times` and `fights` are for each journey. `defeats` is the share of those fights not won.
    """

    name: str
    kind: str
    times: float
    fights: float
    defeats: float


@dataclass(frozen=True)
class JourneyReport:
    """The odds of a rehearsed journey.

    `days` and `lengths` are of the trials that arrive. `began` counts parts of a day, and `trek` names the rest.
    """

    trek: type[Trek]
    runs: int
    grade: Grade
    hexes: int
    began: int
    planned_days: float
    arrived: Chance
    beaten: Chance
    stranded: Chance
    lost: Chance
    troubles: dict[str, Chance]
    anyone_dead: Chance
    days: Spread | None
    lengths: list[float]
    obstacles: Spread
    fights: Spread
    people: list[WalkerOdds]
    met: list[ObstacleOdds]
    terms: list[str]

    @property
    def verdict(self) -> str:
        time = f", usually in {self.days.usual} days" if self.days else ""
        dead = self.anyone_dead.share
        sentences = [
            f"The party arrives {percent(self.arrived.share)} of the time{time}.",
            f"Someone dies on {percent(dead)} of journeys." if dead else "Nobody dies.",
        ]
        if self.stranded.share >= _NOTABLY_STRANDED:
            sentences.append(f"It is stranded {percent(self.stranded.share)} of the time.")
        return " ".join(sentences)

    @property
    def chances(self) -> dict[str, Chance]:
        return {
            "Arrives": self.arrived,
            "Beaten in a fight": self.beaten,
            "Is stranded": self.stranded,
            "Gets lost": self.lost,
            **{self.trek.TROUBLES[key]: chance for key, chance in self.troubles.items()},
            "Someone dies": self.anyone_dead,
        }

    @property
    def character_table(self) -> tuple[tuple[str, ...], list[tuple[str | Chance, ...]]]:
        """Headings, and a row for each character."""
        headings = "", *self.trek.MEMBER_TROUBLES.values(), "Dies"
        return headings, [(each.name, *each.troubles.values(), each.dead) for each in self.people]

    @property
    def figures(self) -> dict[str, Any]:
        """Every figure by its key, with those of the rulebook among the rest."""
        people = []
        for each in self.people:
            levels = {self.trek.METER: each.levels} if self.trek.METER else {}
            people.append({"name": each.name, **each.troubles, "dead": each.dead, **levels})
        shared = {key: value for key, value in vars(self).items() if key not in ("trek", "troubles")}
        return shared | self.troubles | {"people": people}


def _band(curves: Sequence[Sequence[int]], parts: int) -> list[tuple[float, float, float]]:
    columns = ([curve[part] for curve in curves if len(curve) > part] for part in range(parts + 1))
    return [deciles(sorted(column)) for column in columns if column]


def _met(trials: Sequence[JourneyTrial]) -> list[ObstacleOdds]:
    every = [each for trial in trials for each in trial.met]
    times = Counter((each.name, each.kind) for each in every)
    fought = Counter((each.name, each.kind) for each in every if each.result)
    won = Counter((each.name, each.kind) for each in every if each.result == "won")
    met = []
    for key, count in times.most_common():
        defeats = 1 - won[key] / fought[key] if fought[key] else 0
        met.append(ObstacleOdds(*key, count / len(trials), fought[key] / len(trials), defeats))
    return met


def _terms(source: Trials, plan: JourneyPlan) -> list[str]:
    """Say in a few sentences what was rehearsed."""
    party, route, minutes = source.itinerary
    number = source.start.get(HexMap, plan.map).number
    by = f" by {number(plan.via)}" if plan.via else ""
    time = travel_rules_of(source.start).time_text(minutes)
    packed = {"rations": plan.rations, "water": plan.water}
    load = [f"{count} {what} each" for what, count in packed.items() if count is not None]
    if plan.cargo:
        load.append(f"{plan.cargo:g} extra load each")
    return [
        f"{number(party.supposed)} to {number(route[-1])}{by}, the {plan.aim} way: "
        f"{counted(len(route), 'hex', 'hexes')}, or {time} if nothing goes wrong.",
        f"{party.name}, {state_text(plan)}, with {', '.join(load) or 'what they carry'}.",
        trek_class(source.start).habits_text(plan),
        *tactics_lines(plan),
    ]


def _walkers(source: Trials, trials: Sequence[JourneyTrial], days: float) -> list[WalkerOdds]:
    """Sum up each member's trials, and chart their levels for this many days."""
    keys = trek_class(source.start).MEMBER_TROUBLES
    people = []
    for index, character in enumerate(present(source.start, source.itinerary.party)):
        outcomes = [trial.people[index] for trial in trials]
        troubles = {key: Chance.of(key in outcome.troubles for outcome in outcomes) for key in keys}
        band = _band([outcome.levels for outcome in outcomes[:_BAND_TRIALS]], round(days * len(DAY_PARTS)))
        people.append(WalkerOdds(character.name, troubles, Chance.of(outcome.dead for outcome in outcomes), band))
    return people


def journey_report(source: Trials, plan: JourneyPlan, trials: Sequence[JourneyTrial]) -> JourneyReport:
    party, route, minutes = source.itinerary
    trek = trek_class(source.start)
    arrived = Chance.of(trial.ending == "arrived" for trial in trials)
    dead = Chance.of(any(each.dead for each in trial.people) for trial in trials)
    scare = Chance.of(trek.SCARE in trial.troubles for trial in trials)
    lengths = [trial.minutes / DAY_MINUTES for trial in trials if trial.ending == "arrived"]
    charted_days = Spread.of(lengths or [trial.minutes / DAY_MINUTES for trial in trials]).high
    return JourneyReport(
        trek=trek,
        runs=len(trials),
        grade=grade_of(arrived, dead, scare),
        hexes=len(route),
        began=party.minute // PART_MINUTES,
        planned_days=minutes / DAY_MINUTES,
        arrived=arrived,
        beaten=Chance.of(trial.ending == "beaten" for trial in trials),
        stranded=Chance.of(trial.ending == "stranded" for trial in trials),
        lost=Chance.of(trial.lost for trial in trials),
        troubles={key: Chance.of(key in trial.troubles for trial in trials) for key in trek.TROUBLES},
        anyone_dead=dead,
        days=Spread.of(lengths) if lengths else None,
        lengths=lengths,
        obstacles=Spread.of(len(trial.met) for trial in trials),
        fights=Spread.of(len([each for each in trial.met if each.result]) for trial in trials),
        people=_walkers(source, trials, charted_days),
        met=_met(trials),
        terms=_terms(source, plan),
    )
