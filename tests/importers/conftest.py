import gzip
import shutil
from pathlib import Path

import pytest

from hexjourney.importers.importing import Choices, bring_in
from hexjourney.importers.sources import read_file, refusing
from hexjourney.operations.starting_library import starting_library


@pytest.fixture
def files(tmp_path):
    """A folder of our own small sources. The two UTF-16 formats are kept as readable text and packed here."""
    folder = shutil.copytree(Path(__file__).with_name("fixtures"), tmp_path / "files")
    for name, pack in (("vale.wxx.xml", gzip.compress), ("vale.hxm.txt", bytes)):
        text = (folder / name).read_text("utf-8")
        (folder / name).with_suffix("").write_bytes(pack(f"\ufeff{text}".encode("utf-16-be")))
    return folder


@pytest.fixture
def bring(session, files):
    """Imports a file of that folder, first writing it if its content is given."""

    def brought(name, content=None, **choices):
        if content is not None:
            (files / name).write_bytes(content.encode() if isinstance(content, str) else content)
        source = read_file(files / name)
        with session.edit("Import") as draft, refusing(str(name)):
            outcome = bring_in(draft, source, Choices(shipped=starting_library(), **choices))
            outcome.check()
        return outcome

    return brought
