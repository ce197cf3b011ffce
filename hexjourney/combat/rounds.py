"""What the systems that fight in rounds share: who is up, numbering the rounds, morale and moving."""

from collections.abc import Sequence

from hexjourney.combat.board import FEET, Paths
from hexjourney.combat.casualties import standing
from hexjourney.combat.fight import Combatant, Fight, Result, paths_of, result_of, roster, tell, walk
from hexjourney.combat.morale import check_morale, shaken
from hexjourney.core.campaign import Campaign
from hexjourney.core.draft import Draft
from hexjourney.core.errors import Refusal
from hexjourney.core.hexes import Hex, distance
from hexjourney.core.journal import Page, wording
from hexjourney.core.prompts import FOE_SIDE, Roller


def fights_on(campaign: Campaign, who: Combatant) -> bool:
    return not who.gone and standing(campaign, who) == "up"


def fighting(campaign: Campaign, fight: Fight) -> list[Combatant]:
    return [who for who in roster(campaign, fight) if fights_on(campaign, who)]


def outcome(campaign: Campaign, fight: Fight) -> Result | None:
    return result_of(roster(campaign, fight), lambda who: standing(campaign, who) == "up")


def foes_of(who: Combatant, everyone: Sequence[Combatant]) -> list[Combatant]:
    """The other side, nearest first."""
    here = who.hex
    side = who.side
    return sorted([other for other in everyone if other.side != side], key=lambda foe: distance(here, foe.hex))


def engaged(who: Combatant, others: Sequence[Combatant]) -> list[Combatant]:
    """The foes who are in melee with someone."""
    return [other for other in others if other.side != who.side and distance(who.hex, other.hex) <= 1]


def if_present(campaign: Campaign, id: str) -> str:
    """Give the id back, or blank for someone who was taken out of a finished fight before the turn moved on."""
    return id if campaign.find(Combatant, id) else ""


def take_turn(draft: Draft, acting: str, who: str) -> Combatant:
    fighter = draft.get(Combatant, who)
    if acting != who:
        raise Refusal(f"It is not {fighter.name}'s turn.")
    return fighter


def refuse(reason: str) -> None:
    if reason:
        raise Refusal(reason)


def holds_together(draft: Draft, roller: Roller, fight_id: str) -> bool:
    """Between rounds, offer the foes' morale roll if it is due. False if that ends the fight."""
    fight = draft.get(Fight, fight_id)
    if fight.morale_tested:
        return True
    foes = [who for who in roster(draft, fight) if who.side == FOE_SIDE]
    up = [who for who in foes if fights_on(draft, who)]
    return not (shaken(draft, fight, len(foes), len(up)) and check_morale(draft, roller, fight, up))


def caught_out(everyone: Sequence[Combatant]) -> list[str]:
    """The ids of the surprised. When that is everyone, nobody is at a loss."""
    surprised = [who.id for who in everyone if who.surprised]
    return surprised if len(surprised) < len(everyone) else []


def announce(draft: Draft, number: int) -> None:
    draft.log("fight.round", "round", "—— Round {round} ——", public=True, round=number)


def rounds_as_text(campaign: Campaign, fight: Fight) -> dict[int, str]:
    """What the players may read of each round so far, by its number. Round 0 is whatever came before the first."""
    rounds: dict[int, list[str]] = {}
    number = 0
    for page in campaign.tagged(Page, fight.id):
        for line in page.lines:
            if line.role == "round":
                number = int(str(line.facts.get("round", number)))
            if line.public:
                rounds.setdefault(number, []).append(wording(line, players=True))
    return {number: "\n".join(lines) for number, lines in rounds.items()}


def paths(campaign: Campaign, fight: Fight, who: Combatant) -> Paths:
    return paths_of(fight.board, who, fighting(campaign, fight) if fight.board.on else ())


def stride(draft: Draft, who: Combatant, steps: Sequence[Hex], face: Combatant | None = None) -> Combatant:
    """Walk a path, and say so."""
    if steps:
        tell(draft, "fight.moves", "move", "{who} moves {feet} feet.", who, public=True, feet=FEET * len(steps))
    return walk(draft, who, steps, face.hex if face else None)


def why_not_there(steps: Sequence[Hex] | None, most: int) -> str:
    if not steps:
        return "There is no way there."
    return f"That is {FEET * len(steps)} feet, and a move covers {FEET * most}." if len(steps) > most else ""
