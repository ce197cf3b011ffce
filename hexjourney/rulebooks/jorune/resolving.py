"""Carrying out one declared action."""

from hexjourney.combat import rounds
from hexjourney.combat.fight import Combatant, Fight, tell, walk
from hexjourney.combat.round_choices import approach
from hexjourney.core.dice import pool
from hexjourney.core.draft import Draft
from hexjourney.core.hexes import distance
from hexjourney.core.journal import Fact
from hexjourney.core.prompts import Option, Roller
from hexjourney.core.sums import Sum
from hexjourney.rulebooks.jorune.declaring import Declarer
from hexjourney.rulebooks.jorune.sheet import BANDS, Band, JoruneRules, JoruneWeapon, check, sheet_of
from hexjourney.rulebooks.jorune.state import BONUS, Declaration, JoruneRound, mark, pair
from hexjourney.rulebooks.jorune.wounds import HARDY, UNHURT, inflict, step_name, steps_of

TWO_D6 = pool("2d6")


def to_hit(turn: Declarer, index: int, foe: Combatant) -> Sum:
    weapon = turn.sheet.weapons[index]
    rules = turn.rules
    if weapon.melee:
        band = turn.state.band(turn.who, foe)
        hindrance = f"at {band} reach", -rules.off_band * abs(BANDS.index(band) - BANDS.index(weapon.reach))
    else:
        hindrance = "partial cover", -rules.partial_cover if turn.state.of(foe.id).cover == "partial" else 0
    top = rules.top_bonus if turn.me.total >= BONUS else 0
    aim = rules.aim_bonus * turn.me.aims_with(index).count(True)
    return Sum.of(("Skill", weapon.skill), ("advantage", top), ("aim", aim), hindrance)


def resolve(draft: Draft, roller: Roller, fight: Fight, who: Combatant, declared: Declaration) -> None:
    turn = Declarer(draft, fight, who, "other")
    act = declared.act
    target = next((foe for foe in turn.foes if foe.id == declared.target), None)
    if declared.half or act in ("move", "retreat"):
        turn = Declarer(draft, fight, _move(draft, turn, declared, target or turn.foes[0]), "other")
    if act in ("attack", "aim") and declared.weapon >= len(turn.sheet.weapons):
        tell(draft, "jorune.no_weapon", "routine", "{who} no longer has that weapon.", who)
    elif act == "attack":
        _attack(draft, roller, turn, declared.weapon, target)
    elif act == "aim":
        _aim(draft, roller, turn, declared.weapon)
    elif act == "withdraw" and turn.engaged:
        _withdraw(draft, turn)
    elif act in ("advance", "push") and target and target in turn.engaged:
        _advance(draft, turn, target, pushes=act == "push")
    elif act in ("advance", "push", "withdraw"):
        tell(draft, "jorune.no_melee", "routine", "{who} is no longer in that melee.", who)


def _move(draft: Draft, turn: Declarer, declared: Declaration, foe: Combatant) -> Combatant:
    if turn.engaged:
        tell(draft, "jorune.caught", "routine", "{who} is caught in melee, and does not move.", turn.who)
        return turn.who
    most = turn.sheet.hexes(half=not turn.ambush and (bool(declared.half) or declared.defends))
    if declared.act == "retreat" or declared.half == "away":
        steps = turn.paths.away(foe.hex, most)
    elif declared.to:
        steps = turn.paths.towards(declared.to, 0, most)
    else:
        weapons = turn.sheet.weapons[declared.weapon :] if declared.act == "attack" else ()
        steps = approach(turn.paths, foe, weapons[0].hexes if weapons else turn.usual_reach, most)
    return rounds.stride(draft, turn.who, steps, foe)


def _set_band(draft: Draft, who: Combatant, foe: Combatant, band: Band) -> None:
    state = draft.get(JoruneRound, who.fight)
    draft.put(state.but(bands={**state.bands, pair(who, foe): band}))


def _advance(draft: Draft, turn: Declarer, foe: Combatant, *, pushes: bool) -> None:
    who = turn.who
    band = BANDS.index(turn.state.band(turn.who, foe))
    if band and not pushes:
        _set_band(draft, who, foe, BANDS[band - 1])
        line = "{who} advances on {whom}, to {band} reach."
        tell(draft, "jorune.advances", "move", line, who, foe, public=True, band=BANDS[band - 1])
        return
    back = rounds.paths(draft, turn.fight, foe).away(who.hex, 1)
    if back:
        tell(draft, "jorune.pushes", "deed", "{who} pushes {whom} back.", who, foe, public=True)
    else:
        tell(draft, "jorune.corners", "deed", "{who} pushes {whom}, who has nowhere to go.", who, foe, public=True)
    if back:
        walk(draft, foe, back, who.hex)
        walk(draft, who, [foe.hex], back[-1])


def _withdraw(draft: Draft, turn: Declarer) -> None:
    """Step back from every foe in the melee at once, which it leaves when they are all at long reach."""
    who = turn.who
    near = [foe for foe in turn.engaged if turn.state.band(turn.who, foe) != "long"]
    for foe in near:
        band = BANDS[BANDS.index(turn.state.band(who, foe)) + 1]
        _set_band(draft, who, foe, band)
        line = "{who} withdraws from {whom}, to {band} reach."
        tell(draft, "jorune.withdraws", "move", line, who, foe, public=True, band=band)
    if not near:
        foe = turn.engaged[0]
        who = walk(draft, who, turn.paths.away(foe.hex, 2 - distance(who.hex, foe.hex)), foe.hex)
        if rounds.engaged(who, turn.foes):
            tell(draft, "jorune.hemmed_in", "move", "{who} withdraws, but is hemmed in.", who, public=True)
        else:
            tell(draft, "jorune.leaves_melee", "move", "{who} leaves the melee.", who, public=True)


