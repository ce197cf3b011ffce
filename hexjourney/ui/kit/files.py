"""File dialogs that do not block, and that start where the last one ended."""

import re
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QFileDialog, QWidget

from hexjourney.app.folders import campaigns_folder
from hexjourney.core.files import readable, shortened
from hexjourney.ui.kit.preferences import preferences

_WINDOWS_DEVICE = re.compile(r"(con|aux|nul|prn|com\d|lpt\d)(?=\.|$)", re.IGNORECASE)


def choose_file(parent: QWidget, title: str, patterns: str, then: Callable[[Path], object]) -> QFileDialog:
    """Ask for a file to open. `patterns` is a Qt filter, such as "Images (*.png *.svg)"."""
    dialog = _dialog(parent, title, patterns, then)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.open()
    return dialog


def choose_save(parent: QWidget, title: str, name: str, patterns: str, then: Callable[[Path], object]) -> QFileDialog:
    """Ask where to save a file.

    `name` is the suggested file name, whose suffix is added to a name typed without one.
    """
    dialog = _dialog(parent, title, patterns, then)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(Path(name).suffix.lstrip("."))
    dialog.selectFile(file_name(name))
    dialog.open()
    return dialog


def file_name(text: str) -> str:
    """The text as a name that every system allows for a file."""
    name = "".join("-" if letter in '<>:"/\\|?*' or letter < " " else letter for letter in readable(text)).strip(" .")
    if device := _WINDOWS_DEVICE.match(name):
        name = f"{device[0]}_{name[device.end() :]}"
    return shortened(name)


def _dialog(parent: QWidget, title: str, patterns: str, then: Callable[[Path], object]) -> QFileDialog:
    usual = campaigns_folder() if campaigns_folder().is_dir() else Path.home()
    dialog = QFileDialog(parent, title, str(preferences().value("folder", str(usual))), patterns)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)

    def chosen(name: str) -> None:
        preferences().setValue("folder", str(Path(name).parent))
        # After the dialog has gone, so that what follows can open one of its own.
        QTimer.singleShot(0, parent, lambda: then(Path(name)))

    dialog.fileSelected.connect(chosen)
    return dialog
