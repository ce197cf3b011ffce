"""The sample campaigns that ship in maps/."""

from typing import NamedTuple

from hexjourney.core.draft import Draft
from hexjourney.core.shipped import shipped
from hexjourney.storage.campaign_json import read_campaign


class Sample(NamedTuple):
    name: str
    title: str
    blurb: str


SAMPLES = (
    Sample("bellwater", "The Bellwater March", "A border valley with a stolen bell, a robbed road and a rising fen."),
    Sample("salt", "The Salt Road", "A short desert crossing, where water and load decide who arrives."),
)


def stock_sample(draft: Draft, sample: Sample = SAMPLES[0]) -> None:
    """Add a sample's own records to the draft of a new campaign, which must hold the shipped library."""
    for record in read_campaign((shipped("maps") / f"{sample.name}.json").read_bytes()):
        draft.put(record)
