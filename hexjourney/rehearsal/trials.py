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
from hexjourney.rehearsal.stage import DraftStage, TrialStage
from hexjourney.rehearsal.tactics import answer

AnyPlan = FightPlan | JourneyPlan
Trial = FightTrial | JourneyTrial
# Listing every ability is slow, and after this many fights there is no new one to see.
_SURVEYED = 12


def dice_for(seed: int, number: int) -> Random:
    return Random(f"{seed}/{number}")


class Trials:
    """Refuses a plan that cannot be played. `start` is the campaign as every trial finds it."""

    def __init__(self, campaign: Campaign, plan: AnyPlan) -> None:
        self.plan = plan
        self.start = Draft(campaign)
        self.policy = partial(answer, plan)
        if isinstance(plan, FightPlan):
            set_up_fight(self.start, plan)
        else:
            self.start.put(campaign.settings(CombatChoice).but(board=False))
            self.itinerary = set_up_journey(self.start, plan)

    def play_on(self, stage: TrialStage, seed: int, number: int) -> Trial:
        tie_breaker = Random(f"{seed}/{number}/tactics")
        if isinstance(self.plan, FightPlan):
            return play_fight(stage, self.plan, tie_breaker, number <= _SURVEYED)
        return play_journey(stage, self.plan, self.itinerary, tie_breaker)

    def stage(self, seed: int, number: int) -> DraftStage:
        return DraftStage(self.start, dice_for(seed, number), self.policy)

    def play(self, seed: int, number: int) -> Trial:
        stage = self.stage(seed, number)
        stage.campaign.keeps_journal = False
        return self.play_on(stage, seed, number)

    def log(self, seed: int, number: int) -> list[Line]:
        """No log is kept, since any trial can be played again."""
        stage = self.stage(seed, number)
        self.play_on(stage, seed, number)
        return [line for _, line in stage.campaign.lines]
