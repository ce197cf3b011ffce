"""The party as it is shown: each member's card, its supplies and its loads."""

from typing import cast

from hexjourney.characters.character import Character
from hexjourney.characters.harm import harm_of
from hexjourney.combat.health import HealthReport, report_of
from hexjourney.core.campaign import Campaign, derived
from hexjourney.core.sums import Sum
from hexjourney.core.words import applying, counted
from hexjourney.rulebooks.journey.travel.burdens import Burden, burdens, cargo, kit_of
from hexjourney.rulebooks.journey.travel.depth import is_light
from hexjourney.rulebooks.journey.travel.energy import exhaustion_penalty, full_energy, maximum_energy, vigour_of
from hexjourney.rulebooks.journey.travel.party import TITLES, Action, journey_party
from hexjourney.rulebooks.journey.travel.routine import can_march, next_action
from hexjourney.rulebooks.journey.travel.steps import expected_tolls
from hexjourney.rulebooks.journey.travel.toll import comfort, water_needed
from hexjourney.travel.cards import health_figure, health_words, is_away, standing_text, supply_figures
from hexjourney.travel.climate import sky_of
from hexjourney.travel.holders import all_holders, stock
from hexjourney.travel.locality import in_haven
from hexjourney.travel.party import Party, members_of, present
from hexjourney.travel.steps import step_towards
from hexjourney.travel.views import CardFigure, HolderLoad, Intent, MemberCard, Meter, Remark


def meter_of(campaign: Campaign, party: Party, who: Character) -> Meter:
    vigour = vigour_of(campaign, who)
    note = f"exhaustion {vigour.exhaustion}" if vigour.exhaustion else ""
    return Meter("Energy", vigour.energy, maximum_energy(campaign, party, who).total, full_energy(campaign, who), note)


@derived
def member_cards(campaign: Campaign, party_id: str, intent: Intent | None) -> dict[str, MemberCard]:
    party = campaign.get(Party, party_id)
    loads = burdens(campaign, party)
    doing, changes = _expected(campaign, party, intent) if intent and not is_light(campaign) else ("", {})
    cards = {}
    for who in members_of(campaign, party):
        burden = loads.get(who.id) or kit_of(campaign, who.id).burden
        change = changes.get(who.id)
        report = report_of(campaign, who)
        figures = _load(burden), health_figure(report), *supply_figures(who), _comfort(campaign, party, who)
        if harm_of(campaign, who.id).dead:
            cards[who.id] = MemberCard(who.name, report.state, True, figures)
            continue
        cards[who.id] = MemberCard(
            who.name,
            _states(campaign, party, who, report),
            is_away(campaign, party, who),
            figures,
            meter_of(campaign, party, who),
            change.total if change else None,
            _energy_detail(campaign, party, who, doing, change),
        )
    return cards


def _expected(campaign: Campaign, party: Party, intent: Intent) -> tuple[str, dict[str, Sum]]:
    """Name the party's next watch, and give what it would do to each one's energy."""
    action = cast(Action, intent.action)
    side = intent.side
    if intent.by_route and can_march(campaign, party):
        action = next_action(campaign, party)
    elif intent.by_route:
        side = None
    step = step_towards(campaign, party, side) if action == "travel" and side is not None else None
    doing = "Travel through land like this" if action == "travel" and not step else TITLES[action]
    return doing, expected_tolls(campaign, party, action, step)


def _states(campaign: Campaign, party: Party, who: Character, report: HealthReport) -> str:
    vigour = vigour_of(campaign, who)
    down = report.state or ("Collapsed" if vigour.collapsed else "")
    states = [standing_text(party, who, down), *health_words(report)]
    if vigour.exhaustion:
        states.append(f"Exhaustion {vigour.exhaustion}")
    states += applying({"Thirsty": vigour.thirsty, "Hungry": vigour.hungry})[:1]
    return " · ".join(filter(None, states))


def _energy_detail(campaign: Campaign, party: Party, who: Character, doing: str, change: Sum | None) -> str:
    vigour = vigour_of(campaign, who)
    lines = [f"Energy {vigour.energy} of a maximum: {maximum_energy(campaign, party, who).explain()}"]
    if change:
        lines.append(f"{doing}: {change.explain()}")
    if vigour.exhaustion:
        penalty = exhaustion_penalty(campaign, who.id)
        full = full_energy(campaign, who)
        lines.append(f"Exhaustion {vigour.exhaustion}: {-penalty} to Positions and SPD. Collapse at {full}.")
    return "\n".join(lines)


def _load(burden: Burden) -> CardFigure:
    return CardFigure(
        "alert" if burden.overloaded else "weight",
        f"{burden.load:.1f} ×{burden.multiplier}",
        f"Load {burden.load:g} of Endurance {burden.endurance}: energy ×{burden.multiplier}",
        burden.overloaded,
    )


def _comfort(campaign: Campaign, party: Party, who: Character) -> CardFigure:
    """Show the band of TI, or that of HI when only the air is the trouble."""
    camped = journey_party(campaign, party.id).camp != "none"
    (cold, hot), (dry, damp) = comfort(campaign, party, who.id, camped)
    sky = sky_of(campaign, party)
    mild = cold <= sky.ti.total <= hot
    by_air = mild and not dry <= sky.hi.total <= damp
    band = f"{dry}…{damp}" if by_air else f"{cold}…{hot}"
    return CardFigure(
        "water-percent" if by_air else "thermometer",
        band.replace("-", "−"),
        f"Comfortable in TI {cold} to {hot} (now {sky.ti.total}) and HI {dry} to {damp} (now {sky.hi.total})",
        (by_air or not mild) and not in_haven(campaign, party),
    )


def supplies_remark(campaign: Campaign, party: Party) -> Remark:
    """Word the days of food and water, the days on the road, and each carrier's load."""
    people = present(campaign, party)
    sky = sky_of(campaign, party)
    haven = in_haven(campaign, party)
    thirst = sum(water_needed(campaign, party, each.id, sky, haven) for each in people)
    food = stock(campaign, party, "ration") // max(1, len(people))
    water = stock(campaign, party, "water") // max(1, thirst)
    dry = " (dry air)" if thirst > len(people) else ""
    out = max((party.days_out(each.id) for each in people), default=0)
    lines = [f"Food for {counted(food, 'day')}, water for {water}{dry}  ·  {counted(out, 'day')} out"]
    for carrier in party.with_it:
        burden = cargo(campaign, party, carrier)
        lines.append(f"{carrier.name}: load {burden.load:g} of {burden.endurance}")
    return Remark("\n".join(lines), not (haven or (food and water)))


def holder_loads(campaign: Campaign, party: Party) -> dict[str, HolderLoad]:
    known = burdens(campaign, party) | {each.id: cargo(campaign, party, each) for each in party.with_it}
    loads = {}
    for holder in all_holders(campaign, party):
        burden = known.get(holder.id) or kit_of(campaign, holder.id).burden
        effect = f"energy ×{burden.multiplier}" if holder.id in party.members else ""
        weight = f"{burden.load:g} of {burden.endurance}"
        loads[holder.id] = HolderLoad(weight, "overloaded" if burden.overloaded else effect)
    return loads
