"""A rehearsal in progress: the trials still to hand out, and those that are in."""

from collections.abc import Sequence
from itertools import takewhile
from typing import Any, NamedTuple

from hexjourney.characters.creatures import Creature
from hexjourney.combat.encounters import MAX_COMBATANTS
from hexjourney.core.campaign import Campaign
from hexjourney.core.dice import pool
from hexjourney.core.errors import Refusal
from hexjourney.rehearsal.journey_reports import JourneyReport, journey_report
from hexjourney.rehearsal.plans import MOST_RUNS, FightPlan
from hexjourney.rehearsal.reports import FightReport, fight_report
from hexjourney.rehearsal.trials import AnyPlan, Trial, Trials
from hexjourney.world.merged_tables import living

Report = FightReport | JourneyReport
RANKS = {"worst": 1, "typical": 0.5, "best": 0}
COUNTS = (1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 14, 16, 20, 25, 30, 40, 60)
# A sweep stops at the first count that the party beats no more often than this.
_BEYOND_HOPE = 0.25


class Batch(NamedTuple):
    """Trials of the job's plan at `place`. They are numbered from 1."""

    place: int
    numbers: range


class Job:
    """`runs` trials of each plan, which sharpen together. `campaign` is a snapshot.

    One thread may hand out and add while another reads.
    """

    def __init__(self, campaign: Campaign, plans: Sequence[AnyPlan], runs: int, seed: int) -> None:
        if not 1 <= runs <= MOST_RUNS:
            raise Refusal(f"A rehearsal takes from 1 to {MOST_RUNS:,} runs.")
        self.campaign = campaign
        self.plans = plans
        self.runs = runs
        self.seed = seed
        self.sources = [Trials(campaign, plan) for plan in plans]
        self._handed = [0] * len(plans)
        self._trials: list[dict[int, Trial]] = [{} for _ in plans]

    def _next_place(self) -> int:
        return self._handed.index(min(self._handed))

    def hand_out(self, most: int) -> Batch | None:
        place = self._next_place()
        first = self._handed[place] + 1
        self._handed[place] = min(self.runs, self._handed[place] + most)
        return Batch(place, range(first, self._handed[place] + 1)) if first <= self.runs else None

    def add(self, batch: Batch, trials: Sequence[Trial]) -> None:
        self._trials[batch.place].update(dict(zip(batch.numbers, trials, strict=True)))

    @property
    def _wanted(self) -> list[dict[int, Trial]]:
        return self._trials

    @property
    def played(self) -> int:
        return sum(map(len, self._wanted))

    @property
    def progress(self) -> float:
        return self.played / (self.runs * len(self._wanted))

    def trials(self, place: int = 0) -> dict[int, Trial]:
        """Give a plan's trials by number, in order, however the workers shared them."""
        done = self._trials[place].copy()
        return {number: done[number] for number in sorted(done)}

    def ranked(self, rank: str, place: int = 0) -> int:
        """The number of the trial that is worst, typical or best for the party."""
        trials = self.trials(place)
        return sorted(trials, key=lambda number: trials[number].badness)[int(RANKS[rank] * (len(trials) - 1))]

    def report(self, place: int = 0) -> Report | None:
        trials: list[Any] = list(self.trials(place).values())
        plan = self.plans[place]
        source = self.sources[place]
        if not trials:
            return None
        if isinstance(plan, FightPlan):
            return fight_report(source.start, plan, trials)
        return journey_report(source, plan, trials)


class Sweep(Job):
    """The same fight with more and more of its most numerous foe."""

    def __init__(self, campaign: Campaign, plan: FightPlan, runs: int, seed: int) -> None:
        Trials(campaign, plan)
        groups = living(campaign, plan.groups)
        common = [group for group in groups if not campaign.get(Creature, group.creature).unique]
        if not common:
            raise Refusal("Each of these foes is unique, so there is no number to vary.")
        varied = max(common, key=lambda group: pool(group.count).average)
        others = tuple(group for group in groups if group is not varied)
        room = MAX_COMBATANTS - len(plan.characters) - sum(pool(group.count).maximum for group in others)
        self.creature = campaign.get(Creature, varied.creature).name
        self.alone = not others
        self.counts = [count for count in COUNTS if count <= max(1, room)]
        plans = [plan.but(groups=(*others, varied.but(count=str(count)))) for count in self.counts]
        super().__init__(campaign, plans, runs, seed)
        self._last = len(plans) - 1

    def _next_place(self) -> int:
        return next((place for place in range(self._last) if self._handed[place] < self.runs), self._last)

    def add(self, batch: Batch, trials: Sequence[Trial]) -> None:
        super().add(batch, trials)
        done: list[Any] = list(self._trials[batch.place].values())
        won = [trial for trial in done if trial.result == "won"]
        if len(done) == self.runs and len(won) <= _BEYOND_HOPE * self.runs:
            self._last = min(self._last, batch.place)

    @property
    def _wanted(self) -> list[dict[int, Trial]]:
        return self._trials[: self._last + 1]

    def rows(self) -> dict[int, FightReport]:
        reports = {count: self.report(place) for place, count in enumerate(self.counts[: self._last + 1])}
        return {count: report for count, report in reports.items() if isinstance(report, FightReport)}

    def verdict(self, rows: dict[int, FightReport]) -> str:
        beside = "" if self.alone else ", beside the other foes"
        done = {count: report.grade for count, report in rows.items() if report.runs == self.runs}
        fair = list(takewhile(lambda count: done.get(count) in ("Easy", "Fair"), rows))
        if len(fair) < len(rows) and self.counts[len(fair)] in done:
            if not fair:
                return f"Even one {self.creature} is more than a fair fight{beside}."
            return f"{self.creature} × {fair[-1]} is the most that makes a fair fight{beside}."
        return f"{self.creature} × {fair[-1]} is still no worse than a fair fight{beside}." if fair else "Counting…"
