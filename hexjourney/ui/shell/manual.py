"""The manual, shown offline from the shipped pages."""

import re

from markdown_it import MarkdownIt
from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QImage, QTextDocument
from PySide6.QtWidgets import QLineEdit, QListWidget, QTextBrowser, QWidget

from hexjourney.core.shipped import shipped
from hexjourney.ui.kit.theme import colours
from hexjourney.ui.kit.unfinished import mark_unkept
from hexjourney.ui.kit.widgets import column, row

_CONTENTS = "README.md"
_IMAGE_WIDTH = 720


class Manual(QWidget):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.setWindowTitle("Hexjourney manual")
        folder = shipped("docs")
        contents = (folder / _CONTENTS).read_text("utf-8")
        pages = sorted(folder.glob("*.md"), key=lambda page: contents.find(f"({page.name})"))
        self._pages = {page.name: page.read_text("utf-8") for page in pages}
        self.search = QLineEdit()
        mark_unkept(self.search, "search")
        self.search.setPlaceholderText("Search the manual")
        self.search.setFixedWidth(230)
        self.search.textChanged.connect(self._filter)
        self.search.returnPressed.connect(self._find_next)
        self.contents = QListWidget()
        self.contents.setFixedWidth(230)
        self.contents.setSpacing(2)
        self.contents.setWordWrap(True)
        self.contents.addItems([text.partition("\n")[0].lstrip("# ") for text in self._pages.values()])
        self.contents.currentRowChanged.connect(self._show_page)
        self.page = QTextBrowser()
        self.page.setOpenLinks(False)
        self.page.anchorClicked.connect(self._follow)
        self.page.document().setDocumentMargin(18)
        self.page.document().setDefaultStyleSheet(
            f"table {{border-collapse: collapse; margin: 8px 0}} th {{background: {colours().raised}}}"
            f"td, th {{border: 1px solid {colours().border}; padding: 4px 8px}}"
            "th {text-align: left} li {margin-bottom: 3px}"
        )
        self.setLayout(row(column(self.search, self.contents), (self.page, 1), margin=8))
        self.resize(1060, 680)
        self.contents.setCurrentRow(0)

    def _show_page(self, index: int) -> None:
        text = list(self._pages.values())[index]
        ratio = self.devicePixelRatio()
        for name in re.findall(r"!\[[^]]*\]\(([^)]+)\)", text):
            # Qt's own scaling of a picture in a page is too coarse to read.
            image = QImage(str(shipped("docs") / name))
            width = int(min(_IMAGE_WIDTH, image.width()) * ratio)
            image = image.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)
            image.setDevicePixelRatio(ratio)
            self.page.document().addResource(QTextDocument.ResourceType.ImageResource, QUrl(name), image)
        self.page.setHtml(MarkdownIt("commonmark", {"html": False}).enable("table").render(text))
        self._find_next()

    def _follow(self, address: QUrl) -> None:
        if address.path() in self._pages:
            self.contents.setCurrentRow(list(self._pages).index(address.path()))

    def _filter(self, typed: str) -> None:
        matching = [index for index, text in enumerate(self._pages.values()) if typed.casefold() in text.casefold()]
        for index in range(self.contents.count()):
            self.contents.setRowHidden(index, index not in matching)
        if matching and self.contents.currentRow() not in matching:
            self.contents.setCurrentRow(matching[0])
        else:
            self.page.moveCursor(self.page.textCursor().MoveOperation.Start)
            self._find_next()

    def _find_next(self) -> None:
        if self.search.text() and not self.page.find(self.search.text()):
            self.page.moveCursor(self.page.textCursor().MoveOperation.Start)
            self.page.find(self.search.text())
