"""Derived values follow what they read, on the open campaign, drafts and snapshots."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from random import Random

import numpy as np
import pytest

from hexjourney.core import layers
from hexjourney.core.campaign import Snapshot, derived
from hexjourney.core.draft import Draft
from hexjourney.core.hexes import Bounds, Hex
from hexjourney.core.layers import Chunk
from hexjourney.world.features import Label

calls = Counter()


def label(id, map="north", text="a"):
    return Label(id=id, map=map, hex=Hex(0, 0), text=text)


@derived
def text_of(campaign, id):
    calls["text_of"] += 1
    found = campaign.find(Label, id)
    return found.text if found else None


@derived
def texts_on(campaign, map):
    calls["texts_on"] += 1
    return [each.text for each in campaign.tagged(Label, map)]


@derived
def count(campaign):
    return len(campaign.all(Label))


@derived
def neighbours_of(campaign, id):
    """Which list it reads depends on a record."""
    found = campaign.find(Label, id)
    return (text_of(campaign, id), texts_on(campaign, found.map)) if found else count(campaign)


@derived
def texts_without(campaign, id):
    """It reads through a draft of its own."""
    draft = Draft(campaign)
    draft.delete(Label, id)
    return texts_on(draft, "north")


IDS = "abcd"
QUESTIONS = [
    *((function, id) for function in (text_of, neighbours_of, texts_without) for id in IDS),
    (texts_on, "north"),
    (texts_on, "south"),
    (count,),
]


@pytest.mark.parametrize("seed", range(8))
def test_after_any_writes_at_any_level_each_answer_is_what_a_new_copy_gives(session, seed):
    random = Random(seed)
    levels = [session.campaign]

    def write(draft):
        id = random.choice(IDS)
        if random.random() < 0.3:
            draft.delete(Label, id)
        else:
            draft.put(label(id, random.choice(("north", "south")), random.choice("xyz")))

    for _ in range(150):
        campaign = random.choice(levels)
        luck = random.random()
        if luck < 0.15:
            levels = [*levels[: levels.index(campaign) + 1], Draft(campaign)]
        elif luck < 0.2:
            session.undo()
        elif campaign is session.campaign:
            with session.edit("Write") as draft:
                write(draft)
        else:
            write(campaign)
        for function, *arguments in random.sample(QUESTIONS, 5):
            asked = random.choice(levels)
            assert function(asked, *arguments) == function(Snapshot(asked.all(Label)), *arguments)


def test_a_write_spoils_only_what_read_its_record_or_its_list(session):
    with session.edit("Write") as draft:
        draft.put(label("a"))
    text_of(session.campaign, "a"), texts_on(session.campaign, "north")
    calls.clear()
    with session.edit("Elsewhere") as draft:
        draft.put(label("b", "south"))
        assert (text_of(draft, "a"), texts_on(draft, "north")) == ("a", ["a"])
    assert (text_of(session.campaign, "a"), texts_on(session.campaign, "north")) == ("a", ["a"])
    assert not calls


def test_drafts_share_what_none_of_their_writes_went_into():
    base = Snapshot([label("a")])
    calls.clear()
    for _ in range(3):
        draft = Draft(base)
        draft.put(label("b", "south"))
        assert texts_on(draft, "north") == ["a"]
    assert calls == {"texts_on": 1}


def test_a_recording_holds_the_reads_behind_a_value_that_was_already_known(session):
    texts_on(session.campaign, "north")
    reads, changes = set(), []
    with session.campaign.recording(reads):
        texts_on(session.campaign, "north")
    session.listeners.append(changes.append)
    for map in "south", "north", "south", "east":
        with session.edit("Move") as draft:
            draft.put(label("a", map))
    assert [change.touches(reads) for change in changes] == [False, True, True, False]


def test_threads_on_one_snapshot_keep_their_drafts_apart():
    base = Snapshot([label("a"), label("b")])

    def work(number):
        draft = Draft(base)
        for step in range(200):
            draft.put(label("b", text=f"{number} {step}"))
            assert neighbours_of(draft, "a") == ("a", ["a", f"{number} {step}"])

    with ThreadPoolExecutor(4) as threads:
        list(threads.map(work, range(4)))
    assert texts_on(base, "north") == ["a", "a"]


def test_a_value_cannot_go_on_reading_the_campaign():
    lazy = derived(lambda campaign: (campaign.find(Label, id) for id in IDS))
    with pytest.raises(AttributeError):
        list(lazy(Snapshot()))


def test_an_assembled_layer_is_what_reading_it_gives():
    random, area, draft = Random(1), Bounds(-5, -5, 140, 90), Draft(Snapshot())
    assembler = layers.Assembler(area)
    for _ in range(30):
        painted = Bounds(random.randint(-70, 150), random.randint(-70, 100), 130, 130)
        layers.write(draft, "land", painted, random.randrange(2))
        chunks = {chunk.id: chunk for chunk in draft.tagged(Chunk, "land")}
        assert np.array_equal(assembler.assemble(chunks), layers.read(draft, "land", area))
