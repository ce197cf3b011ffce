"""The ten ticks of a round: on each, everyone moves and then the attacks that are due are made."""

from collections import Counter
from collections.abc import Sequence

from hexjourney.combat import rounds
from hexjourney.combat.board import FEET
from hexjourney.combat.fight import Combatant, Fight, enter, out_of_reach, paths_of, roster, tell, walk
from hexjourney.core.dice import pool
from hexjourney.core.draft import Draft
from hexjourney.core.hexes import Hex, distance, neighbours
from hexjourney.core.procedures import procedure
from hexjourney.core.prompts import WORLD, Roller
from hexjourney.rulebooks.opend20.health import settle
from hexjourney.rulebooks.opend20.sheet import TICKS, OpenD20Rules, sheet_of
from hexjourney.rulebooks.opend20.state import Course, OpenD20Fighter, OpenD20Round, weapon_of

_GOES = {"walk": "moves", "charge": "charges", "run": "runs", "dodge": "dodges"}


def start(draft: Draft, roller: Roller, fight: Fight) -> None:
    for who in roster(draft, fight):
        settle(draft, who)
    everyone = rounds.fighting(draft, fight)
    surprised = draft.put(OpenD20Round(id=fight.id, surprised=tuple(rounds.caught_out(everyone)))).surprised
    rounds.announce(draft, 1)
    for who in everyone:
        if who.id in surprised:
            line = "{who} is surprised, and declares nothing this round."
            tell(draft, "opend20.surprised", "deed", line, who, public="{who} is surprised.")


def join(draft: Draft, roller: Roller, fight: Fight, who: Combatant) -> None:
    """Add a latecomer. Someone who comes during the countdown waits for the next declarations."""
    settle(draft, who)
    tell(draft, "fight.joins", "deed", "{who} joins the fight.", who, public=True)


def leave(draft: Draft, fight: Fight, who: Combatant) -> None:
    state = draft.get(OpenD20Round, fight.id)
    fighters = {id: each for id, each in state.fighters.items() if id != who.id}
    draft.put(state.but(fighters=fighters, acting="" if state.acting == who.id else state.acting))


def _quickness(draft: Draft, who: Combatant, me: OpenD20Fighter) -> tuple[int, int]:
    return me.plan.rank.total if me.plan and me.plan.rank else 0, sheet_of(draft, who.source).combat_score.total


def _settle_ties(draft: Draft, roller: Roller, state: OpenD20Round, everyone: Sequence[Combatant]) -> OpenD20Round:
    """Decide which side wins ties this round. A toss is made only when two foes are equally quick."""
    if (rule := draft.settings(OpenD20Rules).ties) != "a toss":
        return state.but(wins_ties="party" if rule == "the party" else "foes")
    quick = {(who.side, _quickness(draft, who, state.of(who.id))) for who in everyone if state.of(who.id).attacks}
    if len({each for _, each in quick}) == len(quick):
        return state
    toss = roller.roll(
        "ties", "Ties", WORLD, pool("d2"), role="routine", crits=False, hint="On a 1 the party wins this round's ties."
    )
    line = "The {side} will go first in this round's ties."
    draft.log("opend20.ties", "arithmetic", line, side="party" if toss.total == 1 else "foes")
    return state.but(wins_ties="party" if toss.total == 1 else "foes")


