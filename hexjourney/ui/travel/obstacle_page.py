"""The encounter window's page for a watch: its rooms, and the obstacle in hand with its choices."""

from functools import partial
from typing import Literal

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QPushButton, QSizePolicy, QWidget

from hexjourney.characters.sheets import sheet_rules_of
from hexjourney.combat.encounters import Encounter
from hexjourney.combat.systems import system_for
from hexjourney.core.calendar import date_text
from hexjourney.core.campaign import Campaign
from hexjourney.core.journal import Page
from hexjourney.core.manifests import installed
from hexjourney.core.prompts import Option
from hexjourney.operations import watches
from hexjourney.operations.runner import waiting
from hexjourney.presentation.sheets import stat_block_of
from hexjourney.rehearsal.plans import meeting_plan
from hexjourney.rulebooks.journey.travel import meetings
from hexjourney.rulebooks.journey.travel.creatures import creatures_in, foes_text
from hexjourney.rulebooks.journey.travel.effects import effect_text, skill_of
from hexjourney.rulebooks.journey.travel.hours import start_of, watches_text
from hexjourney.rulebooks.journey.travel.watch import Meeting, Watch, open_watch
from hexjourney.text.document import Block, Blocks, led_by
from hexjourney.text.parsing import parse
from hexjourney.travel.locality import locality_at
from hexjourney.travel.party import Party
from hexjourney.ui.editor.key_text import KeyReader
from hexjourney.ui.kit.forms import Form
from hexjourney.ui.kit.log_view import LogView
from hexjourney.ui.kit.panel import Panel
from hexjourney.ui.kit.picker import Picker
from hexjourney.ui.kit.prose import label_html
from hexjourney.ui.kit.theme import colours, icon
from hexjourney.ui.kit.unfinished import mark_unkept
from hexjourney.ui.kit.widgets import bring_forward, button, column, empty, framed, label, row, scrolled, tip
from hexjourney.ui.main_window import MainWindow
from hexjourney.ui.rehearsing.difficulty import Difficulty
from hexjourney.ui.travel.cards import PartyCards
from hexjourney.ui.travel.climb_rows import ClimbRows
from hexjourney.ui.travel.dialogs import ask_numbers
from hexjourney.ui.travel.dock import party_prompt
from hexjourney.ui.travel.planner import Planner
from hexjourney.ui.travel.room_graph import KIND_ICONS, RoomGraph, nodes_of
from hexjourney.ui.travel.strip import menu_button
from hexjourney.world.maps import HexMap
from hexjourney.world.obstacles import Obstacle

_PAGES_SHOWN = 30
_SIDE_WIDTH = 320
_KINDS = {"creature": "Creatures", "hazard": "Hazard", "composite": "Composite obstacle", "discovery": "Discovery"}


def _stat_lines(campaign: Campaign, meeting: Meeting) -> Blocks:
    """Each creature's notes, after its chief numbers in the rulebook that a fight would use."""
    rulebook = installed().get(system_for(campaign, campaign.find(Encounter, meeting.obstacle.encounter)))
    blocks: list[Block] = []
    for creature in creatures_in(campaign, meeting):
        stats = stat_block_of(campaign, sheet_rules_of(rulebook), creature) if rulebook else None
        brief = f"{stats.brief}. " if stats and stats.brief else ""
        if brief or creature.notes:
            blocks += led_by(f"{creature.name}: {brief}", parse(creature.notes))
    return tuple(blocks)


