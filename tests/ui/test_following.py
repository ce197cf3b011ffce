"""Whatever is open shows the campaign as it is, with no list of what to watch."""

from random import Random

import pytest
from PySide6.QtCore import QEvent, QModelIndex
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QHeaderView,
    QLabel,
    QLineEdit,
    QPlainTextEdit,
    QTextEdit,
    QWidget,
)

from hexjourney.app.samples import stock_sample
from hexjourney.app.session import Session
from hexjourney.core.draft import Counter
from hexjourney.core.kinds import all_kinds, kind_named
from hexjourney.core.records import HouseRules
from hexjourney.operations.starting_library import stock_library
from hexjourney.rulebooks.journey.travel import procedures
from hexjourney.rulebooks.journey.travel.load import LoadRules
from hexjourney.travel.knowledge import set_grade
from hexjourney.travel.party import Carrier
from hexjourney.travel.roster import make_party
from hexjourney.ui.kit.panel import Panel
from hexjourney.ui.library.opening import open_library
from hexjourney.ui.map_editor.finder import Finder
from hexjourney.ui.map_editor.hex_panel import TABS, HexPanel
from hexjourney.ui.travel.party_window import PartyWindow, open_party
from hexjourney.ui.travel.planner import Planner
from hexjourney.world.keys import key_at, put_key
from hexjourney.world.maps import HexMap, paint
from tests.travelling import HOME, READY, cover


def cells(model, parent):
    for row in range(min(40, model.rowCount(parent))):
        columns = 1 if model.inherits("QAbstractListModel") else model.columnCount(parent)
        yield [model.index(row, column, parent).data() for column in range(columns)]
        if model.inherits("QTreeModel"):
            yield from cells(model, model.index(row, 0, parent))


def words_of(widget):
    if isinstance(widget, QLabel | QLineEdit | QAbstractButton):
        return widget.text()
    if isinstance(widget, QTextEdit | QPlainTextEdit):
        return widget.toPlainText()
    if isinstance(widget, QComboBox):
        return [widget.currentText(), *map(widget.itemText, range(widget.count()))]
    if isinstance(widget, QAbstractItemView) and not isinstance(widget, QHeaderView):
        return list(cells(widget.model(), QModelIndex()))
    return ""


def shown_by(panel):
    parts = (each for each in panel.findChildren(QWidget) if each.isVisible())
    return sorted(f"{words} {each.isEnabled()}" for each in parts if (words := words_of(each)))


def shown_in(window):
    QApplication.processEvents()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    panels = (each for each in window.findChildren(Panel) if each.isVisible())
    return {f"{type(panel).__name__}: {words}" for panel in panels for words in shown_by(panel)}


def rename(draft, random, workspace):
    kind = kind_named(random.choice(("character", "terrain", "creature", "table", "party", "map", "zone", "feature")))
    for record in draft.all(kind):
        draft.put(record.but(name=f"Old {record.name}"))


def change_house_rules(draft, random, workspace):
    kinds = [kind for _, kind in sorted(all_kinds().items()) if issubclass(kind, HouseRules)]
    for kind in random.sample(kinds, 6):
        for name, value in draft.settings(kind):
            if type(value) in (int, float) and random.random() < 0.5:
                try:
                    draft.put(kind.model_validate(draft.settings(kind).model_dump() | {name: value * 2}))
                except ValueError:
                    continue


def change_the_land(draft, random, workspace):
    paint(draft, workspace.map_id, [workspace.party.hex], random.choice(("forest", "hills", "desert")))


def change_the_key(draft, random, workspace):
    key = key_at(draft, workspace.map_id, workspace.party.hex)
    put_key(draft, key.but(title=f"Place {random.randrange(99)}", text=f"Landmark: Stone {random.randrange(99)}"))


def change_what_is_known(draft, random, workspace):
    set_grade(draft, workspace.party_id, workspace.hex_map, [workspace.party.hex], random.randrange(3))


def drop_gear(draft, random, workspace):
    who = draft.get(kind_named("character"), random.choice(workspace.party.members))
    draft.put(who.but(inventory=who.inventory[:-1]))


