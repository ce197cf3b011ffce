"""Numbers that explain themselves."""

from dataclasses import dataclass

Term = tuple[str, int]


@dataclass(slots=True)
class Sum:
    """Named terms and their total. `note` says why the total differs from the plain sum. Names are only wording."""

    terms: tuple[Term, ...]
    total: int
    note: str = ""

    @classmethod
    def of(cls, *terms: Term) -> "Sum":
        return cls(terms, sum([amount for _, amount in terms]))

    def plus(self, *terms: Term) -> "Sum":
        return Sum(self.terms + terms, self.total + sum([amount for _, amount in terms]), self.note)

    def at_least(self, floor: int) -> "Sum":
        return self if self.total >= floor else Sum(self.terms, floor, f"at least {floor}")

    def at_most(self, ceiling: int) -> "Sum":
        return self if self.total <= ceiling else Sum(self.terms, ceiling, f"at most {ceiling}")

    def explain(self) -> str:
        """Show the working, such as `Medium 12 - 2 Speed + 4 Weight = 14`. Later terms of 0 are left out."""
        if not self.terms:
            return str(self.total)
        name, first = self.terms[0]
        parts = [f"{'+' if amount > 0 else '-'} {abs(amount)} {why}" for why, amount in self.terms[1:] if amount]
        start = " ".join([f"{name} {first}".strip(), *parts])
        if self.note:
            return f"{start}, {self.note} = {self.total}"
        return f"{start} = {self.total}" if parts else start
