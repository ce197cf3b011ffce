"""Which backups to keep as they age, by a reckoning that a wrong clock cannot upset."""

from collections.abc import Iterator, Sequence

from hexjourney.app.backup_files import Backup

INTERVAL = 15 * 60
_HOUR = 3600
DAY = 86400
# Up to each age, one backup is kept for each span of this length.
_SPACING = ((2 * _HOUR, 1e-6), (DAY, _HOUR), (30 * DAY, DAY), (float("inf"), 30 * DAY))
_ALWAYS_KEPT = 10
_LONGEST_GAP = 7 * DAY


def elapsed_after(earlier: Sequence[Backup], made: float) -> float:
    """The `elapsed` of a new backup. However far the clock has leapt, the others grow a week older at most."""
    if not earlier:
        return 0
    last = max((backup.note for backup in earlier), key=lambda note: note.elapsed)
    gap = made - last.made
    return last.elapsed + (min(gap, _LONGEST_GAP) if gap > 0 else INTERVAL)


def surplus(backups: Sequence[Backup]) -> Iterator[Backup]:
    """Yield the backups to thin out of a newest-first list. A checkpoint is never one, and nor is the oldest."""
    now = max((backup.note.elapsed for backup in backups), default=0)
    filled = set()
    for backup in [backup for backup in backups if not backup.note.checkpoint][_ALWAYS_KEPT:-1]:
        span = next(span for age, span in _SPACING if now - backup.note.elapsed <= age)
        slot = span, backup.note.elapsed // span
        if slot in filled:
            yield backup
        filled.add(slot)
