"""What a rulebook's travel rules supply. They keep their state in records of their own."""

import math
from abc import ABC, abstractmethod
from typing import ClassVar

from hexjourney.characters.character import Character
from hexjourney.core.calendar import DAY_MINUTES
from hexjourney.core.campaign import Campaign
from hexjourney.core.draft import Draft
from hexjourney.core.errors import Refusal
from hexjourney.core.hexes import Hex
from hexjourney.core.manifests import StayAction, load_part
from hexjourney.core.procedures import Call
from hexjourney.core.prompts import Option
from hexjourney.core.records import Record
from hexjourney.core.rules_choice import missing_rulebook_text, travel_of
from hexjourney.core.words import counted
from hexjourney.travel.cards import plain_card
from hexjourney.travel.clock import Activity, Clock, Listener
from hexjourney.travel.holders import all_holders, stock
from hexjourney.travel.locality import Locality
from hexjourney.travel.party import Party, members_of, present
from hexjourney.travel.steps import HexStep
from hexjourney.travel.views import (
    Attempt,
    Deed,
    HolderLoad,
    Intent,
    MemberCard,
    MenuOffer,
    Meter,
    ObstacleOverrule,
    ObstacleView,
    PlainEdit,
    Remark,
    RouteForecast,
    TurnView,
)
from hexjourney.world.obstacles import Obstacle
from hexjourney.world.routes import StepCosts
from hexjourney.world.terrain import Terrain
from hexjourney.world.zone_graph import Way, ZoneGraph
from hexjourney.world.zones import OPEN_GROUND


