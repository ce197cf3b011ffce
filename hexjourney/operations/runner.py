"""Runs procedures in play, where any roll or choice may have to wait for the GM.

A procedure runs from the top with the answers so far, until it ends or meets a prompt. Then its draft
is dropped and the prompt is stored as a record, so a prompt survives a crash and undoes like any edit.
"""

import re
from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import ClassVar, Literal

from hexjourney.core.campaign import Campaign
from hexjourney.core.dice import Pool, Roll, pool, read_roll, throw
from hexjourney.core.draft import Draft
from hexjourney.core.errors import Refusal
from hexjourney.core.journal import Line
from hexjourney.core.kinds import load_rules
from hexjourney.core.procedures import PROCEDURES, Call
from hexjourney.core.prompts import Actor, Option, RealDice
from hexjourney.core.records import Record, Value
from hexjourney.core.roles import Role

PromptKind = Literal["roll", "choice", "number"]


class Prompt(Value):
    """A question as it is put to the GM.

    `question` is the key that the rule gave it. `key` adds who is asked and for which time in the action, and is the
    same whenever the action is played again.
    """

    key: str
    question: str
    role: Role
    kind: PromptKind
    what: str
    actor: Actor
    hint: str = ""
    dice: str = ""
    crits: bool = True
    faces_only: bool = False
    options: tuple[Option, ...] = ()
    low: int = 0
    high: int = 0
    blank: str = ""


class Answer(Value):
    """What the GM, or the app's dice, gave for a prompt."""

    prompt: Prompt
    roll: Roll | None = None
    choice: str = ""
    number: int | None = None

    def fits(self, prompt: Prompt) -> bool:
        """Whether it still answers the question, which an edit may have changed."""
        if prompt.kind != self.prompt.kind:
            return False
        if prompt.kind == "roll":
            return prompt.dice == self.prompt.dice
        if prompt.kind == "choice":
            return any(option.id == self.choice and not option.reason for option in prompt.options)
        return self.number is None or prompt.low <= self.number <= prompt.high


class Run(Record):
    """The latest action of a party, or of a fight without one, whose id it shares.

    `origin` began it, and `call` is its `step`th procedure. It is finished when `prompt` is None.
    """

    KIND: ClassVar[str] = "run"
    action: str
    label: str
    origin: Call
    call: Call
    step: int = 0
    answers: tuple[Answer, ...] = ()
    prompt: Prompt | None = None
    preview: tuple[Line, ...] = ()


class _Asked(Exception):
    def __init__(self, prompt: Prompt) -> None:
        self.prompt = prompt


class _Replayer:
    """A roller that gives the answers known so far, throws the app's dice, and stops at anything else."""

    explains = True

    def __init__(self, known: dict[str, Answer], step: int, real: RealDice, random: Random) -> None:
        self.known = known
        self.step = step
        self.real = real
        self.random = random
        self.asked: Counter[str] = Counter()

    def _prompt(self, kind: PromptKind, question: str, role: Role, what: str, actor: Actor, hint: str) -> Prompt:
        name = f"{self.step}/{actor.id}/{question}"
        self.asked[name] += 1
        key = f"{name}/{self.asked[name]}"
        return Prompt(key=key, question=question, role=role, kind=kind, what=what, actor=actor, hint=hint)

    def _answer(self, prompt: Prompt) -> Answer:
        answer = self.known.get(prompt.key)
        if answer is None or not answer.fits(prompt):
            if prompt.kind != "roll" or (self.asks(prompt.actor) and pool(prompt.dice).sides):
                raise _Asked(prompt)
            answer = self.known[prompt.key] = read_answer(prompt, "", self.random)
        return answer

    def asks(self, actor: Actor) -> bool:
        return self.real.asks(actor)

    def roll(
        self,
        key: str,
        what: str,
        actor: Actor,
        dice: Pool,
        *,
        role: Role = "deed",
        crits: bool = True,
        faces_only: bool = False,
        hint: str = "",
    ) -> Roll:
        prompt = self._prompt("roll", key, role, what, actor, hint)
        roll = self._answer(prompt.but(dice=dice.text, crits=crits, faces_only=faces_only)).roll
        assert roll is not None
        return roll

    def choose(
        self, key: str, what: str, actor: Actor, options: Sequence[Option], *, role: Role = "deed", hint: str = ""
    ) -> str:
        prompt = self._prompt("choice", key, role, what, actor, hint)
        open_options = [option for option in options if not option.reason]
        if not open_options:
            reason = options[0].reason if options else "there is nothing to choose from."
            raise Refusal(f"{what}: {reason}")
        if len(open_options) == 1:
            return open_options[0].id
        return self._answer(prompt.but(options=tuple(options))).choice

    def number(
        self,
        key: str,
        what: str,
        actor: Actor,
        low: int,
        high: int,
        *,
        role: Role = "deed",
        blank: str = "",
        hint: str = "",
    ) -> int | None:
        prompt = self._prompt("number", key, role, what, actor, hint)
        return self._answer(prompt.but(low=low, high=high, blank=blank)).number


