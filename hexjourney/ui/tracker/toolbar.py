"""The tracker's row of tools, and the menus that drop from them."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QKeySequence
from PySide6.QtWidgets import QMenu, QToolButton, QWidget

from hexjourney.combat import staging
from hexjourney.combat.actions import Action
from hexjourney.combat.rounds import rounds_as_text
from hexjourney.core.draft import Draft
from hexjourney.core.pictures import Picture
from hexjourney.core.prompts import FOE_SIDE, PARTY_SIDE, RealDice
from hexjourney.operations import overrules
from hexjourney.ui.kit.pictures import with_picture
from hexjourney.ui.kit.theme import icon
from hexjourney.ui.kit.widgets import literal, row, tip
from hexjourney.ui.tracker import dialogs
from hexjourney.ui.tracker.controls import FightControls
from hexjourney.ui.tracker.menus import add_item, add_withdrawals, tracker_menu

_SIDES = {PARTY_SIDE: "The party", FOE_SIDE: "The foes"}
_ROUNDS_OFFERED = 12


class TrackerToolbar(QWidget):
    """The tools of a fight. Each button has an Alt key, which its tooltip gives."""

    def __init__(self, tracker: FightControls) -> None:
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
            menu = tracker_menu(self.tracker)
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
            members = {card.token.id for card in tracker.cards.cards if card.token.side == side}
            draft.put(dice.with_side_switched(side, members))

        for side, name in _SIDES.items():
            change = partial(tracker.edit, "Change who rolls real dice", partial(switch, side))
            add_item(menu, name, change, side in dice.sides)
        menu.addSeparator()
        menu.addAction("One fighter's switch is in their own menu").setEnabled(False)

    def _fill_rounds(self, menu: QMenu) -> None:
        """Offer each round to copy.

        Each holds only what the players may read, so it can go straight into a forum post.
        """
        tracker = self.tracker
        texts = rounds_as_text(tracker.workspace.campaign, tracker.fight) if tracker.fight else {}
        for number, text in [*reversed(texts.items())][:_ROUNDS_OFFERED]:
            name = f"Round {number}" if number else "Before round 1"
            add_item(menu, name, partial(QGuiApplication.clipboard().setText, text))

    def _fill_morale(self, menu: QMenu) -> None:
        tracker = self.tracker
        add_item(
            menu,
            "Test the foes' morale",
            partial(tracker.play, "Morale", overrules.morale.call(fight=tracker.fight_id)),
        )
        menu.addSeparator()
        add_withdrawals(menu, tracker, FOE_SIDE, "The foes", "The foes flee", "The foes surrender")
        menu.addSeparator()
        add_withdrawals(menu, tracker, PARTY_SIDE, "The party", "The party flees", "The party surrenders")

    def _fill_board(self, menu: QMenu) -> None:
        tracker = self.tracker
        if (fight := tracker.fight) is None:
            return
        id = fight.id
        on = fight.board.on
        switch = partial(staging.switch_board, fight_id=id, on=not on)
        add_item(menu, "Use the board", partial(tracker.edit, f"Turn the board {'off' if on else 'on'}", switch), on)
        if not on:
            text = "Put everyone within reach"
            add_item(menu, text, partial(tracker.edit, text, partial(staging.close_the_distance, fight_id=id)))
            return

        def use(draft: Draft, picture: Picture) -> None:
            staging.set_picture(draft, id, picture.id)

        add_item(menu, "Show everyone", tracker.board.fit_fighters)
        add_item(menu, "Size…", partial(dialogs.offer_board_size, tracker, fight))
        add_item(
            menu,
            "Background picture…",
            partial(with_picture, tracker, tracker.workspace, "Set the board's picture", use),
        )
        if fight.board.picture:
            clear = partial(staging.set_picture, fight_id=id, picture="")
            add_item(menu, "Remove the picture", partial(tracker.edit, "Remove the board's picture", clear))


def _tool(text: str, picture: str) -> QToolButton:
    made = QToolButton()
    made.setText(text)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    made.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    if picture:
        made.setIcon(icon(picture))
    return made
