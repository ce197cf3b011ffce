"""The room that a year of weekly play takes: in the campaign's file, and in its backups."""

import time
from random import Random
from unittest.mock import patch

from hexjourney.app.backups import Backups, backups_of, remove_unneeded_pictures
from hexjourney.app.campaigns import new_campaign
from hexjourney.app.folders import app_folder
from hexjourney.app.samples import stock_sample
from hexjourney.app.session import Session
from hexjourney.app.thinning import DAY, INTERVAL
from hexjourney.core.errors import Refusal
from hexjourney.core.kinds import all_kinds
from hexjourney.core.pictures import put_picture
from hexjourney.operations.fights import open_fight
from hexjourney.operations.runner import waiting
from hexjourney.travel.party import Party
from tests.benchmarks.measuring import Figure
from tests.endurance.playing import play_on
from tests.fighting import against

WEEKS = 50
WATCHES_A_NIGHT = 18
PICTURE_BYTES_A_WEEK = 10**6


class Night:
    """Plays the sample's party, which takes every fight, and is made whole at home whenever it can go no further."""

    def __init__(self, session):
        self.session = session
        self.party = session.campaign.all(Party)[0]
        self.fights = set()
        self._fresh = self._members_records(session.campaign)

    def _members_records(self, campaign):
        found = (campaign.find(kind, id) for kind in all_kinds().values() for id in self.party.members)
        return [record for record in found if record]

    def go_home(self):
        with self.session.edit("Home") as draft:
            for record in self._members_records(draft):
                draft.delete(type(record), record.id)
            for record in self._fresh:
                draft.put(record)
            draft.put(self.party.but(minute=draft.get(Party, self.party.id).minute))

    def fight_bandits(self):
        """A set piece each night, besides whatever the dice bring."""
        session = self.session
        while open_fight(session.campaign, self.party.id) or waiting(session.campaign, self.party.id):
            play_on(session, self.party.id, session.random)
        self.go_home()
        session.play(self.party.id, "Fight", against(characters=self.party.members, party=self.party.id))

    def play_a_watch(self):
        """Play on until the party's clock has moved."""
        session = self.session
        began = session.campaign.get(Party, self.party.id).minute
        while session.campaign.get(Party, self.party.id).minute < began + 60:
            try:
                play_on(session, self.party.id, session.random)
            except Refusal:
                self.go_home()
            if fight := open_fight(session.campaign, self.party.id):
                self.fights.add(fight.id)


def megabytes(folder):
    return sum(file.stat().st_size for file in folder.rglob("*") if file.is_file()) / 10**6


def measure(folder):
    path = folder / "year.hexj"
    with new_campaign(path) as draft:
        stock_sample(draft)
    empty = path.stat().st_size
    random = Random(1)
    night = None
    start = now = time.time()
    with patch("time.time", lambda: now):
        for week in range(WEEKS):
            now = start + week * 7 * DAY
            with Session(path, random) as session:
                night = night or Night(session)
                night.session = session
                backups = Backups(session.database)
                backups.take("On opening")
                with session.edit("Add a picture") as draft:
                    put_picture(draft, f"Week {week}", "png", random.randbytes(PICTURE_BYTES_A_WEEK))
                night.fight_bandits()
                for _ in range(WATCHES_A_NIGHT):
                    night.play_a_watch()
                    now += INTERVAL
                    assert backups.take("While working") is None
                backups.take("On closing")
            remove_unneeded_pictures()
    watches = WEEKS * WATCHES_A_NIGHT
    grown = path.stat().st_size - empty - WEEKS * PICTURE_BYTES_A_WEEK
    played = f"{watches} watches and {len(night.fights)} fights"
    yield Figure(f"The file, for each watch played, history included ({played})", grown / watches / 1000, "KB", 10)
    taken = megabytes(app_folder() / "backups") + megabytes(app_folder() / "pictures")
    yield Figure(f"The {len(backups_of(path))} backups left after that year, with 50 MB of pictures", taken, "MB", 200)
