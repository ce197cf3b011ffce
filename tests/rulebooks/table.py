"""A fight in memory between sheets that a test makes up, played with scripted dice."""

from hexjourney.characters.character import Character
from hexjourney.characters.creatures import Creature, Group
from hexjourney.combat import road_harm, staging
from hexjourney.combat.fight import roster
from hexjourney.combat.health import report_of
from hexjourney.combat.morale import MoraleRules
from hexjourney.combat.systems import system_named
from hexjourney.core.campaign import Snapshot
from hexjourney.core.draft import Draft
from hexjourney.core.hexes import Hex
from hexjourney.core.journal import wording
from hexjourney.core.procedures import run_through
from hexjourney.core.rules_choice import RulesChoice
from hexjourney.operations import fights, overrules
from tests.scripted import Script


class Table:
    """`party` maps names to sheets, and `foes` maps names to a sheet or to (sheet, count)."""

    def __init__(self, system, party, foes, *records):
        self.name, self.system = system, system_named(system)
        self.draft = Draft(Snapshot([MoraleRules(offered=False), RulesChoice(rulebook=system), *records]))
        self.party, self.groups = tuple(party), []
        for name, sheet in party.items():
            self.draft.put(Character(id=name, name=name))
            self.draft.put(sheet.but(id=name))
        for name, entry in foes.items():
            sheet, count = entry if isinstance(entry, tuple) else (entry, 1)
            self.draft.put(Creature(id=name, name=name))
            self.draft.put(sheet.but(id=name))
            self.groups.append(Group(creature=name, count=str(count)))

    def begin(self, *answers, distance=5, board=False, **more):
        setup = fights.Setup(
            characters=self.party, groups=tuple(self.groups), system=self.name, distance=distance, board=board, **more
        )
        return self.run(fights.begin.call(setup=setup), *answers)

    def run(self, call, *answers):
        """Every answer must be asked for. A refusal changes nothing."""
        self.script, attempt = Script(*answers), Draft(self.draft)
        run_through(attempt, self.script, call)
        assert not self.script.left, f"{list(self.script.left)} were not asked for, after {self.script.asked}"
        self.draft.absorb(attempt)
        return self

    @property
    def fight(self):
        return fights.open_fight(self.draft, "")

    @property
    def view(self):
        return self.system.view(self.draft, self.fight)

    def who(self, name):
        return next(who for who in roster(self.draft, self.fight) if who.name == name)

    @property
    def acting(self):
        return next((who.name for who in roster(self.draft, self.fight) if who.id == self.view.acting), "")

    def action(self, label, by=None):
        """The first whose label starts so: of the acting fighter, of a named one, or with `by=""` of the GM."""
        who = self.view.acting if by is None else by and self.who(by).id
        return next(a for a in self.system.actions(self.draft, self.fight, who) if a.label.startswith(label))

    def do(self, label, target="", *answers, by=None, **inputs):
        action = self.action(label, by)
        assert not action.reason, action.reason
        aimed = next((each for each in action.targets if each.label == target), None)
        assert bool(aimed) == bool(target) and not (aimed and aimed.reason), action.targets
        assert set(inputs) <= {each.name for each in action.inputs}
        return self.run((action.aimed(aimed.id) if aimed else action.call).with_arguments(**inputs), *answers)

    def card(self, name):
        return next(card for card in self.view.cards if card.token.name == name)

    def gauge(self, name, id=None):
        return next(gauge.value for gauge in self.card(name).gauges if id in (None, gauge.id))

    def set(self, name, gauge, value, *answers):
        call = overrules.set_gauge.call(fight=self.fight.id, who=self.who(name).id, gauge=gauge, value=value)
        return self.run(call, *answers)

    def damage(self, name, amount, *answers):
        return self.run(overrules.damage.call(fight=self.fight.id, who=self.who(name).id, amount=amount), *answers)

    def put(self, name, column):
        staging.put_at(self.draft, self.who(name).id, Hex(column, 0))

    def close(self, *answers):
        return self.run(fights.close.call(fight=self.fight.id), *answers)

    def pass_days(self, days, rest, *answers):
        script = Script(*answers)
        company = [self.draft.get(Character, id) for id in self.party]
        for _ in range(days):
            for character in company:
                road_harm.pass_day(self.draft, script, character, company, rest)
        assert not script.left

    def report(self, name):
        return report_of(self.draft, self.draft.get(Character, name))

    @property
    def log(self):
        return [wording(line) for _, line in self.draft.lines]
