"""Journey's travel, as the rest of the app sees it."""

from typing import cast

from hexjourney.characters.character import Character
from hexjourney.core.campaign import Campaign
from hexjourney.core.draft import Draft
from hexjourney.core.hexes import Hex
from hexjourney.core.manifests import StayAction
from hexjourney.core.procedures import Call
from hexjourney.core.prompts import Option
from hexjourney.rulebooks.journey.travel import attempts, cards, energy, meetings, offers, previews, procedures, roads
from hexjourney.rulebooks.journey.travel.burdens import burdens, kit_of
from hexjourney.rulebooks.journey.travel.depth import depth_of, is_light
from hexjourney.rulebooks.journey.travel.energy import Vigour
from hexjourney.rulebooks.journey.travel.hours import WATCH_MINUTES, watches_text
from hexjourney.rulebooks.journey.travel.land import JourneyTerrain
from hexjourney.rulebooks.journey.travel.meeting_views import meeting_view, watch_view
from hexjourney.rulebooks.journey.travel.party import (
    Action,
    JourneyParty,
    break_camp,
    journey_party,
    keep_duties_to_members,
    merge_duties,
)
from hexjourney.rulebooks.journey.travel.readings import EnergyReading, merge_readings, take_reading
from hexjourney.rulebooks.journey.travel.routine import watches_for
from hexjourney.rulebooks.journey.travel.rules import WatchRules
from hexjourney.rulebooks.journey.travel.trips import Trip
from hexjourney.rulebooks.journey.travel.upkeep import UPKEEP
from hexjourney.rulebooks.journey.travel.waiting import wait_by_routine
from hexjourney.rulebooks.journey.travel.watch import Watch, open_watch
from hexjourney.travel.clock import Clock
from hexjourney.travel.locality import Locality
from hexjourney.travel.party import Party
from hexjourney.travel.protocol import TravelRules
from hexjourney.travel.steps import HexStep
from hexjourney.travel.views import (
    Attempt,
    HolderLoad,
    Intent,
    MemberCard,
    MenuOffer,
    Meter,
    ObstacleOverrule,
    ObstacleView,
    Remark,
    RouteForecast,
    TurnView,
)
from hexjourney.world.obstacles import Obstacle
from hexjourney.world.routes import StepCosts
from hexjourney.world.terrain import Terrain
from hexjourney.world.zone_graph import Way, ZoneGraph


