"""The menus of a member's card, of a hex, and of the strip."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from hexjourney.characters.character import Character
from hexjourney.core.draft import Draft
from hexjourney.core.hexes import Hex
from hexjourney.core.prompts import FOE_SIDE, PARTY_SIDE, WORLD_SIDE, RealDice
from hexjourney.operations import parties
from hexjourney.rulebooks.journey.travel.energy import able, is_down
from hexjourney.rulebooks.journey.travel.rooms import destinations
from hexjourney.rulebooks.journey.travel.rules import SpecialRules
from hexjourney.rulebooks.journey.travel.specials import specialist
from hexjourney.travel import roster
from hexjourney.travel.climate import WeatherRules
from hexjourney.travel.knowledge import SEEN, UNKNOWN, grade_at, knowledge_of, set_grade
from hexjourney.travel.party import DEPTHS, Depth, DepthChoice, Party, depth_of, members_of
from hexjourney.travel.sight import hear_of, unheard_of
from hexjourney.ui.kit.widgets import literal, passing_menu
from hexjourney.ui.library.opening import open_library
from hexjourney.ui.travel.planner import Planner

_DEPTHS = {
    "lacking": "Lacking: pick a destination and arrive",
    "shallow": "Shallow: two rolls for the whole trip",
    "moderate": "Moderate: watch by watch",
    "deep": "Deep: watch by watch and zone by zone",
}
_SIDES = {PARTY_SIDE: "The party", FOE_SIDE: "Foes", WORLD_SIDE: "Weather, rooms and tables"}


def offer(menu: QMenu, text: str, chosen: Callable[[], object], *, ticked: bool | None = None, on: bool = True) -> None:
    action = menu.addAction(literal(text))
    action.setCheckable(ticked is not None)
    action.setChecked(bool(ticked))
    action.setEnabled(on)
    action.triggered.connect(lambda: chosen())


def member_menu(planner: Planner, id: str, parent: QWidget) -> QMenu:
    from hexjourney.ui.travel.dialogs import overrule_figures
    from hexjourney.ui.travel.party_window import open_party

    campaign, menu = planner.workspace.campaign, passing_menu(parent)
    party, who = campaign.get(Party, planner.workspace.party_id), campaign.get(Character, id)
    offer(menu, "Change Energy, Exhaustion or Harm…", partial(overrule_figures, planner, id, parent))
    offer(menu, "Gear…", partial(open_party, planner.window, "Gear"))
    offer(menu, "Character Sheet…", partial(open_library, planner.window, Character, id))
    menu.addSeparator()
    away = id in party.absent
    absent = tuple(other for other in party.absent if other != id) if away else (*party.absent, id)
    offer(menu, "Absent", partial(planner.set, "Change Who Is Absent", absent=absent), ticked=away)
    sentry = party.sentry == id
    offer(
        menu, "Always the Sentry", partial(planner.set, "Name the Sentry", sentry="" if sentry else id), ticked=sentry
    )
    _offer_own_dice(menu, planner, who, "Rolls Real Dice")
    bearers = menu.addMenu("Carried By")
    bearers.setEnabled(is_down(campaign, id))
    others = {other: by for other, by in party.carried.items() if other != id}
    offer(bearers, "Nobody", partial(planner.set, "Put Down", carried=others), ticked=id not in party.carried)
    names = {each.id: each.name for each in able(campaign, party)} | {each.id: each.name for each in party.with_it}
    for by, name in ({"": "Everyone, on a Litter"} | names).items():
        offer(
            bearers, name, partial(planner.set, "Carry", carried=others | {id: by}), ticked=party.carried.get(id) == by
        )
    return menu


def _offer_own_dice(menu: QMenu, planner: Planner, who: Character, text: str) -> None:
    real = planner.workspace.campaign.settings(RealDice)
    changed = real.but(actors=real.actors | {who.id: not real.asks(who.actor)})
    offer(menu, text, partial(_put_dice, planner, changed), ticked=real.asks(who.actor))


def _put_dice(planner: Planner, real: RealDice) -> None:
    planner.workspace.edit("Change Who Rolls Real Dice", lambda draft: draft.put(real))


def fill_dice(menu: QMenu, planner: Planner) -> None:
    campaign, party = planner.workspace.campaign, planner.workspace.party
    real, members = campaign.settings(RealDice), members_of(campaign, party) if party else []
    menu.addAction("Type in real dice for:").setEnabled(False)
    for side, name in _SIDES.items():
        sides = tuple(other for other in _SIDES if (other in real.sides) != (other == side))
        # The party's switch speaks for all of its members.
        kept = {id: own for id, own in real.actors.items() if side != PARTY_SIDE or not campaign.find(Character, id)}
        offer(menu, name, partial(_put_dice, planner, real.but(sides=sides, actors=kept)), ticked=side in real.sides)
    menu.addSeparator()
    for who in members:
        _offer_own_dice(menu, planner, who, who.name)


def fill_depths(menu: QMenu, planner: Planner) -> None:
    def choose(depth: Depth) -> None:
        planner.workspace.edit(
            "Change the Depth", lambda draft: draft.put(draft.settings(DepthChoice).but(depth=depth))
        )

    for depth in DEPTHS:
        offer(menu, _DEPTHS[depth], partial(choose, depth), ticked=depth == depth_of(planner.workspace.campaign))


def fill_weather(menu: QMenu, planner: Planner) -> None:
    campaign, party = planner.workspace.campaign, planner.party
    rules = campaign.settings(WeatherRules)
    for kind in rules.kinds:
        choose = partial(planner.edit, "Set the Weather", partial(roster.set_weather, kind=kind.name))
        offer(menu, kind.name.capitalize(), choose, ticked=bool(party and party.weather == kind.name), on=bool(party))
    menu.addSeparator()
    celsius = rules.scale == "Celsius"
    other = rules.but(scale="Fahrenheit" if celsius else "Celsius")
    offer(
        menu,
        "Show Celsius",
        partial(planner.workspace.edit, "Change the Scale", lambda d: d.put(other)),
        ticked=celsius,
    )


def fill_parties(menu: QMenu, planner: Planner) -> None:
    for party in planner.workspace.campaign.all(Party):
        offer(menu, party.name, partial(planner.switch_to, party.id), ticked=party.id == planner.workspace.party_id)
    menu.addSeparator()
    menu.addActions([planner.window.commands[id] for id in ("party.edit", "party.new", "party.split")])


def fill_specials(menu: QMenu, planner: Planner) -> None:
    def choose(name: str) -> None:
        planner.special = "" if planner.special == name else name
        planner.changed.emit()

    campaign, party = planner.workspace.campaign, planner.party
    for special in campaign.settings(SpecialRules).specials:
        who = specialist(campaign, party, special) if party else None
        about = f"{who.name}, {special.energy} energy" if who else "needs an explorer"
        text = f"{special.name}: {special.effect} ({about})"
        offer(menu, text, partial(choose, special.name), ticked=planner.special == special.name, on=bool(who))
    if menu.isEmpty():
        menu.addAction("The house rules list no specials").setEnabled(False)


def fill_zones(menu: QMenu, planner: Planner) -> None:
    campaign, party = planner.workspace.campaign, planner.party
    found = destinations(campaign, party, knowledge_of(campaign, party.id, party.map).found) if party else {}
    for node, name in found.items():
        offer(menu, name, partial(planner.act, "explore", to=node), on=not planner.busy())
    if not found:
        menu.addAction("No known zone is linked to here").setEnabled(False)


def hex_menu(planner: Planner, at: Hex, parent: QWidget) -> QMenu:
    workspace, menu = planner.workspace, passing_menu(parent)
    party, hex_map, here = workspace.party, workspace.hex_map, planner.on_screen
    if party is None or hex_map is None:
        menu.addAction(planner.window.commands["party.new"])
        return menu

    def read_key() -> None:
        workspace.select(at)
        planner.window.dock("key").show()

    offer(menu, "Read the Key", read_key)
    offer(menu, "Route to Here", partial(planner.consider, at), on=bool(here))
    offer(menu, "Put the Party Here", partial(planner.put_at, at))
    believe = partial(planner.edit, "Set Where It Thinks It Is", partial(parties.set_believed, at=at))
    if at != party.hex:
        offer(menu, "Lost, and Thinks It Is Here", believe, on=bool(here))
    elif party.lost:
        offer(menu, "The Party Finds Itself", believe, on=bool(here))
    rumours = menu.addMenu("Give a Rumour Of")

    def describe(draft: Draft, party: Party) -> None:
        set_grade(draft, party.id, hex_map, [at], SEEN)
        draft.stamp = party.stamp
        line = "The party hears of the land at {place}."
        draft.log("sight.hearsay", "deed", line, public="The party hears of distant land.", place=hex_map.place(at))

    if grade_at(workspace.campaign, party.id, hex_map, at) == UNKNOWN:
        offer(rumours, "The Land Itself", partial(planner.edit, "Give a Rumour", describe))
    for thing in unheard_of(workspace.campaign, party, hex_map, at):
        tell = partial(hear_of, hex_map=hex_map, at=at, thing=thing)
        offer(rumours, thing.name, partial(planner.edit, "Give a Rumour", tell))
    rumours.setEnabled(not rumours.isEmpty())
    return menu
