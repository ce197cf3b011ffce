"""Two campaigns that are edited and played alike, and differ only in secrets.

A feature joins the test with one function of a `Twin`. Mark it `@secret`, in `spoilers.py`, if the players must notice
nothing. Mark it `@step`, here, if they may: draw what they get from `twin.shared`, and the rest from `twin.own`.
"""

from contextlib import ExitStack, suppress
from random import Random

from hexjourney.app.journal import write_note
from hexjourney.app.session import Session
from hexjourney.combat import staging
from hexjourney.combat.fight import roster
from hexjourney.core.draft import Counter
from hexjourney.core.errors import Refusal
from hexjourney.core.hexes import DIRECTIONS, Bounds, Hex, distance, line, neighbour, within
from hexjourney.core.manifests import installed
from hexjourney.exports.spreadsheet import keys_csv
from hexjourney.importers.importing import Choices, bring_in
from hexjourney.importers.sources import read_pasted
from hexjourney.operations import fights, parties
from hexjourney.operations.revealing import conceal, reveal
from hexjourney.operations.starting_library import stock_library
from hexjourney.rulebooks.journey.travel import meetings, procedures
from hexjourney.rulebooks.journey.travel.depth import DepthChoice
from hexjourney.rulebooks.journey.travel.supplies import top_up
from hexjourney.rulebooks.journey.travel.watch import open_watch
from hexjourney.travel.knowledge import SEEN, VISITED, grade_so_far, set_thing
from hexjourney.travel.party import Party
from hexjourney.travel.roster import put_at, set_believed, split_party
from hexjourney.travel.sight import findables, hear_of
from hexjourney.world import clips
from hexjourney.world.features import Edge, Feature, HexKey, Label, MapPath
from hexjourney.world.maps import new_map, paint
from hexjourney.world.zones import Zone
from tests.fighting import against, plain_move
from tests.spoilers import HOME, SECRETS, Twin, add, add_to_key, is_free, settle

# A wood beside HOME. Its rim is never repainted, so a GM-only hex in it always passes for forest.
WOOD = Hex(9, 2)
VEILED = tuple(within(WOOD, 1))
NEAR = tuple(at for at in within(HOME, 3) if distance(at, WOOD) > 2)
FAR = tuple(within(Hex(24, 8), 3))
ROAMED = frozenset(within(HOME, 5)) - set(VEILED)
PLACES = ("The old mill", "St. Anne's well", "St. Bride's cross", "A barrow", "A gallows", "Mt. Ash", "A ford")
STEPS = []


def step(function):
    """Add something that the GM does to both twins."""
    STEPS.append(function)
    return function


class Twins(ExitStack):
    def __init__(self, seed):
        super().__init__()
        self.random = Random(seed)
        self.sessions = [self.enter_context(Session(None)) for _ in range(2)]
        self.done = []
        for session in self.sessions:
            with session.edit("Start", undoable=False) as draft:
                stock_library(draft)
                _found(draft)

    def go_on(self):
        """Do one more thing to both campaigns."""
        draw = self.random.random()
        function = self.random.choice(SECRETS if draw < 0.3 else STEPS)
        with suppress(_Dropped):
            self._apply(play if draw > 0.65 else function)

    def _apply(self, function):
        shared = self.random.random()
        # Ids are brought level, so that the steps can pick things in order of making.
        counter = Counter(last=1000 * (len(self.done) + 1))
        with ExitStack() as edits:
            twins, refusals = [], []
            for session in self.sessions:
                draft = edits.enter_context(session.edit(function.__name__))
                draft.put(counter)
                twin = Twin(draft, Random(shared), Random(self.random.random()), NEAR, FAR, VEILED)
                twins.append(twin)
                try:
                    if function not in SECRETS or twin.own.random() < 0.7:
                        function(twin)
                except Refusal as refusal:
                    refusals.append(refusal)
            if len(refusals) == 2 or any(map(_has_strayed, twins)):
                raise _Dropped
            assert not refusals, f"Only one twin refuses {function.__name__}, after {self.done}"
        self.done.append(function.__name__)


class _Dropped(Exception):
    """Leaves both campaigns as they were."""


def _found(draft):
    hex_map = new_map(draft, "Test map", 30, 24)
    draft.put(hex_map.but(bounds=Bounds(-9, -9, 40, 34)))
    settle(draft)
    paint(draft, hex_map.id, within(HOME, 2), "plains")
    paint(draft, hex_map.id, [HOME], "hills")
    paint(draft, hex_map.id, within(WOOD, 2), "forest")
    add(draft, MapPath, kind="road", name="Wood Road", hexes=line(Hex(9, -1), Hex(9, 5)))
    add(draft, Edge, hex=Hex(7, 2), side=2, kind="cliff")
    for supply in "ration", "water":
        top_up(draft, draft.all(Party)[0].id, supply, 4)


