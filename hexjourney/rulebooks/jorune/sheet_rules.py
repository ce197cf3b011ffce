"""Jorune's sheets, as the rest of the app sees them."""

from hexjourney.characters.sheet_rules import (
    ARCHER,
    BRUTE,
    FIGHTER,
    MINION,
    Bestiary,
    FieldGroup,
    HarmForm,
    SheetKind,
    SheetRules,
    Treatment,
)
from hexjourney.core.campaign import Campaign
from hexjourney.core.draft import Draft
from hexjourney.core.procedures import Call
from hexjourney.rulebooks.jorune import care
from hexjourney.rulebooks.jorune.sheet import TEMPLATES, JoruneRules, JoruneSheet
from hexjourney.rulebooks.jorune.wounds import JoruneHarm, harm_in, stamina_for
from hexjourney.travel.party import Party


def _role(sheet: JoruneSheet) -> str:
    if sheet.weapons and not sheet.weapons[0].melee:
        return ARCHER
    if sheet.constitution >= TEMPLATES[BRUTE].constitution:
        return BRUTE
    return MINION if sheet.constitution <= TEMPLATES[MINION].constitution else FIGHTER


def _has_untreated(campaign: Campaign, id: str) -> bool:
    return not all(wound.treated for wound in harm_in(campaign, id).wounds)


def _advice(campaign: Campaign, id: str) -> str:
    sentences = []
    if penalty := harm_in(campaign, id).penalty:
        sentences.append(f"Advantage {-penalty}.")
    if _has_untreated(campaign, id):
        sentences.append("An untreated wound festers in a week.")
    return " ".join(sentences)


def _save(draft: Draft, harm: JoruneHarm) -> None:
    """Store typed harm. A wound whose grade is changed takes that grade's stamina."""
    had = harm_in(draft, harm.id).wounds
    if len(had) == len(harm.wounds):
        rules = draft.settings(JoruneRules)
        graded = (
            new if new.grade == old.grade else new.but(stamina=stamina_for(new.grade, rules))
            for old, new in zip(had, harm.wounds, strict=True)
        )
        harm = harm.but(wounds=tuple(graded))
    draft.put(harm)


def _party_of(campaign: Campaign, id: str) -> Party | None:
    return next((party for party in campaign.all(Party) if id in party.members), None)


def _treat(campaign: Campaign, id: str) -> Call:
    if (party := _party_of(campaign, id)) is None:
        return care.treat.call(who=id, company=[id])
    company = [each for each in party.members if each not in party.absent]
    return care.treat.call(who=id, company=company or [id], party=party.id, minute=party.minute)


def _drain(campaign: Campaign, id: str) -> Call:
    if (party := _party_of(campaign, id)) is None:
        return care.use_launtra.call(who=id)
    return care.use_launtra.call(who=id, party=party.id, minute=party.minute)


_SHEET = SheetKind(
    JoruneSheet,
    TEMPLATES,
    layout=(
        FieldGroup(
            "constitution agility strength aim speed advantage defence armour armour_steps injury first_aid medicine", 6
        ),
        FieldGroup("weapons", 7),
    ),
    columns=("constitution", "agility", "strength", "aim", "speed", "advantage", "defence", "armour"),
)
_TREATMENTS = (
    Treatment(
        "Treat wounds",
        "The party's best at First aid or Medicine tries each untreated wound.",
        "bandage",
        _treat,
        _has_untreated,
    ),
    Treatment(
        "Drain a launtra crystal",
        "Five points of stamina, which close for good any wounds that they cover.",
        "diamond-stone",
        _drain,
        lambda campaign, id: bool(harm_in(campaign, id).wounds),
    ),
)
SHEETS = SheetRules(
    character=_SHEET,
    creature=_SHEET,
    harm=HarmForm("wounds strain wasting arrigish", advice=_advice, save=_save, treatments=_TREATMENTS),
    role=_role,
    bestiary=Bestiary("constitution", "11"),
)
