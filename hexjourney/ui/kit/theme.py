"""The light and dark themes, and the icons that follow them."""

import keyword
from dataclasses import dataclass
from functools import cache
from string import Template

from fonticon_mdi7 import MDI7  # type: ignore[import-untyped]
from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QIcon, QPainter, QPalette, QPixmap
from PySide6.QtWidgets import QApplication

from hexjourney.core.shipped import shipped


@dataclass(frozen=True)
class Colours:
    window: str
    surface: str
    raised: str
    border: str
    text: str
    quiet: str
    accent: str
    on_accent: str
    tint: str
    good: str
    warning: str
    danger: str
    party: str
    foes: str
    behind_map: str


LIGHT = Colours(
    window="#f3f1ec", surface="#fdfcfa", raised="#e9e6de", border="#d5d0c4", text="#26292b", quiet="#666a6a",
    accent="#2c6e68", on_accent="#ffffff", tint="#dbe9e5", good="#3f7d45", warning="#94620c", danger="#b13f33",
    party="#34689f", foes="#ad4a38", behind_map="#dedad0",
)  # fmt: skip
DARK = Colours(
    window="#222527", surface="#2b2f32", raised="#373c40", border="#464c51", text="#e7e5df", quiet="#a3a8a8",
    accent="#6dbab0", on_accent="#10211f", tint="#2f4745", good="#83bf85", warning="#e2b25c", danger="#ee8b7d",
    party="#7fb0e4", foes="#e58c78", behind_map="#181a1c",
)  # fmt: skip
_current = LIGHT


def colours() -> Colours:
    """The theme in use. Windows are rebuilt when it changes, so widgets may read it once."""
    return _current


def apply_theme(app: QApplication, name: str) -> None:
    """Dress the app in the theme named "light", "dark" or "system"."""
    global _current
    dark = name == "dark" or (name == "system" and app.styleHints().colorScheme() == Qt.ColorScheme.Dark)
    theme = _current = DARK if dark else LIGHT
    if app.property("theme") == theme.window:
        return
    app.setProperty("theme", theme.window)
    app.setStyle("Fusion")
    role = QPalette.ColorRole
    palette = QPalette(QColor(theme.raised), QColor(theme.window))
    for colour, roles in (
        (theme.surface, (role.Base, role.ToolTipBase)),
        (theme.window, (role.AlternateBase,)),
        (theme.text, (role.Text, role.WindowText, role.ButtonText, role.ToolTipText)),
        (theme.quiet, (role.PlaceholderText,)),
        (theme.accent, (role.Highlight, role.Link, role.LinkVisited, role.Accent)),
        (theme.on_accent, (role.HighlightedText,)),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    faded = QColor(theme.quiet)
    faded.setAlpha(170)
    for each in (role.Text, role.WindowText, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, faded)
    app.setPalette(palette)
    style = (shipped("resources") / "style.qss").read_text("utf-8")
    app.setStyleSheet(Template(style).substitute(vars(theme), resources=shipped("resources").as_posix()))


@cache
def _icon_family() -> str:
    return QFontDatabase.applicationFontFamilies(QFontDatabase.addApplicationFont(MDI7.__font_file__))[0]


def icon(name: str, colour: str = "") -> QIcon:
    """One of the Material Design Icons, by its name, such as "sword-cross"."""
    return _drawn(name, colour or _current.text)


def icon_letter(name: str, size: int) -> tuple[QFont, str]:
    """An icon as text, to draw sharply at any scale."""
    font = QFont(_icon_family())
    font.setPixelSize(size)
    attribute = f"{name}_" if keyword.iskeyword(name) else name.replace("-", "_")
    # Each is the font's name, a dot and the letter.
    return font, getattr(MDI7, attribute)[-1]


@cache
def _drawn(name: str, colour: str) -> QIcon:
    drawn = QIcon()
    for size in (20, 48):
        pixmap = QPixmap(size, size)
        pixmap.fill(Qt.GlobalColor.transparent)
        font, letter = icon_letter(name, size)
        with QPainter(pixmap) as painter:
            painter.setFont(font)
            painter.setPen(QColor(colour))
            painter.drawText(QRect(0, 0, size, size), Qt.AlignmentFlag.AlignCenter, letter)
        drawn.addPixmap(pixmap)
    return drawn
