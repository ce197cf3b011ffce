"""A GM's text as the screen shows it."""

from collections.abc import Callable
from urllib.parse import quote

from hexjourney.text.document import Blocks, Mark, MarkBadge, TextRun
from hexjourney.text.html import HtmlWriter
from hexjourney.ui.kit.theme import colours


def mark_colour(mark: Mark) -> str:
    theme = colours()
    return {"landmark": theme.good, "hidden": theme.warning, "secret": theme.danger}[mark]


def prose_style(gap: int = 7) -> str:
    """Give the style sheet for a text, with this many pixels between its paragraphs."""
    theme = colours()
    return f"""
        p, ul, ol, pre, table {{ margin-top: {gap}px; margin-bottom: 0; }}
        p.continued, li ul, li ol {{ margin-top: 0; }}
        .h1, .h2, .h3 {{ font-weight: 700; }}
        .h1, .h2 {{ font-size: large; }}
        pre {{ white-space: pre-wrap; }}
        .private {{ color: {theme.quiet}; font-style: italic; }}
        table {{ border-collapse: collapse; }}
        .cell {{ padding: 2px 8px 2px 0; border-bottom: 1px solid {theme.border}; }}
        td.quote {{ border-left: 3px solid {theme.border}; padding-left: 8px; }}
    """


def hex_address(run: TextRun) -> str:
    return f"hex:{quote(run.link.target, safe='')}" if run.link and run.link.target else ""


class ScreenWriter(HtmlWriter):
    """Writes a text as HTML for a widget.

    `address` gives where a link leads, if anywhere, and `before_mark` any HTML to put before a mark.
    """

    def __init__(
        self,
        address: Callable[[TextRun], str] = hex_address,
        before_mark: Callable[[MarkBadge], str] = lambda badge: "",
    ) -> None:
        self._address = address
        self._before_mark = before_mark

    def words(self, run: TextRun) -> str:
        if badge := run.badge:
            name = f"Hidden, TN {badge.tn}" if badge.mark == "hidden" else badge.mark.title()
            return f"{self._before_mark(badge)}<span style='color:{mark_colour(badge.mark)}'>{name}:</span>"
        if run.link and (address := self._address(run)):
            return f"<a href='{address}'>{super().words(run)}</a>"
        return super().words(run)


def label_html(blocks: Blocks) -> str:
    """Draw a text for a label or a tooltip, where a link is only its words."""
    if not blocks:
        return ""
    return f"<html><style>{prose_style()}</style>{ScreenWriter(lambda run: '').blocks(blocks)}</html>"
