"""Writing a file whole or not at all."""

import os
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from hexjourney.core.errors import Refusal

_CAMPAIGN_SUFFIX = ".hexj"
# A name can have 255 bytes.
_ROOMY_BYTES = 200


@contextmanager
def written_whole(path: Path) -> Iterator[Path]:
    """Yield a scratch path with the same suffix, which becomes `path` only if the block succeeds.

    A link's target is what is replaced, and it keeps its permissions. By the end the file would survive a power cut.
    """
    target = Path(os.path.realpath(path))
    if target.suffix.lower() == _CAMPAIGN_SUFFIX != path.suffix.lower():
        raise Refusal(f"{path.name} is a link to the campaign {target.name}, which it would replace.")
    scratch = target.parent / f".{os.urandom(6).hex()}.part{path.suffix[:20]}"
    try:
        permissions = _permissions(target)
        scratch.write_bytes(b"")
        yield scratch
        _sync(scratch, os.O_RDWR)
        if permissions is not None:
            # Some file systems have none.
            with suppress(OSError):
                scratch.chmod(permissions)
        os.replace(scratch, target)
        sync_folder(target.parent)
    except OSError as error:
        raise Refusal(f"{path} cannot be written: {cause_of(error)}.") from error
    finally:
        with suppress(OSError):
            scratch.unlink()


def make_folder(folder: Path) -> None:
    """Make a folder and its parents, so that they survive a power cut."""
    try:
        missing = [each for each in (folder, *folder.parents) if not each.exists()]
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise Refusal(f"{folder} cannot be written: {cause_of(error)}.") from error
    for each in missing:
        sync_folder(each.parent)


def sync_folder(folder: Path) -> None:
    """Put a folder's list of names on the disk, where the system allows that."""
    with suppress(OSError):
        _sync(folder, os.O_RDONLY)


def cause_of(error: OSError) -> str:
    return (error.strerror or str(error)).lower()


def readable(name: str) -> str:
    """A file's name as text that can be shown and stored, even if its bytes are not UTF-8."""
    return name.encode(errors="replace").decode()


def shortened(name: str) -> str:
    """A name cut in the middle, so that it keeps its ending and leaves room to add to it."""
    encoded = readable(name).encode()
    if len(encoded) <= _ROOMY_BYTES:
        return encoded.decode()
    half = _ROOMY_BYTES // 2
    return f"{encoded[:half].decode(errors='ignore')}…{encoded[-half:].decode(errors='ignore')}"


def _permissions(target: Path) -> int | None:
    try:
        mode = target.stat().st_mode
    except FileNotFoundError:
        return None
    if not stat.S_ISREG(mode):
        raise OSError("it is a folder or a device, not a file")
    return stat.S_IMODE(mode)


def _sync(path: Path, flags: int) -> None:
    descriptor = os.open(path, flags)
    try:
        os.fsync(descriptor)
        if sys.platform == "darwin":
            import fcntl

            # There, fsync stops at the drive's own cache.
            with suppress(OSError):
                fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
    finally:
        os.close(descriptor)