class ObstaclePage(Panel):
    """Digits pick the choices, and Enter the one that has the focus."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window.workspace)
        self._window, self.planner = window, window.part(Planner)
        self.title, self.subtitle = label(role="title"), label(role="quiet")
        self.graph, self.log, self.prompt = RoomGraph(), LogView(), party_prompt(window, 3)
        self.prompt.finished.connect(self.take_focus)
        self.log.place_clicked.connect(lambda place: self.workspace.go_to(place.map, place.hex))
        self.choices: dict[str, QPushButton] = {}
        self._options: list[Option] = []
        self._choice_row = row()
        self.cards = PartyCards(window, forecasts=False)
        main = column(
            row(self.title, (self.subtitle, 1), spacing=14), self.graph, (self._build_card(), 1), self.prompt,
            self._choice_row, self._build_overrules(), spacing=8,
        )  # fmt: skip
        people = scrolled(framed(column(self.cards, None)))
        people.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        side = framed(column((people, 1), (self.log, 1)))
        side.setFixedWidth(_SIDE_WIDTH)
        self.setLayout(row((main, 1), side, margin=12, spacing=12))

    def _build_card(self) -> QWidget:
        campaign = self.workspace.campaign
        self.picture, self.name, self.kind = label(), label(role="title", wrap=True), label(role="quiet")
        self.text, self.facts, self.state = label(wrap=True), label(wrap=True), label(role="heading", wrap=True)
        self.text.setStyleSheet("font-size: 16px")
        self.foes, self.ways = label(role="quiet", wrap=True), label(role="quiet", wrap=True)
        self.text.setTextFormat(Qt.TextFormat.RichText)
        self.foes.setTextFormat(Qt.TextFormat.RichText)
        self.text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.creature_form = Form(Meeting, campaign, fields=("reaction", "feet", "surprised"), columns=3)
        self.creature_form.edited.connect(self._overrule_meeting)
        self.numbers_form = Form(Obstacle, campaign, fields=("tn", "ctn", "energy"), columns=3)
        self.numbers_form.edited.connect(self._overrule_numbers)
        for form in self.creature_form, self.numbers_form:
            form.setMaximumWidth(520)
            mark_unkept(form, "command")
        self.climbs = ClimbRows(self.choose, self._ask_for_progress)
        self.key = KeyReader(self.workspace)
        self.difficulty = Difficulty(self.workspace)
        heading = row(self.picture, (self.name, 1), self.kind, spacing=8)
        parts = (
            heading,
            self.text,
            self.facts,
            self.foes,
            self.state,
            self.creature_form,
            self.numbers_form,
            self.climbs,
        )
        self.key.setMinimumHeight(60)
        self.key.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self.ways.setAlignment(Qt.AlignmentFlag.AlignBottom)
        below = row((self.ways, 1), (self.key, 1), spacing=12)
        area = scrolled(framed(column(*parts, self.difficulty, (below, 100), None, margin=14, spacing=10), "card"))
        area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        return area

    def _build_overrules(self) -> QWidget:
        self.redraw = button(
            "Redraw",
            partial(self._overrule, "redraw"),
            picture="refresh",
            detail="Draw another from this place's table",
        )
        self.skip = button(
            "Skip", partial(self._overrule, "skip"), picture="debug-step-over", detail="Go on as if the room were empty"
        )
        self.draw = button(
            "Draw one",
            partial(self._overrule, "insert"),
            picture="cards-outline",
            detail="Bring in an obstacle from this place's table",
        )
        self.insert = Picker("obstacle", self.workspace.campaign, "Insert an obstacle…")
        self.insert.edited.connect(lambda id: self._overrule("insert", id) if id else None)
        self.insert.setMaximumWidth(260)
        self.rolls = menu_button("dice-multiple-outline", "Change a roll of the latest action", self.prompt.offer_rolls)
        self.rolls.setText("Change a roll")
        self.overrules = framed(
            row(label("GM", "quiet"), self.redraw, self.skip, self.draw, (self.insert, 2), None, self.rolls)
        )
        return self.overrules

    def refresh(self) -> None:
        campaign, party = self.workspace.campaign, self.planner.party
        watch = campaign.find(Watch, party.id) if party else None
        meeting = watch.meeting if watch and watch.open else None
        run = waiting(campaign, party.id) if party else None
        self.title.setText(watch.title if watch else "No watch yet")
        self.subtitle.setText(date_text(campaign, start_of(watch.number)) if watch else "")
        self.subtitle.setToolTip(tip(f"Rooms: {watch.count.explain()}" if watch and watch.count else ""))
        self.graph.setVisible(watch is not None)
        if party and watch:
            self.graph.show_nodes(nodes_of(watch, campaign.get(HexMap, party.map)))
        pages = campaign.latest(Page, _PAGES_SHOWN) if party and watch else []
        mine = [
            page
            for page in pages
            if party and watch and page.stamp.party == party.id and (page.stamp.minute or 0) >= start_of(watch.number)
        ]
        self.log.show_lines(
            [line for page in sorted(mine, key=lambda page: page.id) for line in page.lines], run.preview if run else ()
        )
        self.overrules.setEnabled(party is not None)
        for made in self.redraw, self.skip:
            made.setEnabled(meeting is not None and not run)
        for widget in self.draw, self.insert:
            widget.setEnabled(not run)
        self._show_card(party, watch, meeting, not run)
        options = meetings.choices(campaign, party) if party and meeting else [Option("map", "Back to the map")]
        if party and party.route and not meeting:
            options.append(Option("march", "Travel on", "Follow the route until something happens."))
        self._offer([] if run else options)
        climbing = self.climbs.isVisibleTo(self)
        notes = [(each.label, each.reason or each.detail) for each in options if not (climbing and each.reason)]
        self.ways.setText("\n".join(f"{name}: {note}" for name, note in notes if note))
        self.ways.setVisible(bool(self.ways.text()))

    def _show_card(self, party: Party | None, watch: Watch | None, meeting: Meeting | None, free: bool) -> None:
        kind = meeting.obstacle.kind if meeting else ""
        self.picture.setPixmap(icon(KIND_ICONS.get(kind, "check"), colours().accent).pixmap(28, 28))
        self.kind.setText(_KINDS.get(kind, ""))
        self.creature_form.setVisible(kind == "creature")
        self.numbers_form.setVisible(kind in ("hazard", "composite") and not (meeting and meeting.done))
        self._show_key(party)
        self.climbs.setVisible(kind == "composite")
        self.difficulty.show_plan(meeting_plan(self.workspace.campaign, party) if party else None)
        if party and meeting:
            name, text, (facts, state) = meeting.obstacle.name, meeting.obstacle.text, self._worded(meeting)
            self.creature_form.set_value(meeting)
            self.numbers_form.set_value(meeting.obstacle)
            for field in "ctn", "energy":
                self.numbers_form.show_field(field, kind == "composite")
            self.climbs.show_meeting(self.workspace.campaign, party, meeting, free)
        else:
            name, facts, state = "The watch is over" if watch else "Nothing is in the way", "", ""
            text = "A watch's rooms are drawn here, and this window opens whenever one holds an obstacle."
            text = "" if watch else text if party else "Put a party on the map in Play, and its watches are shown here."
            if watch:
                facts = (
                    "\n".join(f"{room.met.rstrip('.')}: {room.outcome}" for room in watch.rooms if room.met)
                    or "Every room was quiet."
                )
        foes = _stat_lines(self.workspace.campaign, meeting) if meeting else ()
        for shown, words in (
            (self.name, name),
            (self.text, label_html(parse(text))),
            (self.facts, facts),
            (self.foes, label_html(foes)),
            (self.state, state),
        ):
            shown.setText(words)
            shown.setVisible(bool(words))

    def _show_key(self, party: Party | None) -> None:
        """This window may well cover the main one's."""
        site = locality_at(self.workspace.campaign, party.map, party.hex) if party else None
        key = site.key if site else None
        self.key.setVisible(bool(key and key.text))
        if site and key:
            self.key.show_key(key, f"{site.map.number(site.hex)} {key.title}")

    def _worded(self, meeting: Meeting) -> tuple[str, str]:
        """What the obstacle is, and how things stand."""
        obstacle, effect = meeting.obstacle, effect_text(meeting.obstacle.effect)
        skill = skill_of(obstacle).capitalize()
        if obstacle.kind == "creature":
            aware = "They have noticed the party." if meeting.noticed else "They have not noticed the party."
            return foes_text(
                self.workspace.campaign, meeting
            ), "The party is taken by surprise." if meeting.surprised == "party" else aware
        if obstacle.kind == "hazard":
            state = meeting.done or ("It strikes." if meeting.caught else "The party is aware of it in time.")
            return f"Each checks {skill}." + (f" Whoever fails loses {effect}." if effect else ""), state
        if obstacle.kind == "composite":
            time = f" It takes {watches_text(meeting.numbers.watches)} more." if meeting.numbers.watches else ""
            return f"Each checks {skill}. A fall costs progress{f', and {effect}' if effect else ''}.{time}", ""
        gives = ", ".join(
            filter(None, (effect, f"the land for {obstacle.reveals} hexes around" * bool(obstacle.reveals)))
        )
        return f"It gives: {gives}." if gives and obstacle.kind == "discovery" else "", ""

    def _offer(self, options: list[Option]) -> None:
        if options == self._options:
            return
        self._options, self.choices = options, {}
        empty(self._choice_row)
        first = next((option for option in options if not option.reason), None)
        for number, option in enumerate(options, 1):
            chance = "" if option.chance is None or option.reason else f"  {option.chance:.0%}"
            made = button(f"{number}  {option.label}{chance}", partial(self.choose, option.id), primary=option is first)
            made.setToolTip(tip(option.reason or option.detail))
            made.setEnabled(not option.reason)
            made.setAutoDefault(True)
            made.setMinimumHeight(34)
            self._choice_row.addWidget(made)
            made.show()
            self.choices[option.id] = made
        self.take_focus()

    def take_focus(self) -> None:
        if first := next((made for made in self.choices.values() if made.isEnabled()), None):
            first.setFocus()
        elif self.prompt.prompt:
            self.prompt.take_focus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        index = event.key() - Qt.Key.Key_1
        if 0 <= index < len(self.choices):
            list(self.choices.values())[index].click()
        else:
            super().keyPressEvent(event)

    def choose(self, choice: str) -> None:
        party_id = self.workspace.party_id
        if choice in ("map", "march"):
            self.window().hide()
            bring_forward(self._window)
            self._window.map_view.setFocus()
            if choice == "march":
                self.workspace.attempt(self.planner.set_out)
            return
        name = next(
            (option.label for option in self._options if option.id == choice), choice.partition(":")[0].capitalize()
        )
        self.workspace.play(party_id, name, watches.meet.call(party=party_id, choice=choice))

    def _overrule(self, how: Literal["skip", "redraw", "insert"], obstacle: str = "") -> None:
        party_id = self.workspace.party_id
        call = watches.overrule_obstacle.call(party=party_id, how=how, obstacle=obstacle)
        self.workspace.play(party_id, f"{how.capitalize()} Obstacle", call)

    def _meeting(self) -> Meeting | None:
        watch = open_watch(self.workspace.campaign, self.workspace.party_id)
        return watch.meeting if watch else None

    def _overrule_meeting(self, meeting: Meeting) -> None:
        self.planner.edit("Overrule the Obstacle", lambda draft, party: meetings.overrule(draft, party, meeting))

    def _overrule_numbers(self, obstacle: Obstacle) -> None:
        if meeting := self._meeting():
            self._overrule_meeting(meeting.but(obstacle=obstacle))

    def _ask_for_progress(self, id: str) -> None:
        def change(numbers: list[int]) -> None:
            if (now := self._meeting()) and id in now.climbs:
                self._overrule_meeting(now.but(climbs=now.climbs | {id: now.climbs[id].but(progress=numbers[0])}))

        if meeting := self._meeting():
            ctn = meeting.numbers.ctn
            fields = {"Progress": (min(ctn, meeting.climbs[id].progress), 0, ctn)}
            ask_numbers(self, "Overrule", f"They are over at {ctn}.", fields, change)
