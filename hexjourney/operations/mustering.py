"""Turning characters and creatures into combatants."""

from collections import Counter
from collections.abc import Collection, Sequence

from hexjourney.characters.character import Character
from hexjourney.characters.creatures import Creature, Group
from hexjourney.characters.harm import harm_of
from hexjourney.characters.sheets import sheet_rules_of, template_names
from hexjourney.combat.board import EAST, WEST
from hexjourney.combat.carrying import bring_in
from hexjourney.combat.encounters import MAX_COMBATANTS
from hexjourney.combat.fight import Combatant, Fight, Side, roster, tell
from hexjourney.combat.health import counting_rulebook
from hexjourney.combat.hiding import close_ranks
from hexjourney.core.campaign import Campaign
from hexjourney.core.dice import pool
from hexjourney.core.draft import Draft
from hexjourney.core.errors import Refusal
from hexjourney.core.manifests import rulebook_named
from hexjourney.core.prompts import WORLD, Option, Roller
from hexjourney.travel.party import FIRST_MORNING, Party
from hexjourney.travel.protocol import travel_rules_of

_TOO_MANY = f"A fight can have at most {MAX_COMBATANTS} combatants."


def living_characters(draft: Draft, ids: Sequence[str]) -> list[Character]:
    """The named characters who still exist and are alive. Refuses if one is in a fight."""
    found = [each for id in dict.fromkeys(ids) if (each := draft.find(Character, id)) and not harm_of(draft, id).dead]
    for character in found:
        if draft.find(Combatant, character.id):
            raise Refusal(f"{character.name} is already in a fight.")
    return found


def roll_groups(draft: Draft, roller: Roller, groups: Sequence[Group]) -> list[Creature]:
    """One entry for each who turns up. The deleted and the dead do not, and a unique creature comes alone."""
    creatures: list[Creature] = []
    for group in groups:
        creature = draft.find(Creature, group.creature)
        if creature is None or creature.dead or (creature.unique and creature in creatures):
            continue
        dice = pool(group.count)
        count = 1 if creature.unique else dice.bonus
        if dice.sides and not creature.unique:
            roll = roller.roll("how_many", f"How many ({creature.name})", WORLD, dice, crits=False)
            draft.log("fight.how_many", "arithmetic", "{name}, how many: {roll:sum}.", name=creature.name, roll=roll)
            count = roll.total
        if len(creatures) + count > MAX_COMBATANTS:
            raise Refusal(_TOO_MANY)
        creatures += [creature] * count
    return creatures


def muster(
    draft: Draft,
    fight_id: str,
    sources: Sequence[Character | Creature],
    side: Side,
    *,
    surprised: Collection[str] = (),
    hidden: bool = False,
    cover: str = "",
) -> list[Combatant]:
    """Name them and place them. A number is never given twice in one fight."""
    fight = draft.get(Fight, fight_id)
    if len(fight.combatants) + len(sources) > MAX_COMBATANTS:
        raise Refusal(_TOO_MANY)
    present = roster(draft, fight)
    fight = fight.but(board=fight.board.with_room_for(len(present) + len(sources)))
    column = 0 if side == "party" else fight.board.gap
    facing = EAST if side == "party" else WEST
    places = fight.board.places(column, facing, len(sources), [who.hex for who in present])
    numbered = dict(fight.numbered)
    coming = Counter(source.name for source in sources)
    names = {who.name for who in present}
    made = []
    for source, at in zip(sources, places, strict=True):
        name = ""
        while not name or name in names:
            number = numbered[source.name] = numbered.get(source.name, 0) + 1
            name = source.name if number == coming[source.name] == 1 else f"{source.name} {number}"
        names.add(name)
        if cover:
            numbered[cover] = numbered.get(cover, 0) + 1
        who = Combatant(
            id=source.id if isinstance(source, Character) else f"{fight_id}/{sum(numbered.values())}",
            fight=fight_id,
            name=name,
            cover=f"{cover} {numbered[cover]}" if cover and max(len(sources), numbered[cover]) > 1 else cover,
            hidden=hidden,
            side=side,
            source=source.id,
            hex=at,
            facing=facing,
            surprised=side in surprised or source.id in surprised,
        )
        made.append(draft.put(_off_the_road(draft, fight, who) if who.is_character else who))
    draft.put(fight.but(combatants=(*fight.combatants, *(who.id for who in made)), numbered=numbered))
    close_ranks(draft, fight_id)
    return [draft.get(Combatant, who.id) for who in made]


def _off_the_road(draft: Draft, fight: Fight, who: Combatant) -> Combatant:
    """A character with what the road has done to them: slowed, laden, or unable to act at all."""
    travel = travel_rules_of(draft)
    who = who.but(speed_penalty=travel.speed_penalty(draft, who.id), load_penalty=travel.load_penalty(draft, who.id))
    if travel.has_collapsed(draft, who.id):
        tell(draft, "fight.collapsed", "harm", "{who} has collapsed, and cannot act.", who, public=True)
        return who.but(gone="helpless")
    if harm_of(draft, who.id).down:
        tell(draft, "fight.already_down", "harm", "{who} is down, and cannot act.", who, public=True)
        # Another system's rule for coming round must not undo the wounds of their own.
        if fight.system != counting_rulebook(draft, who.id):
            return who.but(gone="helpless")
    return who


def latest_minute(campaign: Campaign) -> int:
    """The time by the clock that is furthest on."""
    return max((party.minute for party in campaign.all(Party)), default=FIRST_MORNING)


def minute_of(campaign: Campaign, fight: Fight) -> int:
    """When a fight takes place, even if it has no party."""
    if fight.party and fight.stamp.minute is not None:
        return fight.stamp.minute
    return latest_minute(campaign)


def make_ready(draft: Draft, roller: Roller, fight: Fight, combatants: Sequence[Combatant]) -> None:
    """Give those who enter a fight a sheet in its system, and the harm that they carry."""
    _give_sheets(draft, roller, fight.system, combatants)
    minute = minute_of(draft, fight)
    for who in combatants:
        bring_in(draft, fight, who, minute)


def _give_sheets(draft: Draft, roller: Roller, rulebook: str, combatants: Sequence[Combatant]) -> None:
    """Offer a ready template to anyone who has no sheet for this rulebook. It is theirs from then on."""
    rules = sheet_rules_of(rulebook_named(rulebook))
    for who in combatants:
        sheet_kind = rules.character if who.is_character else rules.creature
        if draft.find(sheet_kind.kind, who.source) is not None:
            continue
        source = draft.find(Character, who.source) or draft.find(Creature, who.source)
        if source is None:
            continue
        names = template_names(draft, rules, source)
        name = names[0]
        if len(names) > 1:
            whose = f"every {source.name}" if isinstance(source, Creature) and not source.unique else who.name
            hint = f"There is no sheet for this system yet. Pick one for {whose}, and edit it later in the Library."
            name = roller.choose(
                "fight.template",
                "Template",
                who.actor,
                [Option(each, each) for each in names],
                role="routine",
                hint=hint,
            )
            draft.log("fight.template", "routine", "{who} takes the {name} template.", who=who.called, name=name)
        draft.put(sheet_kind.templates[name].but(id=who.source))
