"""A report as cards."""

from PySide6.QtWidgets import QFrame, QGridLayout, QWidget

from hexjourney.rehearsal.jobs import Sweep
from hexjourney.rehearsal.journey_reports import JourneyReport, ObstacleOdds
from hexjourney.rehearsal.odds import percent
from hexjourney.rehearsal.reports import FightReport
from hexjourney.ui.kit.line_chart import LineChart, Series
from hexjourney.ui.kit.record_editor import card
from hexjourney.ui.kit.widgets import column, empty, framed, label, row
from hexjourney.ui.rehearsing.charts import GradeBadge, Histogram, OddsTable

_MOST_MET = 10
_MOST_CHARTS = 12


class VerdictCard(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.badge = GradeBadge(18)
        self.words = label(wrap=True)
        self.words.setStyleSheet("font-size: 15px;")
        self.setLayout(row(self.badge, (self.words, 1), margin=12, spacing=12))

    def say(self, words: str, grade: str = "") -> None:
        self.badge.show_grade(grade)
        self.words.setText(words)


class FightResults(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.verdict = VerdictCard()
        self.chances = OddsTable()
        self.people = OddsTable()
        self.lengths = Histogram((1, 2, 5, 10, 20, 30, 60))
        self.length = label(role="quiet", wrap=True)
        self.terms = label(role="quiet", wrap=True)
        self.unused = label(wrap=True)
        top = row(
            (card("How it ends", self.chances, None), 1),
            (card("Length, in seconds", (self.lengths, 1), self.length), 1),
            spacing=8,
        )
        below = card("Each character", self.people), card("What was rehearsed", self.terms, self.unused)
        self.setLayout(column(self.verdict, top, *below, None, spacing=8))

    def show_report(self, report: FightReport) -> None:
        self.verdict.say(report.verdict, report.grade)
        self.chances.show_rows(list(report.chances.items()))
        self.people.headings, people = report.character_table
        self.people.show_rows(people)
        self.lengths.show_values(report.lengths)
        self.length.setText(f"Usually {report.seconds.usual} seconds. {report.turns} turns a fight.")
        self.terms.setText("\n".join(report.terms))
        self.unused.setText(f"Never used. {'. '.join(report.unused)}." if report.unused else "Every ability was used.")


class SweepResults(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.verdict = VerdictCard()
        self.terms = label(role="quiet", wrap=True)
        self.table = OddsTable("How many", "Verdict", "Wins", "Someone goes down", "Someone dies")
        self.setLayout(column(self.verdict, card("", self.table), card("", self.terms), None, spacing=8))

    def show_sweep(self, sweep: Sweep) -> None:
        rows = sweep.rows()
        self.verdict.say(sweep.verdict(rows))
        self.table.show_rows([(str(n), r.grade, r.win, r.anyone_down, r.anyone_dead) for n, r in rows.items()])
        fair = "A fair fight is won at least 85% of the time, with a death in at most 15%."
        self.terms.setText("\n".join([fair, *next(iter(rows.values())).terms[1:]]))


def _met_row(met: ObstacleOdds) -> tuple[str, str, str, str]:
    if met.fights:
        return met.name, f"{met.times:.2f}", f"{met.fights:.2f}", percent(met.defeats)
    return met.name, f"{met.times:.2f}", "", ""


class JourneyCards:
    """One plan's cards, for `JourneyResults` to arrange."""

    def __init__(self) -> None:
        self.verdict = VerdictCard()
        self.chances = OddsTable()
        self.people = OddsTable()
        self.met = OddsTable("", "Times", "Fights", "Not won")
        self.lengths = Histogram((0.5, 1, 2, 5, 10))
        self.length = label(role="quiet", wrap=True)
        self.terms = label(role="quiet", wrap=True)
        self.in_all = label(role="quiet", wrap=True)
        self.charts: list[LineChart] = []
        self._chart_grid = QGridLayout()
        about = label("The line is the middle trial, and the band holds eight trials in ten.", "quiet", wrap=True)
        self._chart_title = label(role="heading")
        self.chart_card = card("", self._chart_title, self._chart_grid, about, None)
        self.cards = [
            self.verdict,
            card("The chances", self.chances, None),
            card("Days taken", (self.lengths, 1), self.length),
            self.chart_card,
            card("Each character", self.people, None),
            card("Met on each journey", self.met, self.in_all, None),
            card("What was rehearsed", self.terms, None),
        ]

    def show_report(self, report: JourneyReport, title: str, across: int) -> None:
        self.verdict.say(f"{title}{report.verdict}", report.grade)
        self.chances.show_rows(list(report.chances.items()))
        self.people.headings, rows = report.character_table
        self.people.show_rows(rows)
        self.lengths.show_values(report.lengths)
        taken = f"On average it takes {report.days}." if report.days else "No trial arrived."
        self.length.setText(f"{report.planned_days:.1f} days if nothing goes wrong. {taken}")
        often = sorted(report.met, key=lambda met: met.times + 5 * met.fights, reverse=True)[:_MOST_MET]
        self.met.show_rows([_met_row(met) for met in often])
        self.in_all.setText(f"In all, {report.obstacles} obstacles and {report.fights} fights.")
        self.terms.setText("\n".join(report.terms))
        self.chart_card.setVisible(bool(report.trek.METER))
        if report.trek.METER:
            self._show_charts(report, across)

    def _show_charts(self, report: JourneyReport, across: int) -> None:
        self._chart_title.setText(f"{report.trek.METER.capitalize()} along the way")
        people = report.people[:_MOST_CHARTS]
        if len(self.charts) != len(people):
            empty(self._chart_grid)
            self.charts = [LineChart() for _ in people]
        for index, (chart, each) in enumerate(zip(self.charts, people, strict=True)):
            low, middle, high = zip(*each.levels, strict=True)
            chart.show_series([Series(each.name, middle, low, high)], report.began)
            chart.setFixedHeight(116)
            self._chart_grid.addWidget(chart, *divmod(index, across))


class JourneyResults(QWidget):
    """One plan across the page, or two side by side."""

    # Each card's row, column and width, when it has the page to itself.
    _ALONE = ((0, 0, 2), (1, 0, 1), (1, 1, 1), (2, 0, 2), (3, 0, 2), (4, 0, 1), (4, 1, 1))

    def __init__(self) -> None:
        super().__init__()
        self.plans = (JourneyCards(), JourneyCards())
        self._grid = QGridLayout()
        self._grid.setSpacing(8)
        self._grid.setContentsMargins(0, 0, 0, 0)
        for index in 0, 1:
            self._grid.setColumnStretch(index, 1)
        self.setLayout(column(framed(self._grid), None))
        self._count = 0

    def show_reports(self, reports: list[JourneyReport]) -> None:
        both = len(reports) > 1
        if len(reports) != self._count:
            self._count = len(reports)
            for side, plan in enumerate(self.plans):
                for index, made in enumerate(plan.cards):
                    line, place, span = (index, side, 1) if both else self._ALONE[index]
                    self._grid.addWidget(made, line, place, 1, span)
                    # A hidden card that shared a cell would take the spacing from the one that shows.
                    if side >= len(reports):
                        self._grid.removeWidget(made)
                    made.setVisible(side < len(reports))
        for name, plan, report in zip("AB", self.plans, reports, strict=False):
            plan.show_report(report, f"Plan {name}. " if both else "", 2 if both else 4)
