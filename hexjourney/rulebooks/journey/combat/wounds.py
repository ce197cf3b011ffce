"""Damage, wounds, unconsciousness, bleeding, death and trauma. Outside a fight there is no scale to tell."""

from hexjourney.characters.harm import Condition, harm_of
from hexjourney.combat.casualties import kill, set_down
from hexjourney.combat.conditions import keep_conditions
from hexjourney.combat.fight import Combatant, tell
from hexjourney.core.calendar import DAY_MINUTES
from hexjourney.core.campaign import Campaign
from hexjourney.core.dice import pool
from hexjourney.core.draft import Draft
from hexjourney.core.prompts import Roller
from hexjourney.core.sums import Sum
from hexjourney.rulebooks.journey.combat.rules import JourneyRules
from hexjourney.rulebooks.journey.combat.scale import Scale, conscious, less
from hexjourney.rulebooks.journey.combat.stats import stats_of
from hexjourney.rulebooks.journey.harm import JourneyHarm, injuries_of

# Each location with the armour that covers it, and the top face of the d12 that picks it.
LOCATIONS = {
    "right leg": ("legs", 2),
    "left leg": ("legs", 4),
    "right arm": ("arms", 6),
    "left arm": ("arms", 8),
    "torso": ("torso", 11),
    "head": ("head", 12),
}


def hurt(draft: Draft, roller: Roller, who: Combatant, damage: int) -> None:
    """Deal damage that armour has already had its share of."""
    harm = harm_of(draft, who.id)
    if damage <= 0 or harm.dead:
        return
    injuries = injuries_of(draft, who.id)
    stats = stats_of(draft, who)
    most = stats.hit_points
    before = max(0, most - injuries.lost)
    left = max(0, before - damage)
    hint = f"{damage} or more avoids a wound." if roller.explains else ""
    check = roller.roll("check:health", "Health", who.actor, stats.health, role="harm", hint=hint)
    failed = 1 if check.total < damage else 0
    heavy = 2 * damage // most
    dropped = 0 if left else 1
    terms = (
        ("Had", injuries.wounds),
        ("failed Health check", failed),
        ("heavy blow", heavy),
        ("at 0 hit points", dropped),
    )
    wounds = Sum(terms, injuries.wounds + failed + heavy + dropped)
    line = "{who} is on {left} of {most} hit points. Health {check} against {damage}; wounds {wounds} of {limit}."
    tell(
        draft,
        "journey.health",
        "arithmetic",
        line,
        who,
        left=left,
        most=most,
        check=check,
        damage=damage,
        wounds=wounds,
        limit=stats.wound_limit,
    )
    draft.put(injuries.but(lost=most - left, wounds=wounds.total))
    rules = draft.settings(JourneyRules)
    if wounds.total >= stats.wound_limit:
        die(draft, who)
        return
    if rules.trauma:
        if 2 * damage >= most:
            add_trauma(draft, roller, who)
        if 2 * before >= most > 2 * left:
            add_trauma(draft, roller, who)
    if harm.down:
        _start_bleeding(draft, who)
    elif not left and stats.minor and rules.minors_drop:
        swoon(draft, roller, who)
    elif before and not left:
        stay_conscious(draft, roller, who)


def spent(campaign: Campaign, who: Combatant) -> bool:
    """Whether someone is up at 0 hit points, and so must check to stay conscious after each action or reaction."""
    injuries = campaign.find(JourneyHarm, who.id)
    if injuries is None or not injuries.lost:
        return False
    return injuries.lost >= stats_of(campaign, who).hit_points and conscious(campaign, who.id)


def stay_conscious(draft: Draft, roller: Roller, who: Combatant) -> None:
    wounds = injuries_of(draft, who.id).wounds
    stats = stats_of(draft, who)
    check = roller.roll(
        "stay_conscious", "Stay conscious", who.actor, stats.health, role="harm", hint=f"{wounds} or more stays up."
    )
    verdict = "stays up" if check.total >= wounds else "fails"
    line = "{who}, at 0 hit points, {verdict}: Health {check} against {wounds}."
    tell(draft, "journey.stay_conscious", "arithmetic", line, who, verdict=verdict, check=check, wounds=wounds)
    if check.total < wounds:
        swoon(draft, roller, who)


def _start_bleeding(draft: Draft, who: Combatant) -> None:
    if scale := draft.find(Scale, who.fight):
        draft.put(scale.but(bleeding=(*less(scale.bleeding, who.id), who.id)))


def bleeds(campaign: Campaign, who: Combatant) -> bool:
    """Whether a fighter bleeds. One who was woken or killed from the Library is still on the scale's list."""
    return who.id in campaign.get(Scale, who.fight).bleeding and harm_of(campaign, who.id).down


