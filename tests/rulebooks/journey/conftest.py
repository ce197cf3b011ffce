from itertools import chain

import pytest

from hexjourney.characters.creatures import Creature, Group
from hexjourney.combat.fight import Combatant, Fight, roster
from hexjourney.combat.morale import MoraleRules
from hexjourney.core.campaign import Snapshot
from hexjourney.core.draft import Draft
from hexjourney.core.journal import wording
from hexjourney.core.procedures import run_through
from hexjourney.operations import fights
from hexjourney.rulebooks.journey.combat import system
from hexjourney.rulebooks.journey.combat.scale import Scale
from tests.journey_records import health_of, journey_character, journey_creature
from tests.scripted import Script

# Wide dice, so that a script can give any total. With no Speed or Weight, each action costs its base.
PLAIN = {
    "health": "d8", "speed": "0", "acumen": "0", "initiative": "d30", "attack": "d20", "damage": "d20",
    "dodge": "d20", "reflex": "d20", "mobility": "d20", "minor": False,
}  # fmt: skip


class Bout:
    """A fight on a draft, played by the labels of its actions with scripted dice."""

    def __init__(self, party, foes, initiative, records=(), **setup):
        self.draft = Draft(Snapshot([MoraleRules(offered=False), *chain(*party, *foes), *records]))
        party, foes = ([each.shared for each in side] for side in (party, foes))
        groups = [tuple(Group(creature=c.id) for c in side if isinstance(c, Creature)) for side in (party, foes)]
        characters = tuple(each.id for each in party if not isinstance(each, Creature))
        given = {"distance": 5, "board": False} | setup
        plan = fights.Setup(characters=characters, allies=groups[0], groups=groups[1], **given)
        self.run(fights.begin.call(setup=plan), *initiative)
        self.id = fights.open_fight(self.draft, "").id
        self.ids = {who.name: who.id for who in roster(self.draft, self.fight)}

    def run(self, call, *answers):
        script = Script(*answers)
        run_through(self.draft, script, call)
        assert not script.left, f"Never asked for {list(script.left)}"
        return script.asked

    def gm(self, procedure, name, *answers, **arguments):
        return self.run(procedure.call(fight=self.id, who=self.ids[name], **arguments), *answers)

    def action(self, label, name=""):
        offered = system.actions(self.draft, self.fight, self.ids[name] if name else self.scale.acting)
        return next(action for action in offered if action.label == label)

    def do(self, label, target="", *answers, by="", **inputs):
        action = self.action(label, by)
        assert not action.reason, action.reason
        call = action.aimed(next(t.id for t in action.targets if t.label == target)) if target else action.call
        return self.run(call.with_arguments(**inputs), *answers)

    @property
    def fight(self):
        return self.draft.get(Fight, self.id)

    @property
    def scale(self):
        return self.draft.get(Scale, self.id)

    @property
    def acting(self):
        return self.who(self.scale.acting).name

    @property
    def ticks(self):
        return {self.who(id).name: tick for id, tick in self.scale.ticks.items()}

    @property
    def log(self):
        return "\n".join(wording(line) for _, line in self.draft.lines)

    def who(self, name):
        return self.draft.get(Combatant, self.ids.get(name, name))

    def harm(self, name):
        return health_of(self.draft, self.ids[name])


@pytest.fixture
def plain():
    return lambda name, **more: journey_creature(id=name.lower(), name=name, **PLAIN | more)


@pytest.fixture
def bout():
    return Bout


@pytest.fixture
def duel(plain):
    """Ann acts on tick 10 and Bob on 15. The arguments change Bob."""

    def begun(ann=None, records=(), setup=None, **bob):
        return Bout([ann or plain("Ann")], [plain("Bob", **bob)], (10, 5), records, **setup or {})

    return begun


@pytest.fixture
def hero():
    """A character called Ann, with plain pools and this gear."""
    names = ("melee", "ranged", "dodge", "block", "parry", "swords", "unarmed", "reflex")
    pools = dict.fromkeys(names, "d20") | {"health": "d8", "speed": "0", "initiative": "d30", "movement": "d6"}
    return lambda *gear, **more: journey_character(id="ann", name="Ann", inventory=gear, **{"pools": pools} | more)
