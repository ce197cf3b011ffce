"""An action's prompts gain a question and a role, and its answers are stored by question instead of by title."""

from collections import Counter
from collections.abc import Iterator

from hexjourney.migrations.step import Before, Fields, StoredEntry

KINDS = ("run",)

# The question and the role for each title.
_CHOICES = {
    "Defence": ("defence", "defence"),
    "Block": ("defence", "defence"),
    "Morale": ("fight.morale", "morale"),
    "Broken morale": ("fight.quit", "morale"),
    "Template": ("fight.template", "routine"),
    "Dropped gear": ("gear.recover", "routine"),
    "Loot": ("loot.all", "routine"),
    "New target": ("new_target", "plan"),
    "Reaction attack": ("reaction_attack", "deed"),
    "Which way?": ("rooms.way", "move"),
}
_WORLD_ROLLS = {
    "Veer (1 is left)": ("navigation.veer", "deed"),
    "Room": ("rooms.die", "routine"),
    "Which table": ("table.which", "deed"),
    "Which rumour": ("sight.rumour", "deed"),
    "Distance": ("creatures.distance", "deed"),
    "Reaction": ("creatures.reaction", "deed"),
    "Weather check": ("weather.check", "routine"),
    "New weather": ("weather.pick", "routine"),
    "Ties": ("ties", "routine"),
    "Energy": ("effect:energy", "deed"),
    "Hit points": ("effect:hit_points", "deed"),
    "Rations": ("effect:rations", "deed"),
    "Water": ("effect:water", "deed"),
}
_OTHER_ROLLS = {
    "Attack": ("attack", "deed"),
    "Damage": ("damage", "harm"),
    "Injury": ("injury", "harm"),
    "Healing": ("healing", "harm"),
    "Health": ("check:health", "harm"),
    "Stay conscious": ("stay_conscious", "harm"),
    "Bleeding": ("bleeding", "harm"),
    "Waking": ("bleeding", "harm"),
    "Trauma location": ("trauma", "harm"),
    "Initiative": ("check:initiative", "routine"),
    "Advantage": ("advantage", "routine"),
    "Morale": ("fight.morale_roll", "morale"),
}
_GUARDS = ("dodge", "block", "parry", "evade", "defend")


def convert(entry: StoredEntry, before: Before) -> Iterator[StoredEntry]:
    prompts = [answer["prompt"] for answer in entry.fields.get("answers", ())]
    if entry.fields.get("prompt"):
        prompts.append(entry.fields["prompt"])
    times: Counter[str] = Counter()
    # A question that is asked again after an edit has the key of its old answer.
    new_keys: dict[str, str] = {}
    for prompt in prompts:
        old_key = prompt["key"]
        question, role = _meaning(prompt, before)
        name = f"{old_key.partition('/')[0]}/{prompt['actor'][0]}/{question}"
        if old_key not in new_keys:
            times[name] += 1
            # A choice with one open option was counted, but left no answer.
            keeps_count = prompt["kind"] == "choice" and question != "loot.item"
            new_keys[old_key] = f"{name}/{old_key.rpartition('/')[2] if keeps_count else times[name]}"
        prompt.update(key=new_keys[old_key], question=question, role=role)
        for option in prompt.get("options", ()):
            if role in ("defence", "morale") and option["id"] not in ("none", "hold"):
                option["role"] = role
    yield entry


def _meaning(prompt: Fields, before: Before) -> tuple[str, str]:
    what = prompt["what"]
    if prompt["kind"] == "number":
        return f"position:{what.lower()}", "deed"
    if prompt["kind"] == "choice":
        return _CHOICES.get(what, ("loot.item", "routine"))
    if prompt["actor"][0] == "world":
        return _WORLD_ROLLS.get(what) or (_world_question(what, before), "deed")
    if what.startswith(("First aid for ", "Medicine for ")):
        return "treat", "deed"
    return _OTHER_ROLLS.get(what) or (f"check:{what.lower()}", "defence" if what.lower() in _GUARDS else "deed")


def _world_question(what: str, before: Before) -> str:
    if what.startswith(("How many (", "How many: ")):
        return "how_many"
    if what.startswith("The world against "):
        return "obstacle.readiness"
    table_id = next((table["id"] for table in before.all("table") if table.get("name") == what), "")
    return f"table:{table_id}"
