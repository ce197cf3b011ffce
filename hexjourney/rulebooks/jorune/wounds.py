"""The five grades of wound, and the stamina and advantage that they cost."""

from typing import ClassVar, Literal

from pydantic import Field

from hexjourney.characters.harm import unhurt
from hexjourney.combat.casualties import kill, set_down, tell_fall
from hexjourney.combat.fight import Combatant, tell
from hexjourney.core.campaign import Campaign
from hexjourney.core.draft import Draft
from hexjourney.core.records import Record, Value
from hexjourney.core.sums import Sum
from hexjourney.rulebooks.jorune.sheet import JoruneRules, JoruneSheet, JoruneWeapon, sheet_of

Grade = Literal["superficial", "minor", "major", "critical"]
GRADES: tuple[Grade, ...] = ("superficial", "minor", "major", "critical")
# A step is an index of GRADES, with death after the last and no wound before the first.
DEATH = len(GRADES)
UNHURT = -1
PENALTIES = {"superficial": 1, "minor": 2, "major": 4, "critical": 0}
HARDY = 15
LAUNTRA = 5
WEEK = 7
MOST_STAMINA = 999


class Wound(Value):
    """One injury. `days` count toward festering or, once it is treated, toward a week of rest."""

    grade: Grade = "minor"
    stamina: int = Field(4, ge=1, le=MOST_STAMINA, title="Stamina to heal")
    days: int = Field(0, ge=0, lt=WEEK, title="Days this week", description="Untreated, or of rest once treated")
    treated: bool = False
    rested: bool = False

    @property
    def penalty(self) -> int:
        return PENALTIES[self.grade] // (2 if self.treated and self.rested else 1)


class JoruneHarm(Record):
    """Someone's wounds and lost stamina, under their combatant's id."""

    KIND: ClassVar[str] = "jorune_harm"
    wounds: tuple[Wound, ...] = ()
    strain: int = Field(0, ge=0, le=MOST_STAMINA, title="Other stamina lost", description="It returns in a day")
    wasting: int = Field(0, ge=0, le=MOST_STAMINA, title="Lost to hardship", description="Food and rest restore it")
    arrigish: bool = Field(False, title="Taking arrigish", description="Each healing wound mends 2 more a week")
    boost: int = Field(0, ge=0, description="What is left of a launtra crystal, in a fight")

    @property
    def penalty(self) -> int:
        return sum([wound.penalty for wound in self.wounds])

    def stamina(self, sheet: JoruneSheet) -> Sum:
        terms = [(f"{wound.grade} wound", -wound.stamina) for wound in self.wounds]
        others = ("hardship", -self.wasting), ("other", -self.strain), ("launtra", self.boost)
        return Sum.of(("Constitution", sheet.constitution), *terms, *others)

    def keeps_down(self, sheet: JoruneSheet) -> bool:
        return self.stamina(sheet).total <= 0 or any(wound.grade == "critical" for wound in self.wounds)

    def healed(self, points: int) -> "JoruneHarm":
        """Give the harm that is left once some points are healed.

        Stamina that no wound took comes back first, and then the lightest close.
        """
        strain = max(0, self.strain - points)
        points = max(0, points - self.strain)
        wasting = max(0, self.wasting - points)
        points = max(0, points - self.wasting)
        left = []
        for wound in sorted(self.wounds, key=lambda wound: wound.stamina):
            if wound.stamina > points:
                left.append(wound.but(stamina=wound.stamina - points))
            points = max(0, points - wound.stamina)
        return self.but(wounds=tuple(left), strain=strain, wasting=wasting)

    def with_launtra(self) -> "JoruneHarm":
        """Give the harm that is left after a launtra crystal.

        Wounds that the crystal can close stay closed. The rest of its stamina is only lent.
        """
        points = LAUNTRA
        left = []
        for wound in sorted(self.wounds, key=lambda wound: wound.stamina):
            if wound.stamina <= points:
                points -= wound.stamina
            else:
                left.append(wound)
        return self.but(wounds=tuple(left), boost=self.boost + points)


def harm_in(campaign: Campaign, id: str) -> JoruneHarm:
    return campaign.find(JoruneHarm, id) or unhurt(JoruneHarm, id)


def stamina_for(grade: Grade, rules: JoruneRules) -> int:
    return rules.critical_stamina if grade == "critical" else 2 * PENALTIES[grade]


def step_name(step: int) -> str:
    if step == UNHURT:
        return "no wound"
    return "death" if step == DEATH else GRADES[step]


def steps_of(total: int, weapon: JoruneWeapon, sheet: JoruneSheet, rules: JoruneRules) -> tuple[int, int, int]:
    """The step of an injury that has got through armour: as rolled, after the weapon's weight, and after armour."""
    lows = rules.minor_from, rules.major_from, rules.critical_from, rules.death_from
    rolled = len([low for low in lows if total >= low])
    weighed = min(DEATH, max(0, rolled + {"light": -1, "medium": 0, "heavy": 1}[weapon.weight]))
    return rolled, weighed, max(UNHURT, weighed - sheet.armour_steps)


def settle(draft: Draft, who: Combatant) -> None:
    harm = draft.find(JoruneHarm, who.id)
    set_down(draft, who, harm is not None and harm.keeps_down(sheet_of(draft, who.source)))


def put_harm(draft: Draft, who: Combatant, harm: JoruneHarm) -> None:
    sheet = sheet_of(draft, who.source)
    line = "{who} is on {stamina} stamina, and {penalty} to advantage."
    tell(
        draft, "jorune.stamina", "arithmetic", line, who, stamina=draft.put(harm).stamina(sheet), penalty=-harm.penalty
    )
    tell_fall(draft, who, harm.keeps_down(sheet))


def inflict(draft: Draft, who: Combatant, step: int, stamina: int = 0) -> None:
    """Give a wound, which costs its grade's stamina unless that is given."""
    if step == DEATH:
        kill(draft, who)
    elif step != UNHURT:
        grade = GRADES[step]
        harm = harm_in(draft, who.id)
        tell(draft, "jorune.wounded", "harm", "{who} takes a {grade} wound.", who, public=True, grade=grade)
        wound = Wound(grade=grade, stamina=stamina or stamina_for(grade, draft.settings(JoruneRules)))
        put_harm(draft, who, harm.but(wounds=(*harm.wounds, wound)))
