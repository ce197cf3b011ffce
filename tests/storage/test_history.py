from random import Random

import pytest

from hexjourney.app.session import Session
from hexjourney.core.errors import Refusal
from hexjourney.ui.shell.history import HistoryList
from hexjourney.world.maps import HexMap
from hexjourney.world.tables import Table
from tests.scripted import contents


def write(session, id, name, **options):
    with session.edit(name or "Delete", **options) as draft:
        draft.put(Table(id=id, name=name)) if name else draft.delete(Table, id)


@pytest.mark.parametrize("cap", [10**6, 3000])
def test_every_moment_on_every_branch_can_be_returned_to(cap):
    random = Random(cap)
    with Session(None) as session:
        history = session.history
        history.cap = cap
        moments = {}
        for turn in range(400):
            way = random.random()
            if way < 0.5:
                write(session, random.choice("abc"), random.choice(["", f"Name {turn}"]), undoable=way > 0.02)
                moments.setdefault(history.present(), contents(session))
                if way <= 0.02:
                    moments = {}
            elif way < 0.7:
                session.undo()
            elif way < 0.8:
                session.redo()
            elif steps := history.steps():
                wanted = random.choice(steps).number
                session.jump_to(wanted)
                assert history.present() == wanted
            if history.present():
                assert contents(session) == moments.get(history.present(), contents(session))
        assert len(history.steps()) > 10


def test_a_small_change_to_a_long_record_is_stored_small(session):
    words = " ".join(f"{Random(number).random():.8f}" for number in range(30_000))
    write(session, "long", words)
    write(session, "long", words[:150_000] + "One more word. " + words[150_000:])
    assert session.database.value("SELECT sum(length(other)) FROM changes") < 1000


def test_a_burst_is_one_step_and_each_save_starts_from_before_it(session):
    write(session, "old", "Old")
    start = contents(session)
    burst = object()
    for letters in " M", " Mi", " Mill":
        with session.edit("Type", burst=burst) as draft:
            table = draft.get(Table, "old")
            draft.put(table.but(name=table.name + letters))
    assert (session.campaign.get(Table, "old").name, len(session.history.steps())) == ("Old Mill", 2)
    session.undo()
    assert contents(session) == start


def test_a_burst_that_comes_to_nothing_leaves_no_step_and_takes_no_other(session):
    write(session, "old", "Old")
    burst = object()
    for name in "Older", "Old", "Oldest":
        write(session, "old", name, burst=burst)
    assert [step.label for step in session.history.steps()] == ["Old", "Oldest"]


def test_a_damaged_step_is_refused_and_changes_nothing(session):
    write(session, "new", "First")
    write(session, "new", "Second")
    spoilt = "CAST(substr(other, 1, length(other) - 1) || 'x' AS BLOB)"
    session.database.sql.execute(f"UPDATE changes SET other = {spoilt} WHERE step = 2")
    with pytest.raises(Refusal, match="history is damaged"):
        session.undo()
    assert (session.campaign.get(Table, "new").name, session.history.present()) == ("Second", 2)


def test_the_history_list_returns_to_work_that_a_new_change_set_aside(window, session):
    for night in range(5):
        with session.edit(f"Watch {night}") as draft:
            draft.put(Table(id=draft.new_id(), name="Played"))
    played = contents(session)
    session.undo()
    dialog = HistoryList(window)
    dialog.open()

    def go_to(name):
        (row,) = (row for row in rows() if row.text(0) == name)
        dialog.rows.setCurrentItem(row)
        dialog.go.click()

    def rows():
        return [dialog.rows.topLevelItem(index) for index in range(dialog.rows.topLevelItemCount())]

    go_to("The start of the history")
    with session.edit("Any edit") as draft:
        draft.put(draft.all(HexMap)[0].but(name="Renamed"))
    assert [row.text(1) for row in rows()] == ["now", *["set aside"] * 5, ""]
    go_to("Watch 4")
    assert contents(session) == played
    assert rows()[0].text(1) == "set aside"