def let_time_pass(draft, random, workspace):
    draft.put(workspace.party.but(minute=workspace.party.minute + 480))


EDITS = (
    rename,
    rename,
    change_house_rules,
    change_the_land,
    change_the_key,
    change_what_is_known,
    drop_gear,
    let_time_pass,
)


def lay_out(window, mode, tab, party_page, listing, section):
    workspace = window.workspace
    workspace.set_mode(mode)
    workspace.go_to(workspace.party.map, workspace.party.hex)
    window.part(HexPanel).tabs.setCurrentIndex(TABS.index(tab))
    open_party(window.part(Planner), party_page)
    window.part(Finder).show_list(listing)
    open_library(window, kind_named(section), "")


@pytest.fixture
def sample():
    with Session(None, Random(1)) as session:
        with session.edit("Start", undoable=False) as draft:
            stock_library(draft)
            stock_sample(draft)
        yield session


@pytest.fixture
def copy():
    with Session(None) as session:
        yield session


@pytest.mark.parametrize(
    "layout",
    [
        ("play", "key", "gear", "unkeyed", "table"),
        ("prepare", "land", "members", "keyed", "character"),
        ("prepare", "zones", "routine", "search", "creature"),
    ],
    ids=" ".join,
)
def test_after_random_edits_every_open_panel_shows_what_a_new_one_does(sample, copy, show, layout):
    random = Random(" ".join(layout))
    window = show(sample)
    lay_out(window, *layout)
    workspace = window.workspace
    for edit in random.sample(EDITS, len(EDITS)):
        with sample.edit("Edit") as draft:
            edit(draft, random, workspace)
        if random.random() < 0.2:
            sample.undo()
        followed = shown_in(window)
        for panel in window.findChildren(Panel):
            panel.invalidate()
        assert followed == shown_in(window), edit.__name__
    sample.play(workspace.party_id, "Camp", procedures.take_watch.call(party=workspace.party_id, action="camp"))
    followed = shown_in(window)
    with copy.edit("Copy", undoable=False) as draft:
        draft.write_all({name: {it.id: it for it in sample.campaign.all(kind)} for name, kind in all_kinds().items()})
    fresh = show(copy)
    lay_out(fresh, *layout)
    assert len(followed) > 50
    assert followed == shown_in(fresh)


def test_a_panel_is_left_alone_by_what_it_did_not_read(window):
    class MapName(Panel):
        refreshed = 0

        def refresh(self):
            self.name = self.workspace.hex_map.name
            self.refreshed += 1

    panel = MapName(window.workspace)
    panel.setParent(window)
    panel.show()
    window.workspace.edit("Count", lambda draft: draft.put(Counter(last=500)))
    window.workspace.edit("Rename", lambda draft: draft.put(window.workspace.hex_map.but(name="New")))
    assert (panel.name, panel.refreshed) == ("New", 2)


@pytest.fixture
def on_an_island(session, show):
    with session.edit("Prepare") as draft:
        cover(draft, "lake")
        map_id = draft.all(HexMap)[0].id
        paint(draft, map_id, [HOME], "farmland")
        party = make_party(draft, "Us", READY, map_id, HOME)
        draft.put(party.but(carriers=(Carrier(id="boat", name="Boat", boat=True),)))
    return show(session)


def test_the_gear_page_follows_the_load_rule(on_an_island):
    open_party(on_an_island.part(Planner), "gear")
    page = on_an_island.part(PartyWindow).gear
    before = shown_by(page)
    on_an_island.workspace.edit("Rule", lambda draft: draft.put(LoadRules(worn_factor=1)))
    followed = shown_by(page)
    page.refresh()
    assert before != followed == shown_by(page)


def test_a_boat_that_is_left_behind_brings_no_hex_in_reach(on_an_island):
    workspace, finder = on_an_island.workspace, on_an_island.part(Finder)
    finder.show_list("unkeyed")
    assert len(finder.unkeyed.model.rows) == 37
    boat = workspace.party.carriers[0].but(left_behind=True)
    workspace.edit("Leave", lambda draft: draft.put(workspace.party.but(carriers=(boat,))))
    assert [gap.hex for gap in finder.unkeyed.model.rows] == [HOME]
