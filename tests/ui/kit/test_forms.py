import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent

from hexjourney.characters.character import Character
from hexjourney.characters.creatures import Creature
from hexjourney.characters.items import Item
from hexjourney.combat.encounters import Encounter
from hexjourney.rulebooks.journey.creature import JourneyCreature
from hexjourney.rulebooks.journey.sheet import JourneySheet
from hexjourney.ui.kit.forms import Form, RecordForm
from hexjourney.ui.kit.keeping import finish_typing
from hexjourney.ui.workspace import Workspace
from hexjourney.world.obstacles import Obstacle
from hexjourney.world.terrain import Terrain
from tests.journey_records import journey_character, journey_creature


@pytest.fixture
def workspace(session, qapp):
    with session.edit("Start", undoable=False) as draft:
        journey_creature(id="a", name="Quagga", notes="Two\r\nlines").put(draft)
        journey_creature(id="b", name="Quokka").put(draft)
        draft.put(Item(id="a", name="Stick", weight=0.1))
        journey_character(id="a", name="Ann", ranks={"luck": 2}).put(draft)
        draft.put(Encounter(id="a", name="Herd", groups=[{"creature": "b"}]))
        draft.put(Obstacle(id="a", name="Pit"))
        draft.put(Terrain(id="a", name="Moor", colour="#112233"))
    return Workspace(session)


@pytest.fixture
def opened(workspace, qtbot):
    def form_of(kind):
        form = RecordForm(workspace, kind, exclude=["numbers"], columns=3)
        qtbot.addWidget(form)
        form.show_record("a")
        with qtbot.waitActive(form):
            form.show()
            form.activateWindow()
        return form

    return form_of


def type_in(qtbot, editor, text, enter=True):
    editor.box.setFocus()
    editor.box.selectAll()
    qtbot.keyClicks(editor.box, text)
    if enter:
        qtbot.keyClick(editor.box, Qt.Key.Key_Return)


@pytest.mark.parametrize(
    "kind", [Creature, JourneyCreature, Item, Character, JourneySheet, Encounter, Obstacle, Terrain]
)
def test_passing_through_an_untouched_form_changes_nothing(opened, session, kind):
    form = opened(kind)
    for _ in range(60):
        form.focusNextChild()
    form.close()
    assert session.history.last() is None


def test_a_finished_field_is_one_undo_step_and_keeps_the_focus(opened, session, qtbot):
    health = opened(JourneyCreature).editors["health"]
    type_in(qtbot, health, "D4 + d8")
    assert session.campaign.get(JourneyCreature, "a").health == health.box.text() == "d8+d4"
    session.undo()
    assert (health.box.text(), health.box.hasFocus(), session.history.last()) == ("d6+d4", True, None)


@pytest.mark.parametrize(
    ("field", "text", "reason"),
    [
        ("health", "2d", "not a dice pool"),
        ("health", "1001d6", "at most 1,000 dice"),
        ("armor_rating", "100", "from 0 to 99"),
        ("armor_rating", "1.5", "whole number"),
        ("name", " ", "cannot be blank"),
    ],
)
def test_bad_input_is_refused_at_its_field(opened, session, qtbot, field, text, reason):
    editor = opened(Creature if field == "name" else JourneyCreature).editors[field]
    type_in(qtbot, editor, text)
    assert reason in editor.problem
    assert (editor.box.text(), session.history.last()) == (text, None)
    qtbot.keyClick(editor.box, Qt.Key.Key_Escape)
    assert (editor.problem, editor.box.text()) == ("", str(editor.value))


def test_typing_is_saved_to_its_own_record_on_switching_and_closing(opened, session, qtbot):
    form = opened(Creature)
    type_in(qtbot, form.editors["name"], "Zebra", enter=False)
    form.show_record("b")
    type_in(qtbot, form.editors["notes"], "Smiles", enter=False)
    form.close()
    first, second = (session.campaign.get(Creature, id) for id in "ab")
    assert (first.name, second.name, second.notes) == ("Zebra", "Quokka", "Smiles")


def test_rows_link_to_records_by_name_and_show_a_broken_link(opened, session, qtbot):
    groups = opened(Encounter).editors["groups"]
    groups.add_button.click()
    creature = groups.rows[1].editors["creature"]
    type_in(qtbot, creature, "quagg", enter=False)
    finish_typing(groups)
    assert [group.creature for group in session.campaign.get(Encounter, "a").groups] == ["b", "a"]
    with session.edit("Delete") as draft:
        draft.delete(Creature, "a")
    assert creature.box.text() == "(deleted creature)"
    groups.remove(0)
    assert [group.creature for group in session.campaign.get(Encounter, "a").groups] == ["a"]


def test_an_optional_part_and_a_dict_are_edited(opened, session, qtbot):
    container = opened(Item).editors["container"]
    container.box.click()
    type_in(qtbot, container.inner.editors["slots"], "10")
    assert session.campaign.get(Item, "a").container.slots == 10
    ranks = opened(JourneySheet).editors["ranks"]
    ranks.add()
    type_in(qtbot, ranks.rows[1].members[0], "luck")
    assert "same name" in ranks.rows[1].members[0].problem
    type_in(qtbot, ranks.rows[1].members[0], "spirit")
    assert session.campaign.get(JourneySheet, "a").ranks == {"luck": 2, "spirit": 0}


def test_the_wheel_leaves_an_unfocused_choice_alone(workspace, qtbot, qapp):
    form = Form(JourneyCreature, workspace.campaign)
    qtbot.addWidget(form)
    form.set_value(JourneyCreature(id="c"))
    box = form.editors["attack_skill"].box
    keys = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier
    qapp.sendEvent(box, QWheelEvent(QPointF(), QPointF(), QPoint(), QPoint(0, -120), *keys, Qt.ScrollPhase(0), False))
    assert form.value.attack_skill == "melee"
    with qtbot.waitSignal(form.edited) as edited:
        qtbot.keyClick(box, Qt.Key.Key_Down)
    assert edited.args[0].attack_skill == "ranged"
