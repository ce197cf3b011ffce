"""The choice of a rulebook, in any form."""

from hexjourney.core.manifests import rulebook_titles
from hexjourney.ui.kit.forms import ChoiceEditor, Spec


class RulebookEditor(ChoiceEditor):
    """Chooses a rulebook, by its name. With a `blank`, that text stands for the blank name."""

    def __init__(self, spec: Spec, blank: str = "") -> None:
        self._choices = ({"": blank} if blank else {}) | rulebook_titles()
        super().__init__(spec, self._choices)

    def set_value(self, value: str | None) -> None:
        if value and value not in self._choices:
            self._choices[value] = f"{value} (not installed)"
            self.set_choices(self._choices)
        super().set_value(value)