def read_answer(prompt: Prompt, typed: str, random: Random) -> Answer:
    """Read what the GM gave. For a roll, nothing means "roll it for me"."""
    if prompt.kind == "choice":
        option = next((option for option in prompt.options if option.id == typed), None)
        if option is None or option.reason:
            raise Refusal(option.reason if option else "That is not one of the choices.")
        return Answer(prompt=prompt.but(options=(option,)), choice=typed)
    typed = typed.strip()
    if prompt.kind == "number":
        if not typed and prompt.blank:
            return Answer(prompt=prompt)
        if not re.fullmatch(r"[+-]?[0-9]{1,9}", typed) or not prompt.low <= int(typed) <= prompt.high:
            raise Refusal(f"Type a whole number from {prompt.low} to {prompt.high}.")
        return Answer(prompt=prompt, number=int(typed))
    dice = pool(prompt.dice)
    if typed.lower() in ("", "r", "roll", "roll it for me"):
        return Answer(prompt=prompt, roll=throw(dice, random, prompt.crits))
    return Answer(prompt=prompt, roll=read_roll(dice, typed, crits=prompt.crits, faces_only=prompt.faces_only))


def waiting(campaign: Campaign, owner: str) -> Run | None:
    """The owner's action, if it has stopped at a prompt."""
    run = campaign.find(Run, owner)
    return run if run and run.prompt else None


def start(draft: Draft, owner: str, label: str, call: Call, random: Random, answers: Sequence[Answer] = ()) -> Run:
    """Begin an action, and run it until it ends or needs an answer."""
    if run := waiting(draft, owner):
        raise Refusal(f"“{run.label}” is waiting for an answer. Give it, or cancel, first.")
    run = Run(id=owner, action=draft.new_id(), label=label, origin=call, call=call, answers=tuple(answers))
    return proceed(draft, run, random)


def answered(run: Run, answer: Answer) -> Run:
    """The run with this answer added, or put in place of an earlier one to the same prompt."""
    known = {given.prompt.key: given for given in (*run.answers, answer)}
    return run.but(answers=tuple(known.values()))


def proceed(draft: Draft, run: Run, random: Random) -> Run:
    """Run on until the action ends or needs an answer."""
    known = {answer.prompt.key: answer for answer in run.answers}
    call = run.call
    step = run.step
    while True:
        if call.procedure not in PROCEDURES:
            load_rules()
        attempt = Draft(draft)
        try:
            following = call.run(attempt, _Replayer(known, step, draft.settings(RealDice), random))
        except _Asked as asked:
            draft.scenes |= attempt.scenes
            run = run.but(prompt=asked.prompt, preview=tuple(line for _, line in attempt.lines))
            break
        draft.absorb(attempt)
        if following is None:
            run = run.but(prompt=None, preview=())
            break
        call = following
        step += 1
    return draft.put(run.but(call=call, step=step, answers=tuple(known.values())))
