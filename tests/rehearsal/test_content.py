"""The shipped creatures, tables and samples, as the sample party meets them."""

from hexjourney.app.samples import stock_sample
from hexjourney.app.snapshots import snapshot
from hexjourney.rehearsal.jobs import Job
from hexjourney.rehearsal.plans import obstacle_plan
from hexjourney.travel.party import Party
from hexjourney.world.obstacles import Obstacle
from hexjourney.world.tables import Table
from hexjourney.world.terrain import Terrain
from tests.fighting import PARTY

MILD = 2


def drawn_from(campaign, table_id):
    for entry in campaign.get(Table, table_id).entries:
        if entry.table:
            yield from drawn_from(campaign, entry.table)
        elif entry.obstacle:
            yield campaign.get(Obstacle, entry.obstacle)


def test_nothing_that_forces_a_fight_in_mild_terrain_is_a_likely_defeat(session, finish):
    campaign = snapshot(session.campaign)
    tables = {terrain.table for terrain in campaign.all(Terrain) if terrain.danger <= MILD and terrain.table}
    drawn = {each.id: each for id in tables for each in drawn_from(campaign, id) if each.kind == "creature"}
    # The rest can be parted from without a roll.
    forcing = [each for each in drawn.values() if each.reaction in ("hostile", "unfriendly", "rolled")]
    assert len(forcing) > 20
    for obstacle in forcing:
        plan = obstacle_plan(campaign, obstacle, None).but(characters=PARTY, surprised=("party",))
        assert finish(Job(campaign, [plan], 8, 1)).report().win.share >= 0.5, obstacle.name


def test_the_samples_first_fight_hurts_and_is_won(session, rehearse):
    with session.edit("Sample") as draft:
        stock_sample(draft)
    campaign = session.campaign
    road = next(each for each in campaign.all(Obstacle) if each.name == "Bandits on the road")
    report = rehearse(obstacle_plan(campaign, road, campaign.all(Party)[0]), 200).report()
    assert report.win.share > 0.97 and report.anyone_dead.share < 0.1
    assert min(each.health.mean for each in report.people) < 0.7
