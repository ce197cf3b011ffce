import re
from random import Random

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from hexjourney.app.session import Session
from hexjourney.combat import staging
from hexjourney.combat.fight import STAND_ALONE, roster, tell
from hexjourney.combat.systems import system_named
from hexjourney.core.draft import Draft
from hexjourney.core.hexes import Hex, within
from hexjourney.core.journal import wording
from hexjourney.core.manifests import installed
from hexjourney.core.procedures import run_through
from hexjourney.core.prompts import SeededRoller
from hexjourney.exports.formats import Request, prepare
from hexjourney.operations import overrules
from hexjourney.operations.fights import close, open_fight
from hexjourney.operations.revealing import conceal
from hexjourney.presentation.players.chart import as_drawn
from hexjourney.presentation.players.view import player_view
from hexjourney.rulebooks.journey.travel.depth import DepthChoice
from hexjourney.travel.knowledge import SEEN, VISITED, find_things, learn, reconcile, set_thing
from hexjourney.ui.players.display import PlayerDisplay
from hexjourney.world.features import Feature, MapPath
from hexjourney.world.maps import paint, set_values
from hexjourney.world.zones import Zone
from tests.fighting import against, plain_move
from tests.pictures import pdf_pages
from tests.spoilers import HOME, KNOWN, TOWER, add, add_secrets, add_to_key, drawn, handouts, settle, the_map, the_party
from tests.storage import old_files


@pytest.fixture
def draft(session):
    with session.edit("Settle") as settling:
        settle(settling)
    return Draft(session.campaign)


def view_of(campaign, **more):
    return player_view(campaign, the_party(campaign).id, **more)


def names(campaign):
    return {mark.name: mark.hex for mark in view_of(campaign).land.scene.marks}


def on_screen(view):
    display = PlayerDisplay(None)
    display.resize(640, 360)
    display.show_view(view, "party")
    return display.grab().toImage()


@pytest.mark.parametrize("depth", ["moderate", "deep"])
def test_campaigns_that_differ_only_in_secrets_look_and_export_the_same(qapp, session, draft, tmp_path, depth):
    with session.edit("Depth") as changing:
        changing.put(DepthChoice(depth=depth))
    campaign = session.campaign
    screen, files = on_screen(view_of(campaign)), handouts(campaign, tmp_path)
    assert b"Old Tower" in files["Test map (players).svg"]
    assert b"We swore an oath" in files["Test map journal (players).md"]

    @settings(max_examples=5, suppress_health_check=list(HealthCheck))
    @given(st.integers(0, 10**6))
    def unchanged_by(seed):
        with session.edit("Secrets") as changing:
            add_secrets(changing, seed)
        try:
            assert on_screen(view_of(campaign)) == screen
            assert [name for name, content in handouts(campaign, tmp_path).items() if content != files[name]] == []
        finally:
            session.undo()

    unchanged_by()


def test_the_gms_documents_hold_the_secrets_that_the_players_lack(qapp, session, draft, tmp_path):
    with session.edit("Secrets") as changing:
        for seed in range(3):
            add_secrets(changing, seed)
    campaign = session.campaign
    for players in (False, True):
        request = Request(the_map(campaign).id, the_party(campaign).id, players, gazetteer=True)
        for name in ("out.pdf", "out.svg", "out.md"):
            prepare(campaign, request, tmp_path / name)(lambda _: None)
        texts = [(tmp_path / name).read_text() for name in ("out.svg", "out.md")]
        texts.append("".join(pdf_pages(tmp_path / "out.pdf")))
        assert ["CANARY" in text for text in texts] == [not players] * 3
    assert all("Old Tower" in text for text in texts)


def lost_at(campaign, true):
    """The party thinks that it is at the edge of its map, and sees the same land wherever it truly is."""
    draft = Draft(campaign)
    hex_map = draft.put(the_map(draft).but(bounds=the_map(draft).bounds.grown(true.q)))
    party = draft.put(the_party(draft).but(hex=true, believed=Hex(7, 2)))
    around = list(within(true, 1))
    for at, terrain in zip(around, ("hills", "sea", "swamp", "hills", "desert", "sea", "forest"), strict=True):
        paint(draft, hex_map.id, [at], terrain)
    add(draft, Feature, hex=around[-1], icon="ruin", name="Grey Ruin", visibility="landmark")
    add(draft, MapPath, kind="trail", hexes=tuple(around[-2:]))
    find_things(draft, party, {add(draft, Feature, hex=true, icon="cave", name="Den", visibility="hidden").id: "seen"})
    learn(draft, party, hex_map, dict.fromkeys(around, SEEN) | {true: VISITED})
    return draft


