"""What a text box that is saving itself and the workspace tell each other."""

from dataclasses import dataclass
from typing import ClassVar

from hexjourney.core.errors import Refusal
from hexjourney.storage.errors import Damaged, NotSaved

FileFault = NotSaved | Damaged


@dataclass(eq=False)
class Burst:
    """One spell of typing, which is one undo step.

    `start` is the saved text when she began. `warned` is whether she has heard that the file cannot be written.
    """

    start: str
    warned: bool = False


@dataclass
class BoxSave:
    """A save in progress. The workspace makes its first edit a part of `burst`, and hands it any refusal."""

    current: ClassVar["BoxSave | None"] = None
    burst: Burst | None
    silent: bool
    refusal: Refusal | None = None

    def take_burst(self) -> Burst | None:
        burst = self.burst
        self.burst = None
        return burst

    def take_refusal(self, refusal: Refusal) -> bool:
        """Hand a refusal to the box, and return whether it is enough for the box to show it."""
        self.refusal = refusal
        return self.silent or not isinstance(refusal, FileFault)
