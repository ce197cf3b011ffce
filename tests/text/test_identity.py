"""What a party knows of marked lines, through every way of changing them."""

from itertools import pairwise, takewhile
from random import Random

import pytest

from hexjourney.app.restoring import deleted_records, restore_record
from hexjourney.core.hexes import Bounds, Hex
from hexjourney.operations.revealing import reveal
from hexjourney.presentation.players.things import known_things
from hexjourney.travel.knowledge import SEEN, find_things, knowledge_of, learn, reconcile, set_thing
from hexjourney.travel.locality import locality_at
from hexjourney.travel.party import Party
from hexjourney.travel.roster import make_party
from hexjourney.travel.sharing import share_knowledge
from hexjourney.travel.sight import findables, look_around
from hexjourney.world import clips
from hexjourney.world.features import Feature, HexKey, MapPath
from hexjourney.world.keys import key_at, put_key, things_at
from hexjourney.world.map_editing import renumber
from hexjourney.world.maps import new_map, set_values
from hexjourney.world.tables import Table
from hexjourney.world.zone_editing import links_at, put_links
from hexjourney.world.zones import Link, Zone
from tests.fighting import PARTY
from tests.spoilers import HOME, add, the_map, the_party

NEAR = Hex(6, 2)
FAR = Hex(9, 2)


class Gm:
    """A GM and a party that has seen HOME and NEAR."""

    def __init__(self, session):
        self.session = session
        self.campaign = session.campaign
        self.map = the_map(self.campaign)
        with self.edit() as draft:
            self.party = make_party(draft, "The party", PARTY, self.map.id, HOME)
            reveal(draft, self.party.id, self.map, [HOME, NEAR], SEEN)

    def edit(self):
        return self.session.edit("Edit")

    def write(self, *texts, at=HOME):
        for text in texts:
            with self.edit() as draft:
                put_key(draft, key_at(draft, self.map.id, at).but(text=text))

    def tell(self, *indices, at=HOME, grade="seen"):
        with self.edit() as draft:
            for index in indices:
                set_thing(draft, self.party.id, self.map.id, things_at(draft, self.map.id, at)[index].id, grade)

    def play(self):
        with self.edit() as draft:
            draft.log("test", "deed", "A watch passes.")

    def known(self, party=None):
        return [note.text for note in known_things(self.campaign, party or self.party.id, self.map.id, False).notes]

    def area(self, at):
        return clips.Area.box(self.map.layout, Bounds(*self.map.layout.to_grid(*at), 1, 1))

    def move(self, start, end):
        with self.edit() as draft:
            clips.move(draft, the_map(draft), self.area(start), Hex(end.q - start.q, end.r - start.r))


@pytest.fixture
def gm(session):
    return Gm(session)


def keystrokes(old, new):
    """Each state on the way from one text to another, by Backspace and typing where they differ."""
    head = len(list(takewhile(lambda pair: pair[0] == pair[1], zip(old, new, strict=False))))
    tail = 0
    while tail < min(len(old), len(new)) - head and old[-1 - tail] == new[-1 - tail]:
        tail += 1
    rest = old[len(old) - tail :]
    erased = [old[:end] + rest for end in range(len(old) - tail - 1, head - 1, -1)]
    return erased + [new[:end] + rest for end in range(head + 1, len(new) - tail + 1)]


