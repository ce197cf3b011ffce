"""Replaces all the wording of the rules, as each thing that holds some is made. No two texts come out alike."""

from functools import wraps
from itertools import count
from string import Formatter

from hexjourney.combat.actions import Action, Input, Target
from hexjourney.combat.view import FighterCard, FighterGauge, OrderBar, OrderSlot, OrderTime
from hexjourney.core.errors import Refusal
from hexjourney.core.journal import Line
from hexjourney.core.prompts import Option
from hexjourney.core.sums import Sum
from hexjourney.operations import runner

_numbers = count()


def other_words(text):
    """Blank stays blank, since having a reason or a public template is meaning."""
    return text and f"w{next(_numbers)}"


def other_template(template):
    fields = [f"{{{name}:{style}}}" for _, name, style, _ in Formatter().parse(template) if name]
    return template and " ".join([other_words(template), *reversed(fields), other_words(template)])


def other_texts(texts):
    return tuple(other_texts(text) if isinstance(text, tuple) else other_words(text) for text in texts)


def other_terms(terms):
    return tuple((other_words(name), amount) for name, amount in terms)


def other_facts(facts):
    return {name: other_words(fact) if isinstance(fact, str) else fact for name, fact in facts.items()}


def reword_fields(kind, *plain, **special):
    make = kind.__init__

    @wraps(make)
    def make_reworded(self, *arguments, **keywords):
        make(self, *arguments, **keywords)
        for name, reword in (dict.fromkeys(plain, other_words) | special).items():
            object.__setattr__(self, name, reword(getattr(self, name)))

    kind.__init__ = make_reworded


def reword_question(name):
    ask = getattr(runner._Replayer, name)

    def ask_reworded(self, key, what, *arguments, **keywords):
        keywords |= {word: other_words(keywords[word]) for word in ("hint", "blank") if word in keywords}
        return ask(self, key, other_words(what), *arguments, **keywords)

    setattr(runner._Replayer, name, ask_reworded)


def reword_everything():
    """It cannot be undone, as the rules keep what they make. Call it before importing any rulebook."""
    reword_fields(Line, template=other_template, public=other_template, facts=other_facts)
    reword_fields(Sum, "note", terms=other_terms)
    reword_fields(Option, "label", "detail", "reason")
    reword_fields(Action, "label", "detail", "reason")
    reword_fields(Target, "label", "detail", "reason")
    reword_fields(Input, "label")
    reword_fields(FighterCard, conditions=other_texts, facts=other_texts)
    reword_fields(FighterGauge, "label", "detail")
    reword_fields(OrderSlot, "note")
    reword_fields(OrderBar, "label")
    reword_fields(OrderTime, "unit", "phase")
    reword_fields(Refusal, args=other_texts)
    for name in "roll", "choose", "number":
        reword_question(name)
