import pytest

from hexjourney.app.session import Session
from hexjourney.world.table_faults import table_faults
from hexjourney.world.table_odds import row_chances
from hexjourney.world.tables import Table
from tests.storage import old_files

_TABLES = {
    "digits": ("d66", [(11, 36), (41, 41), (42, 66)], "d66", [18 / 36, 1 / 36, 17 / 36]),
    "sides": ("d66", [(1, 11), (12, 66)], "d[66]", [11 / 66, 55 / 66]),
    "shifted": ("d44+1", [(2, 12), (13, 45)], "d[44]+1", [0.25, 0.75]),
    "other": ("d660", [(1, 66), (67, 660)], "d660", [0.1, 0.9]),
}


def test_an_old_d66_table_becomes_right_or_keeps_its_odds(tmp_path):
    old = old_files.copied(old_files.FIXTURE, tmp_path)
    for id, (dice, spans, _, _) in _TABLES.items():
        entries = [{"low": low, "high": high, "text": "Rain"} for low, high in spans]
        old_files.change(old, "table", id, {"name": id, "dice": dice, "entries": entries})
    with Session(old) as session:
        for id, (_, _, dice, odds) in _TABLES.items():
            table = session.campaign.get(Table, id)
            assert (table.dice, row_chances(table)) == (dice, pytest.approx(odds))
            assert table_faults(session.campaign, id) == ()
