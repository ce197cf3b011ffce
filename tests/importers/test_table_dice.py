import json

from hexjourney.cli.main import main
from hexjourney.core.campaign import Snapshot
from hexjourney.exports.spreadsheet import tables_csv
from hexjourney.world.table_edits import with_dice
from hexjourney.world.tables import Entry, Table


def test_a_table_on_any_dice_is_exported_and_imported_whole(tmp_path, capsys):
    rows = Table(id="t", name="t", entries=(Entry(text="Rope"), Entry(text="Net"), Entry(text="Oar")))
    forms = ["d66", "d[66]", "d666", "4dF", "dF", "4d6dl1", "3d6x10", "d20-d12", "10-d4", "d6+1000"]
    tables = [with_dice(rows, dice).but(id=str(n), name=f"Finds {'abcdefghij'[n]}") for n, dice in enumerate(forms)]
    (tmp_path / "tables.csv").write_text(tables_csv(Snapshot(tables)), "utf-8")
    assert main(["import", str(tmp_path / "tables.csv"), str(tmp_path / "new.hexj")]) == 0
    capsys.readouterr()
    assert main(["info", str(tmp_path / "new.hexj"), "--json"]) == 0
    imported = {table["name"]: table for table in json.loads(capsys.readouterr().out)["tables"]}
    for table in tables:
        assert imported[table.name]["dice"] == table.dice
        spans = [(row["low"], row["high"]) for row in imported[table.name]["entries"]]
        assert spans == [(row.low, row.high) for row in table.entries]