class TravelRules(ABC):
    """How a rulebook's parties travel.

    Only the abstract methods are needed, and those for obstacles if a party can meet any. None of the methods that take
    a campaign changes it: they describe, or give a call to be played.
    """

    TURN: ClassVar[type[Record] | None] = None
    """The kind that holds a party's latest action and its obstacle, under the party's id."""
    FATIGUE: ClassVar[tuple[type[Record], ...]] = ()
    """The kinds that say, under a character's id, how tired they are. A fully rested character has none."""
    TRANSIENT: ClassVar[tuple[type[Record], ...]] = ()
    """The kinds besides `TURN` that a rehearsal leaves out: whatever is under way, and long logs."""
    LISTENERS: ClassVar[tuple[Listener, ...]] = ()
    """What it hangs on the clock, such as meals."""

    # Actions

    @abstractmethod
    def attempt(self, campaign: Campaign, party: Party, intent: Intent) -> Attempt:
        """Give the call that takes an action."""

    @abstractmethod
    def follow_route(self, campaign: Campaign, party: Party, route: tuple[Hex, ...], aim: str, new: bool) -> Attempt:
        """Give the call that follows a route until something happens. Unless it is `new`, it is the party's own."""

    def enter_zone(self, campaign: Campaign, party: Party, node: str) -> Deed:
        """Give the way to move to a linked zone of the party's hex. By default it takes no time."""
        zone = "" if node == OPEN_GROUND else node
        return PlainEdit("Enter the Zone", lambda draft: draft.put(draft.get(Party, party.id).but(zone=zone)))

    def action_title(self, campaign: Campaign, party: Party, action: StayAction) -> str:
        return action.title

    def offer(self, campaign: Campaign, party: Party | None, command: str) -> MenuOffer:
        """Say what one of the manifest's commands now shows and does."""
        return MenuOffer()

    def rumour_reach(self, campaign: Campaign) -> int:
        """How many hexes away a rolled rumour can come from."""
        return 6

    # Steps and routes

    @abstractmethod
    def minutes_for(self, campaign: Campaign, party: Party, route: tuple[Hex, ...]) -> int:
        """How long a route takes from now, if nothing goes wrong."""

    def time_text(self, minutes: int) -> str:
        return counted(math.ceil(minutes / DAY_MINUTES), "day")

    def step_costs(self, campaign: Campaign, party: Party, aim: str) -> StepCosts:
        """What a route of one of the manifest's aims weighs."""
        return StepCosts()

    def cost_of_step(self, campaign: Campaign, party: Party, step: HexStep) -> list[str]:
        """Word what a step would take, for the bubble under the pointer."""
        return [self.time_text(self.minutes_for(campaign, party, (step.locality.hex,)))]

    def forecast(self, campaign: Campaign, party: Party, route: tuple[Hex, ...], new: bool) -> RouteForecast:
        """Say what a route would take. Unless it is `new`, the party is on its way and there is less room."""
        time = self.time_text(self.minutes_for(campaign, party, route))
        return RouteForecast(f"{counted(len(route), 'hex', 'hexes')} in {time}.")

    def route_button(self, campaign: Campaign) -> Remark:
        """Word the button that follows a route."""
        return Remark("Travel until something happens", detail="Follow the route")

    def crossing(self, campaign: Campaign, locality: Locality, graph: ZoneGraph, way: Way) -> Remark:
        """Describe a way through a hex's zones, for the editor."""
        names = ", ".join(zone.name for zone in way.zones)
        return Remark(f"Through {names}." if names else "Over open ground.")

    # The party as it is shown

    def cards(self, campaign: Campaign, party: Party, intent: Intent | None) -> dict[str, MemberCard]:
        """Give each member's card, with what the intended action would cost them."""
        return {who.id: plain_card(campaign, party, who) for who in members_of(campaign, party)}

    def meter(self, campaign: Campaign, party: Party, who: Character) -> Meter | None:
        """Give the bar that the players see for a member."""
        return None

    def overrule_member(self, campaign: Campaign, party: Party, who: Character) -> MenuOffer | None:
        """Give the first entry of a card's menu, which changes its numbers."""
        return None

    def member_offers(self, campaign: Campaign, party: Party, who: Character) -> list[MenuOffer]:
        """Give the last entries of a card's menu."""
        return []

    def supplies(self, campaign: Campaign, party: Party) -> Remark:
        """Word how long the party's food and water will last."""
        people = max(1, len(present(campaign, party)))
        food = stock(campaign, party, "ration") // people
        water = stock(campaign, party, "water") // people
        return Remark(f"Food for {counted(food, 'day')}, water for {water}", not (food and water))

    def loads(self, campaign: Campaign, party: Party) -> dict[str, HolderLoad]:
        """Give the load of each member and carrier."""
        weights = {
            holder.id: sum(gear.item.weight * gear.count for gear in holder.inventory)
            for holder in all_holders(campaign, party)
        }
        return {id: HolderLoad(f"{weight:g}") for id, weight in weights.items()}

    def place_note(self, campaign: Campaign, party: Party) -> str:
        """A few words on how the party stands in its hex, such as `open camp`."""
        return ""

    def terrain_note(self, terrain: Terrain) -> str:
        """A few words on a terrain, for the head of a hex's key."""
        return ""

    def hides_grid(self, campaign: Campaign) -> bool:
        """Whether the players' map is drawn with no hexes."""
        return False

    # Obstacles

    def obstacle_in_way(self, campaign: Campaign, party: Party) -> Obstacle | None:
        """The obstacle that holds the party up, if one does."""
        return None

    def turn_view(self, campaign: Campaign, party: Party) -> TurnView | None:
        return None

    def obstacle_view(self, campaign: Campaign, party: Party) -> ObstacleView:
        """Describe the obstacle in the way. It is asked only while there is one."""
        return ObstacleView()

    def choices(self, campaign: Campaign, party: Party) -> list[Option]:
        """List what can be done about the obstacle. Always taking the first open choice must get past it."""
        return []

    def choose(self, party: Party, choice: str) -> Call:
        """Give the call that takes one of the choices."""
        raise Refusal("These rules of travel have no obstacles.")

    def overrule_obstacle(self, party: Party, how: ObstacleOverrule, obstacle: str) -> Call:
        """Give the call that skips, redraws or inserts an obstacle. To insert a blank one is to draw it."""
        raise Refusal("These rules of travel have no obstacles.")

    # Time and the body

    def wait(self, clock: Clock, party_id: str, until: int) -> None:
        """Keep a party where it is until this minute, when another joins it."""
        clock.advance(party_id, until, Activity(rest="camp", brief=True))

    def goes_without(self, campaign: Campaign, character: str) -> bool:
        """Whether want of food or water keeps rest from healing a character."""
        return False

    def speed_penalty(self, campaign: Campaign, character: str) -> int:
        """How much the road has slowed a character, as they enter a fight."""
        return 0

    def load_penalty(self, campaign: Campaign, character: str) -> int:
        """How much a character's load slows them, in a fight whose system has no rule of its own for it."""
        return 0

    def has_collapsed(self, campaign: Campaign, character: str) -> bool:
        """Whether the road has left a character unable to fight."""
        return False

    # The GM's changes to a party, which its own records follow

    def after_placing(self, draft: Draft, party: Party) -> None:
        """Called once the party has been put on a hex, and its `TURN` is deleted."""

    def after_setting_clock(self, draft: Draft, party: Party) -> None:
        """Called once the party's date has been set."""

    def after_changing_members(self, draft: Draft, party: Party) -> None:
        """Called when someone may have left the party."""

    def before_splitting(self, draft: Draft, party: Party, new_id: str) -> None:
        """Called when a new party is about to take some of this one's members."""

    def before_joining(self, draft: Draft, party: Party, other: Party) -> None:
        """Called when the party is about to take in the other, which is then disbanded."""

    def before_disbanding(self, draft: Draft, party: Party) -> None:
        """Called when the party and its `TURN` are about to be deleted."""


class _NoTravel(TravelRules):
    """Stands in for rules that are not installed. The party can be looked at, and goes nowhere."""

    def attempt(self, campaign: Campaign, party: Party, intent: Intent) -> Attempt:
        raise Refusal(why_no_travel(campaign))

    def follow_route(self, campaign: Campaign, party: Party, route: tuple[Hex, ...], aim: str, new: bool) -> Attempt:
        raise Refusal(why_no_travel(campaign))

    def minutes_for(self, campaign: Campaign, party: Party, route: tuple[Hex, ...]) -> int:
        raise Refusal(why_no_travel(campaign))


def why_no_travel(campaign: Campaign) -> str:
    """The sentence that says the campaign's travel rules are not installed, or blank if they are."""
    if travel_of(campaign).rules:
        return ""
    return missing_rulebook_text(campaign) or "This campaign's rulebook borrows travel rules that are not installed."


def travel_rules_of(campaign: Campaign) -> TravelRules:
    address = travel_of(campaign).rules
    rules: TravelRules = load_part(address) if address else _NoTravel()
    return rules


def helpers_in(campaign: Campaign, party: Party) -> list[Character]:
    """The members who are there to tend the hurt, unless their own wounds keep them down."""
    rules = travel_rules_of(campaign)
    return [each for each in present(campaign, party) if not rules.has_collapsed(campaign, each.id)]