MILL = "Hidden 9: The old mill. Rooks nest in its sails."
# The first line of the first text is known. Then come her edits, and what the party knows after them.
EDITS = {
    "reword": ([MILL, "Hidden 9: The old mill. It burned down."], ["The old mill. It burned down."]),
    "rename": ([MILL, "Hidden 9: A windpump. Rooks nest in its sails."], ["A windpump. Rooks nest in its sails."]),
    "spelling": (["Hidden: Trapdor", "Hidden: Trapdoor"], ["Trapdoor"]),
    "tn and comment": (["Hidden 9: Door", "Hidden 12: Door", "Hidden 12: Door %%oak%%"], ["Door"]),
    "less secret": (["Secret: Gold. Lots.", "Hidden 8: Gold. Lots."], ["Gold. Lots."]),
    "more secret": (["Landmark: A tower.", "Secret: A tower.", "Secret: A tower. It is an illusion."], []),
    "more secret at once": (["Landmark: A tower.", "Secret: A tower. It is an illusion."], []),
    "replace": ([MILL, "Hidden 9: A lich. It sleeps below."], []),
    "small words": (["Hidden: A door in the wall", "Hidden: A lich in the crypt"], []),
    "morph": ([MILL, "Hidden 9: A lich. Rooks nest in its sails.", "Hidden 9: A lich. It sleeps below."], []),
    "unmark and mark": ([MILL, MILL.removeprefix("Hidden 9: "), MILL], [MILL[10:]]),
    "erase and retype": ([MILL, "", MILL], [MILL[10:]]),
    "comment out and in": ([MILL, f"%%{MILL}", MILL], [MILL[10:]]),
    "namesake, then rename": (
        [
            "Landmark: The old mill.",
            "Landmark: The old mill.\nSecret: The old mill, where the cult meets.",
            "Landmark: The ruin.\nSecret: The old mill, where the cult meets.",
        ],
        ["The ruin."],
    ),
    "namesake of one mark, then rename": (
        [
            "Secret: The old mill.",
            "Secret: The old mill.\nSecret: The old mill, haunted.",
            "Secret: The burnt mill.\nSecret: The old mill, haunted.",
            "Secret: The burnt mill.\nSecret: The old mill, haunted!",
        ],
        ["The burnt mill."],
    ),
    "namesake outlives it": (
        [
            "Secret: Door. Oak.\nSecret: Door. Oak, to the lich.",
            "\nSecret: Door. Oak, to the lich.",
            "\nSecret: Door. Oak.",
        ],
        [],
    ),
    "saints": (["Secret: St. Anne\nSecret: St. Bede", "Secret: St. Anne\nSecret: St. Bede's"], ["St. Anne"]),
    "edit the copy below": ([MILL, f"{MILL}\n{MILL}", f"{MILL}\n{MILL} Cultists."], [MILL[10:]]),
    "edit the copy above": ([MILL, f"{MILL}\n{MILL}", f"{MILL} Cultists.\n{MILL}"], [MILL[10:]]),
    "split": ([MILL, MILL.replace(". ", ".\n"), MILL.replace(". ", ".\nSecret: ")], ["The old mill."]),
    "join": ([f"{MILL}\nSecret: A lich", f"{MILL}Secret: A lich"], [MILL[10:]]),
    "join without the mark": ([f"{MILL}\nSecret: A lich", f"{MILL}\nA lich", f"{MILL} A lich"], []),
    "join her own line": ([f"{MILL}\nA lich sleeps here.", f"{MILL}A lich sleeps here."], []),
    "join to a short landmark": (["Landmark: A cairn.\nA lich lies here.", "Landmark: A cairn.A lich lies here."], []),
    "join into a word": (["Landmark: A cairn\nLich below.", "Landmark: A cairnLich below."], []),
    "join a line with a link": ([f"{MILL}\n[[Lich|Its lord]] is in.", f"{MILL}[[Lich|Its lord]] is in."], []),
    "fill out": (["Hidden: A door", "Hidden: A door of black oak, iron bound"], ["A door of black oak, iron bound"]),
    "replace, and mention it": (["Hidden: A door", "Hidden: A lich waits far behind the door"], []),
    "join one word": ([f"{MILL[:-1]}\nCultists", f"{MILL[:-1]}Cultists"], []),
    "join and part again": ([f"{MILL}\nA lich.", f"{MILL}A lich.", f"{MILL}\nA lich."], [MILL[10:]]),
    "join and part a landmark": (["Landmark: Oak\nLich", "Landmark: OakLich", "Landmark: Oak\nLich"], ["Oak"]),
    "mark her own line": (
        ["Landmark: Oak\nAn old well.", "Landmark: Oak\nLandmark: An old well."],
        ["An old well.", "Oak"],
    ),
    "a word of a deleted line": (["Hidden: A tower.\nTall", "Hidden: A tall tower."], ["A tall tower."]),
    "stray comment sign above": ([f"{MILL} %%a%%", f"%%\n{MILL} %%a%%"], [MILL[10:]]),
}


