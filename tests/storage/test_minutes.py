"""Format 1 counted watches. Nothing moves in time when it is opened."""

import json
from random import Random

from hexjourney.app.session import Session
from hexjourney.combat.fight import Fight
from hexjourney.core.calendar import Reminder, date_text
from hexjourney.core.journal import Page
from hexjourney.operations.runner import Run
from hexjourney.travel.party import Party
from tests.storage import old_files


def old_records(path, kind):
    return {id: json.loads(body) for (each, id), body in old_files.stored(path).items() if each == kind}


def test_parties_reminders_stamps_and_calls_keep_their_time(tmp_path):
    path = old_files.copied(old_files.FIXTURE, tmp_path)
    id = min(old_records(path, "party"))
    times = {"watch": 63, "haven_watch": 20, "rested": 4, "roamed": 1, "acclimated": 65, "acclimation": 2}
    old_files.change(path, "party", id, times)
    old_files.change(path, "reminder", "now", {"text": "The fair", "watch": 63})
    old_files.change(path, "reminder", "soon", {"text": "The debt", "watch": 64})
    call = {"procedure": "jorune.use_launtra", "arguments": {"who": "ansa", "party": id, "watch": 63}}
    old_files.change(path, "run", "care", {"action": "1", "label": "Launtra", "origin": call, "call": call})
    stamped = {Page: old_records(path, "journal"), Fight: old_records(path, "fight")}
    with Session(path, Random(1)) as session:
        campaign = session.campaign
        party = campaign.get(Party, id)
        assert date_text(campaign, party.minute) == "Afternoon, 11 Early Spring, year 2"
        assert {party.days_out(member) for member in party.members} == {7}
        assert (party.rested, party.roamed) == (960, 240)
        assert (party.condition("acclimated"), party.conditions[0].minutes_left) == (2, 480)
        assert campaign.get(Reminder, "soon").minute == party.minute + 240
        assert {"now", "soon"} & set(party.reminded) == {"now"}
        assert campaign.get(Run, "care").call.arguments["minute"] == party.minute
        for kind, records in stamped.items():
            for record_id, fields in records.items():
                watch = fields["stamp"]["watch"]
                assert campaign.get(kind, record_id).stamp.minute == (None if watch is None else watch * 240)