def stop_bleeding(draft: Draft, who: Combatant) -> None:
    if scale := draft.find(Scale, who.fight):
        draft.put(scale.but(bleeding=less(scale.bleeding, who.id)))


def bind_wounds(draft: Draft, medic: Combatant, patient: Combatant) -> None:
    stop_bleeding(draft, patient)
    tell(draft, "journey.first_aid", "deed", "{who} stops {whom}'s bleeding.", medic, patient, public=True)


def settle_bleeding(draft: Draft, roller: Roller, who: Combatant, medic: Combatant | None) -> None:
    """Roll for someone who bleeds until it stops or they die. First aid takes as long as one check."""
    while bleed(draft, roller, who, True):
        if medic:
            bind_wounds(draft, medic, who)
            return


def swoon(draft: Draft, roller: Roller, who: Combatant) -> None:
    tell(draft, "journey.falls", "casualty", "{who} falls unconscious.", who, public="{who} falls.")
    set_down(draft, who, True)
    if scale := draft.find(Scale, who.fight):
        if who.id in scale.waiting:
            scale = scale.on(who.id, scale.now + 1)
        draft.put(scale.without_ongoing(who.id).but(casualty=True))
    _start_bleeding(draft, who)
    if draft.settings(JourneyRules).trauma:
        add_trauma(draft, roller, who)


def die(draft: Draft, who: Combatant) -> None:
    kill(draft, who)
    if scale := draft.find(Scale, who.fight):
        draft.put(scale.off(who.id).but(bleeding=less(scale.bleeding, who.id), casualty=True))


def add_wound(draft: Draft, who: Combatant) -> None:
    """Give one wound with no loss of hit points, as bleeding and hardship do."""
    injuries = injuries_of(draft, who.id)
    if draft.put(injuries.but(wounds=injuries.wounds + 1)).wounds >= stats_of(draft, who).wound_limit:
        die(draft, who)


def heal(draft: Draft, who: Combatant, amount: int) -> None:
    """Give back hit points. Any healing wakes the unconscious. It does nothing for the dead."""
    harm = harm_of(draft, who.id)
    most = stats_of(draft, who).hit_points
    if harm.dead or amount <= 0:
        return
    injuries = injuries_of(draft, who.id)
    lost = max(0, min(injuries.lost, most) - amount)
    draft.put(injuries.but(lost=lost))
    set_down(draft, who, False)
    stop_bleeding(draft, who)
    does = "comes round" if harm.down else "is healed"
    line = "{who} {does}, on {left} of {most} hit points."
    tell(draft, "journey.healed", "harm", line, who, public="{who} {does}.", does=does, left=most - lost, most=most)


def bleed(draft: Draft, roller: Roller, who: Combatant, bleeding: bool) -> bool:
    """Roll an unconscious person's check, whose failure harms only the `bleeding`. Returns whether they bleed on."""
    injuries = injuries_of(draft, who.id)
    stats = stats_of(draft, who)
    rules = draft.settings(JourneyRules)
    needs = Sum.of(("Base", rules.bleeding_target), ("wounds", injuries.wounds))
    wakes = needs.total + rules.waking_margin
    hint = f"{needs.total} or more stops the bleeding, and {wakes} wakes." if roller.explains else ""
    check = roller.roll(
        "bleeding", "Bleeding" if bleeding else "Waking", who.actor, stats.health, role="harm", hint=hint
    )
    worse = bleeding and check.total < needs.total
    if check.total >= wakes:
        does = "stirs"
    elif worse:
        does = "bleeds a wound"
    else:
        does = "stops bleeding" if bleeding else "lies still"
    line = "{who} {does}: Health {check} against {needs}."
    tell(draft, "journey.bleeding", "harm", line, who, does=does, check=check, needs=needs)
    if check.total >= wakes:
        heal(draft, who, 1)
    elif worse:
        add_wound(draft, who)
    elif bleeding:
        stop_bleeding(draft, who)
    return worse and not harm_of(draft, who.id).dead


def add_trauma(draft: Draft, roller: Roller, who: Combatant, location: str = "") -> None:
    if not location:
        face = roller.roll("trauma", "Trauma location", who.actor, pool("d12"), role="harm", crits=False).total
        location = next(name for name, (_, top) in LOCATIONS.items() if face <= top)
    minutes = draft.settings(JourneyRules).trauma_days * DAY_MINUTES
    keep_conditions(draft, who.id, [Condition(name=f"Trauma: {location}", minutes_left=minutes)])
    line = "{who} suffers trauma to the {location}."
    tell(draft, "journey.trauma", "harm", line, who, public=True, location=location)
