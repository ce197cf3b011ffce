import time
from datetime import date

import pytest
from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtWidgets import QApplication, QComboBox, QFileDialog, QLabel, QWidget

from hexjourney.app.session import Session
from hexjourney.core.hexes import Hex, line
from hexjourney.core.journal import Page
from hexjourney.operations.game_nights import GameNight
from hexjourney.operations.revealing import reveal_all
from hexjourney.rulebooks.journey.travel import procedures
from hexjourney.rulebooks.journey.travel.watch import open_watch
from hexjourney.travel.knowledge import SEEN, UNKNOWN, VISITED, grade_at
from hexjourney.ui.exporting.dialog import ExportDialog
from hexjourney.ui.menu_bar import Menus
from hexjourney.ui.players.reveal_brush import PICK
from hexjourney.ui.players.revealing import RevealCard
from hexjourney.ui.players.screen import PlayerScreen
from hexjourney.world.features import Feature, MapPath
from hexjourney.world.terrain import Terrain
from hexjourney.world.zones import Zone
from tests.fighting import against
from tests.spoilers import HOME, TOWER, add, settle, the_map, the_party

LEFT = Qt.MouseButton.LeftButton


def stock(session):
    with session.edit("Settle") as draft:
        settle(draft)
        for terrain in draft.all(Terrain):
            draft.put(terrain.but(table="", danger=0))


@pytest.fixture
def gm(session, show):
    stock(session)
    window = show(session)
    window.workspace.set_mode("play")
    return window


@pytest.fixture
def screen(gm, qtbot):
    qtbot.keyClick(gm, Qt.Key.Key_F7)
    return gm.part(PlayerScreen)


def travel(gm, side=2):
    party = gm.workspace.party_id
    assert gm.workspace.play(party, "Travel", procedures.take_watch.call(party=party, action="travel", side=side))
    assert not open_watch(gm.workspace.campaign, party)


def shut(gm):
    """The app deletes a closed window, and its timers with it. Here that comes later."""
    gm.close()
    for timer in gm.findChildren(QTimer):
        timer.stop()


def pixels(widget):
    return widget.grab().toImage().convertToFormat(QImage.Format.Format_RGB32)


def test_one_key_opens_it_one_blanks_it_and_it_follows_play(gm, screen, qtbot):
    assert screen.window.isVisible() and screen.thumbnail.isVisible()
    assert screen.display.view.here.names == ("The Heron", "The Common")
    before = pixels(screen.window)
    gm.commands["players.blank"].trigger()
    dark = QImage(before.size(), before.format())
    dark.fill(Qt.GlobalColor.black)
    assert pixels(screen.window) == dark
    travel(gm)
    qtbot.waitUntil(lambda: screen.display.view.company.date.part == "Afternoon")
    assert pixels(screen.window) == dark
    gm.commands["players.blank"].trigger()
    assert pixels(screen.window) not in (dark, before)
    gm.workspace.session.undo()
    qtbot.waitUntil(lambda: pixels(screen.window) == before)
    gm.commands["players.window"].trigger()
    assert not screen.window.isVisible()


def test_the_screen_itself_is_repainted_as_play_goes_on(gm, screen, qtbot):
    """`grab` would paint the window afresh, and so hide a part that was left stale."""

    def on_the_glass():
        return (
            screen.window.screen()
            .grabWindow(screen.window.winId())
            .toImage()
            .convertToFormat(QImage.Format.Format_RGB32)
        )

    party = gm.workspace.party_id
    for act in (lambda: None, lambda: travel(gm), lambda: gm.workspace.play(party, "Fight", against(party=party))):
        act()
        screen.refresh()
        qtbot.wait(60)
        assert on_the_glass() == pixels(screen.window)


def test_the_gms_messages_never_land_on_it(gm, screen, monkeypatch):
    monkeypatch.setattr(QApplication, "activeWindow", lambda: screen.window)
    gm.say("CANARY")
    assert not screen.window.findChildren(QLabel)
    assert not any(child.toolTip() for child in screen.window.findChildren(QWidget))


def test_it_opens_as_the_preview_showed_after_travel_and_after_a_restart(campaign_path, show, qtbot):
    with Session(campaign_path) as session:
        stock(session)
        gm = show(session)
        gm.commands["players.preview"].trigger()
        screen = gm.part(PlayerScreen)
        for side in (2, 2, 2, 3, 3):
            travel(gm, side)
        qtbot.waitUntil(lambda: screen.display.view.here.hex == Hex(8, 4))
        screen.thumbnail.take()
        preview, small = pixels(screen.display), screen.thumbnail.picture.pixmap().toImage()
        assert not screen.window.isVisible()
        gm.commands["players.window"].trigger()
        screen.thumbnail.take()
        assert (pixels(screen.window), screen.thumbnail.picture.pixmap().toImage()) == (preview, small)
        shut(gm)
    with Session(campaign_path) as session:
        gm = show(session)
        qtbot.waitUntil(lambda: gm.part(PlayerScreen).window.isVisible())
        assert pixels(gm.part(PlayerScreen).window) == preview
        shut(gm)


