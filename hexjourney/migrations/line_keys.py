"""Journal lines gain a key and a role, which format 1 left to be read from their words."""

from collections.abc import Iterator

from hexjourney.migrations.old_sentences import SENTENCES
from hexjourney.migrations.step import Before, Fields, StoredEntry

KINDS = ("journal", "run")

_BY_TEMPLATE = {template: (key, role) for role, lines in SENTENCES.items() for key, template in lines.items()}
# Lines that list something, by what comes before the first entry.
_BY_OPENING = {
    "{who} loses ": ("hazard.loses", "harm"),
    "The party gains ": ("discovery.gains", "deed"),
    "Energy spent on {doing}: ": ("energy.spent", "routine"),
    "Energy: ": ("energy.levels", "routine"),
    "Energy after the meal: ": ("energy.after_meal", "routine"),
    "{position} {result}, the {keep} of ": ("position.rolled", "arithmetic"),
    "Room dice ({die}): ": ("rooms.dice", "arithmetic"),
    "Here: ": ("sight.here", "deed"),
    "In the distance: ": ("sight.distant", "deed"),
    "Danger nearby: ": ("sight.danger", "routine"),
    "The scouts make out: ": ("sight.zones", "deed"),
    "The party finds: ": ("sight.found", "deed"),
}
_BLOWS = {"hits": "hit", "misses": "miss", "grazes": "graze", "fumbles against": "fumble"}
_ENDINGS = {
    "The party wins": "won",
    "The party is beaten": "lost",
    "The party flees": "fled",
    "The party surrenders": "surrendered",
    "The fight is broken off": "ended",
}
# For the keys that end in an outcome: the fact that words it, and the outcome for each wording.
_OUTCOMES = {
    "fight.ends": ("result", _ENDINGS),
    "fight.quits": ("does", {"flees": "fled", "surrenders": "surrendered"}),
    "indivisible.attack": ("verb", _BLOWS),
    "jorune.attack": ("verb", _BLOWS),
    "opend20.attack": ("verb", _BLOWS),
}


def convert(entry: StoredEntry, before: Before) -> Iterator[StoredEntry]:
    for line in entry.fields.get("lines" if entry.kind == "journal" else "preview", ()):
        line["key"], line["role"] = _meaning(line)
        line.pop("heading", None)
    yield entry


def _meaning(line: Fields) -> tuple[str, str]:
    template = line["template"]
    facts = line["facts"]
    if "note page" in facts:
        return "note", "note"
    known = _BY_TEMPLATE.get(template) or _BY_OPENING.get(template.partition("{n0a}")[0])
    if known is None:
        return "unknown", "scene" if line.get("heading") else "deed"
    key, role = known
    if key == "watch.begins" and facts.get("title") in ("Camp", "Rest"):
        return "watch.rests", "lull"
    # This line also told the players of the obstacle, as a line of its own does now.
    if key == "rooms.obstacle" and line.get("public"):
        return "rooms.obstacle_met", "deed"
    if key in _OUTCOMES:
        fact, outcomes = _OUTCOMES[key]
        if outcome := outcomes.get(str(facts.get(fact))):
            return f"{key}:{outcome}", role
    return key, role
