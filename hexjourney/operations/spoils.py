"""What is left when a fight closes: the party's dropped gear, and the foes' loot."""

from collections import Counter
from collections.abc import Mapping, Sequence

from hexjourney.characters.character import Character
from hexjourney.characters.creatures import Creature
from hexjourney.characters.inventory import give
from hexjourney.characters.items import Item
from hexjourney.combat.fight import Combatant, Fight, Standing
from hexjourney.core.draft import Draft
from hexjourney.core.prompts import FOE_SIDE, PARTY_SIDE, Actor, Option, Roller

_PARTY = Actor(PARTY_SIDE, "The party", PARTY_SIDE)
_RECOVERY = (Option("take", "It is recovered"), Option("leave", "It is left behind"))


def recover_dropped(draft: Draft, roller: Roller, fight: Fight, *, held_the_field: bool) -> None:
    """Give dropped gear back to a party that won. Otherwise the GM is asked, so nothing is lost unnoticed."""
    if not fight.ground:
        return
    names = ", ".join(dropped.gear[0].item.name for dropped in fight.ground)
    taken = (
        held_the_field
        or roller.choose("gear.recover", "Dropped gear", _PARTY, _RECOVERY, role="routine", hint=names) == "take"
    )
    for dropped in fight.ground:
        owner = draft.find(Character, dropped.owner)
        if taken and owner:
            draft.put(dropped.taken_by(owner))
            line = "{who} recovers {item}."
            draft.log("gear.recovered", "routine", line, public=True, who=owner.name, item=dropped.gear[0].item.name)
        else:
            items = ", ".join(counted(gear.item.name, gear.count) for gear in dropped.gear)
            draft.log("gear.lost", "deed", "Left on the field: {items}.", public=True, items=items)


def counted(name: str, count: int) -> str:
    return name if count == 1 else f"{name} × {count}"


def share_loot(draft: Draft, roller: Roller, everyone: Sequence[Combatant], standings: Mapping[str, Standing]) -> None:
    """Offer the party the beaten foes' loot. Those who fled keep theirs."""
    beaten = (draft.find(Creature, who.source) for who in everyone if who.side == FOE_SIDE and who.gone != "fled")
    counts = Counter(id for creature in beaten if creature for id in creature.loot)
    loot = [(item, count) for id, count in counts.items() if (item := draft.find(Item, id))]
    able = (who for who in everyone if who.side == PARTY_SIDE and standings[who.id] == "up" and not who.gone)
    takers = [Option(who.id, f"{who.name} takes it") for who in able if draft.find(Character, who.id)]
    if not loot or not takers:
        return
    # Loot is weight, so leaving it comes first, which is also what an unattended party does.
    leave = Option("leave", "Leave it")
    options = [leave, *takers]
    if len(loot) > 1:
        options.append(Option("share", "Item by item"))
    names = ", ".join(counted(item.name, count) for item, count in loot)
    choice = roller.choose("loot.all", "Loot", _PARTY, options, role="routine", hint=names)
    for item, count in loot:
        name = counted(item.name, count)
        taker = (
            roller.choose("loot.item", f"Loot, {name}", _PARTY, [leave, *takers], role="routine")
            if choice == "share"
            else choice
        )
        if taker == "leave":
            draft.log("loot.left", "routine", "Loot left behind: {item}.", item=name)
            continue
        character = draft.get(Character, taker)
        for stack in [1] * count if item.container else [count]:
            character = give(character, item, stack)
        draft.put(character)
        draft.log("loot.taken", "deed", "{who} takes {item}.", public=True, who=character.name, item=name)
