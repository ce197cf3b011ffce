import pytest

from hexjourney.characters.inventory import give
from hexjourney.characters.items import Item
from hexjourney.combat.fight import roster
from hexjourney.core.errors import Refusal
from hexjourney.core.hexes import neighbour
from hexjourney.operations import fights
from hexjourney.rulebooks.journey.travel import procedures
from hexjourney.rulebooks.journey.travel.energy import Vigour
from hexjourney.rulebooks.journey.travel.hours import start_of
from hexjourney.rulebooks.journey.travel.land import JourneyEffect
from hexjourney.rulebooks.journey.travel.meetings import choices
from hexjourney.rulebooks.journey.travel.watch import Watch, open_watch
from hexjourney.travel.holders import stock
from hexjourney.world.features import Edge
from hexjourney.world.obstacles import Effect, Obstacle
from hexjourney.world.tables import Entry, Table
from hexjourney.world.terrain import Terrain
from hexjourney.world.zones import Zone
from tests.journey_records import Health, health_of
from tests.travelling import HOME, NORTH, SOUTH, Dice, Land, seeded, walker, watch_of

NEXT = neighbour(HOME, SOUTH)
WORLD_ROLL = "The world against Awareness"


def facing(obstacle, dice=None, people=None):
    """A party that has walked into a zone which holds this obstacle."""
    land = Land("farmland", people)
    land.set(minute=start_of(3))
    id = obstacle if isinstance(obstacle, str) else land.draft.put(obstacle).id
    land.zone("pass", NEXT, bars=(NORTH,), obstacles=(id,))
    land.take("travel", dice, side=SOUTH)
    return land


def meeting(land):
    return open_watch(land.draft, land.id).meeting


def open_choices(land):
    return [option.id for option in choices(land.draft, land.party) if not option.reason]


def test_the_cliffs_of_insanity():
    land = facing("cliff", people=[walker("ada", load=5.9, pools={"vitality": "d8+d6"})])
    land.meet("average:ada")
    climb = meeting(land).climbs["ada"]
    assert (climb.checks, climb.spent, climb.dry_after) == (12, 24, 7)
    assert land.draft.get(Vigour, "ada") == Vigour(id="ada", energy=0, exhaustion=10)


def test_a_fall_hurts_and_loses_half_and_the_party_may_turn_back():
    land = facing("cliff", people=[walker("ada", "d6+d4")])
    assert "average" not in open_choices(land)
    land.meet("push", Dice(Climb=[9, 6, 8, 3], Hit_points=4))
    climb = meeting(land).climbs["ada"]
    assert (climb.progress, climb.falls, climb.checks, health_of(land.draft, "ada").lost) == (8, 1, 4, 4)
    land.meet("back")
    assert (land.party.hex, watch_of(land.party), open_watch(land.draft, land.id)) == (HOME, 4, None)


def test_a_rope_or_an_assist_lowers_the_tn_and_hauling_the_cost():
    land = facing("cliff", people=[walker("ada", "d6+d4", load=6), walker("bo")])
    with pytest.raises(Refusal, match="average of 6 is below"):
        land.meet("average:ada")
    land.meet("assist:ada")
    land.meet("haul")
    land.meet("average:ada")
    assert meeting(land).climbs["ada"].spent == 2 + 14
    assert "rope" not in open_choices(land)
    land.draft.put(give(walker("bo").shared, land.draft.get(Item, "rope")))
    land.meet("rope")
    land.meet("roll:bo", Dice(Climb=5))
    assert meeting(land).climbs["bo"].progress == 5


def test_collapse_on_a_climb_is_judged_at_the_end():
    land = facing("cliff", people=[walker("ada", load=9)])
    land.meet("average")
    assert not land.draft.get(Vigour, "ada").collapsed
    land.meet("on")
    assert land.draft.get(Vigour, "ada").collapsed
    assert land.party.hex == NEXT


