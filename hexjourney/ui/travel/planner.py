"""What the GM has in mind for the party: the action under her pointer, a route, a special. It starts each action."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import QObject, Signal

from hexjourney.app.session import Change
from hexjourney.characters.character import Character
from hexjourney.core.draft import Draft
from hexjourney.core.errors import Refusal
from hexjourney.core.hexes import Hex, distance, side_towards
from hexjourney.core.procedures import Call
from hexjourney.core.reads import Read
from hexjourney.core.records import FieldsOf
from hexjourney.operations import parties, watches
from hexjourney.operations.fights import open_fight
from hexjourney.operations.runner import waiting
from hexjourney.rulebooks.journey.travel import journeys
from hexjourney.rulebooks.journey.travel.actions import TITLES
from hexjourney.rulebooks.journey.travel.steps import Step, step_towards, why_idle, why_not
from hexjourney.rulebooks.journey.travel.watch import Watch, open_watch
from hexjourney.travel import roster
from hexjourney.travel.party import FIRST_MORNING, Action, Aim, Party, depth_of
from hexjourney.ui.main_window import MainWindow
from hexjourney.world.maps import HexMap
from hexjourney.world.routes import within_steps

READY_PARTY = 4
# The radius, in pixels, of a hex that is easy to click.
_EASY_CLICKING = 30


@dataclass(frozen=True)
class Objection:
    """Why the rules forbid something, and the action that would overrule them."""

    reason: str
    label: str
    call: Call


class Planner(QObject):
    """`route` leads to `goal` while she considers it. `placing` is waiting for a hex, and `note` says what for."""

    changed = Signal()
    pointed = Signal()  # only `intent` has changed

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self.window, self.workspace = window, window.workspace
        self.intent: tuple[Action, int] | None = None
        self.goal: Hex | None = None
        self.aim: Aim = "fastest"
        self.route: tuple[Hex, ...] = ()
        self.no_route = ""
        self._route_reads: set[Read] = set()
        self.reach: list[Hex] = []
        self.special = ""
        self.objection: Objection | None = None
        self.placing: Callable[[Hex], object] | None = None
        self.note = ""
        self._focus = self._focus_now()
        self._seen_at = self._place_now()
        self.workspace.changed.connect(self._on_change)
        self.workspace.focus_changed.connect(self._on_focus)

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
        party = self.on_screen
        return self.workspace.selected or (party.hex if party else None)

    def busy(self) -> str:
        """Why the party cannot begin an action now."""
        campaign, party = self.workspace.campaign, self.workspace.party
        if party is None:
            return "There is no party yet."
        if open_fight(campaign, party.id):
            return "The party is in a fight."
        if run := waiting(campaign, party.id):
            return f"“{run.label}” is waiting for an answer."
        return why_idle(campaign, party)

    def edit(self, label: str, change: Callable[[Draft, Party], object]) -> bool:
        """One undoable change to the party as it then stands."""
        return self.workspace.edit(label, lambda draft: change(draft, draft.get(Party, self.workspace.party_id)))

    def set(self, label: str, **fields: FieldsOf[Party]) -> bool:
        return self.edit(label, lambda draft, party: draft.put(party.but(**fields)))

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
        self.objection = None
        party = self.on_screen
        if self._seen_at != self._place_now():
            self._seen_at, self.goal, self.intent, self.reach = self._place_now(), None, None, []
            if party:
                self.workspace.select(None)
                self.window.map_view.bring_into_view(party.hex)
        if self.goal is None or change.touches(self._route_reads):
            self.consider(self.goal)
        else:
            self.changed.emit()
        if party and party.id in change.ids(Watch) and open_watch(self.workspace.campaign, party.id):
            self.show_encounter()

    def show_encounter(self) -> None:
        from hexjourney.ui.tracker.window import EncounterWindow

        self.window.part(EncounterWindow).present()

    def drop(self) -> None:
        """Forget the route under consideration, an objection, and any wait for a hex."""
        self.placing, self.note, self.objection, self.reach = None, "", None, []
        self.consider(None)

    def point(self, intent: tuple[Action, int] | None) -> None:
        if intent != self.intent:
            self.intent = intent
            self.pointed.emit()

    def intended(self, party: Party) -> tuple[Action, Step | None]:
        """The action under the pointer, or else the next on the party's route, or else travel through like land."""
        action, side = self.intent or ("travel", -1)
        ahead = self.route or tuple(at for at in party.route[:2] if distance(at, party.supposed) == 1)
        if self.intent is None and ahead and "travel" in party.routine:
            action, side = journeys.next_action(party), side_towards(party.supposed, ahead[0])
        moving = action == "travel" and side >= 0
        return action, step_towards(self.workspace.campaign, party, side) if moving else None

    def consider(self, goal: Hex | None, aim: Aim | None = None) -> None:
        self._route_reads = set()
        with self.workspace.campaign.recording(self._route_reads):
            self._plan(goal, aim)
        self.changed.emit()

    def _plan(self, goal: Hex | None, aim: Aim | None) -> None:
        party = self.party
        self.goal, self.aim, self.route, self.no_route = goal if party else None, aim or self.aim, (), ""
        if party and goal is not None:
            try:
                self.route = journeys.plan_route(self.workspace.campaign, party, goal, self.aim)
            except Refusal as refusal:
                self.no_route = str(refusal)

    def show_reach(self, watches: int) -> None:
        """Outline the hexes within this many watches of travel, until the party moves."""
        if party := self.party:
            campaign = self.workspace.campaign
            hex_map, traveller = campaign.get(HexMap, party.map), journeys.traveller(campaign, party)
            self.reach = list(within_steps(campaign, hex_map, party.hex, watches, traveller))
            self.changed.emit()

    def _begin(self, label: str, call: Call, reason: str = "") -> None:
        if busy := self.busy():
            self.window.say(busy)
        elif reason:
            self.objection = Objection(reason, label, call.with_arguments(force=True))
            self.window.dock("party").show()
            self.changed.emit()
        elif self.workspace.play(self.workspace.party_id, label, call) and call.arguments.get("special"):
            self.special = ""
            self.changed.emit()

    def overrule(self) -> None:
        if self.objection:
            self._begin(self.objection.label, self.objection.call)

    def _reason(self, party: Party, action: Action, side: int) -> str:
        campaign = self.workspace.campaign
        step = step_towards(campaign, party, side) if action == "travel" else None
        if depth_of(campaign) == "lacking":
            return step.barred if step else ""
        return why_not(campaign, party, action, step)

    def act(self, action: Action, side: int = 0, to: str = "") -> None:
        if party := self.party:
            call = watches.take_watch.call(
                party=party.id,
                action=action,
                side=side,
                to=to,
                special=self.special,
                pick=bool(self.workspace.recall("pick_way")),
            )
            self._begin(TITLES[action], call, self._reason(party, action, side))

    def set_out(self) -> None:
        """For the hex under consideration, or else on along the party's route."""
        party, campaign = self.party, self.workspace.campaign
        if party is None:
            return
        whole = depth_of(campaign) in ("lacking", "shallow")
        route = self.route or journeys.route_ahead(campaign, party)
        if not route:
            raise Refusal(self.no_route or "Click a far hex for a route first.")
        action = "travel" if whole else journeys.next_action(party)
        reason = self._reason(party, action, side_towards(party.supposed, route[0]))
        if self.route or whole:
            aim = self.aim if self.route else party.aim
            call = watches.set_out.call(party=party.id, goal=route[-1], aim=aim, special=self.special)
        else:
            call = watches.march.call(party=party.id, special=self.special)
        if not reason:
            self.consider(None)
        self._begin("Travel the Route", call, reason)

    def toggle_pick(self) -> None:
        self.workspace.remember("pick_way", not self.workspace.recall("pick_way"))

    def roll_rumour(self) -> None:
        self._begin("Roll a Rumour", watches.roll_rumour.call(party=self.workspace.party_id))

    def stay(self, days: int) -> None:
        call = watches.stay.call(party=self.workspace.party_id, days=days, force=True)
        self._begin("Pass Days", call)

    def set_clock(self, minute: int) -> None:
        party_id = self.workspace.party_id
        self.workspace.play(party_id, "Set the Clock", parties.set_clock.call(party=party_id, minute=minute))

    def join(self, other_id: str) -> None:
        party_id = self.workspace.party_id
        self.workspace.play(party_id, "Join Parties", parties.join.call(party=party_id, other=other_id))

    def clicked(self, at: Hex) -> None:
        if self.workspace.mode != "play":
            return
        party = self.on_screen
        if self.placing:
            place = self.placing
            self.drop()
            place(at)
        elif party and distance(party.hex, at) == 1:
            self.workspace.select(None)
            self.act("travel", side_towards(party.hex, at))
        elif party:
            self.consider(None if at in (party.hex, party.supposed) else at)

    def ask_for_hex(self, note: str, then: Callable[[Hex], object]) -> None:
        self.workspace.set_mode("play")
        self.drop()
        self.placing, self.note = then, note
        self.window.map_view.setFocus()
        self.changed.emit()

    def unattached(self) -> list[Character]:
        campaign = self.workspace.campaign
        taken = {id for party in campaign.all(Party) for id in party.members}
        return [character for character in campaign.all(Character) if character.id not in taken]

    def new_party(self, name: str = "The party", members: list[str] | None = None) -> None:
        """By default, of the first few characters who are in no party."""
        ids = [each.id for each in self.unattached()[:READY_PARTY]] if members is None else members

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
        self.edit("Move the Party", lambda draft, party: parties.put_at(draft, party, self.workspace.map_id, at))

    def switch_to(self, party_id: str) -> None:
        self.workspace.set_party(party_id)
        self.workspace.select(None)
        self.show_party()

    def show_party(self) -> None:
        if party := self.party:
            self.workspace.set_map(party.map)
            view = self.window.map_view
            view.centre_on(party.hex, max(_EASY_CLICKING, view.camera.radius))
