"""Importing and exporting in the window."""

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QColor, QDragEnterEvent, QDropEvent, QImage
from PySide6.QtWidgets import QApplication, QFileDialog, QMessageBox

from hexjourney.importers.stat_lines import StatColumns
from hexjourney.ui.importing.dialog import ImportDialog
from hexjourney.ui.importing.starting import import_file
from hexjourney.world.features import HexKey
from hexjourney.world.keys import key_at
from hexjourney.world.maps import HexMap, swatch_at
from hexjourney.world.tables import Table


@pytest.fixture
def opened(window, qtbot):
    def found(kind=ImportDialog):
        qtbot.waitUntil(lambda: any(each.isVisible() for each in window.findChildren(kind)))
        return next(each for each in window.findChildren(kind) if each.isVisible())

    return found


def pick(box, text):
    assert box.findText(text) >= 0
    box.setCurrentText(text)
    box.activated.emit(box.currentIndex())


def choice(dialog, kind):
    table = dialog.terrain.table
    return table.cellWidget(table.findItems(kind, Qt.MatchFlag.MatchExactly)[0].row(), 2)


def choose_path(dialog, path):
    dialog.selectFile(str(path))
    dialog.fileSelected.emit(str(path))
    dialog.close()


def test_a_map_with_a_changed_guess_is_one_undo_step(window, session, files, opened, qtbot):
    window.commands["import"].trigger()
    choose_path(opened(QFileDialog), files / "vale.wxx")
    dialog = opened()
    assert choice(dialog, "Water Sea").currentText() == "Sea"
    assert "Left out: Drawn shapes: pond" in dialog.report.toPlainText()
    before = dialog.terrain.canvas.scene.looks
    pick(choice(dialog, "Water Sea"), "Lake")
    assert dialog.terrain.canvas.scene.looks != before and len(session.campaign.all(HexMap)) == 1
    qtbot.keyClicks(dialog.name, " of herons")
    dialog.go.click()
    shown = window.workspace.hex_map
    assert "of herons" in shown.name and swatch_at(session.campaign, shown, shown.numbered(3, 1)).terrain == "lake"
    session.undo()
    assert len(session.campaign.all(HexMap)) == 1 and session.history.last() is None


def test_a_dropped_tiled_map_shows_its_tiles(window, files, opened, qtbot):
    sheet = QImage(160, 28, QImage.Format.Format_RGB32)
    sheet.fill(QColor("#e8d08a"))
    sheet.save(str(files / "vale.png"))
    dragged = QMimeData()
    dragged.setUrls([QUrl.fromLocalFile(files / "vale.tmx")])
    how = Qt.DropAction.CopyAction, dragged, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    QApplication.sendEvent(window, QDragEnterEvent(window.rect().center(), *how))
    QApplication.sendEvent(window, QDropEvent(QPointF(window.rect().center()), *how))
    dialog = opened()
    assert choice(dialog, "vale#2").currentText() == "Desert"
    assert not dialog.terrain.table.item(0, 0).icon().isNull()
    pick(dialog.layer, "Things")
    qtbot.waitUntil(lambda: dialog.source.maps[0].layer == 0)
    assert choice(dialog, "vale#3 (road_2_5)")


def test_she_corrects_the_kind_and_columns_of_pasted_cells(window, session, opened):
    QApplication.clipboard().setText("Beast\tToughness\nEel\td6\nPike\t2d4\n")
    window.commands["import.paste"].trigger()
    dialog = opened()
    assert not dialog.go.isEnabled()
    pick(dialog.kind, "Creatures")
    pick(dialog.columns.cellWidget(0, 0), "Name")
    pick(dialog.columns.cellWidget(0, 1), "Health")
    assert "2 creatures: Eel, Pike" in dialog.report.toPlainText()
    dialog.go.click()
    assert {"Eel": "d6", "Pike": "2d4"}.items() <= {
        c.name: c.value("health") for c in StatColumns("journey").lines(session.campaign)
    }.items()


def test_a_key_goes_onto_the_map_in_view(window, session, files, opened):
    import_file(window, files / "key.csv")
    dialog = opened()
    assert dialog.onto.currentText() == "Test map" and choice(dialog, "Swamp forest").currentText() == "Swamp"
    dialog.go.click()
    (hex_map,) = session.campaign.all(HexMap)
    assert key_at(session.campaign, hex_map.id, hex_map.numbered(1, 1)).title == "Old Gallows"


def test_parts_of_a_note_can_be_taken_or_left(window, session, files, opened):
    import_file(window, files / "vale.md")
    dialog = opened()
    for part, kind in (("2 of 4: Weather", "Leave it out"), ("3 of 4: Before play", "Random tables")):
        pick(dialog.part, part)
        pick(dialog.kind, kind)
    dialog.go.click()
    assert [table.name for table in session.campaign.all(Table) if table.id.isdigit()] == [
        "Before play",
        "Rumours (d4)",
    ]


