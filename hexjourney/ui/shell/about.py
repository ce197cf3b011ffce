"""The credits."""

from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QLabel, QWidget

from hexjourney import VERSION
from hexjourney.core.manifests import installed
from hexjourney.core.shipped import shipped
from hexjourney.ui.kit.dialogs import Dialog
from hexjourney.ui.kit.widgets import column, label, row

_ABOUT = """One campaign from map to road to fight and back. It never uses the network.

The rules belong to their authors: those of {credits}. None of them endorses this app.

Hexjourney is free software under the MIT licence. It is built on Qt, through PySide6 (LGPL 3), and shows \
Material Design Icons (Apache 2.0). The manual's Credits page lists the rest."""


def _credits() -> str:
    *others, last = [rulebook.credit or rulebook.title for rulebook in installed().values()] or ["each rulebook"]
    return f"{', '.join(others)} and {last}" if others else last


def logo() -> QLabel:
    made = QLabel()
    made.setPixmap(QIcon(str(shipped("resources") / "icon.svg")).pixmap(72, 72))
    return made


def show_about(parent: QWidget) -> None:
    dialog = Dialog(parent, "About Hexjourney")
    text = label(_ABOUT.format(credits=_credits()), wrap=True)
    text.setFixedWidth(420)
    words = column(label(f"Hexjourney {VERSION}", "title"), text, spacing=12)
    dialog.frame(row(column(logo(), None), words, margin=6, spacing=18))
    dialog.open()
