"""The tracker's toolbar and its menus."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QGuiApplication, QKeySequence
from PySide6.QtWidgets import QMenu, QToolButton, QWidget

from hexjourney.combat import staging
from hexjourney.combat.actions import Action
from hexjourney.combat.fight import Combatant
from hexjourney.combat.rounds import rounds_as_text
from hexjourney.combat.view import FighterCard
from hexjourney.core.draft import Draft
from hexjourney.core.hexes import Hex, side_towards
from hexjourney.core.pictures import Picture
from hexjourney.core.prompts import FOE_SIDE, PARTY_SIDE, RealDice
from hexjourney.operations import overrules
from hexjourney.ui.editor.pictures import with_picture
from hexjourney.ui.kit.theme import icon
from hexjourney.ui.kit.widgets import literal, passing_menu, row, tip
from hexjourney.ui.tracker import dialogs

if TYPE_CHECKING:
    from hexjourney.ui.tracker.tracker import Tracker

_SIDES = {PARTY_SIDE: "The party", FOE_SIDE: "The foes"}
_ROUNDS_OFFERED = 12


def _menu(tracker: "Tracker") -> QMenu:
    menu = passing_menu(tracker)
    menu.setToolTipsVisible(True)
    return menu


def _item(menu: QMenu, text: str, run: Callable[[], object], ticked: bool | None = None) -> QAction:
    item = menu.addAction(literal(text))
    item.triggered.connect(lambda: run())
    item.setCheckable(ticked is not None)
    item.setChecked(bool(ticked))
    return item


def _action_item(menu: QMenu, action: Action, run: Callable[[], object]) -> None:
    lands = "" if action.lands is None else f" ({action.lands})"
    asks = "…" if action.targets or action.inputs else ""
    item = _item(menu, action.label + lands + asks, run)
    item.setEnabled(not action.reason)
    item.setToolTip(tip(action.reason or action.detail))


def fighter_menu(tracker: "Tracker", card: FighterCard) -> QMenu:
    """What someone can do out of turn, then what the GM can do to them."""
    menu = _menu(tracker)
    token = card.token
    fight = tracker.fight_id
    who = token.id
    name = token.name
    fighter = tracker.workspace.campaign.get(Combatant, who)
    if tracker.turn and tracker.view and who != tracker.view.acting:
        for action in tracker.actions_of(who):
            _action_item(menu, action, partial(tracker.actions_panel.pick, action, who, name))
        menu.addSeparator()
    _item(menu, "Damage or heal…\tD", partial(tracker.cards.type_in, who))
    for gauge in card.gauges[1:]:
        _item(menu, f"Set {gauge.label.lower()}…", partial(tracker.cards.type_in, who, gauge.id))
    if tracker.board.isVisible():
        _item(menu, "Turn left\t←", partial(tracker.turn_by, who, -1))
        _item(menu, "Turn right\t→", partial(tracker.turn_by, who, 1))
    menu.addSeparator()
    real = who in tracker.cards.real_dice

    def switch_dice(draft: Draft) -> None:
        dice = draft.settings(RealDice)
        draft.put(dice.but(actors={**dice.actors, who: not real}))

    hide = partial(staging.set_hidden, id=who, hidden=not token.hidden)
    _item(menu, "Rolls real dice", partial(tracker.edit, f"Change {name}'s dice", switch_dice), real)
    hiding = f"{'Reveal' if token.hidden else 'Hide'} {name}"
    _item(menu, "Hidden from the players", partial(tracker.edit, hiding, hide), token.hidden)
    if token.hidden:
        _item(
            menu,
            "Reveal everyone",
            partial(tracker.edit, "Reveal everyone", partial(staging.reveal_all, fight_id=fight)),
        )
    _item(menu, "Rename…", partial(dialogs.offer_rename, tracker, fighter))
    if not fighter.is_character:
        cover = fighter.cover.rstrip("0123456789 ")
        again = overrules.add.call(
            fight=fight, source=fighter.source, side=fighter.side, hidden=token.hidden, cover=cover
        )
        _item(menu, "Duplicate", partial(tracker.play, f"Duplicate {name}", again))
    menu.addSeparator()
    if fighter.gone:
        _item(menu, "Rejoins", partial(tracker.play, f"{name} rejoins", overrules.rejoin.call(fight=fight, who=who)))
    elif token.state == "up":
        _withdrawals(menu, tracker, who, name, "Flees", "Surrenders")
    turncoat = overrules.change_sides.call(fight=fight, who=who)
    _item(menu, "Changes sides", partial(tracker.play, f"{name} changes sides", turncoat))
    _item(menu, "Remove", partial(tracker.play, f"Remove {name}", overrules.remove.call(fight=fight, who=who)))
    return menu


def _withdrawals(menu: QMenu, tracker: "Tracker", who: str, name: str, flee: str, surrender: str) -> None:
    call = overrules.withdraw.call
    _item(menu, flee, partial(tracker.play, f"{name}: flight", call(fight=tracker.fight_id, who=who, how="fled")))
    yielding = call(fight=tracker.fight_id, who=who, how="surrendered")
    _item(menu, surrender, partial(tracker.play, f"{name}: surrender", yielding))


def hex_menu(tracker: "Tracker", at: Hex) -> QMenu:
    token = tracker.board.token_at(at)
    if token and (card := tracker.card(token.id)):
        tracker.select(token.id)
        return fighter_menu(tracker, card)
    menu = _menu(tracker)
    blocked = bool(tracker.fight and at in tracker.fight.board.blocked)
    if card := tracker.card(tracker.selected):
        chosen = card.token
        turn = side_towards(chosen.hex, at) - chosen.facing
        _item(menu, f"Turn {chosen.name} this way", partial(tracker.turn_by, chosen.id, turn))
        _item(menu, f"Put {chosen.name} here", partial(tracker.move_token, chosen.id, at, True)).setEnabled(not blocked)
    _item(menu, "Blocked", partial(tracker.block, {at}, not blocked), blocked)
    return menu


class Tools(QWidget):
    """Each button has an Alt key, which its tooltip gives."""

    def __init__(self, tracker: "Tracker") -> None:
        super().__init__()
        self.tracker = tracker
        self.buttons: dict[str, QToolButton] = {}
        self._for_fight: list[QToolButton] = []
        self._fight_actions: list[Action] = []
        self._row = row(spacing=2)
        self.setLayout(self._row)
        for name in "undo", "redo":
            made = QToolButton()
            made.setDefaultAction(tracker.main.commands[name])
            made.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            self._row.addWidget(made)
        self._own = row(spacing=2)
        self._row.addLayout(self._own)
        self._button("add", "Add", "account-plus-outline", "A").clicked.connect(lambda: dialogs.offer_addition(tracker))
        self._menu_button("dice", "Real dice", "dice-multiple-outline", "D", self._fill_dice)
        self._menu_button("rolls", "Change a roll", "pencil-outline", "R", tracker.prompt.offer_rolls)
        self._menu_button("morale", "Morale", "flag-variant-outline", "M", self._fill_morale)
        self._menu_button("board", "Board", "hexagon-multiple-outline", "B", self._fill_board)
        self._menu_button("copy", "Copy round", "content-copy", "C", self._fill_rounds)
        self.blocking = self._button("block", "Block hexes", "wall", "X")
        self.blocking.setCheckable(True)
        self.blocking.toggled.connect(tracker.board.set_blocking)
        self._button("end", "End the fight", "flag-checkered", "E").clicked.connect(tracker.end_fight)

    def _button(self, id: str, text: str, picture: str, key: str) -> QToolButton:
        made = self.buttons[id] = _tool(text, picture)
        made.setShortcut(QKeySequence(f"Alt+{key}"))
        made.setToolTip(tip(f"{text} (Alt+{key})"))
        self._row.addWidget(made)
        return made

    def _menu_button(self, id: str, text: str, picture: str, key: str, fill: Callable[[QMenu], None]) -> None:
        made = self._button(id, text, picture, key)

        def drop_down() -> None:
            menu = _menu(self.tracker)
            fill(menu)
            menu.popup(made.mapToGlobal(made.rect().bottomLeft()))

        made.clicked.connect(drop_down)

    def refresh(self, fight_actions: list[Action]) -> None:
        tracker = self.tracker
        for id, made in self.buttons.items():
            made.setEnabled(tracker.view is not None or id in ("dice", "end"))
        self.blocking.setVisible(bool(tracker.view and tracker.view.board.on))
        self.buttons["copy"].setVisible(bool(tracker.view and tracker.view.order.shape != "scale"))
        self._fight_actions = fight_actions
        while len(self._for_fight) < len(self._fight_actions):
            made = _tool("", "")
            made.clicked.connect(partial(self._take, len(self._for_fight)))
            self._own.addWidget(made)
            self._for_fight.append(made)
        for index, made in enumerate(self._for_fight):
            made.setVisible(index < len(self._fight_actions))
        for made, action in zip(self._for_fight, self._fight_actions, strict=False):
            made.setText(literal(action.label))
            made.setToolTip(tip(action.reason or action.detail))
            made.setEnabled(not action.reason)

    def _take(self, index: int, *_: object) -> None:
        action = self._fight_actions[index]
        if action.targets or action.inputs:
            self.tracker.actions_panel.pick(action, "", "The GM")
        else:
            self.tracker.play(action.label, action.call)

    def _fill_dice(self, menu: QMenu) -> None:
        tracker = self.tracker
        dice = tracker.workspace.campaign.settings(RealDice)

        def switch(side: str, draft: Draft) -> None:
            """A side's switch overrides whatever was set for its members."""
            members = {card.token.id for card in tracker.cards.cards if card.token.side == side}
            actors = {id: real for id, real in dice.actors.items() if id not in members}
            draft.put(dice.but(sides=tuple(sorted({*dice.sides} ^ {side})), actors=actors))

        for side, name in _SIDES.items():
            change = partial(tracker.edit, "Change who rolls real dice", partial(switch, side))
            _item(menu, name, change, side in dice.sides)
        menu.addSeparator()
        menu.addAction("One fighter's switch is in their own menu").setEnabled(False)

    def _fill_rounds(self, menu: QMenu) -> None:
        """Each holds only what the players may read, so it can go straight into a forum post."""
        tracker = self.tracker
        texts = rounds_as_text(tracker.workspace.campaign, tracker.fight) if tracker.fight else {}
        for number, text in [*reversed(texts.items())][:_ROUNDS_OFFERED]:
            name = f"Round {number}" if number else "Before round 1"
            _item(menu, name, partial(QGuiApplication.clipboard().setText, text))

    def _fill_morale(self, menu: QMenu) -> None:
        tracker = self.tracker
        _item(
            menu,
            "Test the foes' morale",
            partial(tracker.play, "Morale", overrules.morale.call(fight=tracker.fight_id)),
        )
        menu.addSeparator()
        _withdrawals(menu, tracker, FOE_SIDE, "The foes", "The foes flee", "The foes surrender")
        menu.addSeparator()
        _withdrawals(menu, tracker, PARTY_SIDE, "The party", "The party flees", "The party surrenders")

    def _fill_board(self, menu: QMenu) -> None:
        tracker = self.tracker
        if (fight := tracker.fight) is None:
            return
        id = fight.id
        on = fight.board.on
        switch = partial(staging.switch_board, fight_id=id, on=not on)
        _item(menu, "Use the board", partial(tracker.edit, f"Turn the board {'off' if on else 'on'}", switch), on)
        if not on:
            text = "Put everyone within reach"
            _item(menu, text, partial(tracker.edit, text, partial(staging.close_the_distance, fight_id=id)))
            return

        def use(draft: Draft, picture: Picture) -> None:
            staging.set_picture(draft, id, picture.id)

        _item(menu, "Show everyone", tracker.board.fit_fighters)
        _item(menu, "Size…", partial(dialogs.offer_board_size, tracker, fight))
        _item(menu, "Background picture…", partial(with_picture, tracker.main, "Set the board's picture", use))
        if fight.board.picture:
            clear = partial(staging.set_picture, fight_id=id, picture="")
            _item(menu, "Remove the picture", partial(tracker.edit, "Remove the board's picture", clear))


def _tool(text: str, picture: str) -> QToolButton:
    made = QToolButton()
    made.setText(text)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    made.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    if picture:
        made.setIcon(icon(picture))
    return made
