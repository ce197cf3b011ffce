import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from hexjourney.characters.creatures import Group
from hexjourney.core.journal import Page, wording
from hexjourney.core.prompts import RealDice
from hexjourney.rulebooks.journey.travel.land import JourneyObstacle
from hexjourney.ui.kit.theme import apply_theme
from hexjourney.ui.tables.merged_view import MergedTableView
from hexjourney.ui.tables.obstacle_editor import ObstacleEditor
from hexjourney.ui.tables.row_model import RowColumn, RowModel
from hexjourney.ui.tables.table_editor import TableEditor
from hexjourney.ui.workspace import Workspace
from hexjourney.world.maps import paint
from hexjourney.world.merged_tables import obstacle_of
from hexjourney.world.obstacles import Obstacle
from hexjourney.world.tables import Entry, Table
from hexjourney.world.zones import TableChange, Zone
from tests.scripted import contents


@pytest.fixture
def opened(qapp, qtbot, session):
    apply_theme(qapp, "light")
    workspace = Workspace(session)

    def open_widget(kind):
        widget = kind(workspace)
        widget.refusals = []
        workspace.refused.connect(lambda refusal: widget.refusals.append(str(refusal)))
        qtbot.addWidget(widget)
        widget.resize(900, 600)
        widget.show()
        with qtbot.waitActive(widget):
            widget.activateWindow()
        return widget

    yield open_widget
    workspace.release()


@pytest.fixture
def editor(opened):
    made = opened(TableEditor)
    made.workspace.edit("New", lambda draft: draft.put(Table(id="mine", name="Mine")))
    made.show_record("mine")
    return made


@pytest.fixture
def enter(qtbot, editor):
    """Types into a cell, or into the one that has the cursor, and presses Enter."""

    def typed(text, *cell):
        if cell:
            editor.grid.go_to(*cell)
        for letter in text:
            qtbot.keyClicks(QApplication.focusWidget(), letter)
        qtbot.keyClick(QApplication.focusWidget(), Qt.Key.Key_Return)
        QApplication.processEvents()

    return typed


def shown(editor, column):
    return [editor.rows.index(row, column).data() for row in range(editor.rows.rowCount() - 1)]


def faults(editor):
    return [editor.faults.item(index).text() for index in range(editor.faults.count())]


def test_a_table_is_typed_row_after_row(editor, enter, session):
    enter("2d4 wolves", 0, RowColumn.TEXT)
    enter("A cold camp")
    enter("3", 0, RowColumn.ROLL)
    enter("rockfall", 2, RowColumn.TARGET)
    wolves, camp, rocks = session.campaign.get(Table, "mine").entries
    assert wolves.groups == (Group(creature="wolf", count="2d4"),)
    assert (camp.text, camp.groups, rocks.obstacle) == ("A cold camp", (), "rockfall")
    assert shown(editor, RowColumn.ODDS) == ["60%", "20%", "20%"]
    editor.form.editors["dice"].box.setText("d10")
    editor.form.editors["dice"].finish()
    assert shown(editor, RowColumn.ROLL) == ["1–6", "7–8", "9–10"]
    session.undo()
    assert shown(editor, RowColumn.ROLL) == ["3", "1", "1"]


def test_conditions_are_set_from_the_keyboard(editor, enter, session, qtbot):
    enter("Bats", 0, RowColumn.TEXT)
    editor.grid.go_to(0, RowColumn.LIGHT)
    qtbot.keyClick(editor.grid, Qt.Key.Key_Return)
    enter("dar")
    enter("storm, dust storm", 0, RowColumn.WEATHER)
    enter("sleet", 0, RowColumn.WEATHER)
    (bats,) = session.campaign.get(Table, "mine").entries
    assert (bats.light, bats.weather) == ("dark", ("storm", "dust storm"))
    assert editor.refusals[0].startswith("“sleet” is not a kind of weather")


def test_a_blank_weight_is_named_refused_and_mended(editor, enter, session, qtbot):
    enter("Owls", 0, RowColumn.TEXT)
    editor.grid.go_to(0, RowColumn.ROLL)
    qtbot.keyClick(editor.grid, Qt.Key.Key_Delete)
    assert faults(editor) == ["Table “Mine”, row 1 (Owls): the weight is blank."]
    before = contents(session)
    editor.roll.click()
    assert editor.refusals == faults(editor) and contents(session) == before
    editor.mend.click()
    editor.roll.click()
    assert not faults(editor)
    assert wording(session.campaign.all(Page)[-1].lines[0]) == editor.result.toPlainText() == "Mine: Owls"


def test_pasted_lines_keep_their_rolls_and_real_dice_can_answer(editor, session, qtbot):
    editor.workspace.edit("Dice", lambda draft: draft.put(Table(id="mine", name="Mine", dice="d6")))
    editor.workspace.edit("Real", lambda draft: draft.put(RealDice(sides=("world",))))
    QApplication.clipboard().setText("1-2\t3 goblins\n4. Smoke\n\n5–6\tRuins")
    qtbot.keyClick(editor.grid, Qt.Key.Key_V, Qt.KeyboardModifier.ControlModifier)
    assert shown(editor, RowColumn.TARGET) == ["3 × Goblin", "", ""]
    assert faults(editor) == ["Table “Mine”, row 1 (3 goblins): there is a gap after it, with no row for 3."]
    editor.mend.click()
    assert shown(editor, RowColumn.ROLL) == ["1–3", "4", "5–6"]
    editor.roll.click()
    qtbot.keyClicks(editor.prompt.entry, "4\r")
    assert editor.result.toPlainText() == "Mine (d6: 4): Smoke"


