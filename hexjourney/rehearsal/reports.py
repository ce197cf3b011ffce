"""What a plan's trials add up to, with a verdict in plain words."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from hexjourney.characters.character import Character
from hexjourney.characters.creatures import Creature
from hexjourney.core.campaign import Campaign
from hexjourney.core.words import applying, counted
from hexjourney.rehearsal.fights import FightTrial, fighters
from hexjourney.rehearsal.journeys import JourneyTrial
from hexjourney.rehearsal.odds import Chance, Spread, deciles, percent
from hexjourney.rehearsal.plans import FightPlan, JourneyPlan, Plan, rulebook_for
from hexjourney.rehearsal.trials import Trials
from hexjourney.rulebooks.journey.travel.hours import WATCHES_A_DAY, watch_at, watches_text
from hexjourney.travel.party import present
from hexjourney.world.maps import HexMap
from hexjourney.world.merged_tables import living

Grade = Literal["Easy", "Fair", "Hard", "Deadly", "Hopeless", "Stalemate"]
# Each grade's least chance of success, and its greatest chances of a death and of a scare.
_GRADES: tuple[tuple[Grade, float, float, float], ...] = (
    ("Easy", 0.97, 0.03, 0.25),
    ("Fair", 0.85, 0.15, 1),
    ("Hard", 0.6, 0.45, 1),
    ("Deadly", 0.15, 1, 1),
)
# A band needs no more trials than this to be smooth.
_BAND_TRIALS = 400


def grade_of(success: Chance, death: Chance, scare: Chance) -> Grade:
    for grade, least, deaths, scares in _GRADES:
        if success.share >= least and death.share <= deaths and scare.share <= scares:
            return grade
    return "Hopeless"


class FighterOdds(NamedTuple):
    name: str
    down: Chance
    dead: Chance
    wounds: Spread
    health: Spread


@dataclass(frozen=True)
class FightReport:
    """`loss` includes `fled`. `terms` say what was rehearsed."""

    runs: int
    grade: Grade
    win: Chance
    loss: Chance
    stalemate: Chance
    fled: Chance
    anyone_down: Chance
    anyone_dead: Chance
    turns: Spread
    seconds: Spread
    lengths: list[float]
    people: list[FighterOdds]
    unused: list[str]
    terms: list[str]

    @property
    def verdict(self) -> str:
        if self.grade == "Stalemate":
            return f"Neither side can finish the other in {percent(self.stalemate.share)} of fights."
        wins = f"The party wins {percent(self.win.share)} of the time"
        down = self.anyone_down
        dead = self.anyone_dead
        if not down.share:
            return f"{wins}, and nobody goes down."
        dies = f"someone dies in {percent(dead.share)}" if dead.share else "nobody dies"
        return f"{wins}. Someone goes down in {percent(down.share)} of fights, and {dies}."

    @property
    def roll_call(self) -> tuple[tuple[str, ...], list[tuple[str | Chance, ...]]]:
        """Headings, and a row for each character. Not every rulebook counts wounds apart from health."""
        if any(each.wounds.mean for each in self.people):
            headings = "", "Goes down", "Dies", "Wounds", "Health left"
            return headings, [(*each[:3], str(each.wounds), percent(each.health.mean)) for each in self.people]
        return ("", "Goes down", "Dies", "Health left"), [
            (*each[:3], percent(each.health.mean)) for each in self.people
        ]

    @property
    def chances(self) -> dict[str, Chance]:
        rare = {"Loses by fleeing": self.fled, "Stalemate": self.stalemate}
        usual = {"Someone goes down": self.anyone_down, "Someone dies": self.anyone_dead}
        return {"Wins": self.win, "Loses": self.loss} | {k: v for k, v in rare.items() if v.share} | usual


def _name(campaign: Campaign, source: str) -> str:
    return (campaign.find(Character, source) or campaign.get(Creature, source)).name


def _unused(campaign: Campaign, trials: Sequence[FightTrial]) -> list[str]:
    """A line for each fighter with weapons or powers that no trial used."""
    known = frozenset().union(*{trial.known for trial in trials})
    idle: dict[str, list[str]] = {}
    for source, ability in sorted(known.difference(*{trial.used for trial in trials})):
        idle.setdefault(_name(campaign, source), []).append(ability)
    return [f"{name}: {', '.join(dict.fromkeys(abilities))}" for name, abilities in idle.items()]


def _state(plan: Plan) -> str:
    return "fully rested" if plan.rested else "as they stand"


def _tactics(plan: Plan) -> list[str]:
    return [f"The party: {plan.ours.text}.", f"The foes: {plan.theirs.text}."]


def _fight_terms(campaign: Campaign, plan: FightPlan) -> list[str]:
    foes = ", ".join(f"{_name(campaign, each.creature)} × {each.count}" for each in living(campaign, plan.groups))
    sides = {"party": "the party", "foes": "the foes"}
    caught = ", ".join(sides.get(id) or _name(campaign, id) for id in plan.surprised)
    state = _state(plan)
    board = "on" if plan.board else "off"
    able = fighters(campaign, plan)
    out = ", ".join(_name(campaign, id) for id in plan.characters if id not in able)
    return [
        f"{counted(len(able), 'character')}, {state}, against {foes}."
        + (f" Collapsed, and left out: {out}." if out else ""),
        f"{rulebook_for(campaign, plan).title}, from {plan.distance} feet, with the board {board}."
        + (f" Surprised: {caught}." if caught else ""),
        *_tactics(plan),
    ]


def fight_report(campaign: Campaign, plan: FightPlan, trials: Sequence[FightTrial]) -> FightReport:
    results = [trial.result for trial in trials]
    win, stalemate, fled = (Chance.of(each == result for each in results) for result in ("won", "ended", "fled"))
    down = Chance.of(any(fate.down for fate in trial.fates) for trial in trials)
    dead = Chance.of(any(fate.dead for fate in trial.fates) for trial in trials)
    people = []
    for id, fates in zip(fighters(campaign, plan), zip(*(trial.fates for trial in trials), strict=True), strict=True):
        downs, deaths, wounds, healths = zip(*fates, strict=True)
        name = _name(campaign, id)
        people.append(FighterOdds(name, Chance.of(downs), Chance.of(deaths), Spread.of(wounds), Spread.of(healths)))
    lengths = [trial.seconds for trial in trials]
    return FightReport(
        runs=len(trials),
        grade="Stalemate" if stalemate.share >= 0.5 else grade_of(win, dead, down),
        win=win,
        loss=Chance.of(each not in ("won", "ended") for each in results),
        stalemate=stalemate,
        fled=fled,
        anyone_down=down,
        anyone_dead=dead,
        turns=Spread.of(trial.turns for trial in trials),
        seconds=Spread.of(lengths),
        lengths=lengths,
        people=people,
        unused=_unused(campaign, trials),
        terms=_fight_terms(campaign, plan),
    )


class Walker(NamedTuple):
    """`energy` is the (low, median, high) of each watch, among the trials that are still on the road."""

    name: str
    exhausted: Chance
    collapsed: Chance
    dead: Chance
    energy: list[tuple[float, float, float]]


class Met(NamedTuple):
    """`times` and `fights` are for each journey. `defeats` is the share of those fights not won."""

    name: str
    kind: str
    times: float
    fights: float
    defeats: float


@dataclass(frozen=True)
class JourneyReport:
    """`days` and `lengths` are of the trials that arrive. It begins at watch `began`."""

    runs: int
    grade: Grade
    hexes: int
    began: int
    planned_days: float
    arrived: Chance
    beaten: Chance
    stranded: Chance
    lost: Chance
    exhausted: Chance
    out_of_food: Chance
    out_of_water: Chance
    anyone_dead: Chance
    days: Spread | None
    lengths: list[float]
    obstacles: Spread
    fights: Spread
    people: list[Walker]
    met: list[Met]
    terms: list[str]

    @property
    def verdict(self) -> str:
        time = f", usually in {self.days.usual} days" if self.days else ""
        dead = self.anyone_dead.share
        dies = f"Someone dies on {percent(dead)} of journeys." if dead else "Nobody dies."
        stuck = f" It is stranded {percent(self.stranded.share)} of the time." if self.stranded.share >= 0.05 else ""
        return f"The party arrives {percent(self.arrived.share)} of the time{time}. {dies}{stuck}"

    @property
    def chances(self) -> dict[str, Chance]:
        return {
            "Arrives": self.arrived,
            "Beaten in a fight": self.beaten,
            "Is stranded": self.stranded,
            "Gets lost": self.lost,
            "Someone is exhausted": self.exhausted,
            "Runs out of food": self.out_of_food,
            "Runs out of water": self.out_of_water,
            "Someone dies": self.anyone_dead,
        }


def _band(curves: Sequence[Sequence[int]], watches: int) -> list[tuple[float, float, float]]:
    columns = ([curve[watch] for curve in curves if len(curve) > watch] for watch in range(watches + 1))
    return [deciles(sorted(column)) for column in columns if column]


def _met(trials: Sequence[JourneyTrial]) -> list[Met]:
    every = [each for trial in trials for each in trial.met]
    times = Counter((name, kind) for name, kind, _ in every)
    fought = Counter((name, kind) for name, kind, result in every if result)
    won = Counter((name, kind) for name, kind, result in every if result == "won")
    return [
        Met(*key, count / len(trials), fought[key] / len(trials), 1 - won[key] / fought[key] if fought[key] else 0)
        for key, count in times.most_common()
    ]


def _journey_terms(source: Trials, plan: JourneyPlan) -> list[str]:
    party, route, watches = source.itinerary
    number = source.start.get(HexMap, plan.map).number
    by = f" by {number(plan.via)}" if plan.via else ""
    load = [
        f"{count} {what} each"
        for what, count in (("rations", plan.rations), ("water", plan.water))
        if count is not None
    ]
    if plan.cargo:
        load.append(f"{plan.cargo:g} extra load each")
    habits = [f"{plan.creatures} creatures", "rest when worn" if plan.careful else "press on when worn"]
    habits += applying({"restock at havens": plan.restock, "forage at need": plan.forage})
    return [
        f"{number(party.supposed)} to {number(route[-1])}{by}, the {plan.aim} way: "
        f"{counted(len(route), 'hex', 'hexes')}, or {watches_text(watches)} if nothing goes wrong.",
        f"{party.name}, {_state(plan)}, with {', '.join(load) or 'what they carry'}.",
        f"From midnight they {', '.join(party.routine)}. They {', '.join(habits)}.",
        *_tactics(plan),
    ]


def journey_report(source: Trials, plan: JourneyPlan, trials: Sequence[JourneyTrial]) -> JourneyReport:
    party, route, watches = source.itinerary
    arrived = Chance.of(trial.ending == "arrived" for trial in trials)
    dead = Chance.of(any(each.dead for each in trial.people) for trial in trials)
    exhausted = Chance.of(any(each.exhaustion for each in trial.people) for trial in trials)
    lengths = [trial.watches / WATCHES_A_DAY for trial in trials if trial.ending == "arrived"]
    longest = round(WATCHES_A_DAY * Spread.of(lengths or [trial.watches / WATCHES_A_DAY for trial in trials]).high)
    people = []
    for character, own in zip(present(source.start, party), zip(*(t.people for t in trials), strict=True), strict=True):
        energy, *troubles = zip(*own, strict=True)
        tired, collapsed, died = map(Chance.of, troubles)
        people.append(Walker(character.name, tired, collapsed, died, _band(energy[:_BAND_TRIALS], longest)))
    return JourneyReport(
        runs=len(trials),
        grade=grade_of(arrived, dead, exhausted),
        hexes=len(route),
        began=watch_at(party.minute),
        planned_days=watches / WATCHES_A_DAY,
        arrived=arrived,
        beaten=Chance.of(trial.ending == "beaten" for trial in trials),
        stranded=Chance.of(trial.ending == "stranded" for trial in trials),
        lost=Chance.of(trial.lost for trial in trials),
        exhausted=exhausted,
        out_of_food=Chance.of(trial.hungry for trial in trials),
        out_of_water=Chance.of(trial.thirsty for trial in trials),
        anyone_dead=dead,
        days=Spread.of(lengths) if lengths else None,
        lengths=lengths,
        obstacles=Spread.of(len(trial.met) for trial in trials),
        fights=Spread.of(sum(bool(each[2]) for each in trial.met) for trial in trials),
        people=people,
        met=_met(trials),
        terms=_journey_terms(source, plan),
    )