def _has_strayed(twin):
    """Whether a party has gone where the twins truly differ, or is making for there."""
    for party in twin.draft.all(Party):
        watch = open_watch(twin.draft, party.id)
        ahead = [watch.goal.hex] if watch and watch.goal else []
        walked = [at for at in VEILED if grade_so_far(twin.draft, party, twin.map, at) >= VISITED]
        if walked or not ROAMED.issuperset((party.hex, *party.route, *ahead)):
            return True
    return False


def play(twin):
    """Go on with whatever the party is in the middle of, or else take a watch."""
    draft, party, random = twin.draft, twin.party, twin.shared
    if fight := fights.open_fight(draft, party.id):
        for _ in range(8):
            move = plain_move(draft, draft.get(type(fight), fight.id)) if random.random() < 0.95 else None
            twin.run(move or fights.close.call(fight=fight.id))
            if not move:
                break
    elif open_watch(draft, party.id):
        options = [option.id for option in meetings.choices(draft, party) if not option.reason]
        twin.run(procedures.meet.call(party=party.id, choice=random.choice(options)))
    else:
        action = random.choice(("travel", "travel", "travel", "explore", "scout", "scout", "forage", "camp"))
        twin.run(procedures.take_watch.call(party=party.id, action=action, side=random.randrange(6)))


def _nearby(twin):
    return twin.shared.choice([at for at in NEAR if distance(at, twin.party.hex) <= 2] or NEAR)


def _marked_line(twin):
    """A line that the party can come to know, with parts that it never can."""
    mark, name = twin.shared.choice(("Landmark:", "- Landmark:", "Hidden 2:")), twin.shared.choice(PLACES)
    form = twin.shared.choice((
        "{mark} {name}. It is {age} years old.", "{mark} [[{secret}|{name}]].", "{mark} {name}. %%{secret}%%",
        "{mark} {name} <!-- {secret} --> stands here.", "{mark} [{name}](<{secret}>)",
        "{mark} {name}\vSecret: {secret}", "{mark} {name}\n{secret}",
        "{mark} {name}, near [[{secret}#{secret}|a tomb]]", "{mark} {name} (Secret: {secret})",
        "{mark} *{name}*. %%{secret}%% Hidden 99: {secret}",
    ))  # fmt: skip
    return form.format(mark=mark, name=name, age=twin.shared.randint(1, 999), secret=twin.words()) + "\n"


@step
def make_for_a_hex(twin):
    aim = twin.shared.choice(("fastest", "safest", "easiest"))
    twin.run(procedures.set_out.call(party=twin.party_id, goal=twin.shared.choice(NEAR), aim=aim))


@step
def put_the_party(twin):
    put_at(twin.draft, twin.party, twin.map.id, twin.shared.choice((*NEAR, Hex(7, 2), Hex(7, 3), Hex(7, 4))))


@step
def lose_the_way(twin):
    set_believed(twin.draft, twin.party, neighbour(twin.party.hex, twin.shared.randrange(6)))