@pytest.mark.parametrize("typed", [False, True], ids=["whole", "key by key"])
@pytest.mark.parametrize(("texts", "known"), EDITS.values(), ids=EDITS)
def test_an_edit_comes_out_the_same_however_often_it_is_saved(gm, texts, known, typed):
    gm.write(texts[0])
    gm.tell(0)
    for old, new in pairwise(texts):
        gm.write(*(keystrokes(old, new) if typed else [new]))
    assert gm.known() == known


def test_of_two_likely_heirs_neither_is_known(gm):
    gm.write("Secret: The old mill.")
    gm.tell(0)
    gm.write("Secret: The old mill, haunted.\nSecret: The burnt mill.")
    assert gm.known() == []
    gm.session.undo()
    assert gm.known() == ["The old mill."]


def test_a_line_cut_and_pasted_in_its_key_is_known(gm):
    gm.write(f"{MILL}\nSecret: Gold")
    gm.tell(0)
    gm.write("Secret: Gold", "Secret: Gold\n", f"Secret: Gold\n{MILL}")
    assert gm.known() == [MILL[10:]]


def test_rewordings_with_play_between_them_add_up(gm):
    gm.write(MILL)
    gm.tell(0)
    for text in ("Hidden 9: A windpump. Rooks nest in its sails.", "Hidden 9: A windpump. It burned down."):
        gm.write(text)
        gm.play()
    assert gm.known() == ["A windpump. It burned down."]


def test_two_known_lines_joined_are_known(gm):
    gm.write("Secret: The reeve takes bribes.\nSecret: He hides gold.")
    gm.tell(0, 1)
    gm.write("Secret: The reeve takes bribes. He hides gold.")
    assert gm.known() == ["The reeve takes bribes. He hides gold."]


def test_a_part_of_a_withheld_landmark_is_withheld(gm):
    gm.write("Landmark: A tower. A dragon.")
    gm.tell(0, grade="unknown")
    gm.write("Landmark: A tower.\nLandmark: A dragon.")
    assert gm.known() == []


def test_a_new_landmark_beside_a_withheld_one_is_known(gm):
    gm.write("Landmark: A gallows.")
    gm.tell(0, grade="unknown")
    gm.write(*keystrokes("Landmark: A gallows.", "Landmark: A gallows.\nLandmark: A well."))
    assert gm.known() == ["A well."]


def test_a_withheld_landmark_that_is_written_anew_stays_withheld(gm):
    gm.write("Landmark: A gallows.")
    gm.tell(0, grade="unknown")
    gm.write("Landmark: Three gibbets, creaking.")
    assert gm.known() == []


def test_a_landmark_pasted_from_another_key_is_known_no_better_than_there(gm):
    gm.write("Landmark: A black tower.", at=FAR)
    gm.write("Landmark: An old well.", at=NEAR)
    gm.write("Landmark: A black tower.\nLandmark: An old well.")
    assert gm.known() == ["An old well.", "An old well."]


def test_her_own_line_worked_into_a_landmark_in_one_save_is_not_told(gm):
    gm.write("Landmark: A cairn.\nThe lich lies here, far down.")
    gm.play()
    gm.write("Landmark: A cairn where the lich lies here, far down.")
    assert gm.known() == []


def test_a_joined_line_comes_back_after_play_unless_she_has_hidden_it(gm):
    apart, joined = f"{MILL}\nA lich sleeps here.", f"{MILL} A lich sleeps here."
    gm.write(apart)
    gm.tell(0)
    gm.write(joined)
    gm.play()
    gm.write(apart)
    assert gm.known() == [MILL[10:]]
    gm.write(joined)
    gm.tell(0, grade="unknown")
    gm.write(apart)
    assert gm.known() == []


def test_a_line_cut_to_another_hex_is_known_there_and_a_copy_is_not(gm):
    gm.write(MILL)
    gm.tell(0)
    gm.write(MILL, at=NEAR)
    gm.write("")
    assert gm.known() == []
    gm.write(MILL, at=FAR)
    assert [note.hex for note in known_things(gm.campaign, gm.party.id, gm.map.id, False).notes] == [FAR]
    gm.write("", at=FAR)
    gm.play()
    gm.write(MILL)
    assert gm.known() == []


