"""A box that picks one record from the library, to add it to something."""

from typing import Annotated

from hexjourney.core.campaign import Campaign
from hexjourney.core.records import Ref
from hexjourney.ui.kit.forms import RefEditor, Spec
from hexjourney.ui.kit.unfinished import mark_unkept


class Picker(RefEditor):
    """Chooses a record from the library, emits its id and is blank again."""

    def __init__(self, kind: str, campaign: Campaign, prompt: str) -> None:
        super().__init__(Spec.of(Annotated[str, Ref(kind)], prompt), campaign)
        self.box.setPlaceholderText(prompt)
        mark_unkept(self, "search")
        self._picking = False
        self.set_value("")

    def _offer_text(self, text: str) -> None:
        """Offer a text only while she is picking, so that half a name left behind picks nothing."""
        if self._picking:
            super()._offer_text(text)

    def _on_return(self) -> None:
        if self.box.text().strip() and not ((popup := self.popup) and popup.currentIndex().isValid()):
            self.pick(self.box.text())

    def pick(self, text: str) -> None:
        self._picking = True
        super().pick(text)
        self._picking = False

    def offer(self, value: str) -> None:
        super().offer(value)
        self.set_value("")
