"""The credits."""

from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QLabel, QWidget

from hexjourney import VERSION
from hexjourney.core.shipped import shipped
from hexjourney.ui.kit.dialogs import Dialog
from hexjourney.ui.kit.widgets import column, label, row

_ABOUT = """One campaign from map to watch to fight and back. It never uses the network.

The rules belong to their authors: those of the Journey RPG, \
Skyrealms of Jorune (Andrew Leker, Miles Teves and Amy Leker), \
the Indivisible fan RPG \
and OpenD20. None of them endorses this app.

Hexjourney is free software under the MIT licence. It is built on Qt, through PySide6 (LGPL 3), and shows \
Material Design Icons (Apache 2.0). The manual's Credits page lists the rest."""


def logo() -> QLabel:
    made = QLabel()
    made.setPixmap(QIcon(str(shipped("resources") / "icon.svg")).pixmap(72, 72))
    return made


def show_about(parent: QWidget) -> None:
    dialog, text = Dialog(parent, "About Hexjourney"), label(_ABOUT, wrap=True)
    text.setFixedWidth(420)
    words = column(label(f"Hexjourney {VERSION}", "title"), text, spacing=12)
    dialog.frame(row(column(logo(), None), words, margin=6, spacing=18))
    dialog.open()
