"""What the trials of a fight add up to, with a verdict in plain words."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from hexjourney.characters.character import Character
from hexjourney.characters.creatures import Creature
from hexjourney.core.campaign import Campaign
from hexjourney.core.words import counted
from hexjourney.rehearsal.fights import FightTrial, fighters
from hexjourney.rehearsal.odds import Chance, Spread, percent
from hexjourney.rehearsal.plans import FightPlan, Plan, rulebook_for
from hexjourney.world.merged_tables import living

Grade = Literal["Easy", "Fair", "Hard", "Deadly", "Hopeless", "Stalemate"]
# Each grade's least chance of success, and its greatest chances of a death and of a scare.
_GRADES: tuple[tuple[Grade, float, float, float], ...] = (
    ("Easy", 0.97, 0.03, 0.25),
    ("Fair", 0.85, 0.15, 1),
    ("Hard", 0.6, 0.45, 1),
    ("Deadly", 0.15, 1, 1),
)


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
    """The odds of a rehearsed fight. `loss` includes `fled`. `terms` say what was rehearsed."""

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
    def character_table(self) -> tuple[tuple[str, ...], list[tuple[str | Chance, ...]]]:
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


def state_text(plan: Plan) -> str:
    return "fully rested" if plan.rested else "as they stand"


def tactics_lines(plan: Plan) -> list[str]:
    return [f"The party: {plan.ours.text}.", f"The foes: {plan.theirs.text}."]


def _fight_terms(campaign: Campaign, plan: FightPlan) -> list[str]:
    foes = ", ".join(f"{_name(campaign, each.creature)} × {each.count}" for each in living(campaign, plan.groups))
    sides = {"party": "the party", "foes": "the foes"}
    caught = ", ".join(sides.get(id) or _name(campaign, id) for id in plan.surprised)
    state = state_text(plan)
    board = "on" if plan.board else "off"
    able = fighters(campaign, plan)
    out = ", ".join(_name(campaign, id) for id in plan.characters if id not in able)
    return [
        f"{counted(len(able), 'character')}, {state}, against {foes}."
        + (f" Collapsed, and left out: {out}." if out else ""),
        f"{rulebook_for(campaign, plan).title}, from {plan.distance} feet, with the board {board}."
        + (f" Surprised: {caught}." if caught else ""),
        *tactics_lines(plan),
    ]


def fight_report(campaign: Campaign, plan: FightPlan, trials: Sequence[FightTrial]) -> FightReport:
    results = [trial.result for trial in trials]
    win, stalemate, fled = (Chance.of(each == result for each in results) for result in ("won", "ended", "fled"))
    down = Chance.of(any(outcome.down for outcome in trial.outcomes) for trial in trials)
    dead = Chance.of(any(outcome.dead for outcome in trial.outcomes) for trial in trials)
    people = []
    for id, outcomes in zip(
        fighters(campaign, plan), zip(*(trial.outcomes for trial in trials), strict=True), strict=True
    ):
        downs, deaths, wounds, healths = zip(*outcomes, strict=True)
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
