"""A character keeps one rulebook's harm, where format 1 could hold all four. The worst of them counts.

The sums here are those of format 1's sheets, and must not follow later changes to the rules.
"""

import re
from collections.abc import Iterator
from fractions import Fraction

from hexjourney.migrations.step import Before, Fields, StoredEntry

_RULEBOOKS = ("journey", "jorune", "indivisible", "opend20")
KINDS = ("character", "harm", *(f"{name}_harm" for name in _RULEBOOKS), "journey_scale", "run")

_TERM = re.compile(r"([+-]?)(?:(\d*)d(\d+|%)|(\d+))")
# A sheet's numbers where it gave none, and then those of someone who had no sheet.
_LEFT_OUT = {"constitution": 11, "wounds": 14, "vitality": 12, "wound_points": 10}
_NO_SHEET = {"constitution": 13, "wounds": 14, "vitality": 16, "wound_points": 12}
_MAJOR_WOUND = 8
_MINOR_WOUND = 4
_TRAUMA_MINUTES = 7 * 24 * 60
_LEAST_SHARE = Fraction(1, 100)


def convert(entry: StoredEntry, before: Before) -> Iterator[StoredEntry]:
    kind, fields = entry
    id = fields["id"]
    if kind == "character":
        yield from _one_health(id, before)
    elif kind == "journey_scale":
        fields.pop("trauma", None)
    elif kind == "run":
        for call in fields["origin"], fields["call"]:
            if call["procedure"] == "fight.begin":
                call["arguments"]["setup"].pop("speed_penalties", None)
    elif before.find("character", id):
        # The character's own conversion gives it.
        return
    elif kind == "harm":
        entry = StoredEntry(kind, _shared_harm(id, fields, before))
    yield entry


def _shared_harm(id: str, old: Fields, before: Before) -> Fields:
    harm: Fields = {
        "id": id,
        "down": bool(old.get("unconscious") or old.get("laid_up")),
        "dead": old.get("dead", False),
    }
    combatant = before.find("combatant", id)
    scale = combatant and before.find("journey_scale", combatant["fight"])
    places = scale.get("trauma", {}).get(id, ()) if scale else ()
    if places:
        harm["conditions"] = [{"name": f"Trauma: {place}", "minutes_left": _TRAUMA_MINUTES} for place in places]
    return harm


def _one_health(id: str, before: Before) -> Iterator[StoredEntry]:
    old = before.find("harm", id)
    held = {name: harm for name in _RULEBOOKS if (harm := before.find(f"{name}_harm", id))}
    choice = before.find("rules_choice", "settings")
    home = choice["rulebook"] if choice else "journey"
    combatant = before.find("combatant", id)
    fight = combatant and before.find("fight", combatant["fight"])
    counting = fight["system"] if fight and fight.get("started") else home
    if not (old or held or counting != home):
        return
    harm = _shared_harm(id, old or {}, before)
    bodies = {name: _BODIES[name](id, held.get(name) or {"id": id}, before) for name in _RULEBOOKS}
    shares = {name: body.share() for name, body in bodies.items()}
    worst = Fraction(0) if harm["down"] else max(_LEAST_SHARE, min(shares.values()))
    if worst < max(_LEAST_SHARE, shares[counting]) and not (counting == "journey" and _fell_in_journey(old)):
        held[counting] = bodies[counting].lowered(worst)
    if counting in held:
        yield StoredEntry(f"{counting}_harm", held[counting])
    if counting != home:
        harm["rulebook"] = counting
        if home in held:
            wounds = {name: value for name, value in held[home].items() if name != "id"}
            yield StoredEntry("former_wounds", {"id": id, "by_rulebook": {home: wounds}, "share": float(shares[home])})
    yield StoredEntry("harm", harm)


def _fell_in_journey(harm: Fields | None) -> bool:
    return harm is not None and bool(harm.get("unconscious")) and not harm.get("laid_up")


def _points(share: Fraction, most: int) -> int:
    return max(1, int(share * most)) if share else 0


def _number(before: Before, rulebook: str, id: str, name: str) -> int:
    sheet = before.find(f"{rulebook}_sheet", id)
    return int(sheet.get(name, _LEFT_OUT[name])) if sheet else _NO_SHEET[name]


