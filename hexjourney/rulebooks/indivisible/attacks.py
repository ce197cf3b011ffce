"""Attacks and their keywords, Focus, Block and Move."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from typing import Any

from hexjourney.combat import rounds
from hexjourney.combat.board import FEET
from hexjourney.combat.fight import Combatant, Fight, enter, out_of_reach, tell
from hexjourney.combat.round_choices import approach
from hexjourney.core.campaign import Campaign
from hexjourney.core.dice import Pool, Roll, pool_of
from hexjourney.core.draft import Draft
from hexjourney.core.errors import Refusal
from hexjourney.core.hexes import Hex, distance
from hexjourney.core.procedures import procedure
from hexjourney.core.prompts import PARTY_SIDE, Option, Roller
from hexjourney.core.sums import Sum
from hexjourney.rulebooks.indivisible.health import HEALTH
from hexjourney.rulebooks.indivisible.sheet import MOST_TOKENS, Attack, IndivisibleRules, sheet_of, sides_of
from hexjourney.rulebooks.indivisible.state import IndivisibleRound, Size, mark, release
from hexjourney.rulebooks.indivisible.turns import advance, defense_of, hexes_in_a_move, spend

FOCUS_DIE = 4
LARGEST_DIE = 12
_VERBS = {"hit": "hits", "miss": "misses", "fumble": "fumbles against"}
_BLOCK = (
    Option("none", "Take it"),
    Option("block", "Block", "Soak is doubled until their turn, which will have no Minor action.", role="defence"),
)


def pool_for(
    campaign: Campaign, who: Combatant, attack: Attack, target: Combatant, everyone: Sequence[Combatant], focused: bool
) -> Pool:
    sheet = sheet_of(campaign, who.source)
    skill = sides_of(attack.skill)
    if sheet.swarm and attack.range == "melee":
        kin = sum(1 for other in rounds.engaged(target, everyone) if other.source == who.source and other.id != who.id)
        skill = min(LARGEST_DIE, skill + 2 * kin)
    sides = [sheet.sides(attack.attribute), skill]
    if focused:
        sides.append(FOCUS_DIE)
    if attack.accurate:
        sides.append(sides_of(campaign.settings(IndivisibleRules).accurate))
    return pool_of(tuple(sides))


def kept(faces: Sequence[int], accurate: bool) -> list[int]:
    """The faces that count towards an attack, highest first."""
    count = 3 if accurate else 2
    return sorted(faces, reverse=True)[:count]


def _fumbled(faces: Sequence[int]) -> bool:
    return max(faces) == 1


@lru_cache(maxsize=512)
def _scores(dice: Pool, accurate: bool) -> Counter[int]:
    every = product(*(range(1, size + 1) for size in dice.sides))
    return Counter(-1 if _fumbled(faces) else sum(kept(faces, accurate)) for faces in every)


def chance_to_hit(dice: Pool, accurate: bool, defense: int) -> float:
    scores = _scores(dice, accurate)
    return sum(count for score, count in scores.items() if score >= max(0, defense)) / scores.total()


def why_no_block(state: IndivisibleRound, who: Combatant) -> str:
    tokens = state.on(who.id)
    if tokens.blocking:
        return f"{who.name} is Blocking already."
    if tokens.held_by or tokens.surprised:
        return f"{who.name} is {'grappled' if tokens.held_by else 'surprised'}, and cannot Block."
    return ""


def _raise_block(draft: Draft, who: Combatant) -> None:
    mark(draft, who, blocking=True)
    tell(draft, "indivisible.blocks", "defence", "{who} Blocks.", who, public=True)


def _offer_block(draft: Draft, roller: Roller, who: Combatant, attack: Attack, target: Combatant) -> None:
    asked = draft.settings(IndivisibleRules).offer_block
    if asked == "nobody" or (asked == "the party" and target.side != PARTY_SIDE):
        return
    if not why_no_block(draft.get(IndivisibleRound, who.fight), target):
        hint = f"{who.name} is about to roll {attack.name}."
        if roller.choose("defence", "Block", target.actor, _BLOCK, role="defence", hint=hint) == "block":
            _raise_block(draft, target)


def _area(who: Combatant, attack: Attack, target: Combatant, everyone: Sequence[Combatant]) -> list[Combatant]:
    """Every foe in melee with the attacker or, at range, beside the target."""
    centre = who.hex if attack.range == "melee" else target.hex
    return [foe for foe in everyone if foe.side != who.side and distance(centre, foe.hex) <= 1]


def _gain_charge(draft: Draft, who: Combatant, change: int) -> None:
    mark(draft, who, charge=min(MOST_TOKENS, draft.get(IndivisibleRound, who.fight).on(who.id).charge + change))


@procedure("indivisible.attack")
def attack(
    draft: Draft, roller: Roller, /, *, fight: str, who: str, index: int, target: str = "", charged: bool = False,
    focused: bool = False,
) -> None:  # fmt: skip
    """Make an attack. `focused` spends the Minor action on a Focus first."""
    if focused:
        tell(draft, "indivisible.focuses", "deed", "{who} Focuses.", spend(draft, fight, who, "minor")[1], public=True)
    record, attacker = spend(draft, fight, who, "major")
    attacks = sheet_of(draft, attacker.source).attacks
    if index >= len(attacks):
        raise Refusal(f"{attacker.name} no longer has that attack.")
    used = attacks[index]
    if used.range == "self":
        line = "{who} uses {attack}, and gains {tokens} Charge."
        public = "{who} gathers strength."
        tell(draft, "indivisible.charges", "deed", line, attacker, public=public, attack=used.name, tokens=used.charge)
    else:
        _strike(draft, roller, record, attacker, used, draft.get(Combatant, target), charged, focused)
    if used.charge:
        _gain_charge(draft, attacker, used.charge)
    advance(draft, roller, record)


def _strike(
    draft: Draft,
    roller: Roller,
    fight: Fight,
    who: Combatant,
    used: Attack,
    target: Combatant,
    charged: bool,
    focused: bool,
) -> None:
    rules = draft.settings(IndivisibleRules)
    everyone = rounds.fighting(draft, fight)
    if not rounds.fights_on(draft, target):
        raise Refusal(f"{target.name} is out of the fight.")
    rounds.refuse(out_of_reach(fight.board, who, target, FEET * used.hexes(rules)))
    if charged:
        if not (used.charged and draft.get(IndivisibleRound, fight.id).on(who.id).charge):
            raise Refusal("An area needs a Charged attack, and a Charge token to spend.")
        _gain_charge(draft, who, -1)
        tell(draft, "indivisible.spends_charge", "deed", "{who} spends a Charge.", who, public=True)
    who = rounds.stride(draft, who, (), target)
    victims = _area(who, used, target, everyone) if charged else [target]
    for victim in victims:
        _offer_block(draft, roller, who, used, victim)
    dice = pool_for(draft, who, used, target, everyone, focused)
    hint = f"{used.name} at {target.name}. The best {'three' if used.accurate else 'two'} are kept."
    roll = roller.roll("attack", "Attack", who.actor, dice, crits=False, faces_only=True, hint=hint)
    for victim in victims:
        _land(draft, who, used, victim, roll)


def _land(draft: Draft, who: Combatant, used: Attack, target: Combatant, roll: Roll) -> None:
    state = draft.get(IndivisibleRound, who.fight)
    best = kept(roll.faces, used.accurate)
    score = Sum.of(("Kept", best[0]), *(("kept", face) for face in best[1:]))
    defense = defense_of(draft, state, target, draft.settings(IndivisibleRules).airborne)
    hit = score.total >= defense.total and not _fumbled(roll.faces)
    if hit:
        outcome = "hit"
    elif _fumbled(roll.faces):
        outcome = "fumble"
    else:
        outcome = "miss"
    facts: dict[str, Any] = {"dice": roll.dice, "faces": " ".join(map(str, roll.faces)), "attack": used.name}
    line = "{who} {verb} {whom} with {attack}: {dice} shows {faces}, a Score of {score} against Defense {defense}."
    facts |= {"verb": _VERBS[outcome], "score": score, "defense": defense}
    tell(draft, f"indivisible.attack:{outcome}", "deed", line, who, target, public="{who} {verb} {whom}.", **facts)
    if not hit:
        return
    had = state.on(target.id)
    soak = sheet_of(draft, target.source).soak
    damage = Sum.of(
        ("Highest die", best[0]),
        ("Heavy", best[1] if used.heavy else 0),
        ("Combo", had.combo),
        ("Soak", -soak),
        ("Block", -soak if had.blocking else 0),
    ).at_least(1 if had.blocking else 0)
    tell(draft, "indivisible.damage", "harm", "{who} takes {damage} damage ({damage:sum}).", target, damage=damage)
    if damage.total:
        HEALTH.hurt(draft, target, damage.total)
    if rounds.fights_on(draft, target):
        _afflict(draft, who, used, target)


def _afflict(draft: Draft, who: Combatant, used: Attack, target: Combatant) -> None:
    if used.grapple:
        release(draft, who)
        release(draft, target)
    had = draft.get(IndivisibleRound, who.fight).on(target.id)
    effects: tuple[tuple[object, str, dict[str, Any]], ...] = (
        (used.combo, f"has Combo {had.combo + used.combo}", {"combo": min(MOST_TOKENS, had.combo + used.combo)}),
        (used.poison, f"has Poison {max(had.poison, used.poison)}", {"poison": max(had.poison, used.poison)}),
        (used.launch, "is Airborne", {"airborne": True}),
        (used.slow, "is Slowed", {"slowed": True}),
        (used.grapple, "is grappled", {"held_by": who.id}),
    )
    for applies, name, change in effects:
        if applies:
            mark(draft, target, **change)
            tell(draft, "indivisible.token", "harm", "{who} {token}.", target, public=True, token=name)


@procedure("indivisible.block")
def block(draft: Draft, roller: Roller, /, *, fight: str, who: str) -> None:
    enter(draft, fight)
    fighter = draft.get(Combatant, who)
    rounds.refuse(why_no_block(draft.get(IndivisibleRound, fight), fighter))
    _raise_block(draft, fighter)


def usual_reach(campaign: Campaign, who: Combatant) -> int:
    """The reach in hexes of someone's first attack that has a target."""
    rules = campaign.settings(IndivisibleRules)
    return next((hexes for each in sheet_of(campaign, who.source).attacks if (hexes := each.hexes(rules))), 1)


