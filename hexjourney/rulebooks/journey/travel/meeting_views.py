"""A watch and the obstacle in hand, in words."""

from hexjourney.core.campaign import Campaign
from hexjourney.rulebooks.journey.travel.creatures import foes_text
from hexjourney.rulebooks.journey.travel.effects import effect_text, skill_of
from hexjourney.rulebooks.journey.travel.hours import start_of, watches_text
from hexjourney.rulebooks.journey.travel.meetings import impending_fight
from hexjourney.rulebooks.journey.travel.watch import Meeting, Watch
from hexjourney.travel.party import Party
from hexjourney.travel.views import ObstacleView, TurnView
from hexjourney.world.obstacles import Obstacle


def watch_view(watch: Watch) -> TurnView:
    met = [f"{room.met.rstrip('.')}: {room.outcome}" for room in watch.rooms if room.met]
    detail = f"Rooms: {watch.count.explain()}" if watch.count else ""
    return TurnView(watch.title, start_of(watch.number), "\n".join(met) or "Every room was quiet.", detail)


def meeting_view(campaign: Campaign, party: Party, watch: Watch, meeting: Meeting) -> ObstacleView:
    obstacle = meeting.obstacle
    if obstacle.kind == "creature":
        fight = None if meeting.done else impending_fight(campaign, party, watch, meeting)
        return ObstacleView(foes_text(campaign, meeting), _awareness(meeting), fight)
    if obstacle.kind == "hazard":
        return _hazard_view(meeting)
    if obstacle.kind == "composite":
        # The rows of climbers need the room.
        return ObstacleView(_climb_facts(meeting), refusals=False)
    return ObstacleView(_gift(obstacle) if obstacle.kind == "discovery" else "")


def _awareness(meeting: Meeting) -> str:
    if meeting.surprised == "party":
        return "The party is taken by surprise."
    return "They have noticed the party." if meeting.noticed else "They have not noticed the party."


def _hazard_view(meeting: Meeting) -> ObstacleView:
    facts = f"Each checks {skill_of(meeting.obstacle).capitalize()}."
    if effect := effect_text(meeting.obstacle.effect):
        facts += f" Whoever fails loses {effect}."
    state = "It strikes." if meeting.caught else "The party is aware of it in time."
    return ObstacleView(facts, meeting.done or state)


def _climb_facts(meeting: Meeting) -> str:
    effect = effect_text(meeting.obstacle.effect)
    fall = f"progress, and {effect}" if effect else "progress"
    facts = f"Each checks {skill_of(meeting.obstacle).capitalize()}. A fall costs {fall}."
    if meeting.numbers.watches:
        facts += f" It takes {watches_text(meeting.numbers.watches)} more."
    return facts


def _gift(obstacle: Obstacle) -> str:
    land = f"the land for {obstacle.reveals} hexes around" if obstacle.reveals else ""
    gives = ", ".join(filter(None, (effect_text(obstacle.effect), land)))
    return f"It gives: {gives}." if gives else ""
