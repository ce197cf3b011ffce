"""The tracker: one page for a fight in any system."""

from dataclasses import replace

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QSplitter, QWidget

from hexjourney.combat.fight import roster
from hexjourney.combat.systems import is_running, system_named
from hexjourney.combat.view import FighterCard, FightView, feet_to_nearest_foe, token_of, told_apart
from hexjourney.core.journal import Line, Page
from hexjourney.core.manifests import rulebook_titles, why_missing
from hexjourney.core.prompts import Actor, Option, RealDice
from hexjourney.operations import fights, overrules
from hexjourney.operations.runner import waiting
from hexjourney.presentation.map_scene import image_of
from hexjourney.ui.kit.log_view import LogView
from hexjourney.ui.kit.widgets import button, column, empty, framed, label, row
from hexjourney.ui.main_window import MainWindow
from hexjourney.ui.tracker import menus
from hexjourney.ui.tracker.controls import ENTER_KEYS, FightControls
from hexjourney.ui.tracker.orders import ORDER_WIDGETS
from hexjourney.ui.tracker.showing import shown_owner
from hexjourney.ui.tracker.toolbar import TrackerToolbar

_PAGES_SHOWN = 20
_LINES_SHOWN = 60


class Tracker(FightControls):
    """Lays out the parts of a fight, keeps them in step with it, and takes its keys."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._asked = ""
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.title = label(role="title")
        self.system = label(role="quiet")
        self.title.setMinimumWidth(1)
        self._order_place = column()
        self.verdict = label(role="title", wrap=True)
        self.go_on = button("", self._go_on, primary=True)
        self._banner = framed(row((self.verdict, 1), self.go_on, margin=10), "prompt")
        self.log = LogView()
        self.log.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.log.setMinimumHeight(40)
        self.tools = TrackerToolbar(self)
        side = QWidget()
        side.setLayout(column(self.prompt, self._banner, self.actions_panel, (self.log, 1), spacing=4))
        side.setMinimumWidth(400)
        self._body = QSplitter()
        self._body.setChildrenCollapsible(False)
        for index, part in enumerate((self._card_area, self.board, side)):
            self._body.addWidget(part)
            self._body.setStretchFactor(index, 1 if part is self.board else 0)
        heading = row(self.title, self.system, None, self.tools, spacing=10)
        self.setLayout(column(heading, self._order_place, (self._body, 1), margin=8))
        self._connect()

    def _connect(self) -> None:
        cards = self.cards
        board = self.board
        cards.picked.connect(self.pick)
        cards.menu_wanted.connect(self.open_menu)
        cards.entry.damaged.connect(self._damage)
        cards.entry.overruled.connect(self._overrule)
        cards.entry.typing_ended.connect(self.take_focus)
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
            self._body.setStretchFactor(0, 0 if on else 1)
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
        self.cards.show_cards(cards, acting, asked, feet_to_nearest_foe(view) if view and not on else {})
        if on and self.fight:
            self.board.cancel()
            self.board.flanks = bool(view and view.flanks)
            self.board.ground = [(dropped.hex, dropped.gear[0].item.name) for dropped in self.fight.ground]
            self.board.show_board(self.fight.board, tokens, acting, image_of(campaign, self.fight.board.picture))
        self.select(self.selected)

    def pick(self, who: str) -> None:
        """Take a clicked fighter as the target, if one is being asked for, or else select them."""
        if not (self.actions_panel.isVisible() and self.actions_panel.pick_target(who)):
            self.select(who)

    def _pick_in_order(self, who: str) -> None:
        slot = next((slot for slot in self.view.order.slots if slot.who == who), None) if self.view else None
        if self.actions_panel.picking or slot is None:
            self.pick(who)
        elif slot.pick:
            self.play(f"Call on {self.name_of(who)}", slot.pick)
        elif slot.at is None:
            self.open_menu(who, self.cursor().pos())
        else:
            self.select(who)

    def open_menu(self, who: str, point: QPoint) -> None:
        if card := self.card(who):
            self.select(who)
            menus.fighter_menu(self, card).popup(point)

    def _damage(self, who: str, amount: int) -> None:
        call = overrules.damage.call(fight=self.fight_id, who=who, amount=amount)
        self.play(f"{'Damage' if amount > 0 else 'Heal'} {self.name_of(who)}", call)

    def _overrule(self, who: str, gauge: str, value: int) -> None:
        call = overrules.set_gauge.call(fight=self.fight_id, who=who, gauge=gauge, value=value)
        self.play(f"Set {self.name_of(who)}'s {gauge}", call)

    def _strike(self, who: str) -> None:
        aimed = [(a, t) for a in self.turn if a.kind == "attack" for t in a.targets if t.id == who]
        if aimed:
            action, _ = min(aimed, key=lambda pair: bool(pair[1].reason))
            self.actions_panel.pick(action)
            self.actions_panel.pick_target(who)

    def _aim(self, who: str) -> None:
        if who != self.board.aimed_at:
            self.board.aimed_at = self.cards.aimed_at = who
            self.board.update()
            self.cards.update()

    def _preview_option(self, option: Option | None) -> None:
        self._preview(option.lands if option else None)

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
        """Pass the focus to a waiting question, which would otherwise be deaf to its keys."""
        if self.prompt.prompt:
            self.prompt.take_focus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        panel = self.actions_panel
        chord = event.modifiers() & (Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier)
        if chord or (panel.isVisible() and panel.press_key(event)):
            return
        index = self.cards.index_of(self.selected)
        if key in ENTER_KEYS and self._banner.isVisible():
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
