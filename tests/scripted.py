"""A roller that answers from a script, and a way to compare whole campaigns."""

from collections import deque

from hexjourney.core.dice import read_roll


class Script:
    """`Script("4 4", "dodge", 6)` gives faces or totals to rolls, and ids to choices, in order."""

    explains = True

    def __init__(self, *answers):
        self.left = deque(answers)
        self.asked = []

    def _next(self, what, actor):
        self.asked.append((actor.name, what))
        assert self.left, f"The script ran out at {actor.name}'s {what}"
        return self.left.popleft()

    def asks(self, actor):
        return False

    def roll(self, key, what, actor, dice, *, role="deed", crits=True, faces_only=False, hint=""):
        typed = str(self._next(what, actor)) if dice.sides else "average"
        return read_roll(dice, typed, crits=crits, faces_only=faces_only and bool(dice.sides))

    def choose(self, key, what, actor, options, *, role="deed", hint=""):
        ids = [option.id for option in options if not option.reason]
        chosen = ids[0] if len(ids) == 1 else self._next(what, actor)
        assert chosen in ids, f"{chosen} is not among {ids} for {what}"
        return chosen

    def number(self, key, what, actor, low, high, *, role="deed", blank="", hint=""):
        return self._next(what, actor)


def contents(session):
    """Every stored record, for comparing a campaign before and after."""
    return {(kind, id): body for kind, id, body in session.campaign.bodies()}
