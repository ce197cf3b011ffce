"""A GM who edits, travels, fights and undoes at random."""

from contextlib import suppress

from hexjourney.core.errors import Refusal
from hexjourney.operations import fights
from hexjourney.operations.runner import waiting
from hexjourney.rulebooks.journey.travel import meetings, procedures
from hexjourney.rulebooks.journey.travel.watch import open_watch
from hexjourney.travel.party import Party
from hexjourney.world.keys import key_at
from hexjourney.world.maps import HexMap, paint
from tests.fighting import plain_move


def play_on(session, owner, random):
    """One step of whatever the party is in the middle of. Returns "fighting" or "travelling"."""
    campaign = session.campaign
    fight = fights.open_fight(campaign, owner)
    if run := waiting(campaign, owner):
        options = [option.id for option in run.prompt.options if not option.reason]
        session.answer(owner, options[0] if options else "")
    elif fight:
        session.play(owner, "Fight", plain_move(campaign, fight) or fights.close.call(fight=fight.id))
    elif open_watch(campaign, owner):
        ids = [option.id for option in meetings.choices(campaign, campaign.get(Party, owner)) if not option.reason]
        session.play(owner, "Meet", procedures.meet.call(party=owner, choice="fight" if "fight" in ids else ids[0]))
    else:
        action, side = random.choice(("travel", "travel", "explore", "camp")), random.choice((1, 2, 2, 3))
        session.play(owner, "Watch", procedures.take_watch.call(party=owner, action=action, side=side))
    return "fighting" if fight else "travelling"


def do_something(session, random):
    """Returns what kind of thing it was."""
    way = random.random()
    if way < 0.25:
        with session.edit("Paint and key") as draft:
            hex_map = draft.all(HexMap)[0]
            at = hex_map.numbered(random.randint(1, 24), random.randint(1, 18))
            paint(draft, hex_map.id, [at], random.choice(("forest", "hills", "plains")))
            draft.put(key_at(draft, hex_map.id, at).but(text="Words. " * random.randint(1, 3000)))
    elif way < 0.32:
        (session.undo if way < 0.29 else session.redo)()
    else:
        with suppress(Refusal):
            return play_on(session, session.campaign.all(Party)[0].id, random)
    return "editing"
