"""What an import will take and leave, in words."""

from PySide6.QtGui import QColor, QTextCharFormat
from PySide6.QtWidgets import QPlainTextEdit

from hexjourney.importers.importing import Outcome
from hexjourney.ui.kit.theme import colours

_LINES_SHOWN = 300


class ImportReport(QPlainTextEdit):
    def __init__(self) -> None:
        super().__init__()
        self.setReadOnly(True)
        self.setAccessibleName("What will be imported")

    def show_outcome(self, outcome: Outcome, height: int, *, with_taken: bool) -> None:
        """List what an import takes and leaves.

        `height` is the most lines to make room for. What is taken is left out while she may yet change it.
        """
        theme = colours()
        taken = [(line, theme.text) for line in _taken(outcome)] if with_taken else []
        warnings = [(line, theme.warning) for line in outcome.remarks[:_LINES_SHOWN]]
        warnings += [(f"Left out: {line}", theme.quiet) for line in outcome.left[:_LINES_SHOWN]]
        # With many tables, the warnings would be out of sight below them.
        lines = warnings + taken if len(taken) > 3 else taken + warnings
        self.clear()
        cursor = self.textCursor()
        for number, (line, colour) in enumerate(lines):
            style = QTextCharFormat()
            style.setForeground(QColor(colour))
            cursor.insertText(f"\n{line}" if number else line, style)
        self.moveCursor(cursor.MoveOperation.Start)
        self.setFixedHeight(self.fontMetrics().lineSpacing() * min(height, len(lines) + 1) + 16)
        self.setVisible(bool(lines))


def _taken(outcome: Outcome) -> list[str]:
    if outcome.took:
        return outcome.took[:_LINES_SHOWN]
    if outcome.differences.met:
        return ["Nothing will change unless you pick otherwise under Differences."]
    return ["Nothing new to import." if outcome.already_here else "Nothing to import yet."]
