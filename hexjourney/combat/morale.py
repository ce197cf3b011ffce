"""Morale, flight and surrender, which any system may offer."""

from collections.abc import Sequence
from typing import ClassVar, Literal

from pydantic import Field

from hexjourney.combat.fight import Combatant, Fight, tell
from hexjourney.core.dice import Dice, chance_to_meet, pool, pool_of
from hexjourney.core.draft import Draft
from hexjourney.core.prompts import FOE_SIDE, Actor, Option, Roller
from hexjourney.core.records import HouseRules

FOES = Actor(FOE_SIDE, "The foes", FOE_SIDE)
_QUITTING = (Option("fled", "They flee", role="morale"), Option("surrendered", "They surrender", role="morale"))


class MoraleRules(HouseRules):
    KIND: ClassVar[str] = "morale_rules"
    TITLE: ClassVar[str] = "Morale"
    offered: bool = Field(True, title="Offer a morale roll when enough of the foes are down")
    share_down: float = Field(0.5, gt=0, le=1, title="Share of the foes who must be down")
    dice: Dice = Field("2d6", title="Morale dice")
    holds_on: int = Field(8, ge=0, le=100, title="The roll that holds them in the fight")


def shaken(draft: Draft, fight: Fight, foes: int, up: int) -> bool:
    """Whether to offer the fight's one morale roll, when `up` of its `foes` still fight."""
    rules = draft.settings(MoraleRules)
    return rules.offered and not fight.morale_tested and 0 < up <= foes * (1 - rules.share_down)


def check_morale(draft: Draft, roller: Roller, fight: Fight, up: Sequence[Combatant]) -> list[Combatant]:
    """Ask what the foes who are `up` do. Those returned have quit, and must leave the turn order."""
    rules = draft.settings(MoraleRules)
    draft.put(fight.but(morale_tested=True))
    dice = pool(rules.dice)
    holds = chance_to_meet(dice, pool_of((), rules.holds_on), False)
    odds = f"They hold on {rules.holds_on} or more, {holds:.0%} of the time."
    options = (Option("roll", "Roll morale", odds, role="morale"), Option("hold", "They fight on"), *_QUITTING)
    choice = roller.choose("fight.morale", "Morale", FOES, options, role="morale", hint=f"Still fighting: {len(up)}.")
    if choice == "roll":
        roll = roller.roll("fight.morale_roll", "Morale", FOES, dice, role="morale", crits=False)
        held = roll.total >= rules.holds_on
        verdict = "holds" if held else "breaks"
        line = "Morale {verdict}: {roll} against {needs}."
        draft.log("fight.morale", "morale", line, verdict=verdict, roll=roll, needs=rules.holds_on)
        if held:
            return []
        choice = roller.choose("fight.quit", "Broken morale", FOES, _QUITTING, role="morale")
    if choice == "hold":
        return []
    return [quit_fight(draft, who, "fled" if choice == "fled" else "surrendered") for who in up]


def quit_fight(draft: Draft, who: Combatant, how: Literal["fled", "surrendered"]) -> Combatant:
    """Mark someone as gone, and say so. The caller takes them out of the turn order."""
    does = "flees" if how == "fled" else "surrenders"
    tell(draft, f"fight.quits:{how}", "morale", "{who} {does}.", who, public=True, does=does)
    return draft.put(who.but(gone=how))
