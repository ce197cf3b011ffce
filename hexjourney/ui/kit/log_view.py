"""Journal lines, with each number's working on hover and each hex a link."""

import html
from collections.abc import Callable, Iterable

from PySide6.QtCore import QEvent, QUrl, Signal
from PySide6.QtGui import QHelpEvent, QResizeEvent
from PySide6.QtWidgets import QTextBrowser, QToolTip

from hexjourney.core.journal import Line, Span, spans
from hexjourney.text.document import TextRun, led_by
from hexjourney.text.parsing import parse
from hexjourney.ui.kit.prose import ScreenWriter, prose_style
from hexjourney.ui.kit.theme import colours
from hexjourney.ui.kit.widgets import tip


class LogView(QTextBrowser):
    place_clicked = Signal(object)  # a Place
    edit_wanted = Signal(object)  # a Line

    def __init__(self, when_empty: str = "", editable: Callable[[Line], bool] = lambda line: False) -> None:
        super().__init__()
        self._editable = editable
        self.setOpenLinks(False)
        self.document().setDefaultStyleSheet(prose_style(gap=2))
        self.document().setIndentWidth(20)
        self.setPlaceholderText(when_empty)
        self._spans: list[Span] = []
        self._shown: tuple[list[Line], list[Line]] = ([], [])
        self.anchorClicked.connect(self._follow)

    def show_lines(self, lines: Iterable[Line], preview: Iterable[Line] = ()) -> None:
        """Show these, oldest first, and scroll to the end. `preview` is an unfinished action's."""
        shown = (list(lines), list(preview))
        if shown == self._shown:
            return
        self._shown = shown
        self._spans = []
        done = [self._worded(line, "", self._edit_link(index)) for index, line in enumerate(shown[0])]
        unfinished = [self._worded(line, f"color:{colours().quiet};font-style:italic") for line in shown[1]]
        self.setHtml("".join(done + unfinished))
        self._scroll_to_end()

    def _scroll_to_end(self) -> None:
        # Moving the cursor lays the text out, but stops short of the margin.
        self.moveCursor(self.textCursor().MoveOperation.End)
        self.verticalScrollBar().setValue(self.verticalScrollBar().maximum())

    def resizeEvent(self, event: QResizeEvent) -> None:
        bar = self.verticalScrollBar()
        at_end = bar.value() == bar.maximum()
        super().resizeEvent(event)
        if at_end:
            self._scroll_to_end()

    def _edit_link(self, index: int) -> str:
        if not self._editable(self._shown[0][index]):
            return ""
        return f" <a href='edit:{index}' style='color:{colours().quiet};font-size:small'>edit</a>"

    def _worded(self, line: Line, style: str, ending: str = "") -> str:
        if line.role == "note":
            return self._note(line, ending)
        parts = []
        for span in spans(line):
            text = html.escape(span.text)
            if span.place or span.detail:
                look = "" if span.place else "text-decoration:none;font-weight:600"
                text = f"<a href='span:{len(self._spans)}' style='{look}'>{text}</a>"
                self._spans.append(span)
            parts.append(text)
        shape = "margin:8px 0 2px 0;font-weight:600" if line.heading else "margin:0 0 2px 0"
        return f"<p style='white-space:pre-wrap;{shape};{style}'>{''.join(parts)}{ending}</p>"

    def _note(self, line: Line, ending: str) -> str:
        """Draw one of the GM's notes, whose links lead where they did when she wrote it."""
        first = len(self._spans)
        self._spans += [span for span in spans(line) if span.place]
        waiting = list(range(first, len(self._spans)))

        def address(run: TextRun) -> str:
            if waiting and self._spans[waiting[0]].text == run.text:
                return f"span:{waiting.pop(0)}"
            return ""

        page = ScreenWriter(address).blocks(led_by("Note: ", parse(str(line.facts.get("typed", "")))))
        if page.endswith("</p>"):
            return f"{page.removesuffix('</p>')}{ending}</p>"
        return f"{page}<p>{ending}</p>"

    def _span(self, address: str) -> Span | None:
        return self._spans[int(address.removeprefix("span:"))] if address.startswith("span:") else None

    def _follow(self, address: QUrl) -> None:
        span = self._span(address.toString())
        if span and span.place:
            self.place_clicked.emit(span.place)
        elif address.scheme() == "edit":
            self.edit_wanted.emit(self._shown[0][int(address.path())])

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            span = self._span(self.anchorAt(event.pos()))
            QToolTip.showText(event.globalPos(), tip(span.detail) if span else "", self)
            return True
        return super().viewportEvent(event)
