"""Playing the numbered trials of a plan."""

from functools import partial
from random import Random

from hexjourney.combat.encounters import CombatChoice
from hexjourney.core.campaign import Campaign
from hexjourney.core.draft import Draft
from hexjourney.core.journal import Line
from hexjourney.rehearsal.fights import FightTrial, play_fight, set_up_fight
from hexjourney.rehearsal.journeys import JourneyTrial, play_journey, set_up_journey
from hexjourney.rehearsal.plans import FightPlan, JourneyPlan
from hexjourney.rehearsal.tactics import answer
from hexjourney.rehearsal.trial_runner import DraftRunner, TrialRunner

AnyPlan = FightPlan | JourneyPlan
Trial = FightTrial | JourneyTrial
# Listing every ability is slow, and after this many fights there is no new one to see.
_SURVEYED = 12


def dice_for(seed: int, number: int) -> Random:
    return Random(f"{seed}/{number}")


class Trials:
    """Plays the trials of one plan.

    Refuses a plan that cannot be played. `start` is the campaign as every trial finds it.
    """

    def __init__(self, campaign: Campaign, plan: AnyPlan) -> None:
        self.plan = plan
        self.start = Draft(campaign)
        self.policy = partial(answer, plan)
        if isinstance(plan, FightPlan):
            set_up_fight(self.start, plan)
        else:
            self.start.put(campaign.settings(CombatChoice).but(board=False))
            self.itinerary = set_up_journey(self.start, plan)

    def play_on(self, runner: TrialRunner, seed: int, number: int) -> Trial:
        tie_breaker = Random(f"{seed}/{number}/tactics")
        if isinstance(self.plan, FightPlan):
            return play_fight(runner, self.plan, tie_breaker, number <= _SURVEYED)
        return play_journey(runner, self.plan, self.itinerary, tie_breaker)

    def runner(self, seed: int, number: int) -> DraftRunner:
        return DraftRunner(self.start, dice_for(seed, number), self.policy)

    def play(self, seed: int, number: int) -> Trial:
        runner = self.runner(seed, number)
        runner.campaign.keeps_journal = False
        return self.play_on(runner, seed, number)

    def log(self, seed: int, number: int) -> list[Line]:
        """Play a trial again for its journal lines, since no log is kept."""
        runner = self.runner(seed, number)
        self.play_on(runner, seed, number)
        return [line for _, line in runner.campaign.lines]