@step
def split(twin):
    members = twin.party.members
    leaving = twin.shared.sample(members, len(members) // 2)
    split_party(twin.draft, twin.party, f"Band {twin.shared.randrange(99)}", leaving)


@step
def join(twin):
    if others := [party for party in twin.draft.all(Party) if party.id != twin.party_id]:
        twin.run(parties.join.call(party=twin.party_id, other=twin.shared.choice(others).id))


@step
def change_the_depth(twin):
    """At lacking depth, exploring finds even what has a TN of 99."""
    twin.draft.put(DepthChoice(depth=twin.shared.choice(("shallow", "moderate", "deep"))))


@step
def paint_land(twin):
    paint(twin.draft, twin.map.id, [_nearby(twin)], twin.shared.choice(("hills", "mountains", "swamp", "lake")))


@step
def place_a_feature(twin):
    name, visibility = twin.shared.choice(("", *PLACES)), twin.shared.choice(("landmark", "open", "hidden"))
    add(twin.draft, Feature, hex=_nearby(twin), icon="ruin", name=name, visibility=visibility, tn=2)


@step
def place_a_zone(twin):
    hexes = tuple(dict.fromkeys((_nearby(twin), twin.shared.choice(NEAR))))
    add(twin.draft, Zone, hexes=hexes, name=twin.shared.choice(PLACES), notes=twin.words())


@step
def name_a_place_with_an_aside(twin):
    form = twin.shared.choice(("{} %%{}%%", "{} (Secret: {})", "[[{1}|{0}]]"))
    name, at = form.format(twin.shared.choice(PLACES), twin.words()), _nearby(twin)
    add(twin.draft, Feature, hex=at, icon="ruin", name=name, visibility="landmark")
    add(twin.draft, Label, hex=at, text=name)
    add(twin.draft, Zone, hexes=(at,), name=name)
    add(twin.draft, MapPath, kind="trail", hexes=(at, neighbour(at, 0)), name=name)


@step
def write_a_line(twin):
    add_to_key(twin.draft, _nearby(twin), _marked_line(twin))


@step
def rename_a_place_in_every_key(twin):
    old, new = twin.shared.sample((*PLACES, "A leaning tower"), 2)
    for key in twin.draft.all(HexKey):
        twin.draft.put(key.but(text=key.text.replace(old, new)))


@step
def make_a_landmark_secret(twin):
    start = "Landmark: " + twin.shared.choice((*PLACES, "A leaning tower"))
    for key in twin.draft.all(HexKey):
        twin.draft.put(key.but(text=key.text.replace(start, f"{start.replace('Landmark', 'Secret')}, {twin.words()}")))


@step
def make_a_feature_secret(twin):
    if plain := [it for it in twin.draft.all(Feature) if it.name in (*PLACES, "Old Tower", "The Heron")]:
        twin.draft.put(twin.shared.choice(plain).but(visibility="secret", name=twin.words()))


@step
def move_or_copy_a_hex(twin):
    at, by = _nearby(twin), twin.shared.choice(DIRECTIONS)
    area = clips.Area.box(twin.map.layout, Bounds(*twin.map.layout.to_grid(*at), 1, 1))
    if Hex(at.q + by.q, at.r + by.r) not in NEAR:
        return
    if twin.shared.random() < 0.6:
        clips.move(twin.draft, twin.map, area, by)
        paint(twin.draft, twin.map.id, [at], "plains")
    else:
        clips.paste(twin.draft, twin.map.id, clips.copy(twin.draft, twin.map, area), by)


@step
def import_a_key(twin):
    rows = [f'{twin.map.number(_nearby(twin))},{twin.words()},"{_marked_line(twin)}"' for _ in range(2)]
    bring_in(twin.draft, read_pasted("\n".join(["Hex,Title,Notes", *rows])), Choices(key_map=twin.map.id))


@step
def import_the_key_again(twin):
    text = keys_csv(twin.draft, twin.map.id).replace("Rooks", "Crows").replace("CANARY", "CANARYx")
    pick = twin.shared.choice(("mine", "add", "theirs"))
    picks = {f"key/{key.id}": pick for key in twin.draft.all(HexKey)}
    bring_in(twin.draft, read_pasted(text), Choices(key_map=twin.map.id, picks=picks))


@step
def reveal_or_hide_land(twin):
    hexes = list(within(twin.shared.choice((*NEAR, WOOD)), 1))
    if twin.shared.random() < 0.7:
        reveal(twin.draft, twin.party_id, twin.map, hexes, SEEN)
    else:
        conceal(twin.draft, twin.party_id, twin.map, hexes)


@step
def tell_of_a_place(twin):
    at = _nearby(twin)
    things = [it for it in findables(twin.draft, twin.map, at) if it.visibility != "secret" and it.tn < 99]
    if things:
        thing = twin.shared.choice(sorted(things, key=lambda it: (it.kind, it.name)))
        if twin.shared.random() < 0.5:
            hear_of(twin.draft, twin.party, twin.map, at, thing)
        else:
            set_thing(twin.draft, twin.party_id, twin.map.id, thing.id, twin.shared.choice(("unknown", "seen")))


@step
def share_a_note(twin):
    text = f"We met at [[{twin.words()}|the inn]]. %%{twin.words()}%% <!-- {twin.words()} -->"
    write_note(twin.draft, twin.party, twin.map, text, shared=True)


@step
def start_a_fight(twin):
    if is_free(twin):
        twin.draft.stamp = twin.party.stamp
        system, creature = twin.shared.choice(list(installed())), twin.shared.choice(("wolf", "bandit"))
        twin.run(against(creature, "3", twin.party.members, party=twin.party_id, system=system, name=twin.words()))
        hide_or_cover_a_foe(twin)


@step
def hide_or_cover_a_foe(twin):
    if fight := fights.open_fight(twin.draft, twin.party_id):
        foe = twin.shared.choice([who for who in roster(twin.draft, fight) if who.side == "foes"])
        staging.rename(twin.draft, foe.id, f"{twin.words()} {foe.id}", f"Shape {foe.id[-1]}")
        staging.set_hidden(twin.draft, foe.id, twin.shared.random() < 0.5)
