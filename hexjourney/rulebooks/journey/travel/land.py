"""What Journey adds to terrain, zones, keys, table rows and obstacles."""

from typing import ClassVar, Literal, get_args

from pydantic import Field

from hexjourney.core.dice.notation import DiceOrBlank
from hexjourney.core.records import Value
from hexjourney.core.rulebook_numbers import Numbers
from hexjourney.world.obstacles import Effect, Obstacle
from hexjourney.world.terrain import Offset, Terrain

Position = Literal["navigation", "mobility", "survival", "awareness", "cunning", "endurance"]


POSITIONS: tuple[Position, ...] = get_args(Position)


class WorldPositions(Value):
    """What a place adds to the TN and the world's rank against each of the party's Positions."""

    navigation: Offset = 0
    mobility: Offset = 0
    survival: Offset = 0
    awareness: Offset = 0
    cunning: Offset = 0
    endurance: Offset = 0


_HOW_IT_PLAYS = {
    "creature": "If the world beats the party's Position, the creatures have surprise. If not, the party chooses.",
    "hazard": "If the world beats the party's Position, each character checks the skill against the TN.",
    "composite": "Each character checks until the results that meet the TN add up to the Composite TN.",
}
_FIELDS_BY_KIND = {
    "creature": ("position",),
    "hazard": ("position",),
    "composite": ("position", "ctn", "energy", "watches"),
}


class JourneyTerrain(Numbers):
    RULEBOOK: ClassVar[str] = "journey"
    energy: int = Field(1, ge=0, le=20)
    forage_tn: int = Field(6, ge=0, le=40, title="Forage TN")
    positions: WorldPositions = Field(default_factory=WorldPositions, title="The world's Positions")

    def phrases(self, host: Terrain) -> list[str]:
        return [f"energy {self.energy}"]


class JourneyPlace(Numbers):
    """What Journey adds to a zone or to a hex's key."""

    RULEBOOK: ClassVar[str] = "journey"
    positions: WorldPositions = Field(default_factory=WorldPositions, title="The world's Positions")


class JourneyRow(Numbers):
    RULEBOOK: ClassVar[str] = "journey"
    position: Position = Field("awareness", description="What the world rolls against. An obstacle has its own")


class JourneyEffect(Numbers):
    RULEBOOK: ClassVar[str] = "journey"
    energy: DiceOrBlank = ""
    watches: int = Field(0, ge=0, le=60)

    def phrases(self, host: Effect) -> list[str]:
        return [f"{amount} {name}" for name, amount in self if amount]


class JourneyObstacle(Numbers):
    RULEBOOK: ClassVar[str] = "journey"
    position: Position = Field("awareness", description="What the world rolls against")
    ctn: int = Field(40, ge=1, le=2000, title="Composite TN")
    energy: int = Field(1, ge=0, le=20, title="Base energy")
    watches: int = Field(0, ge=0, le=60, title="Extra watches")

    def fields_for(self, host: Obstacle) -> tuple[str, ...]:
        return _FIELDS_BY_KIND.get(host.kind, ())

    def phrases(self, host: Obstacle) -> list[str]:
        return [f"CTN {self.ctn}"] if host.kind == "composite" else []

    def advice(self, host: Obstacle) -> str:
        return _HOW_IT_PLAYS.get(host.kind, "")
