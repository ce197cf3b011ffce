"""Worker processes that play a rehearsal's trials.

They are spawned, so they inherit neither Qt nor SQLite. This module imports the rules late, so that
workers can be starting while the command line opens its campaign.
"""

import gc
import multiprocessing
import os
import pickle
import signal
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import wait
from typing import TYPE_CHECKING, Any, Self

from hexjourney.core.errors import Refusal

if TYPE_CHECKING:
    from hexjourney.core.campaign import Campaign
    from hexjourney.rehearsal.jobs import Batch, Job

MOST_WORKERS = 32
# Short enough for results to sharpen smoothly, and for a cancelled worker to be kept rather than killed.
_BATCH_SECONDS = 0.1
_GRACE_SECONDS = 0.4


def usual_count() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(8, cores if cores <= 2 else cores - 1)


def packed(campaign: "Campaign") -> bytes:
    """Pickle a campaign's records for the workers."""
    from hexjourney.core.kinds import all_kinds

    return pickle.dumps([record for kind in all_kinds().values() for record in campaign.all(kind)])


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


def _serve(pipe: Any, gentle: bool) -> None:
    """Take orders of (snapshot or None, plan, seed, numbers), and answer each with its trials or an exception."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_die_with_parent, daemon=True).start()
    if gentle and hasattr(os, "nice"):
        os.nice(10)

    from hexjourney.core.campaign import Snapshot
    from hexjourney.rehearsal.trials import Trials

    # Trials make many short-lived objects and few cycles, so the collector's usual pace is wasted.
    gc.freeze()
    gc.set_threshold(50_000)
    campaign = Snapshot()
    sources = list[Trials]()
    with suppress(EOFError, OSError):
        while True:
            records, plan, seed, numbers = pipe.recv()
            reply: object
            try:
                if records is not None:
                    campaign = Snapshot(pickle.loads(records))
                    sources = []
                source = next((each for each in sources if each.plan == plan), None)
                if source is None:
                    sources.append(source := Trials(campaign, plan))
                began = time.perf_counter()
                reply = [source.play(seed, number) for number in numbers], time.perf_counter() - began
            except Refusal as refusal:
                reply = Refusal(str(refusal))
            except Exception:
                reply = RuntimeError(f"A trial failed in a worker.\n{traceback.format_exc()}")
            pipe.send(reply)


class _Worker:
    def __init__(self, gentle: bool) -> None:
        context = multiprocessing.get_context("spawn")
        self.pipe, theirs = context.Pipe()
        self.process = context.Process(target=_serve, args=(theirs, gentle), daemon=True)
        self.process.start()
        theirs.close()
        self.holds: bytes | None = None
        self.batch: Batch | None = None

    def stop(self) -> None:
        self.process.kill()
        self.process.join()
        self.pipe.close()


class Workers:
    """The processes that play trials.

    They stay for the next job until closed. `gentle` ones give way to everything else. Use from one thread.
    """

    def __init__(self, count: int = 0, *, gentle: bool = False) -> None:
        self._count = count or usual_count()
        self._gentle = gentle
        self._workers: list[_Worker] = []

    def start(self) -> None:
        self._drop([worker for worker in self._workers if not worker.process.is_alive()])
        while len(self._workers) < self._count:
            self._workers.append(_Worker(self._gentle))

    def _drop(self, workers: list[_Worker]) -> None:
        for worker in workers:
            self._workers.remove(worker)
            worker.stop()

    def close(self) -> None:
        self._drop(list(self._workers))

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def work(self, job: "Job", snapshot: bytes, cancelled: Callable[[], bool] = lambda: False) -> None:
        """Play a job's trials into it, until all are in or it is cancelled."""
        self.start()
        size = 1
        try:
            while not cancelled():
                for worker in self._workers:
                    if worker.batch is None and (batch := job.hand_out(size)):
                        fresh = None if worker.holds is snapshot else snapshot
                        worker.batch = batch
                        worker.holds = snapshot
                        worker.pipe.send((fresh, job.plans[batch.place], job.seed, batch.numbers))
                busy = {worker.pipe: worker for worker in self._workers if worker.batch}
                if not busy:
                    return
                ready = wait(list(busy), 0.05)
                for worker in (worker for pipe, worker in busy.items() if pipe in ready):
                    reply = worker.pipe.recv()
                    batch = worker.batch
                    worker.batch = None
                    if isinstance(reply, Exception):
                        raise reply
                    assert batch
                    trials, seconds = reply
                    job.add(batch, trials)
                    size = max(1, min(4 * size, int(len(trials) * _BATCH_SECONDS / max(seconds, 1e-4))))
        except (EOFError, OSError) as error:
            self.close()
            raise Refusal("A worker process stopped before the rehearsal was done. Try it again.") from error
        finally:
            self._settle()

    def _settle(self) -> None:
        """Leave no worker in the middle of a batch."""
        deadline = time.monotonic() + _GRACE_SECONDS
        for worker in self._workers:
            with suppress(EOFError, OSError):
                if worker.batch and worker.pipe.poll(max(0, deadline - time.monotonic())):
                    worker.pipe.recv()
                    worker.batch = None
        self._drop([worker for worker in self._workers if worker.batch])
