"""Indivisible's sheets, as the rest of the app sees them."""

from hexjourney.characters.sheet_rules import (
    ARCHER,
    BRUTE,
    FIGHTER,
    MINION,
    Explained,
    FieldGroup,
    HarmKind,
    SheetKind,
    SheetRules,
)
from hexjourney.core.campaign import Campaign
from hexjourney.rulebooks.indivisible.sheet import TEMPLATES, IndivisibleHarm, IndivisibleSheet, sheet_of, wounds_left
from hexjourney.rulebooks.indivisible.turns import settle


def _role(sheet: IndivisibleSheet) -> str:
    if sheet.attacks and sheet.attacks[0].range in ("short", "medium"):
        return ARCHER
    if sheet.wounds >= TEMPLATES[BRUTE].wounds:
        return BRUTE
    return MINION if sheet.wounds <= TEMPLATES[MINION].wounds else FIGHTER


def _summary(campaign: Campaign, id: str) -> Explained:
    return Explained(f"{wounds_left(campaign, id, id)} of {sheet_of(campaign, id).wounds} wounds left.")


_SHEET = SheetKind(
    IndivisibleSheet,
    TEMPLATES,
    layout=(
        FieldGroup("physique vitality agility intellect wisdom will iddhi defense soak wounds swarm flying", 7),
        FieldGroup("attacks", 8),
    ),
    columns=("physique", "vitality", "agility", "defense", "soak", "wounds", "swarm", "flying"),
)
SHEETS = SheetRules(
    character=_SHEET,
    creature=_SHEET,
    harm=HarmKind(IndivisibleHarm, "lost iddhi", _summary, settle=settle),
    role=_role,
)
