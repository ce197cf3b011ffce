"""`hexjourney rehearse`."""

import re
from argparse import ArgumentParser, Namespace
from pathlib import Path

from hexjourney.app.workers import MOST_WORKERS, Workers, packed
from hexjourney.core.errors import Refusal
from hexjourney.core.manifests import installed


def arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    what = parser.add_mutually_exclusive_group(required=True)
    # Otherwise the hex -1,2 would be taken for an option.
    parser._negative_number_matcher = re.compile(r"-\d")
    add("campaign", type=Path, help="a .hexj file")
    what.add_argument("--encounter", metavar="NAME", help="a saved encounter, or an obstacle with creatures")
    what.add_argument("--route", nargs=2, metavar="COL,ROW", help="where a journey starts and ends")
    add("--runs", type=int, metavar="N", help="the number of trials (1,000 fights or 200 journeys)")
    add("--seed", type=int, default=1, metavar="N", help="one seed always gives one result (1)")
    add("--party", metavar="NAME", help="the first party, unless one is named")
    add("--rested", action="store_true", help="start with no harm or fatigue")
    add("--system", metavar="NAME", help=f"the rulebook to fight by, if not the encounter's: {', '.join(installed())}")
    add("--sweep", action="store_true", help="find how many of the encounter's foes make a fair fight")
    add("--map", metavar="NAME", help="the route's map (the first)")
    add("--via", metavar="COL,ROW", help="a hex that the route passes through")
    add("--log", metavar="TRIAL", help="print one trial's log: worst, typical, best or its number")
    add("--workers", type=int, default=0, metavar="N", help="the number of processes")
    add("--json", action="store_true", help="print JSON")


def run(options: Namespace) -> None:
    if not 0 <= options.workers <= MOST_WORKERS:
        raise Refusal(f"A rehearsal takes from 1 to {MOST_WORKERS} workers.")
    with Workers(options.workers) as workers:
        # The workers load the rules while this process does.
        from hexjourney.cli.rehearsing import job_for, printed

        job = job_for(options)
        workers.work(job, packed(job.campaign))
    print(printed(job, options))