class _Ticks:
    """Counts down until someone can strike. Each fighter's steps on the way make one line of the log."""

    def __init__(self, draft: Draft, fight: Fight, state: OpenD20Round, everyone: Sequence[Combatant]) -> None:
        self.draft = draft
        self.board = fight.board
        self.state = state
        self.everyone = {who.id: who for who in everyone}
        self.fighters = {who.id: state.of(who.id) for who in everyone}
        self.slips = draft.settings(OpenD20Rules).slips
        self.covered: Counter[str] = Counter()
        self.delays: Counter[str] = Counter()
        self.lost: Counter[str] = Counter()
        self.dead_ends: set[tuple[Hex, Hex, tuple[bool, ...]]] = set()

    def run(self) -> OpenD20Round:
        count = TICKS + 1 if self.state.count is None else self.state.count
        held = self.state.held
        moving = True
        while not (acting := self._striker(count, held)) and count and not held:
            held = self.state.stepping and count > 1
            count -= 1
            # Once a tick passes with nobody moving, nobody will until something else happens.
            moving = moving and self._move_all(count)
        self._report()
        return self.state.but(count=count, acting=acting, held=held, fighters=self.state.fighters | self.fighters)

    def _striker(self, count: int, held: bool) -> str:
        """Find who strikes on this count, if anyone does.

        The higher rank goes first. An attack with no foe in reach slips to the next count, or is lost.
        """
        due = [id for id, each in self.fighters.items() if each.attacks and each.attacks[0][0] >= count]
        for id in sorted(due, key=self._precedence, reverse=True):
            if self._can_strike(self.everyone[id]):
                return id
        for id in () if held else due:
            if self.slips:
                self._delay(id)
            else:
                self.fighters[id] = self.fighters[id].but(attacks=self.fighters[id].attacks[1:])
                self.lost[id] += 1
        return ""

    def _can_strike(self, who: Combatant) -> bool:
        if (weapon := weapon_of(self.draft, who, self.fighters[who.id])) is None:
            return False
        here = who.hex
        side = who.side
        reach = weapon.reach
        near = (foe for foe in self.everyone.values() if foe.side != side and distance(here, foe.hex) <= reach)
        return any(not out_of_reach(self.board, who, foe, FEET * reach) for foe in near)

    def _precedence(self, id: str) -> tuple[int, int, bool]:
        who = self.everyone[id]
        return *_quickness(self.draft, who, self.fighters[id]), who.side == self.state.wins_ties

    def _delay(self, id: str) -> None:
        before = self.fighters[id]
        self.fighters[id] = before.delayed()
        self.lost[id] += len(before.attacks) - len(self.fighters[id].attacks)

    def _move_all(self, count: int) -> bool:
        moved = False
        for id, me in self.fighters.items():
            course = me.course if count else None
            steps, foe = self._steps(self.everyone[id], me, course) if course and course.way != "stay" else ([], None)
            hurried = course is not None and len(steps) > 1 and course.gait in ("run", "dodge")
            if me.dodging != (dodging := hurried and course is not None and course.gait == "dodge"):
                self.fighters[id] = me.but(dodging=dodging)
            if steps:
                self.everyone[id] = walk(self.draft, self.everyone[id], steps, foe)
                moved = True
                self.covered[id] += len(steps)
            if hurried and me.attacks:
                self.delays[id] += 1
                self._delay(id)
        return moved

    def _steps(self, who: Combatant, me: OpenD20Fighter, course: Course) -> tuple[list[Hex], Hex | None]:
        """Give the path for this tick, and the hex to face."""
        everyone = [*self.everyone.values()]
        most = 1 if course.gait == "walk" else 2
        foe = self.everyone.get(course.target) or rounds.foes_of(who, everyone)[0]
        apart = distance(who.hex, foe.hex)
        weapon = weapon_of(self.draft, who, me)
        prime = weapon.prime if weapon and course.way == "toward" else 1
        if course.way == "into" and apart <= 1:
            return [foe.hex] * apart, None
        if course.way == "toward" and apart <= prime and self.board.in_sight(who.hex, foe.hex):
            theirs = self.fighters[foe.id].course
            if apart or (theirs and theirs.way == "into"):
                return [], None
            return paths_of(self.board, who, everyone).away(foe.hex, 1), foe.hex
        if course.to == who.hex:
            return [], None
        if course.way == "away":
            return paths_of(self.board, who, everyone).away(foe.hex, most), None
        if course.to:
            return self._towards(who, course.to, 0, most), None
        return self._towards(who, foe.hex, prime, most), foe.hex

    def _towards(self, who: Combatant, goal: Hex, reach: int, most: int) -> list[Hex]:
        """Find the steps towards a hex.

        A crowd takes two thousand steps in a round, so the board is searched only where it has to be.
        """
        taken = {other.hex for other in self.everyone.values()} if self.board.on else set()
        steps = list[Hex]()
        while self.board.on and not self.board.blocked and len(steps) < most:
            here = steps[-1] if steps else who.hex
            apart = distance(here, goal)
            nearer = (at for at in neighbours(here) if distance(at, goal) < apart and at in self.board.open_hexes)
            if apart <= reach or (step := next((at for at in nearer if at not in taken), None)) is None:
                break
            steps.append(step)
        surroundings = who.hex, goal, tuple([at in taken for at in neighbours(who.hex)])
        if steps or surroundings in self.dead_ends:
            return steps
        paths = paths_of(self.board, who, self.everyone.values())
        # Nobody stops on a friend, so a walker who is behind one slips past in a single tick.
        if not (steps := paths.towards(goal, reach, most) or paths.towards(goal, reach, most + 1)):
            self.dead_ends.add(surroundings)
        return steps

    def _report(self) -> None:
        for id, hexes in self.covered.items():
            course = self.fighters[id].course
            goes = _GOES[course.gait if course else "walk"]
            if self.delays[id]:
                line = "{who} {goes} {feet} feet, which delays the attack by {ticks}."
                public = "{who} {goes} {feet} feet."
                tell(
                    self.draft,
                    "opend20.hurries",
                    "move",
                    line,
                    self.everyone[id],
                    public=public,
                    goes=goes,
                    feet=FEET * hexes,
                    ticks=self.delays[id],
                )
            else:
                line = "{who} {goes} {feet} feet."
                tell(
                    self.draft,
                    "opend20.moves",
                    "move",
                    line,
                    self.everyone[id],
                    public=True,
                    goes=goes,
                    feet=FEET * hexes,
                )
        for id, lost in (+self.lost).items():
            what = "an attack" if lost == 1 else f"{lost} attacks"
            why = "delayed past count 0" if self.delays[id] else "with no foe in reach"
            line = "{who} loses {what}, {why}."
            tell(self.draft, "opend20.attacks_lost", "arithmetic", line, self.everyone[id], what=what, why=why)