@pytest.mark.parametrize(("top", "side", "tn"), [(NEXT, NORTH, 7), (HOME, SOUTH, 5)])
def test_a_cliff_edge_is_climbed_before_the_party_is_across(top, side, tn):
    land = Land("farmland")
    land.draft.put(Edge(id="e", map=land.map_id, hex=top, side=side, kind="cliff"))
    land.take("travel", side=SOUTH)
    assert (meeting(land).obstacle.tn, land.party.hex) == (tn, HOME)


def test_a_hazard_strikes_only_if_the_world_is_higher_and_can_cost_time():
    slide = Obstacle(
        id="o",
        name="Slide",
        kind="hazard",
        skill="climb",
        effect=JourneyEffect.changed(Effect(), energy="3", watches=2),
    )
    assert open_choices(facing(slide, Dice(Awareness=6, **{WORLD_ROLL: 6})))[0] == "on"
    land = facing(slide, Dice(Awareness=6, **{WORLD_ROLL: 7}), [walker("ada"), walker("bo")])
    assert open_choices(land) == ["face"]
    land.meet("face", Dice(Climb=[6, 7]))
    land.meet("on")
    assert (watch_of(land.party), [land.draft.get(Vigour, id).energy for id in ("ada", "bo")]) == (6, [5, 8])


def test_a_static_discovery_is_made_once():
    land = facing(Obstacle(id="o", name="Cache", kind="discovery", effect=Effect(rations="3")))
    land.meet("take")
    land.take("travel", side=NORTH)
    assert (stock(land.draft, land.party, "ration"), open_watch(land.draft, land.id)) == (3, None)


def test_a_failed_sneak_lets_creatures_react_and_a_parley_can_calm_them():
    land = Land("forest")
    land.run(procedures.overrule_obstacle, Dice(Distance=7), how="insert", obstacle="bandits")
    assert (meeting(land).feet, open_choices(land)) == (70, ["avoid", "ambush", "parley", "fight", "flee"])
    land.meet("avoid", Dice(Cunning=6, Awareness=6))
    assert open_choices(land) == ["parley", "fight", "flee"]
    land.meet("parley", Dice(Parley=4))
    assert (meeting(land).reaction, open_choices(land)) == ("wary", ["pass", "fight", "flee"])
    land.meet("pass")
    assert (watch_of(land.party), open_watch(land.draft, land.id)) == (2, None)


def surprised(land):
    return {(who.side, who.surprised) for who in roster(land.draft, fights.open_fight(land.draft, land.id))}


def test_surprise_carries_into_the_fight():
    land = facing("bandits", Dice(Awareness=2))
    land.draft.put(Vigour(id="ada", energy=5, exhaustion=4))
    procedures.meet(land.draft, Dice(), party=land.id, choice="fight")
    assert surprised(land) == {("party", True), ("foes", False)}
    assert roster(land.draft, fights.open_fight(land.draft, land.id))[0].speed_penalty == 1
    land = facing("bandits")
    procedures.meet(land.draft, Dice(Awareness=2), party=land.id, choice="ambush")
    assert surprised(land) == {("party", False), ("foes", True)}


def test_sleepers_start_a_fight_surprised():
    land = Land("plains", [walker("ada"), walker("bo")], wild=True)
    land.set_own(sentry="bo")
    land.take("camp", Dice(Room=1))
    land.run(procedures.overrule_obstacle, how="insert", obstacle="bandits")
    procedures.meet(land.draft, Dice(), party=land.id, choice="fight")
    party = roster(land.draft, fights.open_fight(land.draft, land.id))[:2]
    assert [who.surprised for who in party] == [True, False]


def test_a_won_fight_costs_energy_by_the_minute_and_clears_the_lair():
    land = facing("bandits", people=[walker("ada", load=3)])
    land.run(procedures.return_from_fight, seconds=61, result="won")
    assert (land.draft.get(Vigour, "ada").energy, land.draft.get(Zone, "pass").cleared) == (12 - 4 - 3, True)
    land.take("travel", side=NORTH)
    assert open_watch(land.draft, land.id) is None


def test_fleeing_what_holds_the_way_leads_back():
    land = facing("bandits")
    land.meet("parley")
    land.meet("flee", Dice(Mobility=[9, 3]))
    assert (land.party.hex, watch_of(land.party)) == (HOME, 4)
    assert "Energy spent on running: Ada 1." in land.journal()


