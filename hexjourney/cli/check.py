"""`hexjourney check`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from hexjourney.app.checking import faults_in, remarks_on
from hexjourney.app.session import Session
from hexjourney.core.errors import Refusal


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("campaign", type=Path, help="a .hexj file")


def run(options: Namespace) -> None:
    with Session(options.campaign, read_only=True) as session:
        faults = faults_in(session)
        for remark in remarks_on(session):
            print(remark)
    if faults:
        print("\n".join(faults))
        count = "a fault" if len(faults) == 1 else f"{len(faults)} faults, the first being"
        raise Refusal(f"{options.campaign.name} has {count}: {faults[0]}")
    print(f"{options.campaign.name} is sound.")
