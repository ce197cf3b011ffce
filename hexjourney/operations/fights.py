"""Beginning and closing a fight in any system."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from pydantic import Field

from hexjourney.characters.creatures import Creature, Group
from hexjourney.combat.board import board_for
from hexjourney.combat.carrying import bring_out
from hexjourney.combat.encounters import USUAL_FEET, CombatChoice, Encounter
from hexjourney.combat.fight import STAND_ALONE, Combatant, Fight, enter, roster
from hexjourney.combat.hiding import keep_unknown, keep_unnoticed
from hexjourney.combat.systems import is_running, system_for, system_named
from hexjourney.core.campaign import Campaign
from hexjourney.core.draft import Draft
from hexjourney.core.errors import Refusal
from hexjourney.core.manifests import rulebook_named
from hexjourney.core.procedures import Call, procedure
from hexjourney.core.prompts import Roller
from hexjourney.core.records import Value
from hexjourney.operations.mustering import living_characters, make_ready, minute_of, muster, roll_groups
from hexjourney.operations.spoils import counted, recover_dropped, share_loot

RESULTS = {
    "won": "The party wins",
    "lost": "The party is beaten",
    "fled": "The party flees",
    "surrendered": "The party surrenders",
    "ended": "The fight is broken off",
}


class Setup(Value):
    """A fight to begin. A saved `encounter` adds its foes, and gives whatever is left blank here.

    `surprised` holds sides and characters' ids. `afterwards` is called with `seconds` and `result`.
    """

    party: str = ""
    characters: tuple[str, ...] = ()
    groups: tuple[Group, ...] = ()
    allies: tuple[Group, ...] = ()
    encounter: str = ""
    name: str = ""
    system: str = ""
    distance: int | None = Field(None, ge=0, le=1000, description="In feet")
    board: bool | None = None
    surprised: tuple[str, ...] = ()
    hidden: bool = Field(False, description="Whether the foes begin hidden from the players")
    cover: str = Field("", description="The name by which the players know the foes")
    afterwards: Call | None = None


def open_fight(campaign: Campaign, party_id: str) -> Fight | None:
    """The party's fight, or with a blank id the one that has no party."""
    return next(iter(campaign.tagged(Fight, party_id or STAND_ALONE)), None)


def _named_for(foes: Sequence[Creature]) -> str:
    return ", ".join(counted(name, count) for name, count in Counter(foe.name for foe in foes).items())


@procedure("fight.begin")
def begin(draft: Draft, roller: Roller, /, *, setup: Setup | dict[str, Any]) -> Call:
    """Muster a fight. Its lines keep the party, time and hex of the draft's stamp."""
    setup = Setup.model_validate(setup)
    if open_fight(draft, setup.party):
        raise Refusal("A fight is already under way. End it first.")
    saved = draft.get(Encounter, setup.encounter) if setup.encounter else None
    system = setup.system or system_for(draft, saved)
    rulebook_named(system)
    characters = living_characters(draft, setup.characters)
    allies = roll_groups(draft, roller, setup.allies)
    foes = roll_groups(draft, roller, setup.groups + (saved.groups if saved else ()))
    if not foes:
        raise Refusal("There is nobody to fight: the foes are dead, deleted or number none.")
    if not characters and not allies:
        raise Refusal("There is nobody on the party's side to fight.")
    feet = saved.distance if saved else USUAL_FEET
    if setup.distance is not None:
        feet = setup.distance
    on = draft.settings(CombatChoice).board if setup.board is None else setup.board
    id = draft.new_id()
    fight = Fight(
        id=id,
        name=setup.name or (saved.name if saved else _named_for(foes)),
        system=system,
        party=setup.party,
        stamp=replace(draft.stamp, party=setup.party, fight=id),
        board=board_for(feet, len(characters) + len(allies) + len(foes), on),
        afterwards=setup.afterwards,
    )
    draft.put(fight)
    enter(draft, id)
    line = "Fight: {name}, at {feet} feet"
    draft.log("fight.begins", "scene", line, public="A fight begins", name=fight.name, feet=feet)
    muster(draft, id, [*characters, *allies], "party", surprised=setup.surprised)
    muster(draft, id, foes, "foes", surprised=setup.surprised, hidden=setup.hidden, cover=setup.cover.strip())
    return advance.call(fight=id)


@procedure("fight.advance")
def advance(draft: Draft, roller: Roller, /, *, fight: str) -> Call | None:
    """Start the fight if need be, and run on until someone must pick an action."""
    record = enter(draft, fight)
    system = system_named(record.system)
    if not record.started:
        make_ready(draft, roller, record, roster(draft, record))
        system.start(draft, roller, draft.put(record.but(started=True)))
    return system.advance(draft, roller, draft.get(Fight, fight))


@procedure("fight.close")
def close(draft: Draft, roller: Roller, /, *, fight: str) -> Call | None:
    """End a fight as it stands, decided or not. One whose rulebook is not installed is simply broken off."""
    record = enter(draft, fight)
    system = system_named(record.system) if is_running(record) else None
    result = (system.outcome(draft, record) if system else None) or "ended"
    seconds = system.close(draft, roller, record) if system else 0
    line = "{result} after {seconds} seconds"
    draft.log(f"fight.ends:{result}", "scene", line, public=True, result=RESULTS[result], seconds=float(seconds))
    record = draft.get(Fight, fight)
    everyone = roster(draft, record)
    if system:
        standings = {who.id: system.standing(draft, who) for who in everyone}
        recover_dropped(draft, roller, record, held_the_field=result == "won")
        if result == "won":
            share_loot(draft, roller, everyone, standings)
        for who in everyone:
            system.forget(draft, record, who)
    keep_unnoticed(draft, record)
    keep_unknown(draft, record, everyone)
    minute = minute_of(draft, record)
    for who in everyone:
        if record.started:
            bring_out(draft, record, who, minute)
        draft.delete(Combatant, who.id)
    draft.delete(Fight, fight)
    draft.stamp = replace(record.stamp, fight="")
    return record.afterwards and record.afterwards.with_arguments(seconds=seconds, result=result)
