"""What hangs on the clock in every rulebook: time on the road, weather, days of healing, conditions and reminders."""

from hexjourney.characters.character import Character
from hexjourney.characters.harm import harm_of
from hexjourney.combat.conditions import run_down
from hexjourney.combat.health import body_of
from hexjourney.combat.protocol import Rest
from hexjourney.combat.road_harm import pass_day
from hexjourney.core.calendar import DAY_MINUTES, PART_MINUTES
from hexjourney.core.draft import Draft
from hexjourney.travel.climate import check_weather
from hexjourney.travel.clock import Listener, Stretch
from hexjourney.travel.party import Party, present
from hexjourney.travel.protocol import TravelRules, helpers_in
from hexjourney.travel.reminders import REMINDERS


def _count_time_out(stretch: Stretch) -> None:
    activity = stretch.activity
    party = stretch.party
    time_out = dict(party.time_out)
    for id in party.members:
        if id in party.absent:
            continue
        if activity.rest == "haven":
            time_out.pop(id, None)
        elif activity.wearing:
            time_out[id] = time_out.get(id, 0) + PART_MINUTES
    stretch.draft.put(party.but(time_out=time_out))


def _turn_weather(stretch: Stretch) -> None:
    brief = stretch.activity.brief
    roller = stretch.clock.unplayed_dice(stretch.party_id, "weather") if brief else stretch.clock.roller
    check_weather(stretch.draft, roller, stretch.party, logged=not brief)


def _first_condition_ends(draft: Draft, party: Party) -> int | None:
    if not party.conditions:
        return None
    return party.minute + min(condition.minutes_left for condition in party.conditions)


def _run_down_conditions(stretch: Stretch) -> None:
    party = stretch.party
    if not party.conditions:
        return
    kept = []
    for condition in party.conditions:
        left = condition.minutes_left - (stretch.end - stretch.start)
        if left > 0:
            kept.append(condition.but(minutes_left=left))
        else:
            stretch.draft.log("party.condition_ends", "deed", "{name} wears off.", public=True, name=condition.name)
    stretch.draft.put(party.but(conditions=tuple(kept)))


def _timed_conditions(draft: Draft, character_id: str) -> list[int]:
    """The minutes left of each of a character's conditions that has an end."""
    return [each.minutes_left for each in harm_of(draft, character_id).conditions if each.minutes_left]


def _first_of_theirs_ends(draft: Draft, party: Party) -> int | None:
    left = [minutes for id in party.members for minutes in _timed_conditions(draft, id)]
    return party.minute + min(left) if left else None


def _run_down_theirs(stretch: Stretch) -> None:
    draft = stretch.draft
    for id in stretch.party.members:
        if _timed_conditions(draft, id) and (character := draft.find(Character, id)):
            run_down(draft, body_of(draft, character), stretch.end - stretch.start)


TIME_OUT = Listener(_count_time_out, every=PART_MINUTES)
WEATHER = Listener(_turn_weather, every=PART_MINUTES)
CONDITIONS = Listener(_run_down_conditions, due=_first_condition_ends)
MEMBERS_CONDITIONS = Listener(_run_down_theirs, due=_first_of_theirs_ends)


def healing(rules: TravelRules) -> Listener:
    """A listener that tells each member's combat system of each whole day, and whether it was one of unbroken rest.

    A part of the day counts as it ends, so a few minutes' fight breaks no rest. No day heals a character
    who goes without food or water.
    """

    def hear(stretch: Stretch) -> None:
        draft = stretch.draft
        party = stretch.party
        rest = stretch.activity.rest
        if rest == "none":
            rested = 0
            roamed = party.roamed + party.rested + PART_MINUTES
        else:
            rested = party.rested + PART_MINUTES
            roamed = party.roamed
        draft.put(party.but(rested=rested % DAY_MINUTES, roamed=roamed % DAY_MINUTES))
        if rested < DAY_MINUTES and roamed < DAY_MINUTES:
            return
        days: list[Rest] = ["none"] * (roamed // DAY_MINUTES)
        if rested >= DAY_MINUTES:
            days.append(rest)
        company = helpers_in(draft, party)
        for day in days:
            for character in present(draft, party):
                wanting = rules.goes_without(draft, character.id)
                pass_day(draft, stretch.clock.roller, character, company, "wanting" if wanting else day)

    return Listener(hear, every=PART_MINUTES)


def around(*own: Listener) -> tuple[Listener, ...]:
    """Put a rulebook's listeners among the shared ones, so that they see the time out, in the weather that ends."""
    return (TIME_OUT, *own, WEATHER, CONDITIONS, MEMBERS_CONDITIONS, REMINDERS)
