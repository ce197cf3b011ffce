"""`hexjourney export`."""

import os
import shutil
from argparse import ArgumentParser, Namespace
from datetime import datetime
from pathlib import Path

from hexjourney.app.folders import app_folder
from hexjourney.app.session import Session
from hexjourney.cli.options import map_named
from hexjourney.core.campaign import Campaign
from hexjourney.core.errors import Refusal
from hexjourney.core.files import shortened
from hexjourney.exports.formats import PARTS, Request, prepare
from hexjourney.world.maps import HexMap

_COPIES = 10


def arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("campaign", type=Path, help="a .hexj file")
    add("out", type=Path, help="the file to write; its extension gives the format")
    add("--player", action="store_true", help="only what the party knows")
    add("--all-land", action="store_true", help="for the players: every hex, but nothing hidden or secret")
    add("--map", metavar="NAME", help="which map (default: the first, or with --player the first that they know)")
    add("--party", metavar="NAME", help="whose knowledge and journal (default for the players: the first party's)")
    add("--width", type=int, metavar="PX", help="png, svg: the width")
    add("--paper", choices=("a4", "letter"), default="a4", help="pdf: the size of a page")
    shape = parser.add_mutually_exclusive_group().add_argument
    shape("--hex-mm", type=float, metavar="MM", help="pdf: tile the map over pages, with hexes this wide")
    shape("--gazetteer", action="store_true", help="pdf: the map, then the key, tables and creatures")
    add("--only", choices=PARTS, help="md: just this part")


def run(options: Namespace) -> None:
    players = options.player or options.all_land
    with Session(options.campaign, read_only=True) as session:
        campaign = session.campaign
        party = _party_named(campaign, options.party) if players or options.party else ""
        request = Request(
            map=_map_wanted(campaign, options, party),
            party=party,
            players=players,
            all_land=options.all_land,
            width=options.width,
            paper=options.paper,
            hex_mm=options.hex_mm,
            gazetteer=options.gazetteer,
            parts=(options.only,) if options.only else PARTS,
        )
        work = prepare(campaign, request, options.out)
    if os.path.exists(options.out) and options.out.samefile(options.campaign):
        raise Refusal(f"{options.out} is the campaign itself.")
    kept = _keep_a_copy(options.out)
    work(lambda _: None)
    print(f"Wrote {options.out}: " + ("the players' version." if players else "the GM's version, with its secrets."))
    if kept:
        print(f"The file that it replaced is kept as {kept}.")
    if players and not (request.party or request.all_land):
        print(
            "The campaign has no party, so the players know nothing. Add --all-land for the land without its secrets."
        )


def _keep_a_copy(path: Path) -> Path | None:
    """Copy a file that is about to be replaced into the app's folder.

    Nothing asks before a file is replaced, so a slip of the name must not lose it.
    """
    if not os.path.isfile(path):
        return None
    folder = app_folder() / "replaced"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        copy = shutil.copyfile(path, folder / f"{datetime.now():%Y-%m-%d %H%M%S.%f} {shortened(path.name)}")
        for old in sorted(folder.iterdir())[:-_COPIES]:
            old.unlink(missing_ok=True)
    except OSError as error:
        raise Refusal(f"{path} already exists, and no copy of it can be kept in {folder}: {error.strerror}.") from error
    return copy


def _map_wanted(campaign: Campaign, options: Namespace, party: str) -> str:
    """The map that is named, or else the first: for the players, the first that they know."""
    if options.player and not (options.map or options.all_land):
        from hexjourney.presentation.players.view import known_maps

        if known := known_maps(campaign, party):
            return min(hex_map.id for hex_map in known)
    return map_named(campaign, options.map).id if options.map or campaign.all(HexMap) else ""


def _party_named(campaign: Campaign, name: str | None) -> str:
    from hexjourney.travel.party import Party

    named = [party.id for party in campaign.all(Party) if (name or party.name).casefold() == party.name.casefold()]
    if name and not named:
        raise Refusal(f"The campaign has no party called “{name}”.")
    return next(iter(named), "")
