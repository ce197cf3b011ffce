"""Carrying health from one rulebook to another, and a unique creature's from one fight to the next."""

from typing import Any, ClassVar

from pydantic import Field

from hexjourney.characters.creatures import Creature
from hexjourney.characters.harm import Condition, Harm, harm_of, unhurt
from hexjourney.combat.casualties import standing
from hexjourney.combat.conditions import keep_conditions, outlasting
from hexjourney.combat.fight import Combatant, Fight, tell
from hexjourney.combat.health import HealthRules, counting_rulebook, health_named, share_left
from hexjourney.core.calendar import DAY_MINUTES
from hexjourney.core.campaign import Campaign
from hexjourney.core.draft import Draft
from hexjourney.core.manifests import installed
from hexjourney.core.records import HouseRules, Record
from hexjourney.core.rules_choice import rulebook_name

# A rulebook's harm record, without its id.
Wounds = dict[str, Any]


class UniqueFoeRules(HouseRules):
    KIND: ClassVar[str] = "unique_foe_rules"
    TITLE: ClassVar[str] = "Unique creatures"
    healing: int = Field(10, ge=0, le=100, title="Health regained in a day between fights (%)")


class FormerWounds(Record):
    """A character's wounds as other rulebooks last counted them, so that going back to one rounds nothing.

    No rule of play reads it. `share` is the health that they had left just after it was made.
    """

    KIND: ClassVar[str] = "former_wounds"
    by_rulebook: dict[str, Wounds]
    share: float = Field(ge=0, le=1)
    dead: bool = False


class CreatureWounds(Record):
    """How a unique creature left its last fight, under its id. `minute` is when that was."""

    KIND: ClassVar[str] = "creature_wounds"
    rulebook: str
    wounds: Wounds
    share: float = Field(ge=0, le=1)
    minute: int
    conditions: tuple[Condition, ...] = ()


def _take_wounds(draft: Draft, health: HealthRules, who: Combatant) -> Wounds:
    """Delete someone's harm record, and return it. It is empty for the unhurt."""
    record = draft.find(health.HARM, who.id)
    if record is None:
        return {}
    draft.delete(health.HARM, who.id)
    return {} if record == unhurt(health.HARM, who.id) else record.model_dump(mode="json", exclude={"id"})


def _put_wounds(draft: Draft, health: HealthRules, who: Combatant, wounds: Wounds) -> None:
    draft.put(health.HARM.model_validate(wounds | {"id": who.id}))


def _carry(draft: Draft, who: Combatant, old: str, new: str, *, remember: bool) -> None:
    """Have a character's share of health counted by a new rulebook. The old one's record goes, if it is installed."""
    former = draft.find(FormerWounds, who.id)
    dead = harm_of(draft, who.id).dead
    # The wounds that killed someone do not come back to them once they are raised.
    raised = former is not None and former.dead and not dead
    by_rulebook = dict(former.by_rulebook) if former and not raised else {}
    earlier = by_rulebook.pop(new, None)
    wounds: Wounds = {}
    if old in installed():
        share = share_left(draft, health_named(old), who)
        wounds = _take_wounds(draft, health_named(old), who)
    elif standing(draft, who) != "up":
        share = 0
    else:
        share = former.share if former else 1
    unchanged = former is not None and former.share == share
    health = health_named(new)
    if earlier is not None:
        _put_wounds(draft, health, who, earlier)
    else:
        # Wounds may have been left there while the rulebook was not installed, and then the worse counts.
        share = min(share, share_left(draft, health, who))
    if not (earlier is not None and unchanged) and (share < 1 or earlier):
        health.set_share(draft, who, share)
    if not unchanged:
        by_rulebook = {}
    if remember and wounds:
        by_rulebook[old] = wounds
    if by_rulebook:
        draft.put(FormerWounds(id=who.id, by_rulebook=by_rulebook, share=share_left(draft, health, who), dead=dead))
    elif former:
        draft.delete(FormerWounds, who.id)


def _count_by(draft: Draft, who: Combatant, rulebook: str, *, remember: bool) -> None:
    old = counting_rulebook(draft, who.id)
    if rulebook not in installed():
        return
    if old != rulebook:
        _carry(draft, who, old, rulebook, remember=remember)
    harm = harm_of(draft, who.id)
    foreign = "" if rulebook == rulebook_name(draft) else rulebook
    if harm.rulebook != foreign:
        draft.put(harm.but(rulebook=foreign))


def come_home(draft: Draft, who: Combatant, *, remember: bool = False) -> None:
    """Have a character's health counted by the campaign's rulebook."""
    _count_by(draft, who, rulebook_name(draft), remember=remember)


def share_by(campaign: Campaign, kept: CreatureWounds, minute: int) -> float:
    """The share of its health that a unique creature has got back to by this minute."""
    days = max(0, minute - kept.minute) // DAY_MINUTES
    return min(1, kept.share + days * campaign.settings(UniqueFoeRules).healing / 100)


def bring_in(draft: Draft, fight: Fight, who: Combatant, minute: int) -> None:
    """Give someone who enters a fight the harm that they carry, in that fight's system."""
    if who.is_character:
        _count_by(draft, who, fight.system, remember=True)
        return
    kept = draft.find(CreatureWounds, who.source)
    creature = draft.find(Creature, who.source) if kept else None
    if kept is None or creature is None or not creature.unique:
        return
    keep_conditions(draft, who.id, outlasting(kept.conditions, max(0, minute - kept.minute)))
    share = share_by(draft, kept, minute)
    if share < 1:
        health = health_named(fight.system)
        if kept.rulebook == fight.system:
            _put_wounds(draft, health, who, kept.wounds)
        if kept.rulebook != fight.system or share != kept.share or not share:
            health.set_share(draft, who, share)
        line = "{who} is still hurt, with {percent}% of its health."
        tell(draft, "fight.still_hurt", "harm", line, who, percent=round(100 * share))


def bring_out(draft: Draft, fight: Fight, who: Combatant, minute: int) -> None:
    """Carry a character's harm home, keep a unique creature's, and drop any other's."""
    if who.is_character:
        come_home(draft, who)
        return
    if fight.system in installed():
        health = health_named(fight.system)
        creature = draft.find(Creature, who.source)
        if creature and creature.unique:
            _keep_creature(draft, fight, who, creature, minute)
        draft.delete(health.HARM, who.id)
    draft.delete(Harm, who.id)


def _keep_creature(draft: Draft, fight: Fight, who: Combatant, creature: Creature, minute: int) -> None:
    health = health_named(fight.system)
    harm = harm_of(draft, who.id)
    share = share_left(draft, health, who)
    if harm.dead:
        draft.put(creature.but(dead=True))
    if harm.dead or (share == 1 and not harm.conditions):
        draft.delete(CreatureWounds, creature.id)
        return
    kept = CreatureWounds(
        id=creature.id,
        rulebook=fight.system,
        wounds=_take_wounds(draft, health, who),
        share=share,
        minute=minute,
        conditions=harm.conditions,
    )
    draft.put(kept)
