"""The tracker: one page for a fight in any system."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QSplitter, QWidget

from hexjourney.combat import staging
from hexjourney.combat.actions import Action
from hexjourney.combat.board import FEET
from hexjourney.combat.fight import STAND_ALONE, Combatant, Fight, roster
from hexjourney.combat.systems import is_running, system_named
from hexjourney.combat.view import FighterCard, FightView, token_of, told_apart
from hexjourney.core.draft import Draft
from hexjourney.core.hexes import Hex, distance
from hexjourney.core.journal import Line, Page
from hexjourney.core.manifests import rulebook_titles, why_missing
from hexjourney.core.procedures import Call
from hexjourney.core.prompts import Actor, Option, RealDice
from hexjourney.operations import fights, overrules
from hexjourney.operations.runner import waiting
from hexjourney.presentation.map_scene import image_of
from hexjourney.ui.kit.log_view import LogView
from hexjourney.ui.kit.panel import Panel
from hexjourney.ui.kit.prompt_panel import PromptPanel
from hexjourney.ui.kit.widgets import button, column, empty, framed, label, row, scrolled
from hexjourney.ui.main_window import MainWindow
from hexjourney.ui.tracker import menus
from hexjourney.ui.tracker.action_panel import ActionPanel
from hexjourney.ui.tracker.board_view import PlayedBoard
from hexjourney.ui.tracker.cards import Cards
from hexjourney.ui.tracker.order_widget import OrderWidget
from hexjourney.ui.tracker.orders import ORDER_WIDGETS
from hexjourney.ui.tracker.showing import shown_owner

_PAGES_SHOWN = 20
_LINES_SHOWN = 60
_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


class _Prompt(PromptPanel):
    def take_focus(self) -> None:
        """Enter takes the defence that is likeliest to hold."""
        odds = [each for each in self.prompt.options if each.chance and not each.reason] if self.prompt else []
        if odds:
            self.options[max(odds, key=lambda each: each.chance or 0).id].setFocus()
        else:
            super().take_focus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # A box passes Enter on after giving its answer, and that same press must not also end the fight.
        if event.key() not in _ENTER:
            super().keyPressEvent(event)


class Tracker(Panel):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window.workspace)
        self.main = window
        self.owner = STAND_ALONE
        self.fight: Fight | None = None
        self.view: FightView | None = None
        self.turn: list[Action] = []
        self.selected = self._asked = ""
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.title = label(role="title")
        self.system = label(role="quiet")
        self.title.setMinimumWidth(1)
        self.order: OrderWidget | None = None
        self._order_place = column()
        self.cards = Cards()
        self._card_area = scrolled(self.cards)
        self._card_area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._card_area.setMinimumWidth(284)
        self._card_area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.board = PlayedBoard(self._price)
        self.board.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.actions_panel = ActionPanel(self.workspace.campaign, self.workspace.unfinished)
        self.prompt = _Prompt(self.workspace, lambda: shown_owner(self.workspace) or self.owner)
        self.verdict = label(role="title", wrap=True)
        self.go_on = button("", self._go_on, primary=True)
        self._banner = framed(row((self.verdict, 1), self.go_on, margin=10), "prompt")
        self.log = LogView()
        self.log.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.log.setMinimumHeight(40)
        self.tools = menus.Tools(self)
        side = QWidget()
        side.setLayout(column(self.prompt, self._banner, self.actions_panel, (self.log, 1), spacing=4))
        side.setMinimumWidth(400)
        self._body = QSplitter()
        self._body.setChildrenCollapsible(False)
        for index, part in enumerate((self._card_area, self.board, side)):
            self._body.addWidget(part)
            self._body.setStretchFactor(index, int(part is self.board))
        heading = row(self.title, self.system, None, self.tools, spacing=10)
        self.setLayout(column(heading, self._order_place, (self._body, 1), margin=8))
        self._connect()

    def _connect(self) -> None:
        cards = self.cards
        board = self.board
        cards.picked.connect(self.pick)
        cards.menu_wanted.connect(self.open_menu)
        cards.damaged.connect(self._damage)
        cards.overruled.connect(self._overrule)
        cards.typing_ended.connect(self.take_focus)
        board.picked.connect(self.pick)
        board.struck.connect(self._strike)
        board.moved.connect(self.move_token)
        board.blocked.connect(self.block)
        board.drag_ended.connect(lambda: self._preview(None))
        board.context_requested.connect(lambda at, point: menus.hex_menu(self, at).popup(point))
        self.actions_panel.taken.connect(self.play)
        self.actions_panel.previewed.connect(self._preview)
        self.actions_panel.aimed.connect(self._aim)
        self.actions_panel.refused.connect(self.main.say)
        self.prompt.hovered.connect(self._preview_option)
        self.prompt.finished.connect(self.take_focus)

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

    def refresh(self) -> None:
        campaign = self.workspace.campaign
        before = self.fight
        had = self.view
        self.owner = shown_owner(self.workspace) or self.owner
        fight = self.fight = fights.open_fight(campaign, self.owner)
        view = self.view = system_named(fight.system).view(campaign, fight) if fight and is_running(fight) else None
        run = waiting(campaign, self.owner)
        self.title.setText(fight.name[:80] if fight else "A fight")
        self.system.setText(rulebook_titles().get(fight.system, "") if fight else "")
        # The eye is led to whoever is asked, and afterwards back to whoever is acting.
        was_asked = self._asked
        self._asked = run.prompt.actor.id if run and run.prompt else ""
        if self.card(self._asked):
            self.selected = self._asked
        elif view is None or had is None or view.acting != had.acting or was_asked or not self.card(self.selected):
            self.selected = view.acting if view else ""
        if before is None or before.id != self.fight_id:
            self.board.board = None
        self._show_field(view)
        whole_fight = self.actions_of("")
        self.turn = []
        if view and not view.result and not run:
            acting = self.card(view.acting)
            # What the GM can do to the whole fight joins the turn's actions if it has a key, or else is a tool.
            self.turn = (self.actions_of(view.acting) if acting else []) + [each for each in whole_fight if each.key]
            name = acting.token.name if acting else "The GM"
            self.actions_panel.show_turn(view.acting, name, self.turn, _whose_turn(view, acting))
        self.actions_panel.setVisible(bool(self.turn))
        self.verdict.setText(fights.RESULTS[view.result] if view and view.result else "Paused")
        self.go_on.setText("End the fight (Enter)" if view and view.result else "Go on (Enter)")
        if fight and (missing := why_missing(fight.system)):
            self.verdict.setText(missing)
        self._banner.setVisible(bool(fight and not self.turn and not run))
        self.log.show_lines(self._lines(), run.preview if run else ())
        self.tools.refresh([each for each in whole_fight if not each.key])
        if not run:
            self.take_focus()

    def _lines(self) -> list[Line]:
        pages = self.workspace.campaign.latest(Page, _PAGES_SHOWN, tag=self.fight_id) if self.fight else []
        return [line for page in reversed(pages) for line in page.lines][-_LINES_SHOWN:]

    def _show_field(self, view: FightView | None) -> None:
        on = bool(self.fight and self.fight.board.on)
        if on == self.board.isHidden() or self.order is None:
            self.board.setVisible(on)
            self._body.setStretchFactor(0, int(not on))
            self._body.setSizes([300, self.width() - 740, 420] if on else [self.width() - 440, 0, 420])
        if self.order:
            self.order.setVisible(view is not None)
        campaign = self.workspace.campaign
        acting = view.acting if view else self._asked
        # While templates and initiative are asked for, the system has no numbers yet for those who are there.
        mustered = roster(campaign, self.fight) if self.fight and not view else ()
        plain = view.cards if view else [FighterCard(token_of(who, "up", "waiting"), who.cover) for who in mustered]
        tokens = told_apart([card.token for card in plain])
        cards = [c if c.token is t else replace(c, token=t) for c, t in zip(plain, tokens, strict=True)]
        if view and type(self.order) is not ORDER_WIDGETS[view.order.shape]:
            empty(self._order_place)
            self.order = made = ORDER_WIDGETS[view.order.shape]()
            made.picked.connect(self._pick_in_order)
            made.menu_wanted.connect(self.open_menu)
            made.dragged.connect(lambda who, to: self._overrule(who, made.order.dragged if made.order else "", to))
            self._order_place.addWidget(made)
        if view and self.order:
            self.order.show_order(view.order, tokens, view.seconds)
        real = campaign.settings(RealDice)
        asked = {token.id for token in tokens if real.asks(Actor(token.id, token.name, token.side))}
        self.cards.show_cards(cards, acting, asked, _feet_to_nearest_foe(view) if view and not on else {})
        if on and self.fight:
            self.board.cancel()
            self.board.flanks = bool(view and view.flanks)
            self.board.ground = [(dropped.hex, dropped.gear[0].item.name) for dropped in self.fight.ground]
            self.board.show_board(self.fight.board, tokens, acting, image_of(campaign, self.fight.board.picture))
        self.select(self.selected)

    def select(self, who: str) -> None:
        self.selected = self.cards.selected = self.board.marked = who
        if (index := self.cards.index_of(who)) is not None:
            box = self.cards.box(index).toRect()
            self._card_area.ensureVisible(box.center().x(), box.center().y(), 0, box.height() // 2 + 4)
        self.cards.update()
        self.board.update()

    def pick(self, who: str) -> None:
        """A click on a fighter: the target, if one is being asked for."""
        if not (self.actions_panel.isVisible() and self.actions_panel.pick_target(who)):
            self.select(who)

    def _pick_in_order(self, who: str) -> None:
        slot = next((slot for slot in self.view.order.slots if slot.who == who), None) if self.view else None
        if self.actions_panel.picking or slot is None:
            self.pick(who)
        elif slot.pick:
            self.play(f"Call on {self._name(who)}", slot.pick)
        elif slot.at is None:
            self.open_menu(who, self.cursor().pos())
        else:
            self.select(who)

    def open_menu(self, who: str, point: QPoint) -> None:
        if card := self.card(who):
            self.select(who)
            menus.fighter_menu(self, card).popup(point)

    def _name(self, who: str) -> str:
        return self.workspace.campaign.get(Combatant, who).name

    def _damage(self, who: str, amount: int) -> None:
        call = overrules.damage.call(fight=self.fight_id, who=who, amount=amount)
        self.play(f"{'Damage' if amount > 0 else 'Heal'} {self._name(who)}", call)

    def _overrule(self, who: str, gauge: str, value: int) -> None:
        call = overrules.set_gauge.call(fight=self.fight_id, who=who, gauge=gauge, value=value)
        self.play(f"Set {self._name(who)}'s {gauge}", call)

    def _strike(self, who: str) -> None:
        aimed = [(a, t) for a in self.turn if a.kind == "attack" for t in a.targets if t.id == who]
        if aimed:
            action, _ = min(aimed, key=lambda pair: bool(pair[1].reason))
            self.actions_panel.pick(action)
            self.actions_panel.pick_target(who)

    def _move_action(self, who: str, to: Hex, free: bool) -> Action | None:
        """Only whoever is acting pays to move. Anyone else is simply put there."""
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
            self.edit(f"Place {self._name(who)}", lambda draft: staging.put_at(draft, who, to))
        elif action.reason:
            self.main.say(action.reason)
        else:
            self.play(f"{self._name(who)}: Move", action.call)

    def block(self, hexes: set[Hex], blocked: bool) -> None:
        text = "Block hexes" if blocked else "Open hexes"
        self.edit(text, lambda draft: staging.set_blocked(draft, self.fight_id, hexes, blocked))

    def turn_by(self, who: str, sides: int) -> None:
        if card := self.card(who):
            self.edit(f"Turn {card.token.name}", lambda draft: staging.turn(draft, who, card.token.facing + sides))

    def _preview(self, landing: tuple[str, int] | None) -> None:
        if self.order:
            self.order.preview(landing)

    def _aim(self, who: str) -> None:
        if who != self.board.aimed_at:
            self.board.aimed_at = self.cards.aimed_at = who
            self.board.update()
            self.cards.update()

    def _preview_option(self, option: Option | None) -> None:
        self._preview(option.lands if option else None)

    def end_fight(self) -> None:
        self.play("End the fight", fights.close.call(fight=self.fight_id))

    def _go_on(self) -> None:
        if self.view and self.view.result:
            self.end_fight()
        else:
            self.play("Go on", fights.advance.call(fight=self.fight_id))

    def take_focus(self) -> None:
        if self.prompt.prompt:
            self.prompt.take_focus()
        else:
            self.setFocus()

    def focusInEvent(self, event: QFocusEvent) -> None:
        """A click on a tool or a card must not leave a waiting question deaf to its keys."""
        if self.prompt.prompt:
            self.prompt.take_focus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        panel = self.actions_panel
        chord = event.modifiers() & (Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier)
        if chord or (panel.isVisible() and panel.press_key(event)):
            return
        index = self.cards.index_of(self.selected)
        if key in _ENTER and self._banner.isVisible():
            self._go_on()
        elif key in (Qt.Key.Key_Up, Qt.Key.Key_Down) and self.cards.cards:
            step = 1 if key == Qt.Key.Key_Down else -1
            self.select(self.cards.cards[0 if index is None else (index + step) % len(self.cards.cards)].token.id)
        elif key in (Qt.Key.Key_Left, Qt.Key.Key_Right) and self.board.isVisible():
            self.turn_by(self.selected, 1 if key == Qt.Key.Key_Right else -1)
        elif key == Qt.Key.Key_D:
            self.cards.type_in(self.selected)
        elif key in (Qt.Key.Key_Space, Qt.Key.Key_Menu) and index is not None:
            self.open_menu(self.selected, self.cards.mapToGlobal(self.cards.box(index).center().toPoint()))
        else:
            super().keyPressEvent(event)


def _whose_turn(view: FightView, acting: FighterCard | None) -> str:
    if acting is None:
        return view.order.title
    if acting.token.state != "up":
        does = "has fallen, but still acts"
    elif view.declaring:
        does = "declares"
    else:
        does = "acts"
    return f"{acting.token.name} {does}"


def _feet_to_nearest_foe(view: FightView) -> dict[str, int]:
    up = [card.token for card in view.cards if card.token.state == "up"]
    places = {side: {token.hex for token in up if token.side != side} for side in ("party", "foes")}
    return {t.id: FEET * max(1, min(distance(t.hex, at) for at in places[t.side])) for t in up if places[t.side]}
