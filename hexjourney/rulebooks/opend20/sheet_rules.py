"""OpenD20's sheets, as the rest of the app sees them."""

from hexjourney.characters.sheet_rules import (
    ARCHER,
    BRUTE,
    FIGHTER,
    MINION,
    Bestiary,
    Explained,
    FieldGroup,
    HarmForm,
    SheetKind,
    SheetRules,
)
from hexjourney.core.campaign import Campaign
from hexjourney.rulebooks.opend20.sheet import (
    TEMPLATES,
    OpenD20Rules,
    OpenD20Sheet,
    counts_of,
)

# In hexes. No hand weapon's prime range is longer.
_LONGEST_MELEE = 3


def _role(sheet: OpenD20Sheet) -> str:
    if sheet.weapons and sheet.weapons[0].prime > _LONGEST_MELEE:
        return ARCHER
    if sheet.vitality >= TEMPLATES[BRUTE].vitality:
        return BRUTE
    return MINION if sheet.wound_points <= TEMPLATES[MINION].wound_points else FIGHTER


def _follows(campaign: Campaign, sheet: OpenD20Sheet) -> Explained:
    base = campaign.settings(OpenD20Rules).base_defense
    lines = [f"Combat Score {sheet.combat_score.total}, Defense {base + sheet.defense}"]
    for weapon in sheet.weapons:
        rank = sheet.rank(weapon, 1).total
        counts = ", ".join(map(str, counts_of(rank)))
        lines.append(f"{sheet.attack_bonus(weapon).explain()}. Rank {rank} at prime range: acts on {counts}.")
    return Explained("\n".join(lines), f"Combat Score: {sheet.combat_score.explain()}")


_NUMBERS = ("vitality", "wound_points", "size", "reflex", "defense", "heavy_weapons")
_SHEET = SheetKind(
    OpenD20Sheet,
    TEMPLATES,
    layout=(FieldGroup(" ".join(_NUMBERS), 6), FieldGroup("skills", 2), FieldGroup("weapons", 6)),
    columns=_NUMBERS,
)
SHEETS = SheetRules(
    character=_SHEET,
    creature=_SHEET,
    harm=HarmForm("vitality wounds"),
    role=_role,
    bestiary=Bestiary("wound_points", "10", {"wound_points": "wound points|wp"}),
    follows=_follows,
)
