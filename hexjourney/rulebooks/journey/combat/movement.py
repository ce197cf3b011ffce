"""The four moves, tumbling past a foe, and running away."""

from hexjourney.combat.board import FEET, Paths
from hexjourney.combat.fight import Combatant, Fight, feet_between, paths_of, roster, tell, walk
from hexjourney.combat.morale import quit_fight
from hexjourney.core.campaign import Campaign
from hexjourney.core.draft import Draft
from hexjourney.core.errors import Refusal
from hexjourney.core.hexes import Hex, distance, neighbour, neighbours, opposite
from hexjourney.core.procedures import Call, procedure
from hexjourney.core.prompts import Option, Roller
from hexjourney.rulebooks.journey.combat.attacks import strike
from hexjourney.rulebooks.journey.combat.scale import Scale, conscious, react, take_turn, why_no_reaction
from hexjourney.rulebooks.journey.combat.stats import Stats, stats_of
from hexjourney.rulebooks.journey.combat.turns import leave, pass_turn, spend
from hexjourney.rulebooks.journey.combat.wounds import spent, stay_conscious
from hexjourney.rulebooks.journey.items import ActionType


def on_their_feet(campaign: Campaign, fight: Fight) -> list[Combatant]:
    return [
        who for who in roster(campaign, fight) if who.gone not in ("fled", "helpless") and conscious(campaign, who.id)
    ]


def paths_for(campaign: Campaign, fight: Fight, who: Combatant) -> Paths:
    return paths_of(fight.board, who, on_their_feet(campaign, fight) if fight.board.on else ())


def nearest_foe(campaign: Campaign, fight: Fight, who: Combatant, at: Hex) -> Combatant | None:
    foes = (other for other in on_their_feet(campaign, fight) if other.side != who.side and not other.gone)
    return min(foes, key=lambda foe: distance(at, foe.hex), default=None)


def why_stuck(scale: Scale, who: Combatant) -> str:
    hold = next((effect.name for effect in scale.effects if effect.holds and effect.who == who.id), "")
    return hold and f"{who.name} cannot move: {hold}."


def _set_off(draft: Draft, fight: str, who: str) -> tuple[Fight, Combatant]:
    record, mover = take_turn(draft, fight, who)
    if reason := why_stuck(draft.get(Scale, fight), mover):
        raise Refusal(reason)
    return record, mover


def approach_steps(paths: Paths, stats: Stats, who: Combatant, target: Combatant) -> list[Hex]:
    """Find steps toward a foe until the first weapon reaches, and from there, or toward a friend, until adjacent."""
    reach = stats.arms[0].reach // FEET if target.side != who.side else 1
    if reach > 1 and distance(who.hex, target.hex) <= reach and paths.board.in_sight(who.hex, target.hex):
        reach = 1
    return paths.towards(target.hex, reach, stats.moves["long"])


def _go(draft: Draft, roller: Roller, who: Combatant, steps: list[Hex] | None, face: Combatant | None) -> Call | None:
    if not steps:
        raise Refusal(f"{who.name} has no way there.")
    stats = stats_of(draft, who)
    cost = stats.move_cost(len(steps))
    if cost is None:
        raise Refusal(too_far(stats, len(steps)))
    who = walk(draft, who, steps, face.hex if face else None)
    line = "{who} moves {feet} feet ({cost:sum})."
    public = "{who} moves {feet} feet."
    tell(draft, "journey.moves", "move", line, who, public=public, feet=FEET * len(steps), cost=cost)
    return spend(draft, roller, who, cost)


def too_far(stats: Stats, hexes: int) -> str:
    return f"That is {FEET * hexes} feet, and a Long move covers {FEET * stats.moves['long']}."


@procedure("journey.move")
def move(draft: Draft, roller: Roller, /, *, fight: str, who: str, to: tuple[int, int]) -> Call | None:
    """Move to a hex. Someone who ends next to a foe faces it."""
    record, mover = _set_off(draft, fight, who)
    goal = Hex(*to)
    foe = nearest_foe(draft, record, mover, goal)
    face = foe if foe and distance(goal, foe.hex) == 1 else None
    return _go(draft, roller, mover, paths_for(draft, record, mover).to(goal), face)