def test_an_unnoticed_party_turns_back_with_no_roll():
    land, dice = facing("bandits"), Dice()
    land.meet("back", dice)
    assert (land.party.hex, watch_of(land.party), [what for _, what in dice.asked]) == (HOME, 4, ["Weather check"])


def test_the_gm_can_insert_redraw_and_skip():
    land = Land("forest", wild=True)
    land.zone("pass", NEXT, bars=(NORTH,), obstacles=("cliff",))
    land.take("travel", side=SOUTH)
    land.run(procedures.overrule_obstacle, how="insert", obstacle="bandits")
    land.run(procedures.overrule_obstacle, seeded(1), how="redraw")
    assert meeting(land).obstacle.id != "bandits"
    land.run(procedures.overrule_obstacle, how="skip")
    assert meeting(land).obstacle.id == "cliff"
    land.run(procedures.overrule_obstacle, how="skip")
    assert [room.outcome for room in land.draft.get(Watch, land.id).rooms][:2] == ["skipped", "skipped"]


def test_whoever_is_felled_stays_down_until_a_later_watch():
    land = facing("cliff", people=[walker("ada"), walker("bo")])
    land.meet("roll:ada", Dice(Climb=2, Hit_points=12, Stay_conscious=2, Bleeding=5))
    land.meet("back")
    assert health_of(land.draft, "ada") == Health(lost=12, wounds=3, down=True)
    land.take("scout")
    assert health_of(land.draft, "ada") == Health(lost=10, wounds=3)


def test_a_gap_in_a_table_is_named_and_rolled_past():
    land = Land("forest", wild=True)
    entries = Entry(text="Crows", low=1, high=3), Entry(text="Owls", low=5, high=6)
    land.draft.put(Table(id="forest", name="Woods", dice="d6", entries=entries))
    land.take("rest", Dice(Room=1, Woods=[4, 5]))
    assert "gap" in land.journal()
    assert meeting(land).obstacle.name == "Owls"


@pytest.mark.parametrize(("distance", "awareness", "feet"), [(7, 2, 30), (2, 2, 20), (7, 12, 70)])
def test_an_ambush_that_works_closes_in(distance, awareness, feet):
    land = Land("forest")
    land.run(procedures.overrule_obstacle, Dice(Distance=distance), how="insert", obstacle="bandits")
    land.meet("ambush", Dice(Cunning=6, Awareness=awareness))
    assert meeting(land).feet == feet


def test_taking_averages_names_whom_it_would_collapse():
    land = facing("cliff", people=[walker("ada", pools={"vitality": "2d12"}), walker("bo", pools={"vitality": "d4"})])
    detail = next(option.detail for option in choices(land.draft, land.party) if option.id == "average")
    assert detail.lower().endswith("it would collapse bo, before the watch's own cost.")
    land.meet("average")
    land.meet("on")
    assert [land.draft.get(Vigour, id).collapsed for id in ("ada", "bo")] == [False, True]


@pytest.mark.parametrize("how", ["skip", "redraw"])
@pytest.mark.parametrize("kind", ["creature", "hazard", "composite", "discovery", "text"])
def test_a_skipped_or_redrawn_obstacle_leaves_the_players_no_trace(kind, how):
    def journal(first):
        land = Land("farmland")
        table = land.draft.put(Table(id="own", name="Own", entries=(Entry(obstacle="cliff"),)))
        land.draft.put(land.draft.get(Terrain, "farmland").but(table=table.id))
        if first:
            land.draft.put(Obstacle(id="first", name="CANARY", kind=kind))
            land.run(procedures.overrule_obstacle, how="insert", obstacle="first")
            land.run(procedures.overrule_obstacle, how=how)
        if not open_watch(land.draft, land.id):
            land.run(procedures.overrule_obstacle, how="insert", obstacle="cliff")
        land.meet("round")
        land.meet("back")
        return land.journal(players=True)

    assert journal(True) == journal(False)
    assert journal(True).count("The party comes to") == 1
