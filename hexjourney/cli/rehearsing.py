"""From the options of `hexjourney rehearse` to a job, and from its results to text or JSON."""

import json
import re
from argparse import Namespace
from collections.abc import Sequence
from typing import Any, TypeVar

from hexjourney.app.session import Session
from hexjourney.app.snapshots import snapshot
from hexjourney.cli.options import hex_numbered, map_named
from hexjourney.combat.encounters import Encounter
from hexjourney.core.campaign import Campaign
from hexjourney.core.errors import Refusal
from hexjourney.core.journal import wording
from hexjourney.core.manifests import rulebook_named
from hexjourney.core.rules_choice import listed
from hexjourney.core.words import counted
from hexjourney.rehearsal.jobs import RANKS, Job, Report, Sweep
from hexjourney.rehearsal.journey_reports import JourneyReport
from hexjourney.rehearsal.journeys import journey_plan
from hexjourney.rehearsal.odds import Chance, Spread
from hexjourney.rehearsal.plans import FightPlan, encounter_plan, obstacle_plan
from hexjourney.rehearsal.reports import FightReport
from hexjourney.rehearsal.trial_runner import unneeded_kinds
from hexjourney.rehearsal.trials import AnyPlan
from hexjourney.travel.party import Party
from hexjourney.world.obstacles import Obstacle

N = TypeVar("N", bound=Party | Encounter | Obstacle)
_MOST_LISTED = 12


def _named(records: Sequence[N], name: str) -> N | None:
    return next((each for each in records if each.name.casefold() == name.casefold()), None)


def _missing(what: str, name: str, records: Sequence[N]) -> Refusal:
    names = ", ".join(each.name for each in records[:_MOST_LISTED])
    if len(records) > _MOST_LISTED:
        names += ", …"
    return Refusal(f"There is no {what} called “{name}”." + (f" The campaign has: {names}" if names else ""))


def _plan(campaign: Campaign, options: Namespace) -> AnyPlan:
    parties = campaign.all(Party)
    party = next(iter(parties), None) if options.party is None else _named(parties, options.party)
    if party is None and options.party is not None:
        raise _missing("party", options.party, parties)
    if options.route:
        if options.sweep or options.system:
            raise Refusal("--sweep and --system go with --encounter, not with --route.")
        hex_map = map_named(campaign, options.map)
        start, goal = (hex_numbered(hex_map, typed) for typed in options.route)
        via = hex_numbered(hex_map, options.via) if options.via else None
        return journey_plan(campaign, party, hex_map.id).but(start=start, goal=goal, via=via)
    if options.via or options.map:
        raise Refusal("--via and --map go with --route, not with --encounter.")
    if encounter := _named(campaign.all(Encounter), options.encounter):
        plan = encounter_plan(campaign, encounter, party)
    elif obstacle := _named([each for each in campaign.all(Obstacle) if each.kind == "creature"], options.encounter):
        plan = obstacle_plan(campaign, obstacle, party)
    else:
        raise _missing("encounter", options.encounter, listed(campaign, Encounter))
    system = options.system.lower() if options.system else plan.system
    return plan.but(system=rulebook_named(system).name)


def job_for(options: Namespace) -> Job:
    with Session(options.campaign, read_only=True) as session:
        plan = _plan(session.campaign, options).but(rested=options.rested)
        campaign = snapshot(session.campaign, unneeded_kinds(session.campaign, plan))
    usual = 1000 if isinstance(plan, FightPlan) and not options.sweep else 200
    runs = usual if options.runs is None else options.runs
    log = options.log
    if log is not None and options.sweep:
        raise Refusal("--log reads a trial of one fight, so it cannot go with --sweep.")
    if log not in (None, *RANKS) and not (re.fullmatch(r"[0-9]{1,9}", log) and 1 <= int(log) <= runs):
        raise Refusal(f"--log takes worst, typical, best or a trial's number from 1 to {runs:,}.")
    if options.sweep and isinstance(plan, FightPlan):
        return Sweep(campaign, plan, runs, options.seed)
    return Job(campaign, [plan], runs, options.seed)


def _plain(fields: dict[str, Any]) -> dict[str, Any]:
    """Turn a report's fields into JSON values. A chance is a bare fraction, with its interval under `intervals`."""
    plain: dict[str, Any] = {}
    for name, value in fields.items():
        if isinstance(value, Chance):
            plain[name] = value.share
        elif name in ("people", "met"):
            plain[name] = [_plain(each if isinstance(each, dict) else each._asdict()) for each in value]
        elif name != "lengths":
            plain[name] = value._asdict() if isinstance(value, Spread) else value
    intervals = {name: value[1:] for name, value in fields.items() if isinstance(value, Chance)}
    return plain | ({"intervals": intervals} if intervals else {})


def _table(*rows: Sequence[object]) -> list[str]:
    widths = [max(len(str(cell)) for cell in column) for column in zip(*rows, strict=True)]
    return ["", *("  ".join(str(cell).ljust(n) for cell, n in zip(row, widths, strict=True)).rstrip() for row in rows)]


def _walker_rows(report: JourneyReport) -> list[Sequence[object]]:
    headings, rows = report.character_table
    if not report.trek.METER:
        return [headings, *rows]
    lowest = (f"{min(median for _, median, _ in each.levels):g}" for each in report.people)
    return [
        (*headings, f"Usual lowest {report.trek.METER}"),
        *((*cells, level) for cells, level in zip(rows, lowest, strict=True)),
    ]


def _lines(report: Report) -> list[str]:
    lines = [f"{report.grade}. {report.verdict}", *_table(*report.chances.items())]
    if isinstance(report, FightReport):
        headings, people = report.character_table
        lines += _table(headings, *people)
        lines += ["", f"A fight takes {report.turns} turns, and {report.seconds} seconds."]
        if report.unused:
            lines.append(f"Never used: {'; '.join(report.unused)}.")
    else:
        lines += _table(*_walker_rows(report))
        met = [(each.name, f"{each.times:.2f}", f"{each.fights:.2f}") for each in report.met[:_MOST_LISTED]]
        lines += _table(("Met on each journey", "Times", "Fights"), *met, ("In all", report.obstacles, report.fights))
    return [*lines, "", *report.terms]


def printed(job: Job, options: Namespace) -> str:
    data: dict[str, Any] = {"runs": job.runs, "seed": job.seed}
    if isinstance(job, Sweep):
        rows = job.rows()
        counts = [{"count": count} | _plain(vars(report)) for count, report in rows.items()]
        data |= {"creature": job.creature, "verdict": job.verdict(rows), "counts": counts}
        cells = [(count, each.grade, each.win, each.anyone_down, each.anyone_dead) for count, each in rows.items()]
        lines = [job.verdict(rows), *_table(("Count", "Verdict", "Wins", "Someone goes down", "Someone dies"), *cells)]
        lines += ["", *next(iter(rows.values())).terms[1:]]
    else:
        report = job.report()
        assert report
        figures = vars(report) if isinstance(report, FightReport) else report.figures
        data |= {"verdict": report.verdict, "worst_trial": job.ranked("worst")} | _plain(figures)
        lines = _lines(report)
    lines.append(f"{counted(job.runs, 'trial')} from seed {job.seed}. Ranges in brackets and ± are 95% intervals.")
    if options.log:
        number = job.ranked(options.log) if options.log in RANKS else int(options.log)
        data["log"] = [wording(line) for line in job.sources[0].log(job.seed, number)]
        lines += ["", f"Trial {number}", *data["log"]]
    return json.dumps(data, indent=2) if options.json else "\n".join(lines)
