"""The Play strip: whose turn, when, where and in what weather."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from hexjourney.core.calendar import DAY_PARTS, PART_MINUTES, date_of, is_dark, part_of_day
from hexjourney.core.prompts import RealDice
from hexjourney.travel.climate import WeatherRules, chance_of_change, percent, sky_of
from hexjourney.travel.locality import locality_at, zone_of
from hexjourney.travel.party import Party
from hexjourney.travel.sight import sight_radius
from hexjourney.ui.kit.menu_buttons import menu_button
from hexjourney.ui.kit.panel import Panel
from hexjourney.ui.kit.theme import colours, icon
from hexjourney.ui.kit.widgets import Part, label, literal, restyle, row, tip
from hexjourney.ui.main_window import MainWindow
from hexjourney.ui.travel import menus
from hexjourney.ui.travel.offers import CommandButtons
from hexjourney.ui.travel.planner import Planner
from hexjourney.world.features import features_by_hex

_WEATHER_ICONS = {
    "clear": "weather-sunny",
    "cloudy": "weather-cloudy",
    "fog": "weather-fog",
    "haze": "weather-hazy",
    "rain": "weather-rainy",
    "snow": "weather-snowy",
    "storm": "weather-lightning-rainy",
    "blizzard": "weather-snowy-heavy",
    "dust storm": "weather-windy",
}


class DayDial(QWidget):
    """The parts of the day, with the dark ones filled and the present one tall."""

    def __init__(self) -> None:
        super().__init__()
        self.part = 0
        self.setFixedSize(11 * len(DAY_PARTS) + 4, 20)
        self.setToolTip(tip(", ".join(DAY_PARTS)))

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = colours()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for part in range(len(DAY_PARTS)):
                now = part == self.part
                painter.setPen(QPen(QColor(theme.accent if now else theme.quiet), 1))
                fill = theme.quiet if is_dark(part * PART_MINUTES) else theme.surface
                painter.setBrush(QColor(theme.accent if now else fill))
                painter.drawRoundedRect(QRectF(2.5 + 11 * part, 2.5 if now else 6.5, 7, 15 if now else 7), 2, 2)


class PlayStrip(Panel):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window.workspace)
        planner = self.planner = window.part(Planner)
        self.party = menu_button("flag-variant", "The party in play", lambda menu: menus.fill_parties(menu, planner))
        self.date = menu_button("calendar-blank-outline", "Calendar and reminders")
        self.date.clicked.connect(window.commands["party.calendar"].trigger)
        self.dial = DayDial()
        self.weather = menu_button("weather-sunny", "Weather", lambda menu: menus.fill_weather(menu, planner))
        self.ti = label()
        self.hi = label()
        self.wi = label()
        self.own = CommandButtons(planner, "strip")
        self.dice = menu_button("dice-6-outline", "Who rolls real dice", lambda menu: menus.fill_dice(menu, planner))
        self.where = label(role="heading")
        self.where.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.own_here = CommandButtons(planner, "where")
        self._of_party = (self.party, self.date, self.dial, self.weather, self.ti, self.hi, self.wi)
        place: tuple[Part, ...] = *self.own_here.by_id.values(), (self.where, 1)
        self.setLayout(row(*self._of_party, *place, *self.own.by_id.values(), self.dice, spacing=10))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def refresh(self) -> None:
        campaign = self.workspace.campaign
        party = self.planner.party
        real = campaign.settings(RealDice)
        self.own.refresh()
        self.own_here.refresh()
        self.dice.setText("Real dice" if real.sides or any(real.actors.values()) else "App dice")
        for widget in self._of_party:
            widget.setVisible(party is not None)
        if party:
            self._show(party)
        else:
            self.where.clear()

    def _show(self, party: Party) -> None:
        campaign = self.workspace.campaign
        date = date_of(campaign, party.minute)
        sky = sky_of(campaign, party)
        self.party.setText(literal(self.fontMetrics().elidedText(party.name, Qt.TextElideMode.ElideRight, 180)))
        self.date.setText(literal(f"{date.time}, {date.short[:40]}, year {date.year}"))
        self.dial.part = part_of_day(party.minute)
        self.dial.update()
        picture = _WEATHER_ICONS.get(sky.name, "weather-partly-cloudy")
        self.weather.setIcon(icon("weather-night" if sky.dark and sky.name == "clear" else picture))
        self.weather.setText(literal(sky.name[:30].capitalize() + (", dark" if sky.dark else "")))
        locality = locality_at(campaign, party.map, party.hex)
        zone = zone_of(campaign, party)
        features = features_by_hex(campaign, party.map).get(party.hex, ())
        names = (
            zone and zone.name,
            locality.key and locality.key.title,
            *(each.name for each in features),
            locality.terrain.name,
        )
        place = f"{locality.map.number(party.hex)} {next(filter(None, names))}"
        if note := self.planner.rules.place_note(campaign, party):
            place += f", {note}"
        self.where.setText(f"Lost: {place}" if party.lost else place)
        self.where.setToolTip(tip(self.where.text()))
        restyle(self.where, "role", "error" if party.lost else "heading")
        sight = sight_radius(locality, sky)
        self.weather.setToolTip(tip(f"Weather danger {sky.danger}; sight {sight}. Click to set the weather."))
        change = f"{chance_of_change(campaign, sky):.0%}"
        for shown, name, total, reads in (
            (self.ti, "TI", sky.ti, campaign.settings(WeatherRules).degrees(sky.ti.total)),
            (self.hi, "HI", sky.hi, percent(sky.hi.total)),
            (self.wi, "WI", sky.wi, f"{change} to change"),
        ):
            shown.setText(f"{name} {total.total} ({reads})".replace("-", "−"))
            shown.setToolTip(tip(total.explain()))
