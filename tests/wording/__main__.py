"""Plays the seeded evenings and prints what happened as JSON. With the argument `reworded`, in other words."""

import json
import sys
from importlib import import_module

from tests.wording.rewording import reword_everything

if sys.argv[1:] == ["reworded"]:
    reword_everything()
print(json.dumps(import_module("tests.wording.evenings").play_all(), default=repr))
