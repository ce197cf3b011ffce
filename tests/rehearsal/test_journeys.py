import pytest

from hexjourney.app.samples import SAMPLES, stock_sample
from hexjourney.app.session import Session
from hexjourney.app.snapshots import snapshot
from hexjourney.characters.character import Character
from hexjourney.characters.creatures import Group
from hexjourney.characters.harm import Harm
from hexjourney.combat.fight import STAND_ALONE
from hexjourney.core.errors import Refusal
from hexjourney.core.journal import Page, wording
from hexjourney.core.kinds import all_kinds
from hexjourney.core.manifests import installed
from hexjourney.operations.runner import waiting
from hexjourney.rehearsal.journeys import journey_plan
from hexjourney.rehearsal.plans import FightPlan
from hexjourney.rehearsal.trial_runner import unneeded_kinds
from hexjourney.rehearsal.trials import Trials, dice_for
from hexjourney.rulebooks.journey.travel.depth import DepthChoice
from hexjourney.rulebooks.journey.travel.energy import Vigour
from hexjourney.rulebooks.journey.travel.forecast import forecast
from hexjourney.rulebooks.journey.travel.hours import WATCH_MINUTES
from hexjourney.rulebooks.journey.travel.party import JourneyParty
from hexjourney.rulebooks.journey.travel.readings import EnergyReading
from hexjourney.rulebooks.journey.travel.trek import JourneyHabits
from hexjourney.travel.knowledge import Knowledge
from hexjourney.travel.party import Party
from hexjourney.world.maps import HexMap
from tests.fighting import PARTY
from tests.journey_records import journey_harm


def trip(session, sample, goal, **more):
    with session.edit("Sample") as draft:
        stock_sample(draft, SAMPLES[sample])
    party = session.campaign.all(Party)[0]
    number = session.campaign.get(HexMap, party.map).numbered
    hexes = {name: number(*more.pop(name)) for name in ("start", "via") if name in more}
    habits = {name: more.pop(name) for name in JourneyHabits.model_fields if name in more}
    plan = JourneyHabits.changed(journey_plan(session.campaign, party, party.map), **habits)
    return plan.but(goal=number(*goal), **hexes, **more)


class InPlay:
    """Plays every call through the session, which saves it, and answers every prompt."""

    def __init__(self, session, owner, policy):
        self.session, self.campaign, self.owner, self.policy = session, session.campaign, owner, policy

    def run(self, call):
        self.session.play(self.owner, "Act", call)
        while run := waiting(self.campaign, self.owner):
            prompt = run.prompt
            options = [option for option in prompt.options if not option.reason]
            self.session.answer(
                self.owner, self.policy(prompt.question, prompt.role, prompt.actor, options) if options else ""
            )

    def edit(self, change):
        with self.session.edit("Edit") as draft:
            change(draft)


def assert_replays(session, plan, number, owner):
    source = Trials(snapshot(session.campaign, [*unneeded_kinds(session.campaign, plan), Page]), plan)
    rehearsed = source.runner(7, number)
    trial = source.play_on(rehearsed, 7, number)
    with Session(None, dice_for(7, number)) as played:
        with played.edit("Start") as draft:
            for record in (record for kind in all_kinds().values() for record in source.start.all(kind)):
                draft.put(record)
        assert source.play_on(InPlay(played, owner, source.policy), 7, number) == trial
        harms = [kind for name, kind in all_kinds().items() if name.endswith("harm")]
        for kind in Character, Harm, Vigour, Party, JourneyParty, Knowledge, EnergyReading, *harms:
            assert played.campaign.all(kind) == rehearsed.campaign.all(kind)
        journal = [wording(line) for page in played.campaign.all(Page) for line in page.lines]
        assert journal == [wording(line) for line in source.log(7, number)]
    return trial


@pytest.mark.parametrize("system", installed())
def test_a_rehearsed_fight_replays_through_the_play_runner(session, system):
    plan = FightPlan(characters=PARTY, groups=(Group(creature="bandit", count="d2+2"),), system=system)
    assert assert_replays(session, plan, 20, STAND_ALONE).turns > 4


def test_a_rehearsed_journey_replays_through_the_play_runner(session):
    plan = trip(session, 0, (14, 9), creatures="fight")
    trial = assert_replays(session, plan, 1, plan.party)
    assert trial.ending == "arrived" and any(result for _, _, result in trial.met)


def test_an_uneventful_trial_matches_the_forecast(session, rehearse):
    plan = trip(session, 0, (9, 9), start=(7, 9))
    job = rehearse(plan, 10)
    party, route, minutes = job.sources[0].itinerary
    expected = forecast(session.campaign, party, route)
    trial = job.trials()[job.ranked("best")]
    assert trial.minutes == minutes == expected.watches * WATCH_MINUTES
    assert [min(each.levels) for each in trial.people] == list(expected.lowest.values())
    assert all(low <= middle <= high for low, middle, high in job.report().people[0].levels)


def test_water_and_load_decide_a_desert_crossing(session, rehearse):
    plan = trip(session, 1, (6, 7), restock=False)
    dry, wet, laden = (rehearse(plan.but(**load), 10).report() for load in ({"water": 0}, {"water": 9}, {"cargo": 6}))
    assert dry.troubles["out_of_water"].share == 1 and wet.troubles["out_of_water"].share <= 0.1
    assert laden.troubles["exhausted"].share > wet.troubles["exhausted"].share


def test_a_route_by_way_of_a_hex_goes_there_and_back(session, rehearse):
    job = rehearse(trip(session, 1, (2, 5), via=(4, 5)), 3)
    assert job.report().hexes == 4 and all(trial.minutes >= 4 * WATCH_MINUTES for trial in job.trials().values())


@pytest.mark.parametrize("depth", ["lacking", "shallow", "deep"])
def test_a_journey_is_rehearsed_at_the_campaigns_depth(session, rehearse, depth):
    plan = trip(session, 0, (12, 9))
    with session.edit("Depth") as draft:
        draft.put(DepthChoice(depth=depth))
        journey_harm(id="ansa", lost=10, down=True).put(draft)
    report = rehearse(plan, 3).report()
    assert report.arrived.share == 1 and bool(report.obstacles.mean) == (depth == "deep")


@pytest.mark.parametrize(
    ("goal", "more", "reason"),
    [
        ((1, 10), {}, "boat|No route|no way"),
        ((2, 5), {}, "at 0205 already"),
        ((4, 5), {"cargo": 90}, "more than an Endurance"),
        ((4, 5), {"routine": ("camp",) * 6}, "no watch of travel"),
    ],
)
def test_an_impossible_journey_says_why(session, rehearse, goal, more, reason):
    with pytest.raises(Refusal, match=reason):
        rehearse(trip(session, 1, goal, **more), 1)
