import os
from pathlib import Path
from random import Random

import pytest
from hypothesis import settings

from hexjourney.app.campaigns import new_campaign
from hexjourney.app.session import Session
from hexjourney.core.manifests import ENTRY_POINTS, installed
from hexjourney.operations.starting_library import stock_library
from hexjourney.world.maps import new_map

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
settings.register_profile("quick", max_examples=40, deadline=None, derandomize=True, database=None)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def _own_home(tmp_path_factory, monkeypatch):
    """Settings, backups and logs go to a folder of the test's own."""
    monkeypatch.setenv("HEXJOURNEY_HOME", str(tmp_path_factory.mktemp("home")))


@pytest.fixture
def install_rulebook(tmp_path_factory, monkeypatch):
    """Installs a rulebook for one test, through an entry point as pip would write it."""

    def install(name, address):
        site = tmp_path_factory.mktemp("site")
        metadata = site / f"{name}-1.dist-info"
        metadata.mkdir()
        (metadata / "METADATA").write_text(f"Name: {name}\nVersion: 1\n")
        (metadata / "entry_points.txt").write_text(f"[{ENTRY_POINTS}]\n{name} = {address}\n")
        monkeypatch.syspath_prepend(site)
        installed.cache_clear()
        return site

    yield install
    installed.cache_clear()


@pytest.fixture
def samples():
    """The folder of other programs' real files."""
    if not os.environ.get("HEXJOURNEY_SAMPLES"):
        pytest.skip("HEXJOURNEY_SAMPLES does not name the folder of real sample files")
    return Path(os.environ["HEXJOURNEY_SAMPLES"])


@pytest.fixture
def session():
    """A campaign in memory with the shipped library, one blank 12x10 map and seeded dice."""
    with Session(None, Random(1)) as made:
        with made.edit("Start", undoable=False) as draft:
            stock_library(draft)
            new_map(draft, "Test map", 12, 10)
        yield made


@pytest.fixture
def campaign_path(tmp_path):
    """The same campaign as a closed file."""
    path = tmp_path / "test.hexj"
    with new_campaign(path) as draft:
        new_map(draft, "Test map", 12, 10)
    return path


@pytest.fixture
def show(qapp, qtbot, _own_home):
    """Opens a session in a 1366x768 main window."""
    from PySide6.QtCore import QEvent

    from hexjourney.ui.features import open_window
    from hexjourney.ui.kit.theme import apply_theme

    windows = []

    def shown(session, theme="light"):
        apply_theme(qapp, theme)
        window = open_window(session)
        windows.append(window)
        window.resize(1366, 768)
        with qtbot.waitActive(window):
            window.activateWindow()
        return window

    yield shown
    for window in windows:
        window.close()
        window.deleteLater()
    qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)


@pytest.fixture
def window(session, show):
    return show(session)
