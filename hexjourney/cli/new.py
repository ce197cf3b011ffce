"""`hexjourney new`: a campaign with a generated or blank map, or a copy of a sample."""

import argparse
import re
from pathlib import Path

from hexjourney.app.campaigns import new_campaign
from hexjourney.app.samples import SAMPLES, stock_sample
from hexjourney.core.errors import Refusal
from hexjourney.core.hexes import Bounds
from hexjourney.core.manifests import installed
from hexjourney.world.generation.recipe import Recipe, fresh_seed
from hexjourney.world.generation.world import generate
from hexjourney.world.generation.writing import add_map
from hexjourney.world.maps import new_map


def _size(typed: str) -> tuple[int, int]:
    if not (match := re.fullmatch(r"(\d{1,20})[xX×](\d{1,20})", typed.strip())):
        raise argparse.ArgumentTypeError(f"give columns and rows, such as 40x30, not {typed!r}")
    return int(match[1]), int(match[2])


def arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("campaign", type=Path, help="the .hexj file to make; it must not exist yet")
    parser.add_argument("--size", type=_size, metavar="COLUMNSxROWS", help="the map's size (default: 40x30)")
    parser.add_argument("--rules", metavar="NAME", default="", help=f"{', '.join(installed())} (default: the first)")
    source = parser.add_mutually_exclusive_group()
    source.add_argument("--seed", type=int, metavar="N", help="the same seed and size always give the same map")
    source.add_argument("--blank", action="store_true", help="an unpainted map")
    names = [sample.name for sample in SAMPLES]
    source.add_argument("--sample", action="store_true", help="a copy of the sample campaign")
    source.add_argument("--sample-named", choices=names, help="a copy of one of the samples")


def run(options: argparse.Namespace) -> None:
    sample = SAMPLES[0] if options.sample else next((s for s in SAMPLES if s.name == options.sample_named), None)
    if sample and options.size:
        raise Refusal("A sample has its own size, so leave out --size.")
    columns, rows = options.size or (40, 30)
    with new_campaign(options.campaign, rules=options.rules.lower()) as draft:
        if sample:
            stock_sample(draft, sample)
            made = f"a copy of {sample.title}"
        elif options.blank:
            new_map(draft, "Map", columns, rows)
            made = f"a blank map of {columns}x{rows} hexes"
        else:
            seed = fresh_seed() if options.seed is None else options.seed
            hex_map = add_map(draft, generate(Recipe(seed, Bounds(1, 1, columns, rows))))
            made = f"{hex_map.name}, {columns}x{rows} hexes, from seed {seed}"
    print(f"Made {options.campaign}: {made}.")
