"""Finding a character's or creature's sheets, in whichever rulebooks are installed."""

from hexjourney.characters.character import Character
from hexjourney.characters.creatures import Creature
from hexjourney.characters.sheet_rules import FIGHTER, SheetRules
from hexjourney.core.campaign import Campaign
from hexjourney.core.dice import Pool
from hexjourney.core.manifests import Rulebook, installed, load_part
from hexjourney.core.records import Record
from hexjourney.core.rules_choice import borrowed_travel, rulebook_name, shown_rulebooks, travel_lender


def sheet_rules_of(rulebook: Rulebook) -> SheetRules:
    rules: SheetRules = load_part(rulebook.sheets)
    return rules


def shown_sheet_rules(campaign: Campaign) -> dict[str, SheetRules]:
    """The sheet rules that a campaign shows, by rulebook: its own first, and last what its borrowed travel needs."""
    shown = {rulebook.name: sheet_rules_of(rulebook) for rulebook in shown_rulebooks(campaign)}
    lender = travel_lender(campaign)
    travel = borrowed_travel(campaign)
    if lender and travel and travel.sheets:
        shown[lender.name] = load_part(travel.sheets)
    return shown


def sheets_of(campaign: Campaign, who: Character | Creature) -> dict[str, Record]:
    """Every sheet that someone has, by rulebook. That which they were written for is first, and then the campaign's."""
    written_for = who.written_for if isinstance(who, Creature) else ""
    sheets = {}
    for name in dict.fromkeys((written_for, rulebook_name(campaign), *installed())):
        if rulebook := installed().get(name):
            kind = sheet_rules_of(rulebook).kind_for(who).kind
            if sheet := campaign.find(kind, who.id):
                sheets[name] = sheet
    return sheets


def template_names(campaign: Campaign, rules: SheetRules, who: Character | Creature) -> list[str]:
    """A rulebook's templates for someone. The one that is most like their other sheets is first."""
    names = list(rules.kind_for(who).templates)
    if len(names) > 1:
        role = _role(campaign, who) if isinstance(who, Creature) else FIGHTER
        names.sort(key=lambda name: name != role)
    return names


def _role(campaign: Campaign, creature: Creature) -> str:
    for name, sheet in sheets_of(campaign, creature).items():
        if role := sheet_rules_of(installed()[name]).role:
            return role(sheet)
    return FIGHTER


def sheet_or_template(campaign: Campaign, rules: SheetRules, who: Character | Creature) -> Record:
    """Someone's sheet, or else the template that they would be offered first, under their id."""
    sheet_kind = rules.kind_for(who)
    if sheet := campaign.find(sheet_kind.kind, who.id):
        return sheet
    return sheet_kind.templates[template_names(campaign, rules, who)[0]].but(id=who.id)


def checks_of(campaign: Campaign, character: Character) -> dict[str, Pool]:
    """Gather the dice of each check that a character can make. The first sheet to name a check has it."""
    checks: dict[str, Pool] = {}
    for rules in shown_sheet_rules(campaign).values():
        if rules.checks:
            checks = {**rules.checks(campaign, character), **checks}
    return checks
