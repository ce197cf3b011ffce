"""An open campaign, and the one door through which it changes."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from random import Random
from types import TracebackType
from typing import Self

from pydantic import ValidationError
from pydantic_core import PydanticSerializationError

from hexjourney.app.backups import Backups
from hexjourney.app.commits import commit, cross, put_away_pictures
from hexjourney.app.folders import claim_on, real_path
from hexjourney.app.versions import begin_work, leave, meet_version_in_file
from hexjourney.core.draft import COMPLETERS, Draft
from hexjourney.core.errors import Refusal
from hexjourney.core.kinds import kind_named
from hexjourney.core.procedures import Call
from hexjourney.core.reads import Read
from hexjourney.core.records import FORMAT_VERSION, Record, complaint
from hexjourney.operations import runner
from hexjourney.operations.runner import Run
from hexjourney.storage.database import Database
from hexjourney.storage.history import History, HistoryStep
from hexjourney.storage.store import Rewrite, Store, reads_rewritten
from hexjourney.travel.keeping import keep_knowledge
from hexjourney.world.spare_pictures import drop_spare_pictures


class Change:
    """What a commit, an undo or a redo changed."""

    def __init__(self, rewrites: Sequence[Rewrite]) -> None:
        self._changed = reads_rewritten(rewrites)
        self._by_kind: dict[str, list[Rewrite]] = {}
        for rewrite in rewrites:
            self._by_kind.setdefault(rewrite.kind, []).append(rewrite)

    def touches(self, reads: set[Read]) -> bool:
        """Whether any of these reads would now get another answer."""
        return not self._changed.isdisjoint(reads)

    def ids(self, kind: type[Record]) -> list[str]:
        return [rewrite.id for rewrite in self._by_kind.get(kind.KIND, ())]


class Session:
    """An open campaign, and the one way to change it.

    Read `campaign`; change it with `edit`, or with a procedure through `play` and `answer`.
    """

    def __init__(self, path: Path | None, random: Random | None = None, *, read_only: bool = False) -> None:
        """Open a campaign file. With no path the campaign is empty, and lives in memory.

        Sessions that only read can be open side by side, and leave a file of an older format as it is.
        """
        self.random = random or Random()
        self._claim = claim_on(path, read_only=read_only) if path else None
        with ExitStack() as on_failure:
            on_failure.callback(self._release)
            self.database = Database.of_file(path, read_only=read_only) if path else Database.empty()
            on_failure.callback(self.database.close)
            self.campaign = Store(self.database)
            self.history = History(self.campaign)
            if self.database.version < FORMAT_VERSION:
                from hexjourney.app.upgrading import upgrade

                upgrade(self.database, self.random, read_only=read_only)
            if path and not read_only and self.database.version == FORMAT_VERSION:
                begin_work(self.database)
                put_away_pictures(self.campaign)
            on_failure.pop_all()
        self._burst: tuple[object, HistoryStep | None] | None = None
        self.listeners: list[Callable[[Change], None]] = []

    @property
    def path(self) -> Path | None:
        return self.database.path

    def close(self) -> None:
        self.listeners.clear()
        self.database.close()
        self._release()

    def _release(self) -> None:
        if self._claim:
            self._claim.release()

    def move_to(self, path: Path) -> None:
        """Carry on in a copy of the file. Another version that has taken the file's place is kept first."""
        path = real_path(path)
        if self.path and path == real_path(self.path):
            meet_version_in_file(self.database)
            self.database.move_to(path)
            begin_work(self.database)
            return
        old_folder = Backups(self.database).folder if self.database.fate() else None
        claim = claim_on(path)
        try:
            self.database.move_to(path)
            if old_folder:
                leave(old_folder)
            # The old file's claim is then the one that is released.
            claim, self._claim = self._claim or claim, claim
        finally:
            claim.release()
        begin_work(self.database)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type[BaseException] | None, error: object, trace: TracebackType | None) -> None:
        self.close()

    @contextmanager
    def edit(self, label: str, *, burst: object = None, undoable: bool = True) -> Iterator[Draft]:
        """Yield a draft, and commit it as one step unless the block raises or changes nothing.

        While the latest step is of the same `burst`, such as a spell of typing, the draft begins as the campaign was
        before that step, and replaces it. Only new records can be kept from being `undoable`.
        """
        draft = Draft(self.campaign)
        last = self.history.last() if burst is not None else None
        replacing = last is not None and self._burst == (burst, last)
        if last and replacing:
            self._put_back(draft, last)
        try:
            yield draft
            keep_knowledge(draft)
            drop_spare_pictures(draft)
            rewrites = commit(draft, self.campaign, self.history, label, replacing=replacing, undoable=undoable)
        except ValidationError as error:
            raise Refusal(complaint(error)) from error
        except (UnicodeEncodeError, PydanticSerializationError) as error:
            if "surrogates" not in str(error):
                raise
            raise Refusal("That text holds a broken character, such as half an emoji. Take it out first.") from error
        if rewrites:
            made = self.history.last() if burst is not None else None
            cancelled = last is not None and made is not None and made.number < last.number
            self._burst = None if cancelled else (burst, made)
        self._announce(rewrites)

    def _put_back(self, draft: Draft, step: HistoryStep) -> None:
        rewrites = self.history.rewrites(step)
        if any(rewrite.kind in COMPLETERS for rewrite in rewrites):
            # The order of her changes to a text is what tells its marked lines apart.
            return
        for rewrite in rewrites:
            kind = kind_named(rewrite.kind)
            if rewrite.old is None:
                draft.delete(kind, rewrite.id)
            else:
                draft.put(self.campaign.parse(kind, rewrite.old))

    def _announce(self, rewrites: list[Rewrite]) -> None:
        if not rewrites:
            return
        change = Change(rewrites)
        for listener in list(self.listeners):
            try:
                listener(change)
            except Exception as error:
                # The change is saved, so whoever made it must not be told that it failed.
                sys.excepthook(type(error), error, error.__traceback__)

    def play(self, owner: str, label: str, call: Call) -> Run:
        """Begin an action for a party, or for a fight that has none."""
        with self.edit(label) as draft:
            return runner.start(draft, owner, label, call, self.random)

    def answer(self, owner: str, typed: str) -> Run:
        """Answer the open prompt with faces, a number or an option's id."""
        run = runner.waiting(self.campaign, owner)
        if run is None or run.prompt is None:
            raise Refusal("Nothing is waiting for an answer.")
        answer = runner.read_answer(run.prompt, typed, self.random)
        with self.edit(run.label) as draft:
            return runner.proceed(draft, runner.answered(run, answer), self.random)

    def cancel(self, owner: str) -> None:
        """Give up the action that is waiting at a prompt."""
        run = runner.waiting(self.campaign, owner)
        last = self.history.last()
        if run and last and last.action == run.action:
            self.rewind(self.history.action_start(last))
        # An edit made meanwhile is kept, so the prompt must be dropped by a step of its own.
        if run and (run := runner.waiting(self.campaign, owner)):
            with self.edit(f"Cancel {run.label}") as draft:
                draft.delete(Run, owner)

    def amendable(self, owner: str) -> Run | None:
        """The owner's action, while nothing else has happened since it began."""
        run = self.campaign.find(Run, owner)
        last = self.history.last()
        if not (run and last and last.action == run.action):
            return None
        first = self.history.rewrites(self.history.action_start(last))
        before = next(rewrite.old for rewrite in first if rewrite.kind == Run.KIND)
        return None if before and Run.model_validate_json(before).action == run.action else run

    def amend(self, owner: str, key: str, typed: str) -> Run:
        """Overrule one roll of the latest action, which is played again with the other answers kept."""
        run = self.amendable(owner)
        last = self.history.last()
        old = next((answer for answer in run.answers if answer.prompt.key == key), None) if run else None
        if run is None or last is None or old is None or old.roll is None:
            raise Refusal("Only a roll of the latest action can be changed. Undo back to it first.")
        new = runner.read_answer(old.prompt, typed, self.random)
        assert new.roll is not None
        self.rewind(self.history.action_start(last))
        try:
            with self.edit(run.label) as draft:
                answers = runner.answered(run, new).answers
                amended = runner.start(draft, owner, run.label, run.origin, self.random, answers)
                line = "The GM changes {who}'s {what} roll from {old} to {new}."
                draft.log(
                    "roll.overruled",
                    "overrule",
                    line,
                    who=old.prompt.actor.name,
                    what=old.prompt.what,
                    old=old.roll,
                    new=new.roll,
                )
        except Exception:
            self.redo()
            raise
        return amended

    def undo(self) -> HistoryStep | None:
        """Take back one answer while a prompt is open, and otherwise a whole action."""
        last = self.history.last()
        if last:
            self.rewind(last if last.asking else self.history.action_start(last))
        return last

    def redo(self) -> HistoryStep | None:
        """Bring back what the last undo took, with the same dice."""
        steps = self.history.to_redo()
        self._cross(steps)
        return steps[-1] if steps else None

    def rewind(self, first: HistoryStep) -> None:
        """Undo this step and every later one."""
        self._cross(self.history.done_since(first.number)[::-1])

    def jump_to(self, number: int) -> None:
        """Undo and redo until this step is the latest, on whatever branch it lies. 0 is the start of history."""
        forward = self.history.undone_way_to(number)
        fork = forward[0].parent if forward else number
        self._cross(self.history.done_since(fork + 1)[::-1] + forward)

    def _cross(self, steps: list[HistoryStep]) -> None:
        self._burst = None
        self._announce(cross(self.campaign, self.history, steps))
