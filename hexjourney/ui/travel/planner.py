"""What the GM has in mind for the party: the action under her pointer, or a route. It starts each action."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Signal

from hexjourney.app.session import Change
from hexjourney.core.draft import Draft
from hexjourney.core.errors import Refusal
from hexjourney.core.hexes import Hex, distance, side_towards
from hexjourney.core.reads import Read
from hexjourney.core.rules_choice import travel_of
from hexjourney.operations import parties
from hexjourney.travel import roster
from hexjourney.travel.party import FIRST_MORNING, Party, unattached
from hexjourney.travel.protocol import TravelRules, travel_rules_of
from hexjourney.travel.routing import plan_route, route_ahead, within_reach
from hexjourney.travel.views import MOVE, Attempt, Deed, Intent, NumberQuestion, PlainEdit
from hexjourney.ui.kit.number_dialog import ask_numbers
from hexjourney.ui.main_window import MainWindow
from hexjourney.world.maps import HexMap

READY_PARTY = 4
# The radius, in pixels, of a hex that is easy to click.
_EASY_CLICKING = 30


class Planner(QObject):
    """Holds what the GM is planning for the party, and plays its actions.

    `route` leads to `goal` while she considers it. `placing` is waiting for a hex, and `note` says what for.

    `refused` is an attempt that the rules object to, which she may yet overrule.
    """

    changed = Signal()
    pointed = Signal()  # only `intent` has changed

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self.window = window
        self.workspace = window.workspace
        self.travel = travel_of(self.workspace.campaign)
        self.intent: Intent | None = None
        self.goal: Hex | None = None
        self.aim = next(iter(self.travel.aims))
        self.route: tuple[Hex, ...] = ()
        self.no_route = ""
        self.reach: list[Hex] = []
        self.refused: Attempt | None = None
        self.placing: Callable[[Hex], object] | None = None
        self.note = ""
        self._route_reads: set[Read] = set()
        self._focus = self._focus_now()
        self._seen_at = self._place_now()
        self.workspace.changed.connect(self._on_change)
        self.workspace.focus_changed.connect(self._on_focus)

    @property
    def rules(self) -> TravelRules:
        return travel_rules_of(self.workspace.campaign)

    @property
    def party(self) -> Party | None:
        """The party, provided that its map still exists."""
        party = self.workspace.party
        return party if party and self.workspace.campaign.find(HexMap, party.map) else None

    @property
    def on_screen(self) -> Party | None:
        party = self.party
        return party if party and party.map == self.workspace.map_id and self.workspace.mode == "play" else None

    @property
    def hex_in_view(self) -> Hex | None:
        """The selected hex, or else the party's."""
        if self.workspace.selected is not None:
            return self.workspace.selected
        party = self.on_screen
        return party.hex if party else None

    def busy(self) -> str:
        """Say why the party cannot begin an action now, if it cannot."""
        party = self.workspace.party
        return parties.why_busy(self.workspace.campaign, party) if party else "There is no party yet."

    def edit(self, label: str, change: Callable[[Draft, Party], object]) -> bool:
        """Make one undoable change to the party as it then stands."""
        return self.workspace.edit(label, lambda draft: change(draft, draft.get(Party, self.workspace.party_id)))

    def do(self, deed: Deed) -> bool:
        """Carry out what the travel rules offer. Returns False if an edit was refused, which keeps a dialog open."""
        if isinstance(deed, PlainEdit):
            return self.workspace.edit(deed.label, deed.change)
        if isinstance(deed, NumberQuestion):
            then = deed.then
            ask_numbers(self.window.in_front(), deed.title, deed.note, deed.fields, lambda given: self.do(then(given)))
        elif busy := self.busy():
            self.window.say(busy)
        elif deed.objection:
            self.refused = deed
            self.window.dock("party").show()
            self.changed.emit()
        else:
            self.workspace.play(self.workspace.party_id, deed.label, deed.call)
        return True

    def _focus_now(self) -> tuple[str, str, str]:
        return self.workspace.mode, self.workspace.map_id, self.workspace.party_id

    def _place_now(self) -> tuple[str, Hex] | None:
        party = self.party
        return (party.id, party.hex) if party else None

    def _on_focus(self) -> None:
        if self._focus != self._focus_now():
            self._focus = self._focus_now()
            self.drop()

    def _on_change(self, change: Change) -> None:
        self.refused = None
        party = self.on_screen
        if self._seen_at != self._place_now():
            self._seen_at = self._place_now()
            self.goal = None
            self.intent = None
            self.reach = []
            if party:
                self.workspace.select(None)
                self.window.map_view.bring_into_view(party.hex)
        if self.goal is None or change.touches(self._route_reads):
            self.consider(self.goal)
        else:
            self.changed.emit()
        rules = self.rules
        has_acted = party and rules.TURN and party.id in change.ids(rules.TURN)
        if party and has_acted and rules.obstacle_in_way(self.workspace.campaign, party):
            self.show_encounter()

    def show_encounter(self) -> None:
        self.window.commands.table["encounter"].run()

    def drop(self) -> None:
        """Forget the route under consideration, a refused attempt, and any wait for a hex."""
        self.placing = None
        self.note = ""
        self.refused = None
        self.reach = []
        self.consider(None)

    def point(self, intent: Intent | None) -> None:
        if intent != self.intent:
            self.intent = intent
            self.pointed.emit()

    def intended(self, party: Party) -> Intent:
        """The action under the pointer, or else the next on the party's route, or else travel through like land."""
        if self.intent:
            return self.intent
        ahead = self.route or tuple(at for at in party.route[:2] if distance(at, party.supposed) == 1)
        return Intent(MOVE, side_towards(party.supposed, ahead[0]), by_route=True) if ahead else Intent(MOVE)

    def consider(self, goal: Hex | None, aim: str = "") -> None:
        """Find the route to a hex, for her to look at. No hex drops it."""
        self._route_reads = set()
        self.aim = aim or self.aim
        self.route = ()
        self.no_route = ""
        with self.workspace.campaign.recording(self._route_reads):
            party = self.party
            self.goal = goal if party else None
            if party and goal is not None:
                try:
                    self.route = plan_route(self.workspace.campaign, party, goal, self.aim)
                except Refusal as refusal:
                    self.no_route = str(refusal)
        self.changed.emit()

    def show_reach(self, steps: int) -> None:
        """Outline the hexes within this many steps, until the party moves."""
        if party := self.party:
            self.reach = within_reach(self.workspace.campaign, party, steps)
            self.changed.emit()

    def overrule(self) -> None:
        if attempt := self.refused:
            self.do(Attempt(attempt.label, attempt.call.with_arguments(force=True)))

    def act(self, intent: Intent) -> None:
        if busy := self.busy():
            self.window.say(busy)
        elif party := self.party:
            self.do(self.rules.attempt(self.workspace.campaign, party, intent))

    def set_out(self) -> None:
        """Make for the hex under consideration, or else go on along the party's route."""
        party = self.party
        campaign = self.workspace.campaign
        if party is None:
            return
        route = self.route or route_ahead(campaign, party)
        if not route:
            raise Refusal(self.no_route or "Click a far hex for a route first.")
        aim = self.aim if self.route else party.aim
        attempt = self.rules.follow_route(campaign, party, route, aim, bool(self.route))
        if not attempt.objection:
            self.consider(None)
        self.do(attempt)

    def roll_rumour(self) -> None:
        self.do(Attempt("Roll a Rumour", parties.roll_rumour.call(party=self.workspace.party_id)))

    def set_clock(self, minute: int) -> None:
        party_id = self.workspace.party_id
        self.workspace.play(party_id, "Set the Clock", parties.set_clock.call(party=party_id, minute=minute))

    def join(self, other_id: str) -> None:
        party_id = self.workspace.party_id
        self.workspace.play(party_id, "Join Parties", parties.join.call(party=party_id, other=other_id))

    def step_to(self, at: Hex) -> Intent | None:
        """The step that a click on this hex would take, if any."""
        party = self.on_screen
        if party is None or self.placing or distance(party.hex, at) != 1:
            return None
        return Intent(MOVE, side_towards(party.hex, at))

    def clicked(self, at: Hex) -> None:
        if self.workspace.mode != "play":
            return
        party = self.on_screen
        if self.placing:
            place = self.placing
            self.drop()
            place(at)
        elif step := self.step_to(at):
            self.workspace.select(None)
            self.act(step)
        elif party:
            self.consider(None if at in (party.hex, party.supposed) else at)

    def ask_for_hex(self, note: str, then: Callable[[Hex], object]) -> None:
        self.workspace.set_mode("play")
        self.drop()
        self.placing = then
        self.note = note
        self.window.map_view.setFocus()
        self.changed.emit()

    def new_party(self, name: str = "The party", members: list[str] | None = None) -> None:
        """Ask where a new party starts. By default it has the first few characters who are in no party."""
        ready = [each.id for each in unattached(self.workspace.campaign)[:READY_PARTY]]
        ids = ready if members is None else members

        def place(at: Hex) -> None:
            made: list[Party] = []
            minute = self.workspace.party.minute if self.workspace.party else FIRST_MORNING

            def make(draft: Draft) -> None:
                made.append(roster.make_party(draft, name, ids, self.workspace.map_id, at, minute))

            if self.workspace.edit("Place the Party", make):
                self.workspace.set_party(made[0].id)
                self.workspace.select(None)
                # A map that is already close enough to play on stays still under her pointer.
                if self.window.map_view.camera.radius < _EASY_CLICKING:
                    self.show_party()

        self.ask_for_hex("Click the hex where the party starts.", place)

    def put_at(self, at: Hex) -> None:
        self.edit("Move the Party", lambda draft, party: roster.put_at(draft, party, self.workspace.map_id, at))

    def switch_to(self, party_id: str) -> None:
        self.workspace.set_party(party_id)
        self.workspace.select(None)
        self.show_party()

    def show_party(self) -> None:
        if party := self.party:
            self.workspace.set_map(party.map)
            view = self.window.map_view
            view.centre_on(party.hex, max(_EASY_CLICKING, view.camera.radius))
