"""Whatever she changes in the middle of a watch, play goes on, and it all undoes."""

from typing import get_args

import pytest
from PySide6.QtWidgets import QApplication

from hexjourney.characters.character import Character
from hexjourney.characters.creatures import Creature
from hexjourney.characters.harm import Harm
from hexjourney.core.hexes import Bounds, Hex, neighbour
from hexjourney.core.prompts import PARTY_SIDE, RealDice
from hexjourney.operations.fights import open_fight
from hexjourney.operations.runner import waiting
from hexjourney.rulebooks.journey.travel.depth import DepthChoice
from hexjourney.rulebooks.journey.travel.party import Action
from hexjourney.rulebooks.journey.travel.watch import open_watch
from hexjourney.travel.views import Intent
from hexjourney.world.map_editing import delete_map, resize
from hexjourney.world.maps import HexMap
from hexjourney.world.obstacles import Obstacle
from hexjourney.world.tables import Table
from hexjourney.world.terrain import Terrain
from hexjourney.world.zones import Zone
from tests.scripted import contents
from tests.travelling import HOME, NORTH, READY, SOUTH

NEXT = neighbour(HOME, SOUTH)


def delete(*kinds):
    def change(draft, party):
        for kind in kinds:
            for each in list(draft.all(kind)):
                draft.delete(kind, each.id)

    return change


def kill(draft, party):
    for id in READY:
        draft.put(Harm(id=id, dead=True))


ACCIDENTS = {
    "zones": delete(Zone),
    "library": delete(Table, Obstacle, Creature),
    "terrain": delete(Terrain),
    "characters": delete(Character),
    "map": lambda draft, party: delete_map(draft, draft.get(HexMap, party.map)),
    "crop": lambda draft, party: resize(draft, draft.get(HexMap, party.map), Bounds(1, 1, 2, 2)),
    "dead": kill,
    "absent": lambda draft, party: draft.put(party.but(absent=READY)),
    "depth": lambda draft, party: draft.put(DepthChoice(depth="lacking")),
}


@pytest.mark.parametrize(
    ("at", "accident"),
    [
        ("bandits", "library"), ("bandits", "zones"), ("cliff", "dead"), ("cliff", "crop"), ("cliff", "characters"),
        ("hazard", "absent"), ("hazard", "map"), ("prompt", "terrain"), ("prompt", "depth"), ("route", "crop"),
    ],
)  # fmt: skip
def test_play_goes_on(table, at, accident):
    session, campaign, id = table.workspace.session, table.campaign, table.party.id
    hazard = next(each.id for each in campaign.all(Obstacle) if each.kind == "hazard")
    with table.edit() as draft:
        held = (at,) if at in ("bandits", "cliff") else (hazard,)
        draft.put(Zone(id="z", map=table.party.map, name="<b>Pass", hexes=(NEXT,), bars=(NORTH,), obstacles=held))
        draft.put(RealDice(sides=(PARTY_SIDE,) if at == "prompt" else ()))
    start = contents(session)
    table.click(Hex(5, 6) if at == "route" else NEXT)
    if at == "route":
        table.planner.set_out()
    table.planner.edit("Accident", ACCIDENTS[accident])
    table.planner.show_encounter()
    for _ in range(60):
        QApplication.processEvents()
        if open_fight(campaign, id):
            session.undo()
            table.page.skip.click()
        elif waiting(campaign, id):
            if not table.workspace.attempt(lambda: session.answer(id, "")):
                session.cancel(id)
        elif open_watch(campaign, id) and table.planner.party:
            next(made for made in table.page.choices.values() if made.isEnabled()).click()
        else:
            break
    else:
        pytest.fail("The obstacle never ends")
    for action in get_args(Action):
        table.planner.act(Intent(action, 0))
        table.planner.overrule()
    table.workspace.attempt(table.planner.set_out)
    table.window.grab()
    for _ in range(200):
        if contents(session) == start:
            return
        session.undo()
    pytest.fail("It does not undo")
