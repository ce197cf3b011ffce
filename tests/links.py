"""Reading the links of a text."""

from hexjourney.text.document import runs_in
from hexjourney.text.parsing import parse


def targets(text):
    return [run.link.target for run in runs_in(parse(text)) if run.link]
