"""`hexjourney import`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from hexjourney.app.backups import Backups
from hexjourney.app.campaigns import new_campaign
from hexjourney.app.session import Session
from hexjourney.app.versions import undecided
from hexjourney.cli.options import map_named
from hexjourney.core.draft import Draft
from hexjourney.core.errors import Refusal
from hexjourney.importers.found import HOLDINGS, Source
from hexjourney.importers.importing import Choices, Outcome, bring_in
from hexjourney.importers.sources import read_file, refusing
from hexjourney.operations.starting_library import starting_library
from hexjourney.world.maps import HexMap


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("source", type=Path, help="a map, a sheet, a Markdown note or a campaign as JSON")
    parser.add_argument("campaign", type=Path, help="a .hexj file, which is created if need be")
    parser.add_argument("--map", metavar="NAME", help="the map that a hex key is for (default: the first)")
    parser.add_argument("--as", dest="wanted", choices=HOLDINGS, help="what to read it as, where that is in doubt")
    parser.add_argument("--overwrite", action="store_true", help="update your own creatures of the same name")


def run(options: Namespace) -> None:
    source = read_file(options.source, wanted=options.wanted)
    if source.doubts:
        raise Refusal(f"{options.source.name} was not imported. {_question(source)}")
    has_rival = False
    if not options.campaign.exists():
        with new_campaign(options.campaign, library=source.campaign is None) as draft:
            outcome = _bring(draft, source, options)
    elif source.campaign is not None:
        raise Refusal(f"{options.source.name} is a whole campaign, so it needs a new file, not {options.campaign}.")
    else:
        with Session(options.campaign) as session, session.edit(f"Import {source.name}") as draft:
            outcome = _bring(draft, source, options)
            Backups(session.database).take("Before an import")
            has_rival = undecided(session.database) is not None
    print(outcome.text())
    if has_rival:
        name = options.campaign.name
        print(f"{name} lacks work that was in it earlier. Both versions are kept: open it in the app to choose.")


def _question(source: Source) -> str:
    titles = " or ".join(each.title for each in source.doubts)
    answers = dict.fromkeys(f"--as {holding}" for each in source.doubts for holding in each.holds)
    if len(source.doubts) == 1:
        others = ", ".join(f"--as {holding}" for holding in HOLDINGS if f"--as {holding}" not in answers)
        return f"It may be {titles}, but fits that poorly. If so, say {' or '.join(answers)}; otherwise {others}."
    return f"It may be {titles}. Say which, with {' or '.join(answers)}."


def _bring(draft: Draft, source: Source, options: Namespace) -> Outcome:
    key_map = map_named(draft, options.map).id if options.map or draft.all(HexMap) else ""
    shipped = starting_library() if source.sheets else ()
    with refusing(options.source.name):
        outcome = bring_in(
            draft, source, Choices(key_map=key_map, overwrite_creatures=options.overwrite, shipped=shipped)
        )
        outcome.check()
    return outcome
