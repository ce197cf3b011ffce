"""What Journey's commands and a card's menu offer."""

from functools import partial

from hexjourney.characters.character import Character
from hexjourney.core.campaign import Campaign
from hexjourney.core.draft import Draft
from hexjourney.core.records import FieldsOf
from hexjourney.operations import parties
from hexjourney.rulebooks.journey.travel import procedures
from hexjourney.rulebooks.journey.travel.attempts import watch_attempt
from hexjourney.rulebooks.journey.travel.depth import Depth, DepthChoice, depth_of
from hexjourney.rulebooks.journey.travel.energy import able, is_down
from hexjourney.rulebooks.journey.travel.figures import figures, overrule_figure
from hexjourney.rulebooks.journey.travel.havens import resupply
from hexjourney.rulebooks.journey.travel.party import JourneyParty, change_journey_party, journey_party
from hexjourney.rulebooks.journey.travel.rules import Special, SpecialRules
from hexjourney.rulebooks.journey.travel.specials import specialist
from hexjourney.travel.dates import MAX_DAYS
from hexjourney.travel.locality import in_haven
from hexjourney.travel.party import Party
from hexjourney.travel.views import Attempt, MenuOffer, NumberQuestion, PlainEdit
from hexjourney.travel.zone_ways import destinations
from hexjourney.world.zone_graph import zone_graph

_DEPTHS: dict[Depth, str] = {
    "lacking": "Lacking: pick a destination and arrive",
    "shallow": "Shallow: two rolls for the whole trip",
    "moderate": "Moderate: watch by watch",
    "deep": "Deep: watch by watch and zone by zone",
}
_MOST_TYPED = 999


def command_offer(campaign: Campaign, party: Party | None, command: str) -> MenuOffer:
    if command == "depth":
        return _depth(campaign)
    if command == "pick":
        return _pick_way(campaign)
    if party is None:
        return MenuOffer(entries=lambda: [MenuOffer("There is no party yet")], enabled=False)
    offers = {"zones": _zones, "special": _special, "stay": _stay, "resupply": _resupply, "haven": _haven}
    return offers[command](campaign, party)


def party_edit(label: str, party_id: str, **changes: FieldsOf[JourneyParty]) -> PlainEdit:
    """Make an edit of Journey's record of a party."""
    return PlainEdit(label, lambda draft: change_journey_party(draft, party_id, **changes))


def _depth_edit(label: str, **changes: FieldsOf[DepthChoice]) -> PlainEdit:
    return PlainEdit(label, lambda draft: draft.put(draft.settings(DepthChoice).but(**changes)))


def _depth(campaign: Campaign) -> MenuOffer:
    def entries() -> list[MenuOffer]:
        return [
            MenuOffer(text, _depth_edit("Change the Depth", depth=depth), ticked=depth == depth_of(campaign))
            for depth, text in _DEPTHS.items()
        ]

    return MenuOffer(
        depth_of(campaign).capitalize(), entries=entries, icon="layers-outline", detail="Depth of exploration"
    )


def _pick_way(campaign: Campaign) -> MenuOffer:
    picks = campaign.settings(DepthChoice).pick_way
    return MenuOffer(deed=_depth_edit("Change Who Picks the Way", pick_way=not picks), ticked=picks)


def _zones(campaign: Campaign, party: Party) -> MenuOffer:
    def entries() -> list[MenuOffer]:
        linked = destinations(campaign, party).items()
        offers = [MenuOffer(name, watch_attempt(campaign, party, "explore", to=node)) for node, name in linked]
        return offers or [MenuOffer("No known zone is linked to here")]

    zoned = bool(zone_graph(campaign, party.map, party.hex).zones)
    detail = "Explore to a linked zone, in one watch"
    return MenuOffer("Zone", entries=entries, enabled=zoned, icon="vector-polyline", detail=detail)


