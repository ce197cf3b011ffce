"""Indivisible's sheets, as the rest of the app sees them."""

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
)
from hexjourney.rulebooks.indivisible.sheet import TEMPLATES, IndivisibleSheet


def _role(sheet: IndivisibleSheet) -> str:
    if sheet.attacks and sheet.attacks[0].range in ("short", "medium"):
        return ARCHER
    if sheet.wounds >= TEMPLATES[BRUTE].wounds:
        return BRUTE
    return MINION if sheet.wounds <= TEMPLATES[MINION].wounds else FIGHTER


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
    harm=HarmForm("lost iddhi"),
    role=_role,
    bestiary=Bestiary("wounds", "14"),
)
