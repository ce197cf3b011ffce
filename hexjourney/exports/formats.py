"""Every export, for the File menu and the command line alike. Each format's code is imported when it is wanted."""

import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Literal, get_args

from hexjourney.core.campaign import Campaign, Snapshot
from hexjourney.core.errors import Refusal
from hexjourney.core.files import written_whole
from hexjourney.presentation.map_scene import MapOptions, map_scene
from hexjourney.presentation.scene import Scene
from hexjourney.storage.store import Store
from hexjourney.world.maps import HexMap

if TYPE_CHECKING:
    from hexjourney.presentation.campaign_documents import CampaignDocuments

Report = Callable[[float], object]
Work = Callable[[Report], None]
Part = Literal["recap", "key", "journal"]
PARTS: tuple[Part, ...] = get_args(Part)
SUFFIXES = (".png", ".svg", ".pdf", ".md", ".json", ".txt", ".csv")
# These end the file names that the window suggests.
FOR_PLAYERS = "(players)"
FOR_GM = "(GM)"
_GM_ONLY = (".json", ".txt", ".csv")
_PLAYER = "player"


@dataclass(frozen=True)
class Request:
    """What to export. The file's extension gives the format, which takes the options that apply to it."""

    map: str = ""
    party: str = ""
    players: bool = False
    all_land: bool = False
    options: MapOptions = field(default_factory=MapOptions)
    width: int | None = None
    paper: Literal["a4", "letter"] = "a4"
    hex_mm: float | None = None
    gazetteer: bool = False
    parts: tuple[Part, ...] = PARTS


def check_gm_name(path: Path) -> None:
    """Refuse to write the GM's version where it would be taken for the players', also through a link."""
    for name in path.name, Path(os.path.realpath(path)).name:
        if _PLAYER in name.casefold():
            raise Refusal(
                f"Nothing was written: “{name}” is a name for the players' version, and this is the GM's. "
                f"Choose one without “{_PLAYER}” in it."
            )


def gm_stem(text: str) -> str:
    """The start of a name for the GM's version: the text without any word that `check_gm_name` refuses."""
    return " ".join(word for word in text.split() if _PLAYER not in word.casefold()) or "Campaign"


def suggested_name(campaign: Campaign, request: Request, suffix: str) -> str:
    """A name for a map or a document. The players' comes from their view, as its title does."""
    what = " journal" if suffix == ".md" else ""
    if request.gazetteer:
        what = " gazetteer"
    if not request.map:
        title = "Campaign"
    elif request.players:
        title = scene_of(campaign, request).title
    else:
        title = gm_stem(campaign.get(HexMap, request.map).name)
    return f"{title}{what} {FOR_PLAYERS if request.players else FOR_GM}{suffix}"


def scene_of(campaign: Campaign, request: Request) -> Scene:
    if not request.map:
        raise Refusal("The campaign has no map.")
    if not request.players:
        return map_scene(campaign, request.map, request.options)
    from hexjourney.presentation.players.view import player_view

    land = player_view(campaign, request.party, map_id=request.map, all_land=request.all_land).land
    assert land
    return land.scene


def prepare(store: Store, request: Request, path: Path) -> Work:
    """Read the campaign now, and return the rest of the work, which may run in any thread."""
    suffix = path.suffix.lower()
    if suffix not in SUFFIXES:
        raise Refusal(f"“{path.name}” must end in {', '.join(SUFFIXES[:-1])} or {SUFFIXES[-1]}.")
    if request.players and suffix in _GM_ONLY:
        raise Refusal(f"A {suffix} file holds the GM's secrets, so it has no players' version.")
    if not request.players:
        check_gm_name(path)
    if suffix in _GM_ONLY:
        return partial(_write, path, _source_text(store, request, suffix))
    if suffix == ".md":
        return partial(_write_markdown, _reader(store, request, journal=request.parts != ("key",)), request, path)
    from hexjourney.render.sheet import start_qt

    scene = scene_of(store, request)
    start_qt()
    if suffix == ".png":
        from hexjourney.exports.png import export_png

        return partial(export_png, scene, path, request.width)
    if suffix == ".svg":
        from hexjourney.exports.svg import export_svg

        return partial(export_svg, scene, path, request.width)
    if request.players:
        # Parchment over all that is unknown would cost a lot of ink.
        scene = replace(scene, paper="#ffffff")
    if request.gazetteer:
        return partial(_write_book, _reader(store, request, journal=False), scene, request, path)
    from hexjourney.exports.pdf import export_pdf

    return partial(export_pdf, scene, path, request.paper, request.hex_mm)


def _source_text(store: Store, request: Request, suffix: str) -> Sequence[str]:
    if suffix == ".json":
        from hexjourney.storage.campaign_json import campaign_text

        return list(campaign_text(store.bodies(with_pictures=True)))
    if suffix == ".csv":
        from hexjourney.exports.spreadsheet import campaign_csv

        return [campaign_csv(store, request.map)]
    from hexjourney.exports.text_mapper import text_mapper_text

    if not request.map:
        raise Refusal("The campaign has no map.")
    return [text_mapper_text(store, request.map)]


def _reader(store: Store, request: Request, *, journal: bool) -> Callable[[Report], "CampaignDocuments"]:
    """Copy the records now, and give a function that makes the documents of them.

    The records are copied as text, and parsed later, so that a long journal does not hold up the window.
    """
    from hexjourney.core.journal import Page
    from hexjourney.core.kinds import all_kinds
    from hexjourney.presentation.campaign_documents import CampaignDocuments

    kinds = all_kinds()
    stored = store.bodies(but_for="" if journal else Page.KIND)
    bodies = [(kind, body) for kind, _, body in stored if kind in kinds]

    def read(report: Report) -> CampaignDocuments:
        records = []
        for done, (kind, body) in enumerate(bodies):
            report(done / len(bodies) / 2 if journal else 0)
            records.append(store.parse(kinds[kind], body))
        return CampaignDocuments(Snapshot(records), request.map, request.party, request.players, request.all_land)

    return read


def _write(path: Path, pieces: Iterable[str], report: Report) -> None:
    pieces = list(pieces)
    with written_whole(path) as scratch, scratch.open("w", encoding="utf-8", newline="") as file:
        for done, piece in enumerate(pieces):
            report(done / len(pieces))
            file.write(piece)


def _write_markdown(
    read: Callable[[Report], "CampaignDocuments"], request: Request, path: Path, report: Report
) -> None:
    from hexjourney.exports.markdown import markdown

    _write(path, markdown(read(report).notebook(request.parts)), lambda share: report(0.5 + share / 2))


def _write_book(
    read: Callable[[Report], "CampaignDocuments"], scene: Scene, request: Request, path: Path, report: Report
) -> None:
    from hexjourney.exports.book import export_book

    export_book(read(report).gazetteer(), scene, path, request.paper, report)