def _special(campaign: Campaign, party: Party) -> MenuOffer:
    ready = journey_party(campaign, party.id).special

    def entry(special: Special) -> MenuOffer:
        who = specialist(campaign, party, special)
        about = f"{who.name}, {special.energy} energy" if who else "needs an explorer"
        ticked = special.name == ready
        edit = party_edit("Choose a Special", party.id, special="" if ticked else special.name)
        return MenuOffer(
            f"{special.name}: {special.effect} ({about})", edit, ticked=ticked, enabled=ticked or bool(who)
        )

    def entries() -> list[MenuOffer]:
        specials = campaign.settings(SpecialRules).specials
        return [entry(special) for special in specials] or [MenuOffer("The house rules list no specials")]

    return MenuOffer(
        ready[:12] or "Special",
        entries=entries,
        enabled=depth_of(campaign) != "lacking",
        icon="star-four-points" if ready else "star-four-points-outline",
        detail="An explorer special for the next action",
    )


def _haven_note(campaign: Campaign, party: Party, note: str) -> str:
    return note if in_haven(campaign, party) else f"{note} The party is not in a haven: OK overrules that."


def _stay(campaign: Campaign, party: Party) -> MenuOffer:
    def pass_days(days: list[int]) -> Attempt:
        return Attempt("Pass Days", procedures.stay.call(party=party.id, days=days[0], force=True))

    note = _haven_note(campaign, party, "The party rests and heals, and its road wear ends.")
    question = NumberQuestion("Pass Days", note, {"Days": (1, 1, MAX_DAYS)}, pass_days)
    return MenuOffer("Pass Days in a Haven…", question, icon="bed-outline")


def _resupply(campaign: Campaign, party: Party) -> MenuOffer:
    def lay_in(days: list[int]) -> PlainEdit:
        return PlainEdit("Resupply", lambda draft: resupply(draft, draft.get(Party, party.id), days[0], force=True))

    note = _haven_note(campaign, party, "Bring food and water up to this many days for everyone.")
    question = NumberQuestion("Resupply", note, {"Days": (5, 1, MAX_DAYS)}, lay_in)
    return MenuOffer("Resupply…", question, icon="basket-outline")


def _haven(campaign: Campaign, party: Party) -> MenuOffer:
    def entries() -> list[MenuOffer]:
        rumour = Attempt("Roll a Rumour", parties.roll_rumour.call(party=party.id))
        return [_stay(campaign, party), _resupply(campaign, party), MenuOffer(rumour.label, rumour, icon="ear-hearing")]

    text = "Haven" if in_haven(campaign, party) else ""
    return MenuOffer(text, entries=entries, icon="home-outline", detail="Pass days, resupply or hear a rumour")


def figures_offer(campaign: Campaign, party: Party, who: Character) -> MenuOffer:
    """Offer to overrule the numbers on a member's card."""
    old = figures(campaign, party, who)

    def change(numbers: list[int]) -> PlainEdit:
        def overrule_each(draft: Draft) -> None:
            for what, new in zip(old, numbers, strict=True):
                if new != old[what]:
                    overrule_figure(draft, party.id, draft.get(Character, who.id), what, new)

        return PlainEdit(f"Overrule {who.name}", overrule_each)

    fields = {what.capitalize(): (value, 0, max(value, _MOST_TYPED)) for what, value in old.items()}
    return MenuOffer("Change Energy or Exhaustion…", NumberQuestion("Overrule", who.name, fields, change))


def duty_offers(campaign: Campaign, party: Party, who: Character) -> list[MenuOffer]:
    """Offer to make a member the sentry, and to have them carried."""
    is_sentry = journey_party(campaign, party.id).sentry == who.id
    post = party_edit("Name the Sentry", party.id, sentry="" if is_sentry else who.id)
    return [
        MenuOffer("Always the Sentry", post, ticked=is_sentry),
        MenuOffer("Carried By", entries=partial(_bearers, campaign, party, who), enabled=is_down(campaign, who.id)),
    ]


def _bearers(campaign: Campaign, party: Party, who: Character) -> list[MenuOffer]:
    others = {id: bearer for id, bearer in party.carried.items() if id != who.id}

    def edit(label: str, carried: dict[str, str]) -> PlainEdit:
        return PlainEdit(label, lambda draft: draft.put(draft.get(Party, party.id).but(carried=carried)))

    names = {"": "Everyone, on a Litter"}
    names |= {each.id: each.name for each in able(campaign, party)}
    names |= {each.id: each.name for each in party.with_it}
    offers = [MenuOffer("Nobody", edit("Put Down", others), ticked=who.id not in party.carried)]
    for id, name in names.items():
        offers.append(MenuOffer(name, edit("Carry", others | {who.id: id}), ticked=party.carried.get(who.id) == id))
    return offers