def marked_words(version):
    """The words that are marked by more than colour."""
    parts, block = [], version.document().begin()
    while block.isValid():
        parts += [(block.text(), each) for each in block.textFormats()]
        block = block.next()
    return [text[each.start : each.start + each.length] for text, each in parts if each.format.fontUnderline()]


@pytest.fixture
def corrected(window, session, tmp_path, opened, qtbot):
    """Her key, exported, corrected in a spreadsheet and imported again."""
    hex_map = window.workspace.hex_map
    with session.edit("Write") as draft:
        for row, text in enumerate(["Three wolfs sleep here.", "A mill.", "A ford."], 1):
            draft.put(key_at(draft, hex_map.id, hex_map.numbered(1, row)).but(text=text))
    window.commands["export.key.text"].trigger()
    path = tmp_path / "key.csv"
    choose_path(opened(QFileDialog), path)
    qtbot.waitUntil(path.exists)
    text = path.read_text("utf-8").replace("wolfs", "wolves").replace("A mill.", "Geese on a weir.")
    path.write_text(text, "utf-8")
    import_file(window, path)
    return opened()


def key_texts(session):
    return [key.text for key in session.campaign.all(HexKey)]


def test_she_sees_a_corrected_word_and_picks(session, corrected, qtbot):
    view = corrected.differences
    assert view.isVisible() and view.listing.model().rowCount() == 2
    assert (marked_words(view.mine), marked_words(view.theirs)) == (["wolfs"], ["wolves"])
    assert view.choices["mine"].isChecked() and not view.choices["add"].isVisible()
    view.choices["theirs"].click()
    qtbot.keyClick(view.listing, Qt.Key.Key_Down)
    assert view.choices["add"].isChecked() and view.result.toPlainText() == "A mill.\n\nGeese on a weir."
    corrected.go.click()
    assert key_texts(session) == ["Three wolves sleep here.", "A mill.\n\nGeese on a weir.", "A ford."]
    session.undo()
    assert key_texts(session) == ["Three wolfs sleep here.", "A mill.", "A ford."]


@pytest.mark.parametrize(
    ("choice", "texts"),
    [("theirs", ["Three wolves sleep here.", "Geese on a weir."]), ("mine", ["Three wolfs sleep here.", "A mill."])],
)
def test_one_pick_for_all(session, corrected, choice, texts):
    corrected.differences.for_all[choice].click()
    corrected.go.click()
    assert key_texts(session) == [*texts, "A ford."]


def test_taking_a_map_again_opens_up_its_keys(window, session, files, bring, opened, qtbot):
    bring("fen.txt", '0101 forest\n0102 swamp village "Eelby"')
    (files / "fen.txt").write_text('0101 hill\n0102 swamp village "Eelbury"')
    import_file(window, files / "fen.txt")
    dialog = opened()
    view = dialog.differences
    assert view.choices["both"].isChecked() and marked_words(view.theirs) == ["Hills", "Eelbury", "Eelbury"]
    view.choices["theirs"].click()
    qtbot.waitUntil(lambda: view.listing.model().rowCount() == 2)
    dialog.go.click()
    assert len(session.campaign.all(HexMap)) == 2 and session.campaign.all(HexKey)[0].title == "Eelbury"


def test_in_doubt_she_picks_the_reading(window, session, opened):
    QApplication.clipboard().setText("0101 Old Mill\n0102 Black Tower\n0103 Wolf Cave\n")
    window.commands["import.paste"].trigger()
    dialog = opened()
    choices = {choice.text(): choice for choice in dialog.readings.choices if choice.isVisible()}
    choices["A Text Mapper map"].click()
    assert dialog.terrain.isVisible() and "Map “Pasted”" in dialog.report.toPlainText()
    choices["A hex key"].click()
    dialog.go.click()
    assert [key.title for key in session.campaign.all(HexKey)] == ["Old Mill", "Black Tower", "Wolf Cave"]
    assert len(session.campaign.all(HexMap)) == 1


def test_a_refusal_is_shown(window, files, opened):
    import_file(window, files / "vale.tsx")
    assert "tileset" in opened(QMessageBox).text()


def test_a_whole_campaign_becomes_a_file_that_is_opened(window, session, tmp_path, opened, qtbot):
    from hexjourney.storage.campaign_json import campaign_text

    (tmp_path / "all.json").write_text("".join(campaign_text(session.campaign.bodies())), "utf-8")
    import_file(window, tmp_path / "all.json")
    with qtbot.waitSignal(window.open_wanted) as wanted:
        choose_path(opened(QFileDialog), tmp_path / "copy.hexj")
    assert wanted.args[0].is_file()


@pytest.mark.parametrize(
    ("what", "start"), [("map", "# Test map"), ("key", '"Hex"'), ("tables", '"Table"'), ("creatures", '"Name"')]
)
def test_exports(window, tmp_path, opened, qtbot, what, start):
    window.commands[f"export.{what}.text"].trigger()
    choose_path(opened(QFileDialog), tmp_path / "out.txt")
    qtbot.waitUntil((tmp_path / "out.txt").exists)
    assert (tmp_path / "out.txt").read_text("utf-8-sig").startswith(start)
