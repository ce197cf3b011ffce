from hexjourney.core.records import FORMAT_VERSION
from hexjourney.migrations.chain import STEPS
from hexjourney.storage.library_update import released_library
from tests.storage.snapshot import RELEASED_FORMATS, SNAPSHOT, described


def test_what_is_stored_is_as_the_snapshot_says():
    advice = "Add a migration step if one is needed, and run: python -m tests.storage.snapshot"
    if FORMAT_VERSION in RELEASED_FORMATS:
        advice = f"Format {FORMAT_VERSION} is released, so this change needs a new format."
    assert described().splitlines() == SNAPSHOT.read_text("utf-8").splitlines(), advice


def test_every_older_format_has_its_steps_and_its_library():
    assert list(STEPS) == list(range(2, FORMAT_VERSION + 1))
    assert all(released_library(version) for version in range(1, FORMAT_VERSION))
