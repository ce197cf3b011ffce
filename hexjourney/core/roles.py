"""The part that a journal line, a prompt or a choice plays. Logic selects by role or by key, and never by wording."""

from typing import Literal

Role = Literal[
    "scene",  # Opens a turn of travel, or opens or closes a fight.
    "lull",  # Opens a turn of travel in which the party means only to rest.
    "reminder",  # One of the GM's reminders comes up.
    "round",  # Opens a round of a fight.
    "plan",  # What someone means to do.
    "move",  # Someone changes place.
    "deed",  # Someone acts, or something befalls the party.
    "defence",  # Someone meets an attack.
    "harm",  # Damage, healing or a condition, short of a casualty.
    "casualty",  # Someone falls or dies.
    "morale",  # Whether a side fights on, and who flees or surrenders.
    "mishap",  # The party loses its way or its time, perhaps without knowing.
    "routine",  # What comes with every turn, on the road or in a fight.
    "arithmetic",  # A roll or a sum on the way to a result.
    "overrule",  # The GM sets something by hand.
    "note",  # The GM's own words.
]
HEADINGS: frozenset[Role] = frozenset(("scene", "lull", "reminder"))