def test_it_follows_her_view_but_not_to_where_a_lost_party_truly_is(gm, screen, qtbot):
    workspace, canvas = gm.workspace, gm.map_view
    workspace.edit("Reveal", lambda draft: reveal_all(draft, workspace.party_id, the_map(draft), SEEN))
    gm.commands["players.follow.gm"].trigger()

    def looking_at(at):
        canvas.centre_on(at, 90)
        screen.refresh()
        screen.display.map.frame.forget()
        return pixels(screen.display.map)

    assert looking_at(Hex(9, 3)) != (home := looking_at(HOME))
    workspace.edit("Lose", lambda draft: draft.put(the_party(draft).but(hex=Hex(9, 3), believed=HOME)))
    assert looking_at(Hex(9, 3)) == home
    assert (screen.display.view.here.hex, screen.display.view.here.names) == (HOME, ())


def test_pointing_rings_a_hex_or_a_click_on_the_preview(gm, screen, qtbot):
    gm.workspace.select(TOWER)
    gm.commands["players.point"].trigger()
    display = screen.display
    assert display.beacon.isVisible()
    spot = display.beacon.geometry().center() - display.map.pos()
    on_map = display.map.view(display.map.scene).transform().inverted()[0].map(spot.toPointF())
    assert display.map.scene.layout.hex_at(on_map.x(), on_map.y()) == TOWER
    screen.thumbnail.take()
    qtbot.mouseClick(screen.thumbnail, LEFT, pos=screen.thumbnail.picture.geometry().center())
    assert (display.beacon.geometry().center() - display.rect().center()).manhattanLength() < 12
    assert gm.workspace.selected == TOWER


def test_a_fight_takes_the_screen_unless_she_holds_it_back(gm, screen, qtbot):
    party, display = gm.workspace.party_id, screen.display
    gm.workspace.play(party, "Fight", against(party=party))
    qtbot.waitUntil(display.board.isVisible)
    assert (len(display.order.tokens), display.map.isVisible()) == (8, False)
    gm.commands["players.fights"].trigger()
    assert (display.board.isVisible(), display.order.isVisible(), display.map.isVisible()) == (False, False, True)


def test_it_leaves_with_an_unplugged_screen_and_returns_with_it(gm, screen, qapp):
    menu, tv = gm.commands.menu(Menus.SCREEN), QGuiApplication.primaryScreen()
    menu.aboutToShow.emit()
    menu.actions()[0].trigger()
    assert screen.window.isFullScreen()
    qapp.screenRemoved.emit(tv)
    assert not screen.window.isVisible()
    travel(gm)
    qapp.screenAdded.emit(tv)
    assert screen.window.isVisible() and screen.window.isFullScreen()
    menu.actions()[-1].trigger()
    assert screen.window.isVisible() and not screen.window.isFullScreen()


def drag(qtbot, canvas, start, end):
    qtbot.mousePress(canvas, LEFT, pos=canvas.point_of(start).toPoint())
    qtbot.mouseMove(canvas, canvas.point_of(end).toPoint())
    qtbot.mouseRelease(canvas, LEFT, pos=canvas.point_of(end).toPoint())


def test_a_stroke_reveals_or_hides_hexes_as_one_step(gm, qtbot):
    canvas, campaign, usual = gm.map_view, gm.workspace.campaign, gm.map_view.tool
    gm.commands["players.reveal"].trigger()
    card, stroke = gm.part(RevealCard), line(HOME, Hex(11, 2))

    def grades():
        return [grade_at(campaign, gm.workspace.party_id, the_map(campaign), at) for at in stroke]

    drag(qtbot, canvas, HOME, stroke[-1])
    assert grades() == [VISITED] + [SEEN] * 6
    assert canvas.scene.veil[7, 10] == SEEN
    card.brushes.button(UNKNOWN).click()
    drag(qtbot, canvas, HOME, stroke[-1])
    assert grades() == [UNKNOWN] * 7
    gm.workspace.session.undo()
    assert grades() == [VISITED] + [SEEN] * 6
    gm.commands["players.reveal"].trigger()
    assert (canvas.tool, canvas.scene.veil) == (usual, None)


