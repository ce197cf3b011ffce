"""The GM's changes to a character's health outside the tracker, and a change of the rulebook that counts it."""

from hexjourney.characters.character import Character
from hexjourney.characters.harm import Harm, harm_of, unhurt
from hexjourney.combat import road_harm
from hexjourney.combat.carrying import come_home
from hexjourney.combat.conditions import give_condition, lift_condition
from hexjourney.combat.fight import Combatant, Fight
from hexjourney.combat.health import body_of, counting_rulebook, health_for
from hexjourney.core.campaign import Campaign
from hexjourney.core.draft import Draft
from hexjourney.core.errors import Refusal
from hexjourney.core.manifests import installed
from hexjourney.core.procedures import Call, procedure
from hexjourney.core.prompts import Roller
from hexjourney.core.rules_choice import choose_rulebook, rulebook_name
from hexjourney.operations import fights
from hexjourney.operations.overrules import tell_damage, tell_gauge, under_way
from hexjourney.travel.party import Party
from hexjourney.travel.protocol import helpers_in


def _begin(draft: Draft, party_id: str, character_id: str) -> Combatant:
    """The character's body, with the draft stamped for their fight's log or else their party's."""
    who = body_of(draft, draft.get(Character, character_id))
    if who.fight:
        under_way(draft, who.fight)
    else:
        draft.stamp = draft.get(Party, party_id).stamp
    return who


def _go_on(who: Combatant) -> Call | None:
    return fights.advance.call(fight=who.fight) if who.fight else None


@procedure("health.damage")
def damage(draft: Draft, roller: Roller, /, *, party: str, who: str, amount: int) -> Call | None:
    """Deal damage in the system's own points, just as the tracker does. A negative amount heals."""
    body = _begin(draft, party, who)
    if harm_of(draft, who).dead:
        raise Refusal(f"{body.name} is dead. Set their numbers instead.")
    tell_damage(draft, body, amount)
    road_harm.deal(draft, roller, draft.get(Character, who), amount, helpers_in(draft, draft.get(Party, party)))
    return _go_on(body)


@procedure("health.set_gauges")
def set_gauges(draft: Draft, roller: Roller, /, *, party: str, who: str, values: dict[str, int]) -> Call | None:
    """Set the numbers of a character's health, by their gauges' ids."""
    body = _begin(draft, party, who)
    health = health_for(draft, who)
    gauges = health.gauges(draft, body)
    for gauge, value in values.items():
        tell_gauge(draft, body, gauges, gauge, value)
        health.set_gauge(draft, body, gauge, value)
    return _go_on(body)


def add_condition(draft: Draft, party_id: str, character_id: str, name: str, lasts: int, unit: str) -> None:
    give_condition(draft, _begin(draft, party_id, character_id), name, lasts, unit)


def end_condition(draft: Draft, party_id: str, character_id: str, name: str) -> None:
    lift_condition(draft, _begin(draft, party_id, character_id), name)


def settle_health(draft: Draft, id: str) -> None:
    """Lay a character up, or put them back on their feet, after an edit to their sheet or wounds."""
    character = draft.find(Character, id)
    if character and counting_rulebook(draft, id) in installed():
        health_for(draft, id).settle(draft, body_of(draft, character))


def _is_fighting(campaign: Campaign, character_id: str) -> bool:
    who = campaign.find(Combatant, character_id)
    return who is not None and campaign.get(Fight, who.fight).started


def change_rulebook(draft: Draft, name: str) -> None:
    """Change the campaign's rulebook. Each character's health is carried over, or will be as their fight closes."""
    if name == rulebook_name(draft):
        return
    characters = draft.all(Character)
    counted_by = {character.id: counting_rulebook(draft, character.id) for character in characters}
    choose_rulebook(draft, name)
    for character in characters:
        draft.put(harm_of(draft, character.id).but(rulebook=counted_by[character.id]))
        if not _is_fighting(draft, character.id):
            come_home(draft, body_of(draft, character), remember=True)
        if harm_of(draft, character.id) == unhurt(Harm, character.id):
            draft.delete(Harm, character.id)


def put_state(draft: Draft, harm: Harm, *, down_is_ticked: bool) -> None:
    """Store whether a character is dead or down, as the GM sets it.

    Where being down is not hers to tick, someone who is no longer dead is down if their wounds say so.
    """
    raised = harm_of(draft, harm.id).dead and not harm.dead
    draft.put(harm.but(down=False) if harm.dead else harm)
    if raised and not down_is_ticked:
        settle_health(draft, harm.id)
