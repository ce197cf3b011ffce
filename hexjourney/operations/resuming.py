"""Actions that were waiting for an answer when the rules changed under them."""

import inspect
from random import Random

from hexjourney.core.draft import Draft
from hexjourney.core.errors import Refusal
from hexjourney.core.kinds import load_rules
from hexjourney.core.procedures import PROCEDURES
from hexjourney.operations.runner import Run, proceed


def still_replays(draft: Draft, run: Run) -> bool:
    """Whether the stored answers lead to the stored question, with no other die thrown or dropped on the way."""
    again = _tried(Draft(draft), run, Random(0))
    if again is None or again.prompt is None or run.prompt is None:
        return False
    same_question = (again.prompt.key, again.prompt.dice) == (run.prompt.key, run.prompt.dice)
    same_options = {option.id for option in again.prompt.options} == {option.id for option in run.prompt.options}
    return same_question and same_options and again.answers == run.answers


def restart(draft: Draft, run: Run, random: Random) -> str:
    """Ask the action's first question again, keeping its dice, or else drop it. Returns what to tell the GM."""
    dice = tuple(answer for answer in run.answers if answer.prompt.kind != "choice")
    attempt = Draft(draft)
    again = _tried(attempt, run.but(answers=dice), random)
    if again is None:
        draft.delete(Run, run.id)
        outcome = "It can no longer be done that way, so it was cancelled."
    else:
        draft.absorb(attempt)
        finished = "The dice that you had given were enough to finish it."
        outcome = "It begins again, with the dice that still fit." if again.prompt else finished
    return f"“{run.label}” was waiting for an answer, and its rule has changed. {outcome}"


def _tried(draft: Draft, run: Run, random: Random) -> Run | None:
    load_rules()
    try:
        inspect.signature(PROCEDURES[run.call.procedure]).bind(draft, None, **run.call.arguments)
    except (KeyError, TypeError):
        return None
    try:
        return proceed(draft, run, random)
    except Refusal:
        return None
