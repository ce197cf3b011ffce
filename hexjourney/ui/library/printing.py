"""A character sheet as a PDF, for the player."""

from collections.abc import Iterable, Sequence
from html import escape
from pathlib import Path

from PySide6.QtCore import QBuffer, QMarginsF, QSizeF
from PySide6.QtGui import QPageLayout, QPageSize, QPdfWriter, QTextDocument

from hexjourney.characters.sheet import Character
from hexjourney.core.campaign import Campaign
from hexjourney.core.files import written_whole
from hexjourney.exports.pdf import pdf_bytes
from hexjourney.presentation.sheets import ABILITIES, cost_rows, figures, gear_summary, listed_gear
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


def sheet_html(campaign: Campaign, who: Character) -> str:
    """The GM's notes are left out, since the sheet goes to a player."""
    bands = "comfortable at TI {} to {} and HI {} to {}".format(*who.ti_band, *who.hi_band)
    about = " · ".join(filter(None, (who.species, who.age, "explorer" * who.explorer, bands)))
    numbers = [
        f"<span class='quiet'>{figure.name}</span><br><span class='figure'>{figure.value}</span>"
        for figure in figures(campaign, who, hurt=False)
    ]
    abilities = [
        _table((title, "Rank", "Pool"), ((name.title(), who.ranks.get(name, 0), who.check(name)) for name in names))
        for title, names in ABILITIES.items()
    ]
    costs = cost_rows(campaign, who)
    actions = [figure.name for figure in next(iter(costs.values()))]
    skills = ((s.name, s.rank, who.check(s.name), s.position.title()) for s in who.skills)
    talents = ((talent.name, f"{talent.changes.capitalize()} is {talent.action.title()}") for talent in who.talents)
    gear = (
        (
            "\u00a0\u00a0\u00a0" * (where == "Packed") + each.item.name,
            each.count,
            where,
            f"{each.item.weight * each.count:g}",
            gear_summary(who, each),
        )
        for each, where in listed_gear(who)
    )
    parts = (
        f"<h1>{escape(who.name)}</h1><p class='quiet' style='margin: 0'>{escape(about)}</p><hr>",
        _across(numbers),
        _table(("Hit points now", "Wounds", "Energy now", "Exhaustion"), [("\u00a0",) * 4]),
        _across(abilities),
        _table(("Action costs", *actions), ((title, *(cost.value for cost in line)) for title, line in costs.items())),
        _table(("Skills", "Rank", "Pool", "Position"), skills),
        _table(("Talents", ""), talents),
        _table(("Powers", ""), ((power.name, power.summary) for power in who.powers)),
        _table(("Gear", "Count", "Where", "Weight", ""), gear),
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
