"""Format 1 had only the wording of its lines and prompts. They open with keys and roles."""

import json
from random import Random

import pytest

from hexjourney.app.session import Session
from hexjourney.core.journal import Page
from hexjourney.migrations.chain import steps_from
from hexjourney.migrations.converter import Converter
from hexjourney.operations.runner import Run
from hexjourney.storage.store import NEWS
from tests.storage import old_files


@pytest.fixture(params=["fixture", "five-days.hexj", "cliff-and-split.hexj"])
def old(request, tmp_path):
    name = request.param
    source = old_files.FIXTURE if name == "fixture" else request.getfixturevalue("samples") / "format-1" / name
    return old_files.copied(source, tmp_path)


def test_every_line_is_known_and_keeps_its_words_and_its_place_as_a_heading(old):
    pages = [json.loads(body) for (kind, _), body in sorted(old_files.stored(old).items()) if kind == "journal"]
    before = [(line["template"], line["heading"]) for page in pages for line in page["lines"]]
    with Session(old, read_only=True) as session:
        lines = [line for page in session.campaign.all(Page) for line in page.lines]
    assert [(line.template, line.heading) for line in lines] == before
    assert [line.template for line in lines if line.key == "unknown"] == []


def test_a_waiting_roll_keeps_its_answers_and_goes_on_where_it_was(tmp_path):
    with Session(old_files.copied(old_files.FIXTURE, tmp_path), Random(1)) as session:
        (run,) = (run for run in session.campaign.all(Run) if run.prompt)
        assert not session.campaign.bookmark(NEWS)
        assert (run.prompt.question, run.prompt.role) == ("check:dodge", "defence")
        attack, defence = run.answers
        assert (attack.prompt.question, defence.choice, defence.prompt.options[0].role) == (
            "attack",
            "dodge",
            "defence",
        )
        assert session.answer(run.id, "").answers[:2] == run.answers


def converted(kind, fields, **tables):
    records = {("table", id): json.dumps({"id": id, "name": name}) for id, name in tables.items()}
    records[kind, "1"] = json.dumps({"id": "1", **fields})
    return json.loads(Converter(steps_from(1)).apply(records)[kind, "1"])


@pytest.mark.parametrize(
    ("template", "facts", "key", "role"),
    [
        ("{watch}, {date}: {title}", {"title": "Camp"}, "watch.rests", "lull"),
        ("{watch}, {date}: {title}", {"title": "Forage"}, "watch.begins", "scene"),
        ("{result} after {seconds} seconds", {"result": "The party flees"}, "fight.ends:fled", "scene"),
        ("{who} falls unconscious.", {}, "journey.falls", "casualty"),
        ("Energy: {n0a} {n0b}{n0c}, {n1a} {n1b}{n1c}.", {}, "energy.levels", "routine"),
        ("Note: {part0}", {"note page": "1", "typed": "Hm"}, "note", "note"),
        ("Written by hand.", {}, "unknown", "deed"),
    ],
)
def test_a_line_gets_its_key_and_role(template, facts, key, role):
    line = {"template": template, "facts": facts, "public": "", "heading": False}
    (new,) = converted("journal", {"stamp": {}, "lines": [line]})["lines"]
    assert (new["key"], new["role"]) == (key, role)


def test_answers_are_counted_again_by_question():
    def prompt(kind, what, time):
        return {"key": f"0/world/{what}/{time}", "kind": kind, "what": what, "actor": ["world", "", "world"]}

    asked = [
        prompt("roll", "Fen/Marsh", 1),
        prompt("roll", "How many (Wolf)", 1),
        prompt("roll", "How many (Rat)", 1),
        prompt("choice", "Which way?", 2),
    ]
    call = {"procedure": "watch.take", "arguments": {}}
    run = {"origin": call, "call": call, "answers": [{"prompt": each} for each in asked], "prompt": asked[2]}
    new = converted("run", run, fen="Fen/Marsh")
    keys = [answer["prompt"]["key"].removeprefix("0/world/") for answer in new["answers"]]
    assert keys == ["table:fen/1", "how_many/1", "how_many/2", "rooms.way/2"]
    assert new["prompt"]["key"] == "0/world/how_many/2"