@procedure("indivisible.move")
def move(
    draft: Draft, roller: Roller, /, *, fight: str, who: str, target: str = "", to: tuple[int, int] | None = None
) -> None:
    """Move to a hex, toward a foe, or with neither, away from the nearest foe."""
    record, mover = spend(draft, fight, who, "minor")
    paths = rounds.paths(draft, record, mover)
    most = hexes_in_a_move(draft, mover)
    foe = draft.get(Combatant, target) if target else None
    if to is not None:
        steps = paths.to(Hex(*to)) or []
    elif foe:
        steps = approach(paths, foe, usual_reach(draft, mover), most)
    else:
        foe = next(iter(rounds.foes_of(mover, rounds.fighting(draft, record))), None)
        steps = paths.away(foe.hex, most) if foe else []
    rounds.refuse(rounds.why_not_there(steps, most))
    rounds.stride(draft, mover, steps, foe)
    advance(draft, roller, record)


@procedure("indivisible.improvise")
def improvise(draft: Draft, roller: Roller, /, *, fight: str, who: str, target: Size, text: str = "") -> None:
    record, fighter = spend(draft, fight, who, target)
    if text.strip():
        line = "{who} takes a {size} action: {text}."
        public = "{who} takes a {size} action."
        tell(
            draft,
            "indivisible.named_action",
            "deed",
            line,
            fighter,
            public=public,
            size=target.title(),
            text=text.strip(),
        )
    else:
        line = "{who} takes a {size} action."
        tell(draft, "indivisible.action", "deed", line, fighter, public=True, size=target.title())
    advance(draft, roller, record)


@procedure("indivisible.set_tokens")
def set_tokens(draft: Draft, roller: Roller, /, *, fight: str, who: str, **tokens: int | bool) -> None:
    """Set a fighter's tokens for the GM. `grappled` can only be switched off."""
    record = enter(draft, fight)
    fighter = draft.get(Combatant, who)
    if not all(0 <= count <= MOST_TOKENS for count in tokens.values()):
        raise Refusal(f"Tokens run from 0 to {MOST_TOKENS}.")
    if not tokens.pop("grappled", True):
        mark(draft, fighter, held_by="")
    mark(draft, fighter, **tokens)
    tell(draft, "indivisible.tokens_set", "overrule", "The GM sets {who}'s tokens.", fighter)
    advance(draft, roller, record)
