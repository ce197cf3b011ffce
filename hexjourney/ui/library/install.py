"""Adds the Library to the main window, with the commands that follow from the campaign's rulebook."""

from functools import partial

from hexjourney.core.kinds import kind_named
from hexjourney.core.manifests import LibrarySection, installed
from hexjourney.core.records import HouseRules
from hexjourney.core.rules_choice import RulesChoice, missing_rulebook_text
from hexjourney.ui.commands import Command
from hexjourney.ui.kit.following import follow
from hexjourney.ui.kit.widgets import after_pause, label
from hexjourney.ui.library.opening import open_library
from hexjourney.ui.library.sections import CHOOSING_RULES, HOUSE_RULES, sections_of, sections_with
from hexjourney.ui.main_window import MainWindow
from hexjourney.ui.menu_bar import Menus


def install(window: MainWindow) -> None:
    add = window.commands.add
    workspace = window.workspace

    def is_shown(section: LibrarySection) -> bool:
        return section in sections_of(workspace.campaign)

    def open_section(section: LibrarySection) -> None:
        open_library(window, HouseRules if section is HOUSE_RULES else kind_named(section.kind))

    add(
        Command(
            "library",
            "Library",
            Menus.LIBRARY,
            partial(open_library, window),
            "Ctrl+L",
            "bookshelf",
            0,
            everywhere=True,
        )
    )
    window.add_button("library", named=True)
    workspace.record_wanted.connect(partial(open_library, window))
    change_rulebook = partial(open_library, window, RulesChoice)
    add(Command("rulebook", "Change Rulebook…", Menus.FILE, change_rulebook, icon="book-cog-outline", order=14))
    actions = {}
    for section in sections_with(installed().values()):
        command = Command(
            f"library.{section.name}",
            section.title,
            Menus.LIBRARY,
            partial(open_section, section),
            icon=section.icon,
            order=10,
            enabled=partial(is_shown, section),
        )
        actions[section] = add(command)
    warning = label(role="error")
    warning.setMinimumWidth(1)
    warning.setContentsMargins(0, 0, 8, 2)
    warning.setObjectName("missing rulebook")
    window.statusBar().addPermanentWidget(warning)

    def show_rulebook() -> None:
        for section, action in actions.items():
            action.setVisible(is_shown(section))
        warning.setText(missing_rulebook_text(workspace.campaign))
        warning.setVisible(bool(warning.text()))

    follow(window, workspace, show_rulebook)
    if workspace.recall(CHOOSING_RULES):
        workspace.remember(CHOOSING_RULES, False)
        after_pause(window, 0, change_rulebook).start()
