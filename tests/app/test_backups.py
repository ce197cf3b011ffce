from pathlib import Path

from hexjourney.app.backups import Backup, Backups, backups_of, surplus
from hexjourney.app.checking import newest_good
from hexjourney.app.session import Session
from hexjourney.world.maps import HexMap


def rename(session, name):
    with session.edit("Rename") as draft:
        draft.put(draft.all(HexMap)[0].but(name=name))


def test_only_a_changed_campaign_is_backed_up_again(campaign_path):
    with Session(campaign_path) as session:
        for name in ("One", "One", "Two"):
            rename(session, name)
            Backups(session.database).take(name)
    assert [backup.name for backup in backups_of(campaign_path)] == ["Two", "One"]
    assert list(campaign_path.parent.iterdir()) == [campaign_path]


def test_a_damaged_backup_is_passed_over(campaign_path):
    with Session(campaign_path) as session:
        for name in ("Good", "Bad"):
            rename(session, name)
            Backups(session.database).take(name)
    newest = backups_of(campaign_path)[0].file
    newest.write_bytes(newest.read_bytes()[:9000])
    assert newest_good(campaign_path).name == "Good"


def test_a_year_of_backups_thins_to_under_a_hundred_and_keeps_checkpoints():
    kept = [Backup(campaign=Path("a"), made=1, name="Kept", checkpoint=True)]
    for now in range(3600, 365 * 86400, 3 * 3600):
        kept.insert(0, Backup(campaign=Path("a"), made=now, name=""))
        for backup in list(surplus(kept, now)):
            kept.remove(backup)
    ages = [(now - backup.made) / 86400 for backup in kept]
    assert len(kept) < 100
    assert kept[-1].name == "Kept"
    assert all(any(low <= age <= high for age in ages) for low, high in ((0.2, 1), (6, 8), (20, 23), (150, 215)))
