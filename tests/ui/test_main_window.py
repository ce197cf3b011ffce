from hexjourney.ui.menu_bar import MENU_BAR


def test_the_window_opens_in_both_modes(window):
    for mode in ("play", "prepare"):
        window.commands[mode].trigger()
        assert window.workspace.mode == mode
        assert not window.grab().isNull()


def test_every_menu_fits_a_small_screen(window):
    heights = {menu.title: window.commands.menu(menu).sizeHint().height() for menu in MENU_BAR}
    assert max(heights.values()) <= 650, heights