def _dice(sheet: Fields, name: str, root: str = "") -> tuple[list[int], int]:
    """The sides and the bonus of a Journey pool, typed or from ranks."""
    sides = []
    bonus = 0
    if typed := sheet.get("pools", {}).get(name):
        for sign, count, size, flat in _TERM.findall("".join(typed.lower().replace("−", "-").split())):
            if flat:
                bonus += int(sign + flat)
            else:
                sides += [100 if size == "%" else int(size)] * int(count or 1)
        return sides, bonus
    if root:
        sides, bonus = _dice(sheet, root)
    twelves, rest = divmod(sheet.get("ranks", {}).get(name, 0), 6)
    return sides + [12] * twelves + ([2 * rest] if rest else []), bonus


class _JourneyBody:
    def __init__(self, id: str, harm: Fields, before: Before) -> None:
        sides, bonus = _dice(before.find("journey_sheet", id) or {}, "health", "constitution")
        self.harm = {"lost": 0, "wounds": 0} | harm
        self.most = max(1, sum(sides) + bonus)
        self.limit = max(1, (sum(sides) + len(sides)) // 2 + bonus)

    def share(self) -> Fraction:
        lost = max(Fraction(self.harm["lost"], self.most), Fraction(self.harm["wounds"], self.limit))
        return max(Fraction(0), 1 - lost)

    def lowered(self, share: Fraction) -> Fields:
        lost = max(self.harm["lost"], self.most - _points(share, self.most))
        return self.harm | {"lost": lost, "wounds": max(self.harm["wounds"], int((1 - share) * self.limit) // 2)}


class _JoruneBody:
    def __init__(self, id: str, harm: Fields, before: Before) -> None:
        self.harm = harm
        self.most = _number(before, "jorune", id, "constitution")
        self.wounds = list(harm.get("wounds", ()))
        lost = sum(wound.get("stamina", _MINOR_WOUND) for wound in self.wounds) + harm.get("strain", 0)
        self.stamina: int = self.most - lost + harm.get("boost", 0)

    def share(self) -> Fraction:
        if any(wound.get("grade") == "critical" for wound in self.wounds):
            return Fraction(0)
        return Fraction(min(self.most, max(0, self.stamina)), self.most)

    def lowered(self, share: Fraction) -> Fields:
        wounds = list(self.wounds)
        lost = self.stamina - _points(share, self.most) if self.share() else 0
        while lost > 0:
            stamina = min(lost, _MAJOR_WOUND)
            grade = ("superficial", "minor", "major")[stamina // _MINOR_WOUND]
            wounds.append({"grade": grade, "stamina": stamina, "treated": True})
            lost -= stamina
        return self.harm | {"wounds": wounds}


class _IndivisibleBody:
    def __init__(self, id: str, harm: Fields, before: Before) -> None:
        self.harm = harm
        self.most = _number(before, "indivisible", id, "wounds")

    def share(self) -> Fraction:
        return Fraction(max(0, self.most - self.harm.get("lost", 0)), self.most)

    def lowered(self, share: Fraction) -> Fields:
        return self.harm | {"lost": self.most - _points(share, self.most)}


class _OpenD20Body:
    def __init__(self, id: str, harm: Fields, before: Before) -> None:
        self.harm = harm
        self.full_vitality = _number(before, "opend20", id, "vitality")
        self.full_wounds = _number(before, "opend20", id, "wound_points")
        self.vitality: int = max(0, self.full_vitality - harm.get("vitality", 0))
        self.wounds: int = max(0, self.full_wounds - harm.get("wounds", 0))

    def share(self) -> Fraction:
        together = Fraction(self.vitality + self.wounds, self.full_vitality + self.full_wounds)
        return min(together, Fraction(self.wounds, self.full_wounds))

    def lowered(self, share: Fraction) -> Fields:
        if not self.wounds:
            return self.harm
        total = _points(share, self.full_vitality + self.full_wounds)
        wounds = min(self.wounds, total)
        vitality = min(self.vitality, total - wounds)
        return self.harm | {"vitality": self.full_vitality - vitality, "wounds": self.full_wounds - wounds}


_BODIES: dict[str, type[_JourneyBody | _JoruneBody | _IndivisibleBody | _OpenD20Body]] = {
    "journey": _JourneyBody,
    "jorune": _JoruneBody,
    "indivisible": _IndivisibleBody,
    "opend20": _OpenD20Body,
}