def test_a_lost_party_looks_the_same_wherever_it_truly_is(qapp, draft):
    one, other = lost_at(draft, Hex(10, 3)), lost_at(draft, Hex(2, 9))
    assert on_screen(view_of(one)) == on_screen(view_of(other)) != on_screen(view_of(draft))
    view = view_of(one)
    assert view.land.scene.tokens[0].hex == names(one)["Den"] == as_drawn(one, the_party(one), Hex(10, 3)) == (7, 2)
    assert names(one)["Grey Ruin"] == as_drawn(one, the_party(one), Hex(11, 3)) == (8, 2)
    assert view.land.terrain_name(Hex(8, 2)) == "Forest"
    assert [view.land.terrain_name(at) for at in KNOWN] == [view_of(draft).land.terrain_name(at) for at in KNOWN]
    reconcile(one, the_party(one))
    assert names(one)["Grey Ruin"] == (11, 3)
    assert not view_of(one).land.terrain_name(Hex(8, 2))


def test_a_deep_map_has_no_grid_numbers_or_outlines(draft):
    moderate = view_of(draft)
    draft.put(DepthChoice(depth="deep"))
    deep = view_of(draft)
    scene = moderate.land.scene
    assert (bool(scene.grid), scene.soft, len(scene.outlines), moderate.here.number) == (True, False, 1, "0505")
    scene = deep.land.scene
    assert (scene.grid, scene.soft, scene.number, scene.outlines, deep.here.number) == ("", True, None, (), "")


def test_a_thing_is_drawn_once_it_is_known_and_a_rumour_has_no_place(draft):
    party, far = the_party(draft), Hex(11, 0)
    keep = add(draft, Feature, hex=far, icon="keep", name="Far Keep", visibility="secret")
    set_thing(draft, party.id, party.map, keep.id, "rumoured")
    land = view_of(draft).land
    assert (land.things.rumours, land.scene.holds(far)) == (("Far Keep",), False)
    set_thing(draft, party.id, party.map, keep.id, "seen")
    assert (names(draft)["Far Keep"], view_of(draft).land.terrain_name(far)) == (far, "")
    conceal(draft, party.id, the_map(draft), {far})
    assert "Far Keep" not in names(draft)


def test_a_gm_only_hex_passes_for_the_land_around_it(draft):
    paint(draft, the_map(draft).id, within(TOWER, 1), "plains")
    paint(draft, the_map(draft).id, [TOWER], "desert")
    add_to_key(draft, TOWER, "Landmark: A gallows")
    set_values(draft, the_map(draft), "secret", [TOWER], 1)
    for land in (view_of(draft).land, view_of(draft, all_land=True).land):
        assert (land.terrain_name(TOWER), land.things.notes) == ("Plains", ())
        assert [mark.name for mark in land.scene.marks] == ["The Heron"]
        assert land.terrain_name(HOME) == "Plains"


def test_a_road_crosses_a_gm_only_hex_but_none_leads_into_it(draft):
    west, east = Hex(HOME.q - 1, HOME.r), Hex(HOME.q + 1, HOME.r)
    add(draft, MapPath, kind="road", name="Through", hexes=(west, HOME, east))
    add(draft, MapPath, kind="trail", name="Into", hexes=(west, HOME))
    set_values(draft, the_map(draft), "secret", [HOME], 1)
    lines = {line.name: line.hexes for line in view_of(draft).land.scene.lines}
    assert lines["Through"] == (west, HOME, east) and "Into" not in lines
    assert "The Heron" not in view_of(draft).here.names


def test_a_lost_party_sees_a_gm_only_hex_in_its_disguise(draft):
    lost = lost_at(draft, Hex(10, 3))
    paint(lost, the_map(lost).id, within(Hex(10, 3), 1), "swamp")
    paint(lost, the_map(lost).id, [Hex(10, 3)], "desert")
    lost.put(the_party(lost).but(believed=Hex(20, 2)))
    learn(lost, the_party(lost), the_map(lost), {Hex(10, 3): VISITED})
    set_values(lost, the_map(lost), "secret", [Hex(10, 3)], 1)
    assert (view_of(lost).here.terrain, "Den" in names(lost)) == ("Swamp", False)


def fight_on(campaign, system):
    draft = Draft(campaign)
    run_through(draft, SeededRoller(Random(4)), against(count="2", system=system))
    return draft


