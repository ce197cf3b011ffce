"""Indivisible's health: wounds, which count down to 0."""

from hexjourney.combat.fight import Combatant
from hexjourney.combat.health import Day
from hexjourney.combat.points import PointsHealth
from hexjourney.core.campaign import Campaign
from hexjourney.core.draft import Draft
from hexjourney.rulebooks.indivisible.sheet import IndivisibleHarm, IndivisibleRules, sheet_of
from hexjourney.rulebooks.indivisible.state import release


class IndivisibleHealth(PointsHealth):
    def hurt(self, draft: Draft, who: Combatant, amount: int) -> None:
        """Deal damage that Soak has had its share of. Any at all ends a grapple."""
        super().hurt(draft, who, amount)
        if amount > 0:
            release(draft, who)

    def set_gauge(self, draft: Draft, who: Combatant, gauge: str, value: int) -> None:
        if value < self.left(draft, who):
            release(draft, who)
        super().set_gauge(draft, who, gauge, value)

    def road_scale(self, campaign: Campaign) -> float:
        return campaign.settings(IndivisibleRules).road_damage / 100

    def regained(self, campaign: Campaign, day: Day) -> int:
        rules = campaign.settings(IndivisibleRules)
        return {"wanting": 0, "none": rules.road_healing, "camp": rules.camp_healing, "haven": rules.haven_healing}[day]


HEALTH = IndivisibleHealth(IndivisibleHarm, "Wounds", lambda campaign, who: sheet_of(campaign, who.source).wounds)