def test_a_feature_zone_and_path_are_revealed_and_hidden_one_by_one(gm, screen, qtbot):
    def hide_things(draft):
        add(draft, Feature, hex=TOWER, icon="cave", name="Crypt", visibility="secret")
        add(draft, Zone, hexes=(HOME, TOWER), name="Haunt", visibility="hidden")
        add(draft, MapPath, kind="trail", hexes=(HOME, TOWER), name="Deer track", visibility="hidden")

    gm.workspace.edit("Stock", hide_things)
    gm.commands["players.reveal"].trigger()
    card = gm.part(RevealCard)
    card.brushes.button(PICK).click()
    qtbot.mouseClick(gm.map_view, LEFT, pos=gm.map_view.point_of(TOWER).toPoint() + QPoint(1, 1))
    assert the_party(gm.workspace.campaign).hex == HOME
    for name, index in (("Crypt", 2), ("Haunt", 2), ("Deer track", 2), ("Old Tower", 0)):
        box = [box for box in card.findChildren(QComboBox) if box.accessibleName() == name][-1]
        box.activated.emit(index)
    screen.refresh()
    scene = screen.display.view.land.scene
    shown = {it.name for it in (*scene.marks, *scene.outlines, *scene.lines)}
    assert shown >= {"Crypt", "Haunt", "Deer track"} and "Old Tower" not in shown


def save_as(gm, qtbot, dialog, path):
    dialog.go.click()
    chooser = [each for each in gm.findChildren(QFileDialog) if each.isVisible()][-1]
    chooser.fileSelected.emit(str(path))
    chooser.close()


def test_the_players_export_does_not_depend_on_her_view(gm, qtbot, tmp_path):
    for name in ("one.png", "two.png"):
        gm.commands["export.png"].trigger()
        dialog = gm.findChildren(ExportDialog)[-1]
        dialog.version.setCurrentIndex(dialog.version.findData("party"))
        dialog.pixels.setValue(500)
        save_as(gm, qtbot, dialog, tmp_path / name)
        qtbot.waitUntil((tmp_path / name).exists)
        gm.map_view.centre_on(Hex(1, 1), 150)
        gm.commands["overlay.danger"].trigger()
        gm.commands["layer.features"].trigger()
    assert QImage(str(tmp_path / "one.png")).width() == 500
    assert (tmp_path / "one.png").read_bytes() == (tmp_path / "two.png").read_bytes()


def test_the_dialog_refuses_too_many_pages_and_writes_a_gazetteer(gm, qtbot, tmp_path):
    gm.workspace.edit("Grow", lambda draft: draft.put(the_map(draft).but(bounds=the_map(draft).bounds.grown(15))))
    gm.commands["export.page"].trigger()
    dialog = gm.findChild(ExportDialog)
    dialog.kind.setCurrentIndex(dialog.kind.findData("tiled"))
    dialog.millimetres.setValue(150)
    assert "the limit is 400" in dialog.problem.text() and not dialog.go.isEnabled()
    dialog.kind.setCurrentIndex(dialog.kind.findData("gazetteer"))
    save_as(gm, qtbot, dialog, tmp_path / "book.pdf")
    qtbot.waitUntil((tmp_path / "book.pdf").exists, timeout=60_000)
    assert (tmp_path / "book.pdf").read_bytes().count(b"/Type /Page\n") > 5


def test_a_game_night_begins_after_a_long_break_or_when_she_says(gm, qtbot):
    campaign = gm.workspace.campaign
    travel(gm)
    travel(gm)
    qtbot.wait(5)
    assert not campaign.all(GameNight)
    last_page = campaign.all(Page)[-1].id
    gm.workspace.remember("last played", time.time() - 7 * 86_400)
    travel(gm)
    qtbot.waitUntil(lambda: campaign.all(GameNight) == [GameNight(id=last_page, day=date.today())])
    assert gm.workspace.session.undo().label == "Travel"
    gm.workspace.session.redo()
    gm.commands["players.night"].trigger()
    assert [night.id for night in campaign.all(GameNight)] == [last_page, campaign.all(Page)[-1].id]


def test_a_recap_is_for_the_players_and_holds_nothing_else(gm):
    gm.commands["players.recap"].trigger()
    request = gm.findChild(ExportDialog).request()
    assert (request.players, request.all_land, request.parts) == (True, False, ("recap",))


def test_in_a_new_window_it_returns_to_its_place_and_behind_hers(gm, screen, session, show, qtbot, monkeypatch):
    screen.window.setGeometry(30, 60, 500, 300)
    shut(gm)
    raised = []
    monkeypatch.setattr(type(gm), "raise_", lambda window: raised.append(window.part(PlayerScreen).window.isVisible()))
    again = show(session)
    qtbot.waitUntil(lambda: raised == [True])
    assert again.part(PlayerScreen).window.geometry() == screen.window.geometry()