class JourneyTravel(TravelRules):
    TURN = Watch
    FATIGUE = (Vigour,)
    TRANSIENT = (EnergyReading, Trip)
    LISTENERS = (UPKEEP,)

    def attempt(self, campaign: Campaign, party: Party, intent: Intent) -> Attempt:
        return attempts.watch_attempt(campaign, party, cast(Action, intent.action), intent.side or 0)

    def follow_route(self, campaign: Campaign, party: Party, route: tuple[Hex, ...], aim: str, new: bool) -> Attempt:
        return attempts.route_attempt(campaign, party, route, aim, new)

    def enter_zone(self, campaign: Campaign, party: Party, node: str) -> Attempt:
        return attempts.watch_attempt(campaign, party, "explore", to=node)

    def action_title(self, campaign: Campaign, party: Party, action: StayAction) -> str:
        searching = journey_party(campaign, party.id).searching
        return f"{searching} more" if action.id == "explore" and searching else action.title

    def offer(self, campaign: Campaign, party: Party | None, command: str) -> MenuOffer:
        return offers.command_offer(campaign, party, command)

    def rumour_reach(self, campaign: Campaign) -> int:
        return campaign.settings(WatchRules).rumour_reach

    def minutes_for(self, campaign: Campaign, party: Party, route: tuple[Hex, ...]) -> int:
        return watches_for(campaign, party, len(route)) * WATCH_MINUTES

    def time_text(self, minutes: int) -> str:
        return watches_text(minutes // WATCH_MINUTES)

    def step_costs(self, campaign: Campaign, party: Party, aim: str) -> StepCosts:
        multiplier = max((burden.multiplier for burden in burdens(campaign, party).values()), default=1)
        return roads.step_costs(campaign, aim, multiplier, party.has_boat)

    def cost_of_step(self, campaign: Campaign, party: Party, step: HexStep) -> list[str]:
        return previews.step_preview(campaign, party, step)

    def forecast(self, campaign: Campaign, party: Party, route: tuple[Hex, ...], new: bool) -> RouteForecast:
        return previews.route_preview(campaign, party, route, new)

    def route_button(self, campaign: Campaign) -> Remark:
        text = "Make the journey" if is_light(campaign) else "Travel until something happens"
        return Remark(text, detail="Follow the daily routine")

    def crossing(self, campaign: Campaign, locality: Locality, graph: ZoneGraph, way: Way) -> Remark:
        return previews.crossing_preview(campaign, locality, graph, way)

    def cards(self, campaign: Campaign, party: Party, intent: Intent | None) -> dict[str, MemberCard]:
        return cards.member_cards(campaign, party.id, intent)

    def meter(self, campaign: Campaign, party: Party, who: Character) -> Meter:
        return cards.meter_of(campaign, party, who)

    def overrule_member(self, campaign: Campaign, party: Party, who: Character) -> MenuOffer:
        return offers.figures_offer(campaign, party, who)

    def member_offers(self, campaign: Campaign, party: Party, who: Character) -> list[MenuOffer]:
        return offers.duty_offers(campaign, party, who)

    def supplies(self, campaign: Campaign, party: Party) -> Remark:
        return cards.supplies_remark(campaign, party)

    def loads(self, campaign: Campaign, party: Party) -> dict[str, HolderLoad]:
        return cards.holder_loads(campaign, party)

    def place_note(self, campaign: Campaign, party: Party) -> str:
        camp = journey_party(campaign, party.id).camp
        return "" if camp == "none" else f"{camp} camp"

    def terrain_note(self, terrain: Terrain) -> str:
        return f"Forage TN {JourneyTerrain.of(terrain).forage_tn}"

    def hides_grid(self, campaign: Campaign) -> bool:
        return depth_of(campaign) == "deep"

    def obstacle_in_way(self, campaign: Campaign, party: Party) -> Obstacle | None:
        watch = open_watch(campaign, party.id)
        return watch.meeting.obstacle if watch and watch.meeting else None

    def turn_view(self, campaign: Campaign, party: Party) -> TurnView | None:
        watch = campaign.find(Watch, party.id)
        return watch_view(watch) if watch else None

    def obstacle_view(self, campaign: Campaign, party: Party) -> ObstacleView:
        watch = campaign.get(Watch, party.id)
        assert watch.meeting
        return meeting_view(campaign, party, watch, watch.meeting)

    def choices(self, campaign: Campaign, party: Party) -> list[Option]:
        return meetings.choices(campaign, party)

    def choose(self, party: Party, choice: str) -> Call:
        return procedures.meet.call(party=party.id, choice=choice)

    def overrule_obstacle(self, party: Party, how: ObstacleOverrule, obstacle: str) -> Call:
        return procedures.overrule_obstacle.call(party=party.id, how=how, obstacle=obstacle)

    def wait(self, clock: Clock, party_id: str, until: int) -> None:
        wait_by_routine(clock, party_id, until)

    def goes_without(self, campaign: Campaign, character: str) -> bool:
        return energy.goes_without(campaign, character)

    def speed_penalty(self, campaign: Campaign, character: str) -> int:
        return energy.exhaustion_penalty(campaign, character)

    def load_penalty(self, campaign: Campaign, character: str) -> int:
        return kit_of(campaign, character).burden.penalty

    def has_collapsed(self, campaign: Campaign, character: str) -> bool:
        vigour = campaign.find(Vigour, character)
        return vigour is not None and vigour.collapsed

    def after_placing(self, draft: Draft, party: Party) -> None:
        break_camp(draft, party.id)

    def after_setting_clock(self, draft: Draft, party: Party) -> None:
        take_reading(draft, party)

    def after_changing_members(self, draft: Draft, party: Party) -> None:
        keep_duties_to_members(draft, party)

    def before_splitting(self, draft: Draft, party: Party, new_id: str) -> None:
        draft.put(journey_party(draft, party.id).but(id=new_id))

    def before_joining(self, draft: Draft, party: Party, other: Party) -> None:
        merge_readings(draft, other, party)
        merge_duties(draft, party, other)

    def before_disbanding(self, draft: Draft, party: Party) -> None:
        for reading in draft.tagged(EnergyReading, party.id):
            draft.delete(EnergyReading, reading.id)
        draft.delete(Trip, party.id)
        draft.delete(JourneyParty, party.id)


RULES = JourneyTravel()
