"""Spells and powers."""

from hexjourney.characters.harm import harm_of
from hexjourney.combat.fight import Combatant, Fight, tell
from hexjourney.core.dice import Roll, pool
from hexjourney.core.draft import Draft
from hexjourney.core.errors import Refusal
from hexjourney.core.procedures import Call, procedure
from hexjourney.core.prompts import Roller
from hexjourney.rulebooks.journey.combat.attacks import land, why_not_target
from hexjourney.rulebooks.journey.combat.scale import add_effect, take_turn
from hexjourney.rulebooks.journey.combat.stats import stats_of
from hexjourney.rulebooks.journey.combat.turns import begin_ongoing, spend
from hexjourney.rulebooks.journey.combat.wounds import heal
from hexjourney.rulebooks.journey.powers import Power


@procedure("journey.power")
def use_power(draft: Draft, roller: Roller, /, *, fight: str, who: str, power: int, target: str = "") -> Call | None:
    """Use a power, or begin to cast it. `power` is its place in the user's list."""
    record, user = take_turn(draft, fight, who)
    stats = stats_of(draft, user)
    victim = draft.get(Combatant, target or who)
    if not 0 <= power < len(stats.powers):
        raise Refusal(f"{user.name} no longer has that power.")
    used = stats.powers[power]
    if victim.id != who and (reason := why_not_target(draft, record, user, victim, max(5, used.reach))):
        raise Refusal(reason)
    cost = stats.power_cost(used)
    if used.ongoing:
        return begin_ongoing(
            draft, roller, user, cost, used.name, release.call(who=who, name=used.name, target=victim.id)
        )
    line = "{who} uses {power} on {whom} ({cost:sum})."
    public = "{who} uses {power} on {whom}."
    tell(draft, "journey.power", "deed", line, user, victim, public=public, power=used.name, cost=cost)
    _take_effect(draft, roller, user, used, victim)
    return spend(draft, roller, user, cost)


@procedure("journey.release_power")
def release(draft: Draft, roller: Roller, /, *, who: str, name: str, target: str) -> None:
    """Let a power take effect once it is cast.

    It goes by name, since the sheet may have been edited while it was being cast.
    """
    user = draft.get(Combatant, who)
    victim = draft.find(Combatant, target)
    used = next((each for each in stats_of(draft, user).powers if each.name == name), None)
    fight = draft.get(Fight, user.fight)
    if (
        used is None
        or victim is None
        or (target != who and why_not_target(draft, fight, user, victim, max(5, used.reach)))
    ):
        tell(draft, "journey.power_wasted", "deed", "{who}'s power finds no target.", user, public=True)
        return
    line = "{who} completes {power} on {whom}."
    tell(draft, "journey.power_released", "deed", line, user, victim, public=True, power=used.name)
    _take_effect(draft, roller, user, used, victim)


def _take_effect(draft: Draft, roller: Roller, user: Combatant, power: Power, target: Combatant) -> None:
    stats = stats_of(draft, target)
    rating, absorbs = stats.armour["torso"] if power.armour_applies else (0, 0)
    if power.attack:
        roll = roller.roll(
            f"check:{power.name.lower()}", power.name, user.actor, pool(power.attack) + stats_of(draft, user).modifier
        )
        needs: Roll | int = rating
        trait = "Armor Rating"
        if power.resisted_by and not harm_of(draft, target.id).down and roll.total > rating:
            trait = power.resisted_by.title()
            needs = roller.roll(
                f"check:{power.resisted_by.lower()}",
                trait,
                target.actor,
                stats.tried(power.resisted_by),
                role="defence",
                hint=f"{roll.total} or more resists.",
            )
        works = roll.total > (needs if isinstance(needs, int) else needs.total)
        does = "works" if works else "fails"
        line = "It {does}: {roll} against {trait} {needs}."
        public = "It {does}."
        tell(
            draft,
            "journey.power_roll",
            "deed",
            line,
            user,
            target,
            public=public,
            does=does,
            roll=roll,
            trait=trait,
            needs=needs,
        )
        if not works:
            return
    if power.damage:
        land(
            draft,
            roller,
            user,
            target,
            roller.roll("damage", "Damage", user.actor, pool(power.damage), role="harm"),
            absorbs,
        )
    if power.heals:
        healing = roller.roll("healing", "Healing", user.actor, pool(power.heals), role="harm")
        tell(draft, "journey.power_heals", "arithmetic", "It heals {healing}.", user, target, healing=healing)
        heal(draft, target, healing.total)
    if power.condition and not harm_of(draft, target.id).dead:
        add_effect(draft, target, power.condition, power.ticks, power.modifier, power.speed, power.holds)
