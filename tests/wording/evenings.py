"""Seeded play, told as everything that follows from it except its wording."""

from contextlib import suppress
from random import Random

from hexjourney.app.journal import recent_lines, write_note
from hexjourney.app.samples import stock_sample
from hexjourney.app.session import Session
from hexjourney.characters.creatures import Group
from hexjourney.combat import staging
from hexjourney.combat.actions import digits_for
from hexjourney.combat.fight import roster
from hexjourney.combat.rounds import rounds_as_text
from hexjourney.combat.systems import system_named
from hexjourney.core.errors import Refusal
from hexjourney.core.journal import Page, wording
from hexjourney.core.prompts import RealDice
from hexjourney.operations import fights, overrules
from hexjourney.operations.runner import waiting
from hexjourney.operations.starting_library import stock_library
from hexjourney.presentation.chronicle import recap_sections
from hexjourney.presentation.nights import nights_of
from hexjourney.presentation.players.view import player_view
from hexjourney.rehearsal.plans import FightPlan, Tactics
from hexjourney.rehearsal.reports import fight_report
from hexjourney.rehearsal.tactics import ActionPicker, answer
from hexjourney.rehearsal.trial_runner import clear_harm
from hexjourney.rehearsal.trials import Trials
from hexjourney.rulebooks.journey.travel.watch import open_watch
from hexjourney.travel.party import Party
from tests.endurance.playing import play_on
from tests.fighting import PARTY, against, open_calls

SYSTEMS = ("journey", "jorune", "indivisible", "opend20")
PLAN = FightPlan(
    characters=PARTY,
    groups=(Group(creature="bandit", count="4"),),
    ours=Tactics(defend="always"),
    theirs=Tactics(flee="morale"),
)


class Evening:
    def __init__(self, session):
        self.session = session
        self.campaign = session.campaign
        self.party = self.campaign.all(Party)[0].id
        self.random = Random(3)
        self.prompts = []
        self.screens = []
        self.buttons = []
        self.rounds = []

    def answer_all(self):
        given_up_at = len(self.prompts) + 100
        while run := waiting(self.campaign, self.party):
            prompt = run.prompt
            options = [option for option in prompt.options if not option.reason]
            given = answer(PLAN, prompt.question, prompt.role, prompt.actor, options) if options else ""
            self.prompts.append([prompt.role, prompt.key, prompt.dice, [option.id for option in options], given])
            assert len(self.prompts) < given_up_at, "An answer was not taken"
            self.session.answer(self.party, given)

    def play(self, call):
        self.session.play(self.party, "Act", call)
        self.answer_all()

    def travel(self, steps):
        """Take this many steps, and then see out any obstacle or fight."""
        while steps > 0 or open_watch(self.campaign, self.party):
            with suppress(Refusal):
                play_on(self.session, self.party, self.random)
            self.answer_all()
            steps -= 1

    def fight(self, name):
        """A fight that the foes open unseen, and in which one of them stays so."""
        pair = self.campaign.get(Party, self.party).members[:2]
        self.play(against("wolf", "3", pair, party=self.party, system=name, distance=10, hidden=True, board=False))
        fight = fights.open_fight(self.campaign, self.party)
        system = system_named(name)
        foes = [who.id for who in roster(self.campaign, fight) if who.side == "foes"]
        picker = ActionPicker(self.campaign, fight, PLAN, self.random)
        for turn in range(14):
            self.look(fight, system)
            if turn == 3:
                with self.session.edit("Reveal") as draft:
                    for id in foes[1:]:
                        staging.set_hidden(draft, id, False)
            if system.outcome(self.campaign, fight):
                break
            self.play(picker.next_call(fight))
        for _ in range(2):
            with suppress(Refusal):
                self.play(overrules.damage.call(fight=fight.id, who=foes[-1], amount=60))
        for action in system.actions(self.campaign, fight, pair[0]):
            if action.call.procedure == "journey.end_condition":
                self.play(next(open_calls([action])))
        with suppress(Refusal):
            self.play(overrules.morale.call(fight=fight.id))
        self.rounds.append({number: text.count("\n") for number, text in rounds_as_text(self.campaign, fight).items()})
        self.play(fights.close.call(fight=fight.id))
        with self.session.edit("Rest") as draft:
            clear_harm(draft, pair)

    def look(self, fight, system):
        seen = player_view(self.campaign, self.party, fight_owner=self.party).fight
        if seen:
            slots = [(slot.who, slot.at, slot.state) for slot in seen.order.slots]
            self.screens.append([seen.fighters, slots, seen.acting, seen.order.time.number, seen.order.time.count])
        else:
            self.screens.append(None)
        for action in system.actions(self.campaign, fight, system.acting(self.campaign, fight)):
            self.buttons.append([action.key, list(open_calls([action])), digits_for(self.campaign, action.targets)])

    def recap(self, players):
        nights = nights_of(self.campaign, self.party, players=players)
        told = [(line.role, bool(line.brief), bool(line.blocks)) for night in nights for line in night.lines]
        days = [
            len(block.items) for section in recap_sections(nights) for day in section.entries for block in day.blocks
        ]
        return [told, days]


def rehearsed(campaign, name):
    plan = PLAN.but(system=name)
    source = Trials(campaign, plan)
    trials = [source.play(1, number) for number in range(1, 5)]
    return [[trial[:4] for trial in trials], fight_report(source.start, plan, trials).unused]


def meaning_of(line):
    numbers = {name: getattr(fact, "total", fact) for name, fact in line.facts.items() if not isinstance(fact, str)}
    return [line.key, line.role, bool(line.public), numbers]


def play_all():
    with Session(None, Random(1)) as session:
        with session.edit("Start") as draft:
            stock_library(draft)
            stock_sample(draft)
            draft.put(RealDice(sides=("party",)))
        campaign = session.campaign
        rehearsals = [rehearsed(campaign, name) for name in SYSTEMS]
        evening = Evening(session)
        for name in SYSTEMS:
            evening.fight(name)
        evening.travel(24)
        with session.edit("Note") as draft:
            write_note(draft, draft.get(Party, evening.party), None, "They owe the miller.", shared=True)
        lines = [line for page in campaign.all(Page) for line in page.lines]
        filtered, _ = recent_lines(campaign, evening.party, 10_000, "", fights=False)
        return {
            "wording": [wording(line) for line in lines],
            "journal": list(map(meaning_of, lines)),
            "journal without fights": list(map(meaning_of, filtered)),
            "prompts": evening.prompts,
            "buttons": evening.buttons,
            "players' screen": evening.screens,
            "rounds to copy": evening.rounds,
            "her recap": evening.recap(players=False),
            "their recap": evening.recap(players=True),
            "rehearsals": rehearsals,
        }
