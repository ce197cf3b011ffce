"""The two lighter depths: a whole route in one step, and watches in which nothing is rolled."""

from statistics import mean

from hexjourney.core.calendar import duration_text
from hexjourney.core.draft import Draft
from hexjourney.core.errors import Refusal
from hexjourney.core.hexes import Hex, side_towards
from hexjourney.core.prompts import Roller
from hexjourney.core.sums import Sum
from hexjourney.rulebooks.journey.travel.actions import log_heading
from hexjourney.rulebooks.journey.travel.closing import move_clock
from hexjourney.rulebooks.journey.travel.energy import judged, vigour_of
from hexjourney.rulebooks.journey.travel.journeys import arrived, meals_in, watches_for
from hexjourney.rulebooks.journey.travel.positions import hex_tn, roll_position
from hexjourney.rulebooks.journey.travel.rules import WatchRules
from hexjourney.rulebooks.journey.travel.steps import step_towards, why_idle, why_not
from hexjourney.rulebooks.journey.travel.toll import RESTFUL, eat
from hexjourney.travel.climate import sky_over
from hexjourney.travel.knowledge import EXPLORED, reconcile
from hexjourney.travel.locality import Locality, in_haven, locality_at
from hexjourney.travel.party import Action, Party, present
from hexjourney.travel.sight import look_around, search, unfound
from hexjourney.world.features import PathKind
from hexjourney.world.zone_graph import zone_graph


def _open(draft: Draft, party: Party, title: str) -> None:
    if reason := why_idle(draft, party):
        raise Refusal(reason)
    draft.scene(f"watch:{party.id}:{party.watch}")
    log_heading(draft, party, title)


def make_trip(
    draft: Draft, roller: Roller, party: Party, route: tuple[Hex, ...], *, shallow: bool, force: bool
) -> None:
    """The whole route at once. At shallow depth two rolls decide the time lost and the supplies used."""
    _open(draft, party, "A journey")
    party = reconcile(draft, party) if party.lost else party
    watches = 1 if len(route) == 1 else watches_for(party, len(route))
    start = party
    sites: list[tuple[Locality, PathKind | None]] = []
    for at in route:
        step = step_towards(draft, party, side_towards(party.hex, at))
        reason = why_not(draft, party, "travel", step) if shallow and not sites else step.barred
        if reason and not force:
            raise Refusal(reason)
        party = draft.put(arrived(party, step))
        sites.append((step.site, step.way))
        look_around(draft, party, step.site, step.site.sight)
    if shallow:
        watches += _time_lost(draft, roller, start, [site for site, way in sites if way != "road"])
        _live_off_the_land(draft, roller, party, [site for site, _ in sites], meals_in(draft, party, watches))
    party = draft.get(Party, party.id).but(route=())
    move_clock(draft, party, watches)
    draft.stamp = draft.get(Party, party.id).stamp
    place = sites[-1][0].map.place(party.hex)
    draft.log(
        "The party reaches {place} after {time}.",
        public="The party arrives after {time}.",
        place=place,
        time=duration_text(watches),
    )


def _time_lost(draft: Draft, roller: Roller, party: Party, off_road: list[Locality]) -> int:
    """One Navigation roll, against the worst of the way."""
    rules, site = draft.settings(WatchRules), max(off_road, key=lambda site: site.danger, default=None)
    if site is None or site.danger < rules.veer_danger:
        return 0
    tn = hex_tn(draft, site, None, sky_over(draft, party, site, None), "navigation").plus(("course", rules.course))
    lost = max(0, tn.total - roll_position(draft, roller, party, "navigation")) * rules.shallow_delay
    how = f"loses {duration_text(lost)}" if lost else "keeps its course"
    draft.log("Against TN {tn}, the party {how}.", public="The party {how}.", tn=tn, how=how)
    return lost


def _live_off_the_land(draft: Draft, roller: Roller, party: Party, sites: list[Locality], meals: int) -> None:
    if not meals:
        return
    tn = Sum.of(("Mean Forage TN", round(mean(site.terrain.forage_tn for site in sites))))
    met = roll_position(draft, roller, party, "survival") >= tn.total
    saved = int(meals * draft.settings(WatchRules).shallow_forage + 0.5) if met else 0
    draft.log(
        "Against TN {tn}, the land provides {saved} of {meals} days' food and water.",
        public="The land provides {saved} of {meals} days' food and water.", tn=tn, saved=saved, meals=meals,
    )  # fmt: skip
    _eat_for(draft, party.id, meals - saved)


def _eat_for(draft: Draft, party_id: str, days: int) -> None:
    for _ in range(days):
        party = draft.get(Party, party_id)
        for character in present(draft, party):
            before = vigour_of(draft, character)
            judged(draft, character, eat(draft, party, character, before, 1, False).but(energy=before.energy))


def idle_watch(draft: Draft, party: Party, action: Action, title: str, to: str) -> None:
    """With depth lacking, nothing is rolled or spent, and exploring finds all that is hidden."""
    _open(draft, party, title)
    site = locality_at(draft, party.map, party.hex)
    if to:
        party = party.but(zone=to if to in zone_graph(draft, party.map, party.hex).zones else "")
    elif action == "explore":
        search(draft, party, site.map, unfound(draft, party, site.map), None)
        look_around(draft, party, site, site.sight, EXPLORED)
    elif action == "scout":
        look_around(draft, party, site, site.sight + draft.settings(WatchRules).scout_sight)
    move_clock(draft, party, 1, restful=action in RESTFUL, haven=in_haven(draft, party))