@pytest.mark.parametrize("how", ["move", "copy", "cut the line", "mark"])
def test_an_unknown_landmark_in_a_seen_hex_waits_for_another_look(gm, how):
    if how == "mark":
        gm.write("Secret: A tower.", "Landmark: A tower.", at=NEAR)
    else:
        gm.write("Landmark: A tower.", at=FAR)
    if how == "move":
        gm.move(FAR, NEAR)
    elif how == "copy":
        with gm.edit() as draft:
            clips.paste(draft, gm.map.id, clips.copy(draft, gm.map, gm.area(FAR)), Hex(-3, 0))
    elif how == "cut the line":
        gm.write("", at=FAR)
        gm.write("Landmark: A tower.", at=NEAR)
    with gm.edit() as draft:
        other = draft.put(gm.party.but(id=draft.new_id(), members=()))
        share_knowledge(draft, gm.party.id, other.id)
    assert gm.known() == gm.known(other.id) == []
    with gm.edit() as draft:
        look_around(draft, gm.party, locality_at(draft, gm.map.id, HOME), 1)
        reveal(draft, other.id, gm.map, [NEAR], SEEN)
    assert gm.known() == gm.known(other.id) == ["A tower."]


def test_a_hex_moved_onto_another_keeps_all_that_was_found_and_both_tables(gm):
    gm.write(f"{MILL}\nLandmark: A tower.\nSecret: A lich.", at=NEAR)
    gm.write("Landmark: A gallows.\nHidden 9: The old mill. A cult meets here.", at=FAR)
    tables = [table.id for table in gm.campaign.all(Table)[:2]]
    with gm.edit() as draft:
        add(draft, Feature, hex=NEAR, icon="tower", name="Spire", visibility="landmark")
        add(draft, Feature, hex=NEAR, icon="cave", name="Den", visibility="hidden")
        zone = add(draft, Zone, hexes=(NEAR,), name="Vault", visibility="hidden")
        put_links(draft, links_at(draft, gm.map.id, NEAR).but(links=(Link(start="open", end=zone.id, hidden=True),)))
        for at, table in zip((NEAR, FAR), tables, strict=True):
            draft.put(key_at(draft, gm.map.id, at).but(table=table))
        find_things(
            draft, gm.party, {it.id: "seen" for it in findables(draft, gm.map, NEAR) if it.visibility == "hidden"}
        )
    gm.move(NEAR, FAR)
    found = knowledge_of(gm.campaign, gm.party.id, gm.map.id).found
    names = sorted(it.name for it in findables(gm.campaign, gm.map, FAR) if it.id in found)
    assert names == ["A tower", "Den", "Spire", "The old mill", "Vault", "a hidden way"]
    assert gm.known() == ["A tower.", MILL[10:]]
    both = gm.campaign.get(Table, key_at(gm.campaign, gm.map.id, FAR).table)
    assert {entry.table for entry in both.entries} == set(tables)
    gm.move(FAR, HOME)
    assert (gm.known(), key_at(gm.campaign, gm.map.id, HOME).table) == (["A tower.", MILL[10:]], both.id)


def test_a_dragged_icon_is_known_as_it_was(gm):
    with gm.edit() as draft:
        seen = add(draft, Feature, hex=NEAR, icon="tower", name="Spire", visibility="landmark")
        unseen = add(draft, Feature, hex=FAR, icon="tower", name="Lair", visibility="landmark")
    with gm.edit() as draft:
        draft.put(seen.but(hex=FAR))
        draft.put(unseen.but(hex=NEAR))
    assert [mark.name for mark in known_things(gm.campaign, gm.party.id, gm.map.id, False).marks] == ["Spire"]


def test_a_found_path_stays_found_when_part_of_it_moves(gm):
    with gm.edit() as draft:
        path = add(draft, MapPath, kind="trail", hexes=tuple(Hex(4, r) for r in range(6)), visibility="hidden")
        set_thing(draft, gm.party.id, gm.map.id, path.id, "seen")
    with gm.edit() as draft:
        clips.move(draft, gm.map, clips.Area.box(gm.map.layout, Bounds(*gm.map.layout.to_grid(4, 2), 1, 2)), Hex(2, 0))
    parts = {part.id for part in gm.campaign.all(MapPath)}
    assert len(parts) == 3 and parts <= knowledge_of(gm.campaign, gm.party.id, gm.map.id).found


