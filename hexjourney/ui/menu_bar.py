"""The menus that commands are placed in. A menu is known by its object, and its title is only wording."""

from dataclasses import dataclass


@dataclass(frozen=True, eq=False)
class Menu:
    """A menu of the menu bar, or with a `parent` a submenu."""

    title: str
    parent: "Menu | None" = None

    @property
    def top(self) -> "Menu":
        return self.parent.top if self.parent else self

    @property
    def path(self) -> str:
        """The way to it in words, such as "File > Export"."""
        return f"{self.parent.path} > {self.title}" if self.parent else self.title


class Menus:
    FILE = Menu("File")
    RECENT = Menu("Open Recent", FILE)
    EXPORT = Menu("Export", FILE)
    EDIT = Menu("Edit")
    VIEW = Menu("View")
    LAYERS = Menu("Layers", VIEW)
    OVERLAY = Menu("Overlay", VIEW)
    PANELS = Menu("Panels", VIEW)
    THEME = Menu("Theme", VIEW)
    MAP = Menu("Map")
    TOOLS = Menu("Tools", MAP)
    PARTY = Menu("Party")
    TRAVEL = Menu("Travel", PARTY)
    ROUTES = Menu("Routes", PARTY)
    FIGHT = Menu("Fight")
    PLAYERS = Menu("Players")
    SCREEN = Menu("Screen", PLAYERS)
    LIBRARY = Menu("Library")
    HELP = Menu("Help")


MENU_BAR = (
    Menus.FILE,
    Menus.EDIT,
    Menus.VIEW,
    Menus.MAP,
    Menus.PARTY,
    Menus.FIGHT,
    Menus.PLAYERS,
    Menus.LIBRARY,
    Menus.HELP,
)
