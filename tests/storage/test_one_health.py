"""Format 1 could hold a character's harm in several rulebooks at once."""

import pytest

from hexjourney.app.session import Session
from hexjourney.characters.character import Character
from hexjourney.characters.sheets import sheets_of
from hexjourney.combat.health import body_of, health_named
from tests.health.bodies import RULEBOOKS, report
from tests.storage import old_files

HERO = "901"


def old_campaign(tmp_path, rulebook, *harms):
    """A hero with 10 hit points, 12 stamina, 20 wounds, and 10 each of vitality and wound points."""
    path = old_files.copied(old_files.FIXTURE, tmp_path)
    old_files.change(path, "combat_choice", "settings", {"system": rulebook})
    old_files.change(path, "character", HERO, {"name": "Hero", "ranks": {"constitution": 3, "health": 2}})
    old_files.change(path, "jorune_sheet", HERO, {"constitution": 12})
    old_files.change(path, "indivisible_sheet", HERO, {"wounds": 20})
    old_files.change(path, "opend20_sheet", HERO, {"vitality": 10, "wound_points": 10})
    for kind, fields in harms:
        old_files.change(path, kind, HERO, fields)
    return path


@pytest.mark.parametrize(
    ("rulebook", "worst", "before"),
    [
        ("journey", "Hit points 2/10 · 2 wounds", "Hit points 5/10"),
        ("jorune", "Stamina 3/12 · 2 wounds", "Stamina 6/12 · 1 wound"),
        ("indivisible", "Wounds 5/20", "Wounds 10/20"),
        ("opend20", "Vitality 0/10 · WP 5/10", "Vitality 0/10"),
    ],
)
def test_the_worse_health_counts_at_every_step_of_history(tmp_path, rulebook, worst, before):
    path = old_campaign(tmp_path, rulebook, ("harm", {"lost": 5}), ("indivisible_harm", {"lost": 15}))
    with Session(path) as session:
        campaign = session.campaign
        assert report(campaign, HERO).summary == worst
        assert [name for name in RULEBOOKS if campaign.find(health_named(name).HARM, HERO)] == [rulebook]
        assert sheets_of(campaign, campaign.get(Character, HERO)).keys() == set(RULEBOOKS)
        session.undo()
        assert report(campaign, HERO).summary == before
        session.undo()
        assert report(campaign, HERO).share == 1
        session.redo()
        session.redo()
        assert report(campaign, HERO).summary == worst


@pytest.mark.parametrize("rulebook", RULEBOOKS)
@pytest.mark.parametrize(
    "harms",
    [
        [("harm", {"lost": 10, "wounds": 1, "unconscious": True})],
        [("jorune_harm", {"wounds": [{"grade": "critical", "stamina": 16}]}), ("harm", {"laid_up": "jorune"})],
    ],
)
def test_whoever_was_down_in_any_rulebook_is_down_by_the_campaigns_own(tmp_path, rulebook, harms):
    with Session(old_campaign(tmp_path, rulebook, *harms)) as session, session.edit("Settle") as draft:
        hero = draft.get(Character, HERO)
        health_named(rulebook).settle(draft, body_of(draft, hero))
        assert report(draft, HERO).state and report(draft, HERO).gauges[0].value == 0
