"""What the tests of fights share: a plain way to fight, for any system."""

from hexjourney.characters.creatures import Group
from hexjourney.combat.systems import system_named
from hexjourney.operations import fights

PARTY = ("ansa", "brannoch", "corvin", "dunya")


def against(creature="bandit", count="4", characters=PARTY, **more):
    """The call that begins a fight with no party."""
    setup = fights.Setup(characters=characters, groups=(Group(creature=creature, count=count),), **more)
    return fights.begin.call(setup=setup)


def open_calls(actions):
    for action in actions:
        if not action.reason:
            yield from [action.aimed(t.id) for t in action.targets if not t.reason] or [action.call]


def plain_move(campaign, fight):
    """Attack, or else close in, or else pass. None once the fight is decided."""
    system = system_named(fight.system)
    if system.outcome(campaign, fight):
        return None
    who = system.acting(campaign, fight)
    for kind in ("attack", "move", "order", "pass"):
        for action in system.actions(campaign, fight, who, kind):
            if not action.reason:
                target = next((target for target in action.targets if not target.reason), None)
                return action.aimed(target.id) if target else action.call
    raise AssertionError(f"{who or 'Nobody'} has nothing to do")
