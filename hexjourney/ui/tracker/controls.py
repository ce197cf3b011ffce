"""The fight that is shown, its parts on screen, and what the GM can do to it from any of them."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from hexjourney.combat import staging
from hexjourney.combat.actions import Action
from hexjourney.combat.fight import STAND_ALONE, Combatant, Fight
from hexjourney.combat.systems import system_named
from hexjourney.combat.view import FighterCard, FightView
from hexjourney.core.draft import Draft
from hexjourney.core.hexes import Hex
from hexjourney.core.procedures import Call
from hexjourney.operations import fights
from hexjourney.ui.kit.panel import Panel
from hexjourney.ui.kit.prompt_panel import PromptPanel
from hexjourney.ui.kit.widgets import scrolled
from hexjourney.ui.main_window import MainWindow
from hexjourney.ui.tracker.action_panel import ActionPanel
from hexjourney.ui.tracker.cards import FighterCards
from hexjourney.ui.tracker.order_widget import OrderWidget
from hexjourney.ui.tracker.played_board import PlayedBoard
from hexjourney.ui.tracker.showing import shown_owner

ENTER_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


class _DefencePrompt(PromptPanel):
    def take_focus(self) -> None:
        """Focus the defence that is likeliest to hold, so that Enter takes it."""
        odds = [each for each in self.prompt.options if each.chance and not each.reason] if self.prompt else []
        if odds:
            self.options[max(odds, key=lambda each: each.chance or 0).id].setFocus()
        else:
            super().take_focus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # A box passes Enter on after giving its answer, and that same press must not also end the fight.
        if event.key() not in ENTER_KEYS:
            super().keyPressEvent(event)


class FightControls(Panel):
    """What the tracker's menus, tools and dialogs act through. `Tracker` lays it out and refreshes it."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window.workspace)
        self.main = window
        self.owner = STAND_ALONE
        self.fight: Fight | None = None
        self.view: FightView | None = None
        self.turn: list[Action] = []
        self.selected = ""
        self.order: OrderWidget | None = None
        self.cards = FighterCards()
        self._card_area = scrolled(self.cards)
        self._card_area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._card_area.setMinimumWidth(284)
        self._card_area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.board = PlayedBoard(self._price)
        self.board.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.actions_panel = ActionPanel(self.workspace.campaign, self.workspace.unfinished)
        self.prompt = _DefencePrompt(self.workspace, lambda: shown_owner(self.workspace) or self.owner)

    @property
    def fight_id(self) -> str:
        return self.fight.id if self.fight else ""

    def card(self, who: str) -> FighterCard | None:
        return next((card for card in self.view.cards if card.token.id == who), None) if self.view else None

    def actions_of(self, who: str) -> list[Action]:
        if not (self.fight and self.view):
            return []
        return system_named(self.fight.system).actions(self.workspace.campaign, self.fight, who)

    def play(self, text: str, call: Call) -> bool:
        return self.workspace.play(self.owner, text, call)

    def edit(self, text: str, change: Callable[[Draft], object]) -> bool:
        return self.workspace.edit(text, change)

    def select(self, who: str) -> None:
        self.selected = self.cards.selected = self.board.marked = who
        if (index := self.cards.index_of(who)) is not None:
            box = self.cards.box(index).toRect()
            self._card_area.ensureVisible(box.center().x(), box.center().y(), 0, box.height() // 2 + 4)
        self.cards.update()
        self.board.update()

    def name_of(self, who: str) -> str:
        return self.workspace.campaign.get(Combatant, who).name

    def _move_action(self, who: str, to: Hex, free: bool) -> Action | None:
        """Find the action that pays for a move. Only whoever is acting pays: anyone else is simply put there."""
        if free or not (self.fight and self.view and self.turn and who == self.view.acting):
            return None
        return system_named(self.fight.system).move(self.workspace.campaign, self.fight, who, to)

    def _price(self, who: str, to: Hex, free: bool) -> tuple[str, bool]:
        action = self._move_action(who, to, free)
        self._preview((who, action.lands) if action and action.lands is not None else None)
        if action is None:
            return "Put here, at no cost", bool(self.fight and to in self.fight.board.open_hexes)
        return action.reason or action.label + (f": {action.cost.total}" if action.cost else ""), not action.reason

    def move_token(self, who: str, to: Hex, free: bool) -> None:
        action = self._move_action(who, to, free)
        if action is None:
            self.edit(f"Place {self.name_of(who)}", lambda draft: staging.put_at(draft, who, to))
        elif action.reason:
            self.main.say(action.reason)
        else:
            self.play(f"{self.name_of(who)}: Move", action.call)

    def block(self, hexes: set[Hex], blocked: bool) -> None:
        text = "Block hexes" if blocked else "Open hexes"
        self.edit(text, lambda draft: staging.set_blocked(draft, self.fight_id, hexes, blocked))

    def turn_by(self, who: str, sides: int) -> None:
        if card := self.card(who):
            self.edit(f"Turn {card.token.name}", lambda draft: staging.turn(draft, who, card.token.facing + sides))

    def _preview(self, landing: tuple[str, int] | None) -> None:
        if self.order:
            self.order.preview(landing)

    def end_fight(self) -> None:
        self.play("End the fight", fights.close.call(fight=self.fight_id))
