"""Explorer specials: one may accompany a watch's action."""

from hexjourney.characters.character import Character
from hexjourney.core.calendar import DAY_MINUTES
from hexjourney.core.campaign import Campaign
from hexjourney.core.errors import Refusal
from hexjourney.rulebooks.journey.sheet import sheet_of
from hexjourney.rulebooks.journey.travel.energy import able, spend
from hexjourney.rulebooks.journey.travel.land import POSITIONS, Position
from hexjourney.rulebooks.journey.travel.positions import hex_tn
from hexjourney.rulebooks.journey.travel.rules import Special, SpecialRules
from hexjourney.rulebooks.journey.travel.toll import ACCLIMATED
from hexjourney.rulebooks.journey.travel.watch import Turn
from hexjourney.travel.climate import chance_of_change, sky_of
from hexjourney.travel.locality import locality_at, zone_of
from hexjourney.travel.party import Party, TimedCondition


def specialist(campaign: Campaign, party: Party, special: Special) -> Character | None:
    only = campaign.settings(SpecialRules).explorers_only
    fit = [character for character in able(campaign, party) if sheet_of(campaign, character.id).explorer or not only]
    return max(fit, key=lambda character: sheet_of(campaign, character.id).check(special.skill).maximum, default=None)


def use_special(turn: Turn, name: str) -> None:
    draft = turn.draft
    party = turn.party
    special = next((each for each in draft.settings(SpecialRules).specials if each.name == name), None)
    if special is None:
        raise Refusal(f"There is no special called “{name}”.")
    who = specialist(draft, party, special)
    if who is None:
        raise Refusal(f"{name} needs an explorer who is on their feet.")
    sky = sky_of(draft, party)
    position: Position = next((each for each in POSITIONS if each == special.skill.lower()), "survival")
    tn = hex_tn(draft, locality_at(draft, party.map, party.hex), zone_of(draft, party), sky, position)
    roll = turn.roller.roll(
        f"check:{name.lower()}",
        name,
        who.actor,
        sheet_of(turn.draft, who.id).check(special.skill),
        hint=f"Against TN {tn.total}",
    )
    spend(draft, who, special.energy)
    turn.note_own(special="")
    line = "{who} tries {name} for {energy} energy: {roll} against TN {tn}, and {result}."
    public = "{who} tries {name}, and {result}."
    draft.log(
        "special.tried",
        "deed",
        line,
        public=public,
        who=who.name,
        name=name,
        energy=special.energy,
        roll=roll,
        tn=tn,
        result=f"succeeds ({special.effect})" if roll.total >= tn.total else "fails",
    )
    if roll.total < tn.total:
        return
    turn.note(special=(special.effect, special.amount))
    if special.effect == "forecast":
        line = "WI is {wi}: the weather has a {chance} chance of turning as this watch ends."
        draft.log(
            "special.forecast", "deed", line, public=True, wi=sky.wi, chance=f"{chance_of_change(draft, sky):.0%}"
        )
    elif special.effect == "wider comfort":
        condition = TimedCondition(key=ACCLIMATED, name=name, amount=special.amount, minutes_left=DAY_MINUTES)
        draft.put(turn.party.with_condition(condition))
    elif special.effect == "first move":
        turn.note_own(tracking=True)


def special_amount(turn: Turn, effect: str) -> int:
    used, amount = turn.watch.special
    return amount if used == effect else 0
