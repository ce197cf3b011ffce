"""Falling, getting up and dying, as every system notes them in `Harm`."""

from hexjourney.characters.harm import Harm, harm_of
from hexjourney.combat.fight import Combatant, Standing, tell
from hexjourney.core.campaign import Campaign
from hexjourney.core.draft import Draft


def standing(campaign: Campaign, who: Combatant) -> Standing:
    harm = campaign.find(Harm, who.id)
    if harm is None:
        return "up"
    if harm.dead:
        return "dead"
    return "down" if harm.down else "up"


def set_down(draft: Draft, who: Combatant, down: bool) -> bool:
    """Note whether wounds keep someone down. Returns whether that is news, which it never is of the dead."""
    harm = harm_of(draft, who.id)
    if harm.dead or harm.down == down:
        return False
    draft.put(harm.but(down=down))
    return True


def tell_fall(draft: Draft, who: Combatant, down: bool) -> None:
    """Note whether wounds keep someone down, and log it if that is news."""
    if not set_down(draft, who, down):
        return
    if down:
        tell(draft, "harm.falls", "casualty", "{who} falls.", who, public=True)
    else:
        tell(draft, "harm.gets_up", "harm", "{who} gets up.", who, public=True)


def kill(draft: Draft, who: Combatant) -> None:
    harm = harm_of(draft, who.id)
    if not harm.dead:
        tell(draft, "harm.dies", "casualty", "{who} dies.", who, public=True)
        draft.put(harm.but(dead=True, down=False))


def revive(draft: Draft, who: Combatant) -> None:
    """Take back a death, for a GM who gives the dead some health."""
    harm = harm_of(draft, who.id)
    if harm.dead:
        draft.put(harm.but(dead=False))
