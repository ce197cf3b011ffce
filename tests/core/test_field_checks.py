"""mypy sees the names and types of the fields in a write."""

import re
from pathlib import Path

from mypy import api

PLUGIN = Path(__file__).parents[2] / "packaging" / "mypy_fields.py"

# A stand-in for the real module, as checking pydantic from cold would take many seconds.
RECORDS = """
from typing import Protocol, Self, TypeVar
Owner = TypeVar("Owner", covariant=True)
class FieldsOf(Protocol[Owner]): ...
class Value:
    id: str
    def but(self, **changes: FieldsOf[Self]) -> Self:
        return self
"""
WRITES = """
from typing import ClassVar, Literal
from hexjourney.core.records import FieldsOf, Value

class Party(Value):
    KIND: ClassVar[str] = "party"
    minute: int = 0
    camp: Literal["none", "made"] = "none"
    @property
    def lost(self) -> bool:
        return False

def note(party: Party, why: str = "", **changes: FieldsOf[Party]) -> Party:
    return party.but(**changes)

def write(party: Party, either: Party | Value) -> None:
    party.but(id="1", minute=2, camp="made").but(**{"minute": 3}, camp="none")
    note(party, why="rest", minute=2)
    party.but(minutes=2)  # call-arg
    party.but(minute="2")  # arg-type
    party.but(camp="struck")  # arg-type
    party.but(lost=True)  # call-arg
    party.but(KIND="map")  # call-arg
    either.but(minute=2)  # call-arg
    note(party, minute=None)  # arg-type
    note(party, hour=2)  # call-arg
"""


def test_a_wrong_name_or_type_is_an_error_and_a_right_one_is_not(tmp_path, monkeypatch):
    (tmp_path / "hexjourney" / "core").mkdir(parents=True)
    (tmp_path / "hexjourney" / "core" / "records.py").write_text(RECORDS)
    (tmp_path / "hexjourney" / "writes.py").write_text(WRITES)
    (tmp_path / "mypy.ini").write_text(f"[mypy]\nplugins = {PLUGIN}\nexplicit_package_bases = True\n")
    monkeypatch.chdir(tmp_path)
    report, _, _ = api.run(["hexjourney/writes.py", "--no-site-packages"])
    found = {int(line): code for line, code in re.findall(r"writes.py:(\d+): error: .*\[(.+)\]", report)}
    lines = enumerate(WRITES.split("\n"), 1)
    assert found == {number: line.partition("# ")[2] for number, line in lines if "# " in line}