def test_a_hex_moved_onto_a_gm_only_one_shows_nothing_of_it(gm):
    gm.write("Landmark: A lich.", at=NEAR)
    with gm.edit() as draft:
        set_values(draft, gm.map, "secret", [NEAR], 1)
    gm.move(FAR, NEAR)
    assert gm.known() == []


def test_what_a_lost_party_saw_moves_and_is_placed_when_it_finds_itself(gm):
    gm.write("Landmark: A tower.", at=FAR)
    with gm.edit() as draft:
        learn(draft, draft.put(gm.party.but(believed=Hex(4, 2))), gm.map, {FAR: SEEN})
    gm.move(FAR, Hex(9, 4))
    assert gm.known() == []
    with gm.edit() as draft:
        reconcile(draft, the_party(draft))
    assert gm.known() == ["A tower."]


def test_a_hex_cut_to_another_map_is_known_there_and_restoring_it_makes_a_copy(gm):
    gm.write(MILL, at=NEAR)
    gm.tell(0, at=NEAR)
    clip = clips.copy(gm.campaign, gm.map, gm.area(NEAR))
    with gm.edit() as draft:
        clips.clear(draft, gm.map, gm.area(NEAR))
        other = new_map(draft, "Other", 12, 10)
    with gm.edit() as draft:
        clips.put_down(draft, other.id, clip, Hex(0, 0))
    assert [note.text for note in known_things(gm.campaign, gm.party.id, other.id, False).notes] == [MILL[10:]]
    restore_record(gm.session, deleted_records(gm.session)[0])
    assert gm.known() == [] and len({id for key in gm.campaign.all(HexKey) for id in key.line_ids.values()}) == 2


def test_a_deleted_key_is_restored_as_it_was_known(gm):
    gm.write(f"{MILL}\nSecret: Gold")
    gm.tell(0)
    gm.write("")
    gm.play()
    restore_record(gm.session, deleted_records(gm.session)[0])
    assert gm.known() == [MILL[10:]]


def test_renumbering_never_swaps_namesakes(gm):
    gm.write("Secret: A tunnel. It leads to [[0402]].\nSecret: A tunnel. It leads to [[0403]].")
    gm.tell(1)
    with gm.edit() as draft:
        renumber(draft, gm.map, gm.map.numbering.but(row_shift=gm.map.numbering.row_shift + 1))
    assert gm.known() == ["A tunnel. It leads to 0404."]


@pytest.mark.parametrize("seed", range(8))
def test_each_party_knows_the_same_lines_through_any_shuffle(gm, seed):
    random = Random(seed)
    hexes = [HOME, NEAR, FAR, Hex(3, 3)]
    lines = {at: [] for at in hexes}
    for number in range(10):
        mark = random.choice(("Landmark", "Hidden 9", "Secret"))
        lines[random.choice(hexes)].append(f"{mark}: {random.choice(('Door', 'Well'))}. n{number} m{number} k{number}")
    for at in hexes:
        gm.write("\n".join(lines[at]), at=at)
        gm.tell(*(index for index in range(len(lines[at])) if random.random() < 0.4), at=at)
    with gm.edit() as draft:
        reveal(draft, draft.put(gm.party.but(id=draft.new_id(), members=())).id, gm.map, [FAR], SEEN)

    def numbers():
        return [sorted(text.split()[1] for text in gm.known(party.id)) for party in gm.campaign.all(Party)]

    before = numbers()
    for step in range(25):
        at, other = random.sample(hexes, 2)
        act = random.choice(("move", "cut", "shuffle", "reword", "play"))
        if act == "move":
            gm.move(at, other)
            lines[other] += lines[at]
            lines[at] = []
        elif act == "play":
            gm.play()
        elif lines[at]:
            random.shuffle(lines[at])
            if act == "cut":
                lines[other].append(lines[at].pop())
            elif act == "reword":
                lines[at][0] += f" w{step}"
            for each in (at, other):
                gm.write("\n".join(lines[each]), at=each)
        assert numbers() == before, (step, act)
