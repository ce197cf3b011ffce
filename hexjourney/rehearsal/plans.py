"""What to rehearse, and how each side behaves."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field

from hexjourney.characters.character import Character
from hexjourney.characters.creatures import Group
from hexjourney.characters.harm import harm_of
from hexjourney.combat.encounters import Encounter
from hexjourney.combat.systems import system_for
from hexjourney.core.campaign import Campaign
from hexjourney.core.hexes import Hex
from hexjourney.core.manifests import Rulebook, rulebook_named
from hexjourney.core.records import Value
from hexjourney.core.rulebook_numbers import Extensible
from hexjourney.core.rules_choice import rulebook_name
from hexjourney.travel.party import Party, present
from hexjourney.travel.views import ImpendingFight
from hexjourney.world.obstacles import Obstacle

MOST_RUNS = 100_000
# Each choice of tactics, worded to follow "they".
TARGETS = {"nearest": "attack the nearest", "weakest": "attack the most hurt", "focus": "all attack one foe"}
DEFENCES = {"likely": "defend if it may work", "always": "always defend", "never": "never defend"}
FLIGHTS = {
    "never": "never flee",
    "morale": "roll morale",
    "hurt": "flee when badly hurt",
    "one": "flee once one is down",
    "half": "flee once half are down",
}
Days = Annotated[int, Field(ge=0, le=100)]


class Tactics(Value):
    target: Literal["nearest", "weakest", "focus"] = "nearest"
    defend: Literal["likely", "always", "never"] = "likely"
    flee: Literal["never", "morale", "hurt", "one", "half"] = "never"
    powers: bool = Field(True, title="Use powers and healing")
    keep_away: bool = Field(False, title="Archers fall back", description="From a foe who comes next to them")

    @property
    def text(self) -> str:
        parts = [TARGETS[self.target], DEFENCES[self.defend], FLIGHTS[self.flee]]
        parts.append("use powers" if self.powers else "use no powers")
        if self.keep_away:
            parts.append("keep archers back")
        return ", ".join(parts)


class Plan(Value):
    """What to rehearse. The same plan, campaign, seed and trial number always give the same trial."""

    name: str = ""
    rested: bool = Field(False, title="Fully rested", description="With no harm or fatigue")
    ours: Tactics = Field(default_factory=Tactics, title="The party's tactics")
    theirs: Tactics = Field(default_factory=lambda: Tactics(flee="morale"), title="The foes' tactics")


class FightPlan(Plan):
    characters: tuple[str, ...] = ()
    groups: tuple[Group, ...] = Field((), title="Foes")
    system: str = Field("", title="Combat system")
    distance: int = Field(30, ge=5, le=1000, title="Distance (feet)")
    surprised: tuple[str, ...] = ()
    board: bool = Field(False, title="On the battle board", description="Flanks and crowding count, but it is slower")


class JourneyPlan(Extensible, Plan):
    """A journey to rehearse.

    With no `party`, one is made of every living character. A blank start or load is as the party has it.
    """

    HOST: ClassVar[str] = "journey_plan"
    party: str = ""
    map: str = ""
    start: Hex | None = Field(None, title="From")
    goal: Hex | None = Field(None, title="To")
    via: Hex | None = Field(None, title="By way of")
    aim: str = Field("fastest", title="Route")
    rations: Days | None = Field(None, title="Rations each", description="Blank is what they carry now")
    water: Days | None = Field(None, title="Water each", description="Blank is what they carry now")
    cargo: float = Field(0, ge=0, le=100, title="Extra load each", description="Treasure or trade goods")
    creatures: Literal["avoid", "fight"] = "avoid"
    ours: Tactics = Field(default_factory=lambda: Tactics(flee="half"), title="The party's tactics")


def rulebook_for(campaign: Campaign, plan: FightPlan) -> Rulebook:
    """The rulebook that a plan names, or else the campaign's. Refuses if it is not installed."""
    return rulebook_named(plan.system or rulebook_name(campaign))


def company(campaign: Campaign, party: Party | None) -> tuple[str, ...]:
    """Who is with the party or, with none, every living character."""
    people = present(campaign, party) if party else campaign.all(Character)
    return tuple(each.id for each in people if not harm_of(campaign, each.id).dead)


def encounter_plan(campaign: Campaign, encounter: Encounter, party: Party | None) -> FightPlan:
    return FightPlan().but(
        name=encounter.name,
        characters=company(campaign, party),
        groups=encounter.groups,
        system=system_for(campaign, encounter),
        distance=encounter.distance,
    )


def obstacle_plan(campaign: Campaign, obstacle: Obstacle, party: Party | None) -> FightPlan:
    saved = campaign.find(Encounter, obstacle.encounter) or Encounter(id="", name=obstacle.name)
    return encounter_plan(campaign, saved.but(name=obstacle.name, groups=obstacle.groups + saved.groups), party)


def meeting_plan(campaign: Campaign, party: Party, obstacle: Obstacle, fight: ImpendingFight) -> FightPlan:
    """Plan the fight that the creatures in the party's way would be, if it began now."""
    plan = obstacle_plan(campaign, obstacle.but(groups=fight.groups), party)
    return plan.but(characters=fight.characters, distance=max(5, fight.feet), surprised=fight.surprised)