@pytest.mark.parametrize("system", installed())
def test_a_hidden_foe_is_absent_and_a_covered_one_has_only_its_cover(qapp, draft, system):
    draft, roller = fight_on(draft, system), SeededRoller(Random(2))
    hidden, covered = roster(draft, open_fight(draft, ""))[-2:]
    staging.rename(draft, hidden.id, "CANARY", "")
    staging.set_hidden(draft, hidden.id, True)
    staging.rename(draft, covered.id, "CANARY chief", "Hooded man")
    for _ in range(25):
        view = view_of(draft, fight_owner=STAND_ALONE)
        assert "CANARY" not in repr(view.fight)
        assert [(it.token.name, it.health) for it in view.fight.fighters[4:]] == [("Hooded man", None)]
        if not (move := plain_move(draft, open_fight(draft, ""))):
            break
        run_through(draft, roller, move)
    assert not on_screen(view).isNull()
    assert "CANARY" not in "".join(wording(line, players=True) for _, line in draft.lines)


def test_a_hidden_foes_turn_does_not_show(qapp, draft):
    plain = fight_on(draft, "journey")
    fight, stalked, roller = open_fight(plain, ""), Draft(plain), SeededRoller(Random(1))
    run_through(stalked, roller, overrules.add.call(fight=fight.id, source="wolf", side="foes", hidden=True))
    wolf = roster(stalked, open_fight(stalked, ""))[-1]
    run_through(stalked, roller, overrules.set_gauge.call(fight=fight.id, who=wolf.id, gauge="tick", value=-5))
    assert system_named("journey").acting(stalked, fight) == wolf.id
    assert on_screen(view_of(stalked, fight_owner=STAND_ALONE)) == on_screen(view_of(plain, fight_owner=STAND_ALONE))


def foes_shown(campaign):
    fight = view_of(campaign, fight_owner=STAND_ALONE).fight
    return fight and sorted(it.token.name for it in fight.fighters if it.token.side == "foes")


@pytest.mark.parametrize("system", installed())
def test_an_ambush_shows_no_fight_and_the_numbers_never_show_a_gap(draft, system):
    run_through(draft, SeededRoller(Random(4)), against(count="4", system=system, hidden=True))
    ids = [who.id for who in roster(draft, open_fight(draft, "")) if who.side == "foes"]
    assert foes_shown(draft) is None
    staging.set_hidden(draft, ids[2], False)
    (kind,) = foes_shown(draft)
    assert not kind[-1].isdigit()
    staging.set_hidden(draft, ids[3], False)
    assert foes_shown(draft) == [f"{kind} 1", f"{kind} 2"]
    staging.reveal_all(draft, open_fight(draft, "").id)
    staging.set_hidden(draft, ids[2], True)
    assert foes_shown(draft) == [f"{kind} 1", f"{kind} 2", f"{kind} 3"]
    staging.rename(draft, ids[3], f"{kind} 2", "Hooded man")
    assert foes_shown(draft) == sorted([f"{kind} 1", f"{kind} 2", "Hooded man"])


def test_a_foe_who_vanishes_in_plain_sight_leaves_the_others_their_numbers(session, draft):
    with session.edit("Fight") as playing:
        run_through(playing, SeededRoller(Random(4)), against(count="3"))
        hero, *_, first, _, _ = roster(playing, open_fight(playing, ""))
        tell(playing, "strike", "deed", "{who} attacks {whom}.", first, hero, public="{who} attacks {whom}.")
    before = foes_shown(session.campaign)
    with session.edit("Hide") as playing:
        staging.set_hidden(playing, first.id, True)
    assert foes_shown(session.campaign) == before[1:]


@pytest.mark.parametrize("system", installed())
def test_someone_in_sight_always_seems_to_be_acting(draft, system):
    run_through(draft, roller := SeededRoller(Random(2)), against(count="6", system=system))
    staging.set_hidden(draft, (hidden := roster(draft, open_fight(draft, ""))[-1].id), True)
    its_turns = 0
    for _ in range(40):
        if not (move := plain_move(draft, fight := open_fight(draft, ""))):
            break
        if system_named(system).acting(draft, fight) == hidden:
            its_turns += 1
            assert view_of(draft, fight_owner=STAND_ALONE).fight.acting
        run_through(draft, roller, move)
    assert its_turns


def test_a_foe_hidden_or_covered_late_stays_so_in_the_journal_once_the_fight_is_over(session, draft):
    roller = SeededRoller(Random(4))

    def play(call):
        with session.edit("Play") as playing:
            run_through(playing, roller, call)

    play(against(count="1"))
    fight = open_fight(session.campaign, "").id
    play(overrules.add.call(fight=fight, source="wolf", side="foes", count="3"))
    *_, covered, hidden, removed = open_fight(session.campaign, "").combatants
    with session.edit("Hide") as playing:
        staging.set_hidden(playing, removed, True)
        staging.set_hidden(playing, hidden, True)
        staging.rename(playing, covered, "Wolf 1", "Big dog")
    play(overrules.remove.call(fight=fight, who=removed))
    play(close.call(fight=fight))
    told = [line.text for night in view_of(session.campaign, journal=True).nights for line in night.lines]
    assert "Big dog joins the fight." in told and "Wolf" not in "".join(told)


