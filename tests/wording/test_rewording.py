"""The same evenings are played twice, once with every text of the rules replaced. Only the wording may differ."""

import json
import subprocess
import sys
from pathlib import Path
from typing import get_args

import pytest

from hexjourney.core.roles import Role

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def evenings(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HEXJOURNEY_HOME", str(tmp_path_factory.mktemp("home")))
        commands = ([sys.executable, "-m", "tests.wording", how] for how in ("plain", "reworded"))
        plays = [subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE) for command in commands]
    outputs = [play.communicate()[0] for play in plays]
    assert [play.returncode for play in plays] == [0, 0]
    return [json.loads(output) for output in outputs]


def test_only_the_wording_changes(evenings):
    plain, reworded = evenings
    assert not set(plain["wording"]) & set(reworded["wording"])
    for part in sorted(plain.keys() - {"wording"}):
        for number, (ours, theirs) in enumerate(zip(plain[part], reworded[part], strict=False)):
            assert ours == theirs, f"Rewording changed entry {number} of {part}"
        assert len(plain[part]) == len(reworded[part]), part


def test_the_evenings_reach_what_selects_by_meaning(evenings):
    plain, _ = evenings
    assert {role for _, role, *_ in plain["journal"]} >= set(get_args(Role)) - {"reminder", "mishap"}
    assert {role for role, *_ in plain["prompts"]} >= {"deed", "defence", "morale"}
    assert any(key in ("obstacle.met", "creatures.met") for key, *_ in plain["journal"])
    assert None in plain["players' screen"] and any(plain["players' screen"])
    assert 0 < len(plain["journal without fights"]) < len(plain["journal"])
    assert any(unused for _, unused in plain["rehearsals"])