@procedure("journey.approach")
def approach(draft: Draft, roller: Roller, /, *, fight: str, who: str, target: str) -> Call | None:
    record, mover = _set_off(draft, fight, who)
    other = draft.get(Combatant, target)
    steps = approach_steps(paths_for(draft, record, mover), stats_of(draft, mover), mover, other)
    return _go(draft, roller, mover, steps, other)


@procedure("journey.fall_back")
def fall_back(draft: Draft, roller: Roller, /, *, fight: str, who: str, target: ActionType) -> Call | None:
    """Move away from the nearest foe, by the type of move that `target` names."""
    record, mover = _set_off(draft, fight, who)
    foe = nearest_foe(draft, record, mover, mover.hex)
    most = stats_of(draft, mover).moves[target]
    return _go(draft, roller, mover, paths_for(draft, record, mover).away(foe.hex, most) if foe else None, foe)


def tumble_end(campaign: Campaign, fight: Fight, who: Combatant, foe: Combatant) -> Hex | None:
    """Find where a tumble ends: behind the foe, or as near to that as there is room."""
    if not fight.board.on:
        return Hex(2 * foe.hex[0] - who.hex[0], 0)
    taken = {other.hex for other in on_their_feet(campaign, fight)}
    behind = neighbour(foe.hex, opposite(foe.facing))
    free = (at for at in neighbours(foe.hex) if at in fight.board.open_hexes and at not in taken)
    return min(free, key=lambda at: (distance(at, behind), -distance(at, who.hex)), default=None)


def why_no_tumble(campaign: Campaign, fight: Fight, who: Combatant, foe: Combatant) -> str:
    if feet_between(who, foe) > FEET:
        return f"{foe.name} is not adjacent."
    return "" if tumble_end(campaign, fight, who, foe) else f"There is no room behind {foe.name}."


@procedure("journey.tumble")
def tumble(draft: Draft, roller: Roller, /, *, fight: str, who: str, target: str) -> Call | None:
    """Tumble past a foe. The tumbler gets past either way, but a failure offers the foe a blow."""
    record, tumbler = _set_off(draft, fight, who)
    foe = draft.get(Combatant, target)
    end = tumble_end(draft, record, tumbler, foe)
    if (reason := why_no_tumble(draft, record, tumbler, foe)) or end is None:
        raise Refusal(reason)
    stats = stats_of(draft, tumbler)
    theirs = stats_of(draft, foe)
    cost = stats.cost("tumble", "short")
    roll = roller.roll("check:tumble", "Tumble", tumbler.actor, stats.tried("tumble"))
    reflex = roller.roll(
        "check:reflex", "Reflex", foe.actor, theirs.tried("reflex"), hint=f"{roll.total} or more earns a blow."
    )
    how = "tumbles" if roll.total > reflex.total else "stumbles"
    line = "{who} {how} past {whom} ({cost:sum}): Tumble {roll} against Reflex {reflex}."
    public = "{who} {how} past {whom}."
    tell(
        draft,
        "journey.tumbles",
        "deed",
        line,
        tumbler,
        foe,
        public=public,
        how=how,
        cost=cost,
        roll=roll,
        reflex=reflex,
    )
    tumbler = walk(draft, tumbler, [end], foe.hex)
    scale = draft.get(Scale, fight)
    arm = next((arm for arm in theirs.arms if arm.skill == "melee"), None)
    if roll.total <= reflex.total and arm and not why_no_reaction(draft, scale, foe):
        quick = theirs.costs["quick"]
        detail = f"It allows no defence. Costs {quick.explain()} ticks."
        blow = Option("attack", f"Attack +{quick.total}", detail, lands=(foe.id, scale.after(foe.id, quick)))
        if (
            roller.choose("reaction_attack", "Reaction attack", foe.actor, (blow, Option("none", "Let them by")))
            == "attack"
        ):
            react(draft, foe, quick)
            strike(draft, roller, foe, arm, tumbler, quick, None)
            if spent(draft, foe):
                stay_conscious(draft, roller, foe)
    return spend(draft, roller, tumbler, cost)


@procedure("journey.flee")
def flee(draft: Draft, roller: Roller, /, *, fight: str, who: str) -> Call | None:
    record, runner = _set_off(draft, fight, who)
    if not conscious(draft, who):
        raise Refusal(f"{runner.name} has fallen, and cannot get away.")
    leave(draft, record, quit_fight(draft, runner, "fled"))
    return pass_turn(draft, fight)
