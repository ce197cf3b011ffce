"""One health, as the GM meets it in the window, in every rulebook."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSpinBox

from hexjourney.app.session import Session
from hexjourney.characters.character import Character
from hexjourney.characters.creatures import Creature, Group
from hexjourney.combat.fight import STAND_ALONE
from hexjourney.combat.systems import system_named
from hexjourney.operations import fights, overrules
from hexjourney.operations.health import add_condition, change_rulebook
from hexjourney.operations.runner import waiting
from hexjourney.presentation.players.view import player_view
from hexjourney.presentation.sheets import creature_harm_text
from hexjourney.rulebooks.journey.travel.energy import Vigour
from hexjourney.travel.roster import set_absent
from hexjourney.ui.library.opening import open_library
from hexjourney.ui.library.printing import sheet_html
from hexjourney.ui.library.window import LibraryWindow
from hexjourney.ui.tracker.starting import offer_fight
from hexjourney.ui.tracker.window import EncounterWindow
from hexjourney.ui.travel.party_window import PartyWindow
from hexjourney.world.obstacles import Effect, Obstacle
from tests.fighting import against
from tests.health.bodies import RULEBOOKS, report
from tests.travelling import READY


@pytest.fixture(params=RULEBOOKS)
def playing(request, table):
    with table.edit() as draft:
        change_rulebook(draft, request.param)
    return table


def card(table, id):
    return table.dock.cards.cards[id]


def heart(table, id):
    return next(figure.text for figure in card(table, id).face.figures if figure.icon == "heart")


def meet(table, obstacle, choice):
    table.planner.show_encounter()
    table.page.insert.offer(obstacle)
    table.page.choices[choice].click()


def fall(table, points):
    with table.edit() as draft:
        draft.put(Obstacle(id="fall", name="Fall", kind="hazard", tn=99, effect=Effect(hit_points=str(points))))
    meet(table, "fall", "face")


def take_templates(table, owner):
    while run := waiting(table.campaign, owner):
        table.workspace.session.answer(owner, run.prompt.options[0].id)


def tracked(table, id):
    return next(each for each in table.window.part(EncounterWindow).tracker.view.cards if each.token.id == id)


def after_a_restart(table, tmp_path, id):
    table.workspace.session.database.copy_to(tmp_path / "again.hexj")
    with Session(tmp_path / "again.hexj") as again:
        return report(again.campaign, id)


def test_a_long_fall_kills_and_is_undone(playing, tmp_path):
    whole = heart(playing, "ansa")
    fall(playing, 30)
    assert card(playing, "ansa").face.states.startswith("Dead")
    assert after_a_restart(playing, tmp_path, "ansa").state == "Dead"
    playing.workspace.session.undo()
    assert (card(playing, "ansa").face.states, heart(playing, "ansa")) == ("", whole)


def test_road_damage_shows_alike_everywhere_and_goes_into_the_fight(playing, tmp_path):
    fall(playing, 4)
    playing.page.choices["on"].click()
    campaign = playing.campaign
    health = report(campaign, "ansa")
    gauge = health.gauges[0]
    assert health.share < 1 and heart(playing, "ansa") == health.brief
    assert player_view(campaign, playing.party.id).company.members[0].health == health.brief
    assert f"{gauge.value} of {gauge.high}" in sheet_html(campaign, campaign.get(Character, "ansa"))
    playing.window.commands["party.edit"].trigger()
    members = playing.window.part(PartyWindow).members
    assert members.health["ansa"].text() == health.summary
    playing.window.part(PartyWindow).close()
    with playing.edit() as draft:
        draft.put(Vigour(id="corvin", energy=0, exhaustion=12, collapsed=True))
    meet(playing, "bandits", "fight")
    take_templates(playing, playing.party.id)
    assert tracked(playing, "ansa").gauges[0] == gauge
    assert tracked(playing, "corvin").token.state == "helpless"
    assert "Corvin Ashlock has collapsed, and cannot act." in playing.journal()
    assert after_a_restart(playing, tmp_path, "ansa") == health


def test_wolves_and_an_avalanche_reach_a_collapsed_party(playing):
    with playing.edit() as draft:
        draft.put(draft.get(Obstacle, "wolves").but(reaction="hostile"))
        for id in READY:
            draft.put(Vigour(id=id, energy=0, exhaustion=14, collapsed=True))
    meet(playing, "avalanche", "face")
    assert all(report(playing.campaign, id).share < 1 for id in READY)
    playing.page.choices["on"].click()
    meet(playing, "wolves", "maul")
    assert "They fall on the helpless." in playing.journal() and "Wolf strikes Ansa" in playing.journal()


def test_a_condition_from_a_new_fight_stays_on_the_card_until_she_ends_it(playing, tmp_path):
    with playing.edit() as draft:
        draft.put(Vigour(id="corvin", energy=0, exhaustion=12, collapsed=True))
    dialog = offer_fight(playing.window)
    assert dialog.characters.findItems("Corvin Ashlock (collapsed: cannot act)", Qt.MatchFlag.MatchExactly)
    dialog.form.set_value(dialog.form.value.but(groups=(Group(creature="kraken"),)))
    dialog.go.click()
    workspace = playing.workspace
    take_templates(playing, STAND_ALONE)
    fight = fights.open_fight(playing.campaign, "")
    system = system_named(fight.system)
    (give,) = (each for each in system.actions(playing.campaign, fight, "ansa") if each.label == "Condition")
    assert workspace.play(STAND_ALONE, "Curse", give.call.with_arguments(text="Cursed"))
    assert "Cursed" in tracked(playing, "ansa").conditions and tracked(playing, "corvin").token.state == "helpless"
    assert workspace.play(STAND_ALONE, "End", fights.close.call(fight=fight.id))
    assert card(playing, "ansa").face.states == "Cursed"
    assert [each.name for each in after_a_restart(playing, tmp_path, "ansa").conditions] == ["Cursed"]
    card(playing, "ansa").click()
    playing.pick("End a Condition", "Cursed")
    assert card(playing, "ansa").face.states == ""
    workspace.session.undo()
    assert card(playing, "ansa").face.states == "Cursed"


def test_she_damages_heals_and_sets_health_and_a_timed_condition_from_the_card(playing):
    def ask(entry, number):
        card(playing, "brannoch").click()
        playing.pick(entry)
        playing.dialog().findChild(QSpinBox).setValue(number)
        playing.dialog().go.click()
        return heart(playing, "brannoch")

    most = report(playing.campaign, "brannoch").gauges[0].high
    assert [ask("Damage", 3), ask("Heal", 1), ask("Set Health", 9)] == [f"{n}/{most}" for n in (most - 3, most - 2, 9)]
    card(playing, "brannoch").click()
    playing.pick("Add a Condition")
    form = playing.dialog().form
    form.set_value(form.value.but(name="Fever", lasts=3))
    playing.dialog().go.click()
    assert "Fever" in card(playing, "brannoch").face.states
    playing.planner.set_clock(playing.party.minute + 240)
    assert "Fever" not in card(playing, "brannoch").face.states and "Fever ends" in playing.journal()


def test_a_beaten_unique_foe_comes_back_hurt_until_she_heals_it(playing, tmp_path):
    workspace = playing.workspace

    def meet_it():
        assert workspace.play(STAND_ALONE, "Begin", against("kraken", "1"))
        take_templates(playing, STAND_ALONE)
        fight = fights.open_fight(playing.campaign, "")
        return fight.id, tracked(playing, fight.combatants[-1])

    fight, whole = meet_it()
    assert workspace.play(STAND_ALONE, "Hit", overrules.damage.call(fight=fight, who=whole.token.id, amount=7))
    left = tracked(playing, whole.token.id).gauges[0]
    assert workspace.play(STAND_ALONE, "End", fights.close.call(fight=fight))
    assert meet_it()[1].gauges[0] == left != whole.gauges[0]
    while fights.open_fight(playing.campaign, ""):
        workspace.session.undo()
    workspace.session.database.copy_to(tmp_path / "again.hexj")
    with Session(tmp_path / "again.hexj") as again:
        assert creature_harm_text(again.campaign, "kraken").startswith("Hurt")
    open_library(playing.window, Creature, "kraken")
    editor = playing.window.part(LibraryWindow).page.editor
    assert editor.wounds.isVisible() and editor.wounds.text().startswith("Hurt: it has")
    editor.heal.click()
    assert not editor.wounds.isVisible() and meet_it()[1].gauges[0] == whole.gauges[0]


def test_no_time_passes_for_a_party_whose_members_are_in_a_new_fight(table):
    assert table.workspace.play(STAND_ALONE, "Begin", against(characters=("ansa",)))
    minute = table.party.minute
    table.window.commands["party.camp"].trigger()
    table.planner.set_clock(minute + 1440)
    assert table.party.minute == minute and table.planner.busy() == "Ansa Reedwalker is in a fight. End it first."
    with table.edit() as draft:
        set_absent(draft, table.party, "ansa", True)
    table.window.commands["party.camp"].trigger()
    assert table.party.minute > minute


def test_a_card_grows_to_show_every_state_and_the_dead_have_no_energy(table):
    plain = card(table, "ansa").height()
    with table.edit() as draft:
        for name in "Marsh fever", "Cursed by the bell", "Trauma: left leg":
            add_condition(draft, table.party.id, "ansa", name, 0, "days")
        add_condition(draft, table.party.id, "corvin", "Ill", 0, "days")
    assert card(table, "ansa").height() > plain == card(table, "corvin").height()
    fall(table, 30)
    assert (card(table, "ansa").face.states, card(table, "ansa").face.meter) == ("Dead", None)
