"""The column beside the players' map: the date, the weather and the party, or who is in the fight."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from hexjourney.presentation.players.fight import Fighter, SeenFight
from hexjourney.presentation.players.view import Member, PlayerView, SeenParty, Whereabouts
from hexjourney.render.lettering import font
from hexjourney.ui.kit.theme import icon_letter
from hexjourney.ui.tracker.tokens import LEFT, RIGHT, draw_token, fill

# It is laid out on a page this wide, and scaled to the screen.
WIDTH = 460
NIGHT = "#1d2124"
_RAISED = "#30373b"
_TRACK = "#3d454a"
_TEXT = "#f3ecd9"
_QUIET = "#b0ada2"
_GOLD = "#e2bd6b"
_GOOD = "#8fbf88"
_LOW = "#e2b25c"
_BAD = "#ee8b7d"
_LEFT = 34
_ROOM = WIDTH - 68
_SKIES = {
    "clear": "weather-sunny", "cloudy": "weather-cloudy", "fog": "weather-fog", "haze": "weather-hazy",
    "rain": "weather-pouring", "snow": "weather-snowy", "storm": "weather-lightning-rainy",
    "blizzard": "weather-snowy-heavy", "dust storm": "weather-dust",
}  # fmt: skip


def _bar_colour(share: float) -> str:
    if share > 0.5:
        return _GOOD
    return _LOW if share > 0.25 else _BAD


class Sidebar(QWidget):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.view = PlayerView()

    def show_view(self, view: PlayerView) -> None:
        self.view = view
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(NIGHT))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            scale = self.width() / WIDTH
            painter.scale(scale, scale)
            page = _SidebarPainter(painter, self.height() / scale - 28)
            if self.view.fight:
                page.fight(self.view.fight, self.view.company)
            elif self.view.company:
                page.journey(self.view.company, self.view.here)


class _SidebarPainter:
    def __init__(self, painter: QPainter, bottom: float) -> None:
        self.painter = painter
        self.bottom = bottom
        self.y = 26.0

    def write(
        self, box: QRectF, text: str, size: float, colour: str, align: Qt.AlignmentFlag = LEFT, serif: bool = False
    ) -> float:
        """Write one line, made a little smaller and then cut if it is too long. Returns its width."""
        wanted = QFontMetricsF(font(round(size), serif=serif)).horizontalAdvance(text)
        letters = font(int(size * max(0.72, min(1, box.width() / (wanted + 2)))), serif=serif)
        metrics = QFontMetricsF(letters)
        text = metrics.elidedText(" ".join(text.split()), Qt.TextElideMode.ElideRight, box.width())
        self.painter.setFont(letters)
        self.painter.setPen(QColor(colour))
        self.painter.drawText(box, align | Qt.TextFlag.TextSingleLine | Qt.TextFlag.TextDontClip, text)
        return metrics.horizontalAdvance(text)

    def line(self, text: str, size: int, colour: str, picture: str = "", serif: bool = False) -> None:
        box = QRectF(_LEFT, self.y, _ROOM, size * 1.35)
        if picture:
            self._icon(QRectF(_LEFT, self.y, 44, box.height()), picture)
        self.write(box.adjusted(58 if picture else 0, 0, 0, 0), text, size, colour, serif=serif)
        self.y += box.height()

    def _icon(self, box: QRectF, picture: str) -> None:
        letters, letter = icon_letter(picture, round(box.width()))
        self.painter.setFont(letters)
        self.painter.setPen(QColor(_GOLD))
        self.painter.drawText(box, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, letter)

    def rule(self) -> None:
        self.painter.fillRect(QRectF(_LEFT, self.y + 16, _ROOM, 2), QColor(_TRACK))
        self.y += 34

    def bar(self, box: QRectF, value: int, most: int) -> None:
        share = min(1, max(0, value / max(1, most)))
        fill(self.painter, box, _TRACK, box.height() / 2)
        if share:
            box.setWidth(max(box.height(), box.width() * share))
            fill(self.painter, box, _bar_colour(share), box.height() / 2)

    def journey(self, company: SeenParty, here: Whereabouts | None) -> None:
        date = company.date
        weather = company.weather
        self.line(date.part, 66, _GOLD, serif=True)
        self.line(f"{date.short}, year {date.year}", 32, _TEXT, serif=True)
        self.rule()
        sky = "weather-night" if company.dark and weather == "clear" else _SKIES.get(weather, "weather-partly-cloudy")
        self.line(f"{weather.capitalize()}, dark" if company.dark else weather.capitalize(), 36, _TEXT, sky)
        if here and (place := " · ".join(filter(None, (here.terrain, here.number)))):
            self.y += 6
            self.line(place, 36, _TEXT, "map-marker-outline")
        most_names = 3 if len(company.members) < 7 else 1
        for name in here.names[:most_names] if here else ():
            self.write(QRectF(_LEFT + 58, self.y, _ROOM - 58, 38), name, 28, _QUIET, serif=True)
            self.y += 38
        self.rule()
        measured = next((member.meter.name for member in company.members if member.meter), "")
        self.write(QRectF(_LEFT, self.y, _ROOM, 36), measured, 24, _QUIET, RIGHT)
        self.write(QRectF(_LEFT, self.y, _ROOM - 100, 36), company.name, 32, _GOLD, serif=True)
        self.y += 48
        shown, height = self._rows(len(company.members), self.bottom - 76, 100 if measured else 66)
        for member in company.members[:shown]:
            self._member(member, height)
        self._more(len(company.members) - shown)
        self.y = self.bottom - 78
        self.rule()
        stores = (
            (0, "food-drumstick-outline", f"{company.rations} food"),
            (206, "water-outline", f"{company.water} water"),
        )
        for left, picture, text in stores:
            self._icon(QRectF(_LEFT + left, self.y, 36, 44), picture)
            self.write(QRectF(_LEFT + left + 44, self.y, 150, 44), text, 32, _TEXT)

    def _rows(self, count: int, bottom: float, tallest: float) -> tuple[int, float]:
        """Work out how many rows fit while they can still be read, and how high each is."""
        room = bottom - self.y
        shown = count if count * 40 <= room else max(0, int(room // 40) - 1)
        lines = shown if shown == count else shown + 1
        return shown, min(tallest, room / max(1, lines))

    def _more(self, count: int) -> None:
        if count:
            self.line(f"and {count} more", 24, _QUIET)

    def _member(self, member: Member, height: float) -> None:
        size = min(36, height * 0.54)
        box = QRectF(_LEFT, self.y, _ROOM, size * 1.3)
        self.y += height
        meter = member.meter
        if meter is None:
            used = self._health(box, member, size)
            self.write(box.adjusted(0, 0, -used - 14, 0), member.name, size, _TEXT)
            return
        used = self.write(box, f"{meter.value} / {meter.most}", size, _TEXT, RIGHT)
        self.write(box.adjusted(0, 0, -used - 14, 0), member.name, size, _TEXT)
        bar = QRectF(_LEFT, box.bottom() + 2, _ROOM, size * 0.36)
        notes = QRectF(_LEFT, bar.center().y() - 12, _ROOM, 24)
        notes.setWidth(_ROOM - 12 - self._health(notes, member, size * 0.7))
        if meter.note:
            notes.setWidth(notes.width() - 12 - self.write(notes, meter.note, size * 0.7, _BAD, RIGHT))
        bar.setWidth(notes.width())
        self.bar(bar, meter.value, meter.most)

    def _health(self, box: QRectF, member: Member, size: float) -> float:
        """Write a member's health behind a heart, at the right of a box. Returns the width that it took."""
        used = self.write(box, member.health, size, _BAD if member.hurt else _QUIET, RIGHT) + size + 4
        self._icon(QRectF(box.right() - used, box.top(), size, box.height()), "heart")
        return used

    def fight(self, fight: SeenFight, company: SeenParty | None) -> None:
        """Draw who is in a fight. Those still to act come first, in their order."""
        acting = next((it.token for it in fight.fighters if it.token.id == fight.acting), None)
        self.line(f"{company.date.part} · {company.weather}" if company else "A fight", 26, _QUIET)
        self.line(acting.name if acting else fight.order.title, 56, _GOLD, serif=True)
        self.rule()
        places: dict[str, int] = {}
        for slot in sorted(fight.order.slots, key=lambda slot: slot.state == "done"):
            places.setdefault(slot.who, len(places))
        fighters = sorted(fight.fighters, key=lambda it: (it.token.state != "up", places.get(it.token.id, len(places))))
        shown, height = self._rows(len(fighters), self.bottom, 104)
        for fighter in fighters[:shown]:
            self._fighter(fighter, height, fighter.token is acting)
        self._more(len(fighters) - shown)

    def _fighter(self, fighter: Fighter, height: float, acting: bool) -> None:
        token = fighter.token
        roomy = height >= 72
        size = min(35, height * (0.38 if roomy else 0.58))
        radius = min(30, height * 0.38)
        if acting:
            fill(self.painter, QRectF(_LEFT - 16, self.y + 1, _ROOM + 32, height - 2), _RAISED, 12, _GOLD, 2)
        self.painter.setFont(font(12, serif=False))
        draw_token(self.painter, QPointF(_LEFT + radius, self.y + height / 2), radius, token)
        up = token.state == "up"
        hurt = token.health not in ("unhurt", "hurt")
        health: str = token.health if up else token.state
        if fighter.health and up:
            health = "{} / {}".format(*fighter.health)
        ink = _TEXT if up else _QUIET
        tone = _QUIET if not (up and hurt) else _BAD
        box = QRectF(QPointF(_LEFT + 2 * radius + 16, self.y), QPointF(_LEFT + _ROOM, self.y + height))
        if roomy:
            name, under = (QRectF(box.left(), box.center().y() + dy * size, box.width(), size) for dy in (-0.95, 0.1))
            self.write(name, token.name, size, ink)
            self.write(under, health, size * 0.76, tone)
            if fighter.health and up:
                self.bar(QRectF(box.left() + 130, under.center().y() - 4, box.width() - 130, 10), *fighter.health)
        else:
            used = self.write(box, health, size * 0.8, tone, RIGHT)
            self.write(box.adjusted(0, 0, -used - 12, 0), token.name, size, ink)
        self.y += height