def journal_of(campaign):
    return "\n".join(line.text for night in view_of(campaign, journal=True).nights for line in night.lines)


@pytest.mark.parametrize("system", installed())
def test_a_foe_has_one_name_on_the_screen_and_in_the_journal(session, draft, system):
    def play(call):
        with session.edit("Play") as playing:
            run_through(playing, SeededRoller(Random(4)), call)

    play(against(count="1", system=system))
    fight = open_fight(session.campaign, "").id
    play(overrules.add.call(fight=fight, source="wolf", side="foes", count="2"))
    play(overrules.add.call(fight=fight, source="bandit", side="foes"))
    *_, hidden, _, renamed = open_fight(session.campaign, "").combatants
    with session.edit("Hide") as playing:
        staging.set_hidden(playing, hidden, True)
        staging.rename(playing, renamed, "Old man", "")
    assert foes_shown(session.campaign) == ["Bandit", "Old man", "Wolf"]
    during = journal_of(session.campaign)
    play(close.call(fight=fight))
    for told in during, journal_of(session.campaign):
        assert "Wolf joins the fight." in told and "Old man joins the fight." in told
        assert not re.search(r"(Wolf|Bandit) \d", told)


@pytest.mark.parametrize("removed", [False, True])
def test_an_ambush_that_is_never_sprung_leaves_no_trace(session, draft, removed):
    before = journal_of(session.campaign)
    with session.edit("Lie in wait") as playing:
        run_through(playing, roller := SeededRoller(Random(4)), against(count="1", hidden=True))
        fight = open_fight(playing, "")
        if removed:
            run_through(playing, roller, overrules.remove.call(fight=fight.id, who=fight.combatants[-1]))
    assert (foes_shown(session.campaign), journal_of(session.campaign)) == (None, before)
    with session.edit("Let them pass") as playing:
        run_through(playing, roller, close.call(fight=fight.id))
    assert journal_of(session.campaign) == before


def test_an_old_journal_keeps_its_foes_unnamed_and_loses_what_was_skipped(tmp_path):
    def line(template, public="", **facts):
        return {"template": template, "facts": facts, "public": public, "heading": False}

    def joins(name):
        return line("{who} joins.", "{who} joins.", who={"name": name, "cover": ""})

    def comes_to(name):
        return line("Room {number}: {name}", "The party comes to: {name}.", number=1, name=name)

    pages = [
        ("fight", [joins("CANARY 1"), joins("CANARY 2")]),
        ("fight", [
            line("The players' journal leaves out {who}.", who={"name": "CANARY 1", "cover": ""}),
            line("The players' journal calls {who} by its cover name.", who={"name": "CANARY 2", "cover": "A shape"}),
        ]),
        ("", [comes_to("CANARY")]),
        ("", [line("The GM draws again, in place of {name}.", name="CANARY"), comes_to("A ford")]),
    ]  # fmt: skip
    path = old_files.copied(old_files.FIXTURE, tmp_path)
    for number, (fight, lines) in enumerate(pages, 90_000_000):
        old_files.change(path, "journal", str(number), {"stamp": {"party": "", "fight": fight}, "lines": lines})
    with Session(path) as session:
        told = journal_of(session.campaign)
    assert told.endswith("A shape joins.\nThe party comes to: A ford.") and "CANARY" not in told


@pytest.mark.parametrize("kind", [Feature, Zone, MapPath])
def test_what_she_marks_as_more_secret_is_unknown_again(session, draft, kind):
    party = the_party(draft)
    with session.edit("Reveal") as changing:
        for thing in changing.all(kind):
            set_thing(changing, party.id, party.map, thing.id, "visited")
    with session.edit("Hide") as changing:
        for thing in changing.all(kind):
            changing.put(thing.but(name="CANARY", visibility="hidden"))
    assert "CANARY" not in repr(drawn(view_of(session.campaign)))
    with session.edit("Reveal") as changing:
        set_thing(changing, party.id, party.map, thing.id, "seen")
    with session.edit("Edit") as changing:
        changing.put(changing.get(kind, thing.id).but(tn=12))
    assert "CANARY" in repr(drawn(view_of(session.campaign)))