def advance(draft: Draft, roller: Roller, fight: Fight) -> None:
    while not rounds.outcome(draft, fight):
        state = draft.get(OpenD20Round, fight.id)
        everyone = rounds.fighting(draft, fight)
        if silent := [who.id for who in everyone if state.must_declare(who.id)]:
            draft.put(state.but(acting=state.acting if state.acting in silent else silent[0]))
            return
        if state.count is None:
            state = _settle_ties(draft, roller, state, everyone)
        state = draft.put(_Ticks(draft, fight, state, everyone).run())
        if state.acting or state.held or not rounds.holds_together(draft, roller, fight.id):
            return
        fighters = {id: each.afresh() for id, each in state.fighters.items()}
        draft.put(state.but(number=state.number + 1, count=None, acting="", surprised=(), fighters=fighters))
        rounds.announce(draft, state.number + 1)


@procedure("opend20.next_count")
def next_count(draft: Draft, roller: Roller, /, *, fight: str) -> None:
    record = enter(draft, fight)
    draft.put(draft.get(OpenD20Round, fight).but(held=False))
    advance(draft, roller, record)


@procedure("opend20.step")
def step(draft: Draft, roller: Roller, /, *, fight: str, on: bool) -> None:
    record = enter(draft, fight)
    state = draft.get(OpenD20Round, fight)
    draft.put(state.but(stepping=on, held=on and bool(state.count)))
    advance(draft, roller, record)
