"""A composite obstacle: a row of progress for each character."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QGridLayout, QProgressBar, QWidget

from hexjourney.core.campaign import Campaign
from hexjourney.rulebooks.journey.travel.composite import Climber, checks_left, climbers, own_choices
from hexjourney.rulebooks.journey.travel.energy import vigour_of
from hexjourney.rulebooks.journey.travel.watch import Meeting
from hexjourney.travel.party import Party
from hexjourney.travel.wording import short_names
from hexjourney.ui.kit.widgets import button, empty, icon_button, label, restyle, row, tip

_HEADINGS = ("", "Check", "Progress", "Checks", "Spent", "Needs", "Energy", "Exhaustion", "Falls")
_VERBS = ("roll", "average", "assist")


class ClimbRow:
    def __init__(self, id: str, choose: Callable[[str, str], object], overrule: Callable[[str], object]) -> None:
        self.name = label(role="heading")
        self.check = label()
        self.bar = QProgressBar()
        self.bar.setMinimumWidth(70)
        self.bar.setFixedHeight(10)
        self.bar.setTextVisible(False)
        self.progress = label()
        self.progress.setContentsMargins(0, 0, 12, 0)
        self.checks = label()
        self.spent = label()
        self.needs = label()
        self.energy = label()
        self.exhaustion = label()
        self.falls = label()
        self.buttons = {verb: button(verb.capitalize(), partial(choose, verb, id)) for verb in _VERBS}
        self.edit = icon_button("pencil-outline", "Overrule the progress", partial(overrule, id))

    def lay_in(self, grid: QGridLayout, line: int) -> None:
        grid.addWidget(self.name, line, 0)
        grid.addWidget(self.check, line, 1)
        grid.addLayout(row((self.bar, 1), self.progress), line, 2)
        counts = self.checks, self.spent, self.needs, self.energy, self.exhaustion, self.falls
        for index, cell in enumerate(counts, 3):
            grid.addWidget(cell, line, index)
        grid.addLayout(row(*self.buttons.values(), self.edit, spacing=3), line, len(_HEADINGS))

    def show(self, campaign: Campaign, party: Party, meeting: Meeting, climber: Climber, free: bool) -> None:
        climb = climber.climb
        ctn = meeting.numbers.ctn
        vigour = vigour_of(campaign, climber.character)
        self.name.setToolTip(tip(climber.character.name))
        self.check.setText(f"{climber.dice} v {climber.tn.total}")
        self.check.setToolTip(tip(f"{climber.tn.explain()}. Each check costs {climber.cost} energy."))
        self.bar.setRange(0, ctn)
        self.bar.setValue(min(ctn, climb.progress))
        self.progress.setText("Over" if climber.over else f"{climb.progress}/{ctn}")
        self.checks.setText(str(climb.checks))
        self.spent.setText(str(climb.spent))
        checks = checks_left(meeting, climber)
        about = "" if climber.steady else "about "
        needed = str(checks * climber.cost) if climber.steady else f"~{checks * climber.cost}"
        self.needs.setText(needed if climber.active else "")
        self.needs.setToolTip(tip(f"Energy to finish: {about}{checks} checks of {climber.cost} each"))
        restyle(self.needs, "role", "error" if checks * climber.cost > vigour.energy else "")
        dry = "" if climb.dry_after is None else f"Dry after check {climb.dry_after}"
        self.energy.setText(str(vigour.energy))
        self.energy.setToolTip(tip(dry))
        self.exhaustion.setText(str(vigour.exhaustion))
        restyle(self.exhaustion, "role", "error" if vigour.exhaustion else "")
        self.falls.setText(str(climb.falls))
        for made, option in zip(self.buttons.values(), own_choices(campaign, party, meeting, climber), strict=True):
            made.setEnabled(free and not option.reason)
            made.setToolTip(tip(option.reason or option.detail))
        self.edit.setEnabled(free)


class ClimbRows(QWidget):
    def __init__(self, choose: Callable[[str, str], object], overrule: Callable[[str], object]) -> None:
        super().__init__()
        self._choose = choose
        self._overrule = overrule
        self.rows: dict[str, ClimbRow] = {}
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setHorizontalSpacing(10)
        self._grid.setVerticalSpacing(3)
        self._grid.setColumnStretch(2, 1)

    def show_meeting(self, campaign: Campaign, party: Party, meeting: Meeting, free: bool) -> None:
        everyone = {climber.character.id: climber for climber in climbers(campaign, party, meeting)}
        if list(everyone) != list(self.rows):
            empty(self._grid)
            for index, heading in enumerate(_HEADINGS):
                self._grid.addWidget(label(heading, "quiet"), 0, index)
            self.rows = {id: ClimbRow(id, self._choose, self._overrule) for id in everyone}
            for line, made in enumerate(self.rows.values(), 1):
                made.lay_in(self._grid, line)
        names = short_names([climber.character for climber in everyone.values()])
        for (id, climber), name in zip(everyone.items(), names, strict=True):
            self.rows[id].name.setText(name[:14])
            self.rows[id].show(campaign, party, meeting, climber, free)
