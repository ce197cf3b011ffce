"""Two campaigns that differ only in secrets give their players the same things, however they are edited and played.

HEXJOURNEY_SEEDS sets how many sequences are tried.
"""

import os
import re

import pytest
from PySide6.QtWidgets import QWidget

from hexjourney.core.hexes import Hex
from hexjourney.presentation.players.view import known_maps, player_view
from hexjourney.travel.party import Party
from hexjourney.ui.players.screen import PlayerScreen
from hexjourney.world.maps import HexMap
from tests.spoilers import drawn, handouts
from tests.twins import Twins

SEEDS = int(os.environ.get("HEXJOURNEY_SEEDS", "6"))


def views(campaign):
    shown = {}
    for number, party in enumerate(campaign.all(Party)):
        view = player_view(campaign, party.id, fight_owner=party.id, journal=True)
        shown |= {(number, name): value for name, value in drawn(view).items()}
        shown[number, "maps"] = [hex_map.name for hex_map in known_maps(campaign, party.id)]
    return shown


def assert_alike(twins, outputs):
    one, other = [outputs(session.campaign) for session in twins.sessions]
    for name in one.keys() | other.keys():
        assert one.get(name) == other.get(name), (name, twins.done)
    assert not re.search(r"CANARY|\bFAR\b", repr(list(one.values()))), twins.done


def played(twins, steps):
    for _ in range(steps):
        twins.go_on()
    return twins


@pytest.mark.parametrize("seed", range(SEEDS))
def test_the_players_views_stay_alike(seed):
    with Twins(seed) as twins:
        for _ in range(70):
            assert_alike(played(twins, 1), views)
        for session in twins.sessions:
            handout = player_view(session.campaign, session.campaign.all(Party)[0].id, all_land=True)
            assert "CANARY" not in repr(drawn(handout)), twins.done
        for _ in range(3):
            for session in twins.sessions:
                session.undo()
            assert_alike(twins, views)


@pytest.mark.parametrize("seed", range(max(1, SEEDS // 20)))
def test_the_players_exports_and_windows_stay_alike(seed, show, qtbot, tmp_path):
    with Twins(-1 - seed) as twins:
        played(twins, 60)
        assert_alike(twins, lambda campaign: handouts(campaign, tmp_path))
        screens = []
        for number, session in enumerate(twins.sessions):
            gm = show(session)
            gm.workspace.set_map(session.campaign.all(HexMap)[-number].id)
            gm.map_view.centre_on(Hex(20 * number, 2), 30 + 40 * number)
            gm.commands["players.window"].trigger()
            window = gm.part(PlayerScreen).window
            widgets = [window, *window.findChildren(QWidget)]
            texts = [(it.windowTitle(), it.toolTip(), it.accessibleName()) for it in widgets]
            screens.append((texts, window.grab().toImage()))
            gm.close()
        assert screens[0] == screens[1], twins.done
        assert "CANARY" not in repr(screens[0][0])
