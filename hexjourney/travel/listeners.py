"""What hangs on the clock in every rulebook: time on the road, weather, days of healing, conditions and reminders."""

from collections.abc import Callable, Sequence

from hexjourney.combat.protocol import Rest
from hexjourney.core.calendar import DAY_MINUTES, PART_MINUTES
from hexjourney.core.campaign import Campaign
from hexjourney.core.draft import Draft
from hexjourney.core.prompts import Roller
from hexjourney.travel.climate import check_weather
from hexjourney.travel.clock import Listener, Stretch
from hexjourney.travel.party import Party, present
from hexjourney.travel.reminders import REMINDERS

PassDays = Callable[[Draft, Roller, Sequence[str], int, Rest], None]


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


TIME_OUT = Listener(_count_time_out, every=PART_MINUTES)
WEATHER = Listener(_turn_weather, every=PART_MINUTES)
CONDITIONS = Listener(_run_down_conditions, due=_first_condition_ends)


def healing(pass_days: PassDays, goes_without: Callable[[Campaign, str], bool]) -> Listener:
    """A listener that tells `pass_days` of each whole day, and whether it was one of unbroken rest.

    A part of the day counts as it ends, so a few minutes' fight breaks no rest. Rest does nothing for a character
    who `goes_without` food or water.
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
        roller = stretch.clock.roller
        people = [character.id for character in present(draft, party)]
        if roamed >= DAY_MINUTES:
            pass_days(draft, roller, people, roamed // DAY_MINUTES, "none")
        if rested >= DAY_MINUTES:
            wanting = [id for id in people if goes_without(draft, id)]
            pass_days(draft, roller, [id for id in people if id not in wanting], 1, rest)
            pass_days(draft, roller, wanting, 1, "none")

    return Listener(hear, every=PART_MINUTES)


def around(*own: Listener) -> tuple[Listener, ...]:
    """A rulebook's listeners in their place among the shared ones: it sees the time out, in the weather that ends."""
    return (TIME_OUT, *own, WEATHER, CONDITIONS, REMINDERS)
