"""The menus of a fighter and of a hex on the board."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from hexjourney.combat import staging
from hexjourney.combat.actions import Action
from hexjourney.combat.fight import Combatant
from hexjourney.combat.view import FighterCard
from hexjourney.core.draft import Draft
from hexjourney.core.hexes import Hex, side_towards
from hexjourney.core.prompts import RealDice
from hexjourney.operations import overrules
from hexjourney.ui.kit.widgets import literal, passing_menu, tip
from hexjourney.ui.tracker import dialogs
from hexjourney.ui.tracker.controls import FightControls


def tracker_menu(tracker: FightControls) -> QMenu:
    menu = passing_menu(tracker)
    menu.setToolTipsVisible(True)
    return menu


def add_item(menu: QMenu, text: str, run: Callable[[], object], ticked: bool | None = None) -> QAction:
    item = menu.addAction(literal(text))
    item.triggered.connect(lambda: run())
    item.setCheckable(ticked is not None)
    item.setChecked(bool(ticked))
    return item


def _action_item(menu: QMenu, action: Action, run: Callable[[], object]) -> None:
    lands = "" if action.lands is None else f" ({action.lands})"
    asks = "…" if action.targets or action.inputs else ""
    item = add_item(menu, action.label + lands + asks, run)
    item.setEnabled(not action.reason)
    item.setToolTip(tip(action.reason or action.detail))


def fighter_menu(tracker: FightControls, card: FighterCard) -> QMenu:
    """Make a menu of what someone can do out of turn, then what the GM can do to them."""
    menu = tracker_menu(tracker)
    token = card.token
    fight = tracker.fight_id
    who = token.id
    name = token.name
    fighter = tracker.workspace.campaign.get(Combatant, who)
    if tracker.turn and tracker.view and who != tracker.view.acting:
        for action in tracker.actions_of(who):
            _action_item(menu, action, partial(tracker.actions_panel.pick, action, who, name))
        menu.addSeparator()
    add_item(menu, "Damage or heal…\tD", partial(tracker.cards.type_in, who))
    for gauge in card.gauges[1:]:
        add_item(menu, f"Set {gauge.label.lower()}…", partial(tracker.cards.type_in, who, gauge.id))
    if tracker.board.isVisible():
        add_item(menu, "Turn left\t←", partial(tracker.turn_by, who, -1))
        add_item(menu, "Turn right\t→", partial(tracker.turn_by, who, 1))
    menu.addSeparator()
    real = who in tracker.cards.real_dice

    def switch_dice(draft: Draft) -> None:
        draft.put(draft.settings(RealDice).with_actor(who, real=not real))

    hide = partial(staging.set_hidden, id=who, hidden=not token.hidden)
    add_item(menu, "Rolls real dice", partial(tracker.edit, f"Change {name}'s dice", switch_dice), real)
    hiding = f"{'Reveal' if token.hidden else 'Hide'} {name}"
    add_item(menu, "Hidden from the players", partial(tracker.edit, hiding, hide), token.hidden)
    if token.hidden:
        add_item(
            menu,
            "Reveal everyone",
            partial(tracker.edit, "Reveal everyone", partial(staging.reveal_all, fight_id=fight)),
        )
    add_item(menu, "Rename…", partial(dialogs.offer_rename, tracker, fighter))
    if not fighter.is_character:
        add_item(
            menu,
            "Duplicate",
            partial(tracker.play, f"Duplicate {name}", overrules.another_like(fighter, hidden=token.hidden)),
        )
    menu.addSeparator()
    if fighter.gone:
        add_item(menu, "Rejoins", partial(tracker.play, f"{name} rejoins", overrules.rejoin.call(fight=fight, who=who)))
    elif token.state == "up":
        add_withdrawals(menu, tracker, who, name, "Flees", "Surrenders")
    switching = overrules.change_sides.call(fight=fight, who=who)
    add_item(menu, "Changes sides", partial(tracker.play, f"{name} changes sides", switching))
    add_item(menu, "Remove", partial(tracker.play, f"Remove {name}", overrules.remove.call(fight=fight, who=who)))
    return menu


def add_withdrawals(menu: QMenu, tracker: FightControls, who: str, name: str, flee: str, surrender: str) -> None:
    call = overrules.withdraw.call
    add_item(menu, flee, partial(tracker.play, f"{name}: flight", call(fight=tracker.fight_id, who=who, how="fled")))
    yielding = call(fight=tracker.fight_id, who=who, how="surrendered")
    add_item(menu, surrender, partial(tracker.play, f"{name}: surrender", yielding))


def hex_menu(tracker: FightControls, at: Hex) -> QMenu:
    token = tracker.board.token_at(at)
    if token and (card := tracker.card(token.id)):
        tracker.select(token.id)
        return fighter_menu(tracker, card)
    menu = tracker_menu(tracker)
    blocked = bool(tracker.fight and at in tracker.fight.board.blocked)
    if card := tracker.card(tracker.selected):
        chosen = card.token
        turn = side_towards(chosen.hex, at) - chosen.facing
        add_item(menu, f"Turn {chosen.name} this way", partial(tracker.turn_by, chosen.id, turn))
        add_item(menu, f"Put {chosen.name} here", partial(tracker.move_token, chosen.id, at, True)).setEnabled(
            not blocked
        )
    add_item(menu, "Blocked", partial(tracker.block, {at}, not blocked), blocked)
    return menu
