"""The menus of a member's card, of a hex, and of the strip."""

from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from hexjourney.characters.character import Character
from hexjourney.core.hexes import Hex
from hexjourney.presentation.party_offers import absence_offer, dice_offers, hex_offers, own_dice_offer, weather_offers
from hexjourney.travel.party import Party
from hexjourney.ui.kit.widgets import passing_menu
from hexjourney.ui.travel.health_menu import add_health_actions
from hexjourney.ui.travel.offers import add_entry, add_offers
from hexjourney.ui.travel.planner import Planner


def member_menu(planner: Planner, id: str, parent: QWidget) -> QMenu:
    campaign = planner.workspace.campaign
    party = campaign.get(Party, planner.workspace.party_id)
    who = campaign.get(Character, id)
    menu = passing_menu(parent)
    if overrule := planner.rules.overrule_member(campaign, party, who):
        add_offers(menu, planner, [overrule])
    add_health_actions(menu, planner.workspace, who, parent)
    menu.addSeparator()
    add_entry(menu, "Gear…", planner.window.commands["party.gear"].trigger)
    add_entry(menu, "Character Sheet…", partial(planner.workspace.record_wanted.emit, Character, id))
    menu.addSeparator()
    add_offers(menu, planner, [absence_offer(party, who), own_dice_offer(campaign, who, "Rolls Real Dice")])
    add_offers(menu, planner, planner.rules.member_offers(campaign, party, who))
    return menu


def fill_dice(menu: QMenu, planner: Planner) -> None:
    add_offers(menu, planner, dice_offers(planner.workspace.campaign, planner.workspace.party))


def fill_weather(menu: QMenu, planner: Planner) -> None:
    add_offers(menu, planner, weather_offers(planner.workspace.campaign, planner.party))


def fill_parties(menu: QMenu, planner: Planner) -> None:
    for party in planner.workspace.campaign.all(Party):
        in_play = party.id == planner.workspace.party_id
        add_entry(menu, party.name, partial(planner.switch_to, party.id), ticked=in_play)
    menu.addSeparator()
    menu.addActions([planner.window.commands[id] for id in ("party.edit", "party.new", "party.split")])


def hex_menu(planner: Planner, at: Hex, parent: QWidget) -> QMenu:
    workspace = planner.workspace
    party = workspace.party
    hex_map = workspace.hex_map
    menu = passing_menu(parent)
    if party is None or hex_map is None:
        menu.addAction(planner.window.commands["party.new"])
        return menu

    def read_key() -> None:
        workspace.select(at)
        planner.window.dock("key").show()

    add_entry(menu, "Read the Key", read_key)
    add_entry(menu, "Route to Here", partial(planner.consider, at)).setEnabled(bool(planner.on_screen))
    add_entry(menu, "Put the Party Here", partial(planner.put_at, at))
    add_offers(menu, planner, hex_offers(workspace.campaign, party, hex_map, at))
    return menu