def test_a_roll_also_says_how_many_are_met(editor):
    editor.grid.paste("2d4 wolves")
    editor.roll.click()
    assert editor.result.toPlainText().splitlines()[-1] in [f"{count} × Wolf" for count in range(2, 9)]


def test_rows_are_moved_inserted_and_removed(editor, qtbot):
    editor.grid.paste("One\nTwo\nThree")
    editor.grid.go_to(0)
    qtbot.keyClick(editor.grid, Qt.Key.Key_Down, Qt.KeyboardModifier.AltModifier)
    qtbot.keyClick(editor.grid, Qt.Key.Key_Insert)
    assert shown(editor, RowColumn.TEXT) == ["Two", "One", "", "Three"]
    editor.grid.selectRow(0)
    qtbot.keyClick(editor.grid, Qt.Key.Key_Delete)
    assert shown(editor, RowColumn.TEXT) == ["One", "", "Three"]


def test_half_typed_words_stay_with_their_own_table(editor, session, qtbot):
    editor.grid.go_to(0)
    qtbot.keyClicks(editor.grid, "X")
    editor.show_record("forest")
    assert [entry.text for entry in session.campaign.get(Table, "mine").entries] == ["X"]


def test_an_obstacle_shows_only_the_fields_of_its_kind(opened, session):
    editor = opened(ObstacleEditor)
    fields = editor.form.editors
    editor.show_record("cliff")
    assert fields["ctn"].isVisible() and not fields["groups"].isVisible()
    fields["ctn"].box.setText("60")
    fields["ctn"].finish()
    assert JourneyObstacle.of(session.campaign.get(Obstacle, "cliff")).ctn == 60
    editor.show_record("bandits")
    assert fields["groups"].isVisible() and not fields["ctn"].isVisible()


def test_a_lair_is_cleared_and_restocked_from_the_merged_table(opened, qtbot):
    view = opened(MergedTableView)
    workspace = view.workspace
    at = workspace.hex_map.numbered(3, 3)
    den = Zone(
        id="den", map=workspace.map_id, name="Den", hexes=(at,), table_changes=(TableChange(table="woodland_beasts"),)
    )
    workspace.edit("Den", lambda draft: (paint(draft, workspace.map_id, [at], "forest"), draft.put(den)))
    workspace.select(at)

    def parts():
        return [
            (item.text(0), item.text(1)) for item in map(view.tree.topLevelItem, range(view.tree.topLevelItemCount()))
        ]

    def rows():
        return [view.tree.topLevelItem(0).child(index).text(0) for index in range(11)]

    assert "Goblin raiders (only in the dark)" in rows()
    qtbot.keyClick(view.light, Qt.Key.Key_Down)
    assert "Goblin raiders" in rows()
    qtbot.keyClick(view.zone, Qt.Key.Key_Down)
    assert parts() == [("Terrain: Forest", "50%"), ("Zone: Den", "50%")]
    view.lair.click()
    assert parts() == [("Terrain: Forest", "100%")] and view.lair.text() == "Restock"
    view.lair.click()
    assert len(parts()) == 2


def test_a_d66_table_is_numbered_in_digits_and_takes_real_dice(editor, enter, session, qtbot):
    enter("Owls", 0, RowColumn.TEXT)
    enter("Bats")
    editor.form.editors["dice"].box.setText("d66")
    editor.form.editors["dice"].finish()
    assert (shown(editor, RowColumn.ROLL), shown(editor, RowColumn.ODDS)) == (["11–36", "41–66"], ["50%", "50%"])
    assert not faults(editor)
    editor.workspace.edit("Real dice", lambda draft: draft.put(draft.settings(RealDice).but(sides=("world",))))
    editor.roll.click()
    qtbot.keyClicks(editor.prompt.entry, "4 2")
    qtbot.keyClick(editor.prompt.entry, Qt.Key.Key_Return)
    assert editor.result.toPlainText() == "Mine (d66: 42): Bats"


def test_a_rows_position_is_typed_in_its_own_column_and_goes_to_what_the_row_brings(window, session):
    with session.edit("Table") as draft:
        table = draft.put(Table(id="t", name="Finds", entries=(Entry(text="A pit"),)))
    rows = RowModel(window.workspace)
    rows.show_table(table)
    ((column, spec),) = rows.added_columns.items()
    assert (spec.title, rows.index(0, column).data()) == ("Position", "Awareness")
    assert rows.setData(rows.index(0, column), "Cunning")
    assert not rows.setData(rows.index(0, column), "Luck")
    (entry,) = session.campaign.get(Table, "t").entries
    assert JourneyObstacle.of(obstacle_of(session.campaign, entry)).position == "cunning"
