"""A character sheet as a PDF, for the player."""

from collections.abc import Iterable, Iterator, Sequence
from html import escape
from pathlib import Path

from PySide6.QtCore import QBuffer, QMarginsF, QSizeF
from PySide6.QtGui import QPageLayout, QPageSize, QPdfWriter, QTextDocument

from hexjourney.characters.character import Character
from hexjourney.characters.sheet_rules import Figure, StatBlock
from hexjourney.combat.health import report_of
from hexjourney.core.campaign import Campaign
from hexjourney.core.files import written_whole
from hexjourney.exports.pdf import pdf_bytes
from hexjourney.presentation.sheets import gear_text_of, health_figures, listed_gear, stat_blocks_of
from hexjourney.ui.kit.theme import LIGHT

_DOTS_AN_INCH = 96
_STYLE = f"""
h1 {{ font-size: 26px; margin: 0; color: {LIGHT.accent}; }}
th {{ background: {LIGHT.tint}; }}
td, th {{ padding: 2px 5px; }}
td.line {{ border-bottom: 1px solid {LIGHT.border}; }}
table.list {{ border-collapse: collapse; margin-top: 10px; }}
.quiet {{ color: {LIGHT.quiet}; }}
.figure {{ font-size: 18px; font-weight: 600; }}
"""


def _table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    head = "".join(f"<th align='left'>{escape(heading)}</th>" for heading in headings)
    body = "".join(
        "<tr>" + "".join(f"<td class='line'>{escape(str(cell))}</td>" for cell in row) + "</tr>" for row in rows
    )
    return f"<table class='list' width='100%'><thead><tr>{head}</tr></thead>{body}</table>" if body else ""


def _across(cells: Sequence[str]) -> str:
    shares = "".join(f"<td width='{100 // len(cells)}%' style='padding: 0 3px'>{cell}</td>" for cell in cells)
    return f"<table width='100%' cellspacing='0'><tr>{shares}</tr></table>"


def _figures(figures: Sequence[Figure]) -> str:
    cells = [
        f"<span class='quiet'>{escape(figure.name)}</span><br><span class='figure'>{escape(figure.value)}</span>"
        for figure in figures
    ]
    return _across(cells) if cells else ""


def _block(block: StatBlock) -> Iterator[str]:
    yield _figures(block.figures)
    for lead, text in block.lines:
        yield f"<p><b>{escape(lead)}</b> {escape(text)}</p>"
    for side_by_side in block.listings:
        tables = [_table(*listing) for listing in side_by_side]
        yield tables[0] if len(tables) == 1 else _across(tables)


def _gear_rows(campaign: Campaign, who: Character) -> Iterator[Sequence[object]]:
    for gear, where in listed_gear(who):
        indent = "\u00a0\u00a0\u00a0" if gear.place == "packed" else ""
        weight = f"{gear.item.weight * gear.count:g}"
        yield indent + gear.item.name, gear.count, where, weight, gear_text_of(campaign, who, gear).summary


def sheet_html(campaign: Campaign, who: Character) -> str:
    """Health, the sheets that the campaign shows, and gear. It goes to a player, so the GM's notes are left out."""
    blocks = stat_blocks_of(campaign, who).values()
    words = [word for block in blocks for word in block.about]
    about = " · ".join(filter(None, (*words, report_of(campaign, who).state.lower())))
    parts = (
        f"<h1>{escape(who.name)}</h1><p class='quiet' style='margin: 0'>{escape(about)}</p><hr>",
        _figures(health_figures(campaign, who)),
        *(part for block in blocks for part in _block(block)),
        _table(("Gear", "Count", "Where", "Weight", ""), _gear_rows(campaign, who)),
    )
    return "".join(parts)


def print_sheet(campaign: Campaign, who: Character, path: Path) -> None:
    pdf = QBuffer()
    pdf.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(pdf)
    writer.setTitle(who.name)
    writer.setResolution(_DOTS_AN_INCH)
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    writer.setPageMargins(QMarginsF(14, 14, 14, 14), QPageLayout.Unit.Millimeter)
    document = QTextDocument()
    document.documentLayout().setPaintDevice(writer)
    font = document.defaultFont()
    font.setPixelSize(11)
    document.setDefaultFont(font)
    document.setDefaultStyleSheet(_STYLE)
    document.setHtml(f"<body style='color: {LIGHT.text}'>{sheet_html(campaign, who)}</body>")
    document.setPageSize(QSizeF(writer.width(), writer.height()))
    document.print_(writer)
    with written_whole(path) as scratch:
        scratch.write_bytes(pdf_bytes(pdf))