def _aim(draft: Draft, roller: Roller, turn: Declarer, index: int) -> None:
    roll, passed = check(roller, "check:aim", "Aim", turn.who.actor, turn.sheet.aim)
    aimed = (*turn.me.aims_with(index), passed)
    mark(draft, turn.who, aiming=index, aimed=aimed)
    bonus = turn.rules.aim_bonus * aimed.count(True)
    line = "{who} aims: {roll} against Aim {aim}, for +{bonus} so far."
    tell(draft, "jorune.aims", "deed", line, turn.who, public="{who} aims.", roll=roll, aim=turn.sheet.aim, bonus=bonus)


def _new_target(draft: Draft, roller: Roller, turn: Declarer, weapon: JoruneWeapon) -> Combatant | None:
    within = {foe.id: foe for foe in turn.foes if not turn.why_not_from_here(weapon, foe)}
    options = [*(Option(id, foe.name) for id, foe in within.items()), Option("none", "Hold the attack")]
    chosen = roller.choose(
        "new_target",
        "New target",
        turn.who.actor,
        options,
        role="plan",
        hint="The declared target is down or out of reach.",
    )
    if chosen not in within:
        tell(draft, "jorune.no_target", "routine", "{who} has nobody to attack.", turn.who, public=True)
    return within.get(chosen)


def _attack(draft: Draft, roller: Roller, turn: Declarer, index: int, target: Combatant | None) -> None:
    who = turn.who
    weapon = turn.sheet.weapons[index]
    if target is None or turn.why_not_from_here(weapon, target):
        target = _new_target(draft, roller, turn, weapon)
    if target is None:
        return
    who = walk(draft, who, (), target.hex)
    needs = to_hit(turn, index, target)
    if turn.me.aimed:
        mark(draft, who, aimed=())
    roll, hit = check(roller, "attack", "Attack", who.actor, needs.total, f"{weapon.name} at {target.name}.")
    outcome, verb = ("hit", "hits") if hit else ("miss", "misses")
    line = "{who} {verb} {whom} with {weapon}: {roll} against {needs:sum}."
    facts: dict[str, Fact] = {"verb": verb, "weapon": weapon.name, "roll": roll, "needs": needs}
    tell(draft, f"jorune.attack:{outcome}", "deed", line, who, target, public="{who} {verb} {whom}.", **facts)
    if hit and not _avoids(draft, roller, turn, target, weapon):
        _injure(draft, roller, turn, target, weapon)


def _avoids(draft: Draft, roller: Roller, turn: Declarer, target: Combatant, weapon: JoruneWeapon) -> bool:
    theirs = turn.state.of(target.id)
    sheet = sheet_of(draft, target.source)
    if theirs.declared and theirs.declared.act == "evade":
        act = "evade"
        needs = Sum.of(("Agility", sheet.agility))
    elif theirs.declared and theirs.declared.defends and weapon.melee:
        bonus = turn.rules.top_bonus if theirs.total >= BONUS else 0
        act = "defend"
        needs = Sum.of(("Defence", sheet.defence), ("advantage", bonus))
    else:
        return False
    about = f"Against {turn.who.name}'s {weapon.name}."
    roll, passed = check(roller, f"check:{act}", act.title(), target.actor, needs.total, about, role="defence")
    does = f"{act}s" if passed else f"fails to {act}"
    line = "{who} {does}: {roll} against {needs:sum}."
    tell(draft, "jorune.defence", "defence", line, target, public="{who} {does}.", does=does, roll=roll, needs=needs)
    return passed


def _injure(draft: Draft, roller: Roller, turn: Declarer, target: Combatant, weapon: JoruneWeapon) -> None:
    sheet = sheet_of(draft, target.source)
    roll = roller.roll(
        "injury",
        "Injury",
        turn.who.actor,
        TWO_D6,
        role="harm",
        crits=False,
        hint=f"{weapon.name} has hit {target.name}.",
    )
    injury = Sum.of((f"2d6 ({' + '.join(map(str, roll.faces)) or 'total'})", roll.total))
    injury = injury.plus(("weapon", weapon.injury), ("injury bonus", turn.sheet.injury))
    if injury.total <= sheet.armour:
        line = "Injury {injury} does not get through {who}'s armour of {armour}."
        public = "{who} is unharmed."
        tell(draft, "jorune.armour_holds", "harm", line, target, public=public, injury=injury, armour=sheet.armour)
        return
    rolled, weighed, step = steps_of(injury.total, weapon, sheet, draft.settings(JoruneRules))
    working = step_name(rolled)
    if weighed != rolled:
        working += f", {step_name(weighed)} for a {weapon.weight} weapon"
    if step != weighed:
        working += f", {step_name(step)} after armour"
    if step == 0 and sheet.constitution >= HARDY:
        step = UNHURT
        working = f"{working}, which Constitution {sheet.constitution} ignores"
    public = "{who} is unharmed." if step == UNHURT else ""
    line = "Injury {injury} against {who}'s armour of {armour}: {working}."
    tell(
        draft, "jorune.injury", "harm", line, target, public=public, injury=injury, armour=sheet.armour, working=working
    )
    inflict(draft, target, step)
