"""A document as HTML that loads nothing, for the screen and for print to style."""

from collections.abc import Iterable, Sequence
from html import escape

from hexjourney.text.document import (
    Block,
    Blocks,
    Code,
    Divider,
    Grid,
    Heading,
    Listing,
    Paragraph,
    Quote,
    Runs,
    TextRun,
    lines_of,
)


class HtmlWriter:
    """Writes a text as HTML. Override `words` to make something of links and marks."""

    def blocks(self, blocks: Iterable[Block]) -> str:
        return "".join(map(self._block, blocks))

    def words(self, run: TextRun) -> str:
        return "<br>" if run.text == "\n" else escape(run.text)

    def _runs(self, runs: Runs) -> str:
        return "".join(map(self._run, runs))

    def _run(self, run: TextRun) -> str:
        html = self.words(run)
        if run.code:
            html = f"<code>{html}</code>"
        if run.italic:
            html = f"<i>{html}</i>"
        if run.bold:
            html = f"<b>{html}</b>"
        return f"<span class='private'>{html}</span>" if run.private else html

    def _block(self, block: Block) -> str:
        match block:
            case Paragraph():
                # Qt takes time by the square of a paragraph's length, so each line is one.
                first, *others = map(self._runs, lines_of(block.runs))
                lines = [f"<p class='continued'>{line}</p>" for line in others]
                return f"<p>{first}</p>{''.join(lines)}"
            case Heading():
                return f"<p class='h{min(block.level, 3)}'>{self._runs(block.runs)}</p>"
            case Code():
                return f"<pre>{self._runs(block.runs)}</pre>"
            case Quote():
                # Qt draws borders on cells only.
                inner = self.blocks(block.blocks)
                return f"<table class='quote' width='100%'><tr><td class='quote'>{inner}</td></tr></table>"
            case Listing():
                return self.listing(block)
            case Grid():
                head = self._row("th", block.headings, block)
                rows = "".join(self._row("td", row, block) for row in block.rows)
                return f"<table width='100%'><thead>{head}</thead>{rows}</table>"
            case Divider():
                return "<hr>"

    def listing(self, listing: Listing) -> str:
        items = "".join(f"<li>{''.join(self.item(item))}</li>" for item in listing.items)
        return f"<ul>{items}</ul>" if listing.start is None else f"<ol start='{listing.start}'>{items}</ol>"

    def item(self, blocks: Blocks) -> tuple[str, str]:
        """Write the words that follow an item's marker, and the blocks below them."""
        if blocks and isinstance(blocks[0], Paragraph):
            return self._runs(blocks[0].runs), self.blocks(blocks[1:])
        return "", self.blocks(blocks)

    def _row(self, tag: str, cells: Sequence[Runs], grid: Grid) -> str:
        """Write a row. Beside a wide column, the others hug their text."""
        parts = []
        for column, cell in enumerate(cells):
            look = ""
            if grid.wide is not None:
                look = " width='90%'" if column == grid.wide else " style='white-space: nowrap'"
            parts.append(f"<{tag} class='cell' align='{grid.aligns[column]}'{look}>{self._runs(cell)}</{tag}>")
        return f"<tr>{''.join(parts)}</tr>"
