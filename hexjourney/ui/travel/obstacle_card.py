"""The card of the encounter window: the obstacle in the way, or else how the latest action went."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QLabel, QSizePolicy

from hexjourney.characters.creatures import Creature
from hexjourney.characters.sheets import sheet_rules_of
from hexjourney.combat.encounters import Encounter
from hexjourney.combat.systems import system_for
from hexjourney.core.campaign import Campaign
from hexjourney.core.manifests import installed
from hexjourney.core.prompts import Option
from hexjourney.presentation.sheets import stat_block_of
from hexjourney.rehearsal.plans import meeting_plan
from hexjourney.text.document import Block, Blocks, led_by
from hexjourney.text.parsing import parse
from hexjourney.travel.locality import locality_at
from hexjourney.travel.party import Party
from hexjourney.travel.views import ObstacleView, TurnView
from hexjourney.ui.kit.key_reader import KeyReader
from hexjourney.ui.kit.obstacle_icons import KIND_ICONS
from hexjourney.ui.kit.prose import label_html
from hexjourney.ui.kit.theme import colours, icon
from hexjourney.ui.kit.widgets import column, label, row
from hexjourney.ui.rehearsing.difficulty import Difficulty
from hexjourney.ui.travel.dock import own_panel
from hexjourney.ui.travel.planner import Planner
from hexjourney.world.merged_tables import living
from hexjourney.world.obstacles import Obstacle

_KINDS = {"creature": "Creatures", "hazard": "Hazard", "composite": "Composite obstacle", "discovery": "Discovery"}


def _stat_lines(campaign: Campaign, obstacle: Obstacle) -> Blocks:
    """Give each creature's notes, after its chief numbers in the rulebook that a fight would use."""
    saved = campaign.find(Encounter, obstacle.encounter)
    rulebook = installed().get(system_for(campaign, saved))
    groups = living(campaign, obstacle.groups + (saved.groups if saved else ()))
    blocks: list[Block] = []
    for id in dict.fromkeys(group.creature for group in groups):
        creature = campaign.get(Creature, id)
        stats = stat_block_of(campaign, sheet_rules_of(rulebook), creature) if rulebook else None
        brief = f"{stats.brief}. " if stats and stats.brief else ""
        if brief or creature.notes:
            blocks += led_by(f"{creature.name}: {brief}", parse(creature.notes))
    return tuple(blocks)


def _say(shown: QLabel, words: str) -> None:
    shown.setText(words)
    shown.setVisible(bool(words))


class ObstacleCard(QFrame):
    def __init__(self, planner: Planner) -> None:
        super().__init__()
        self._planner = planner
        workspace = planner.workspace
        self.setProperty("role", "card")
        self.picture = label()
        self.name = label(role="title", wrap=True)
        self.kind = label(role="quiet")
        self.text = label(wrap=True)
        self.text.setStyleSheet("font-size: 16px")
        self.text.setTextFormat(Qt.TextFormat.RichText)
        self.text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.facts = label(wrap=True)
        self.foes = label(role="quiet", wrap=True)
        self.foes.setTextFormat(Qt.TextFormat.RichText)
        self.state = label(role="heading", wrap=True)
        self.own_panel = own_panel(workspace, planner.travel.forms.obstacle)
        self.difficulty = Difficulty(workspace)
        self.ways = label(role="quiet", wrap=True)
        self.ways.setAlignment(Qt.AlignmentFlag.AlignBottom)
        self.key = KeyReader(workspace)
        self.key.setMinimumHeight(60)
        self.key.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        heading = row(self.picture, (self.name, 1), self.kind, spacing=8)
        below = row((self.ways, 1), (self.key, 1), spacing=12)
        parts = heading, self.text, self.facts, self.foes, self.state, self.own_panel, self.difficulty
        self.setLayout(column(*parts, (below, 100), None, margin=14, spacing=10))

    def show_obstacle(self, party: Party, obstacle: Obstacle, options: Sequence[Option]) -> None:
        campaign = self._planner.workspace.campaign
        view = self._planner.rules.obstacle_view(campaign, party)
        self._show(obstacle.kind, obstacle.name, obstacle.text, view)
        self.difficulty.show_plan(meeting_plan(campaign, party, obstacle, view.fight) if view.fight else None)
        _say(self.foes, label_html(_stat_lines(campaign, obstacle) if obstacle.kind == "creature" else ()))
        self._show_options([each for each in options if view.refusals or not each.reason])
        self._show_key(party)

    def show_clear_way(self, party: Party | None, turn: TurnView | None, options: Sequence[Option]) -> None:
        """Tell how the latest action went, or else what this window is for."""
        word = self._planner.travel.turn
        if turn:
            self._show("", f"The {word} is over", "", ObstacleView(turn.outcome))
        elif party:
            text = f"This window opens whenever the party meets an obstacle in the course of a {word}."
            self._show("", "Nothing is in the way", text, ObstacleView())
        else:
            text = "Put a party on the map in Play, and whatever it meets is shown here."
            self._show("", "Nothing is in the way", text, ObstacleView())
        self.difficulty.show_plan(None)
        _say(self.foes, "")
        self._show_options(options)
        self._show_key(party)

    def _show(self, kind: str, name: str, text: str, view: ObstacleView) -> None:
        self.picture.setPixmap(icon(KIND_ICONS.get(kind, "check"), colours().accent).pixmap(28, 28))
        self.kind.setText(_KINDS.get(kind, ""))
        _say(self.name, name)
        _say(self.text, label_html(parse(text)))
        _say(self.facts, view.facts)
        _say(self.state, view.state)

    def _show_options(self, options: Sequence[Option]) -> None:
        notes = [(each.label, each.reason or each.detail) for each in options]
        _say(self.ways, "\n".join(f"{name}: {note}" for name, note in notes if note))

    def _show_key(self, party: Party | None) -> None:
        """Show the key of the party's hex, since this window may well cover the main one's."""
        locality = locality_at(self._planner.workspace.campaign, party.map, party.hex) if party else None
        key = locality.key if locality else None
        self.key.setVisible(bool(key and key.text))
        if locality and key:
            self.key.show_key(key, f"{locality.map.number(locality.hex)} {key.title}")
