"""A tray for any roll that no rule asks for. Each one goes in the journal."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit

from hexjourney.app.journal import write_rolls
from hexjourney.characters.character import Character
from hexjourney.characters.sheets import checks_of
from hexjourney.core.dice import Pool, pool, pool_of, throw
from hexjourney.core.errors import Refusal
from hexjourney.core.rules_choice import has_criticals
from hexjourney.travel.party import present
from hexjourney.ui.kit.panel import Panel
from hexjourney.ui.kit.unfinished import mark_unkept
from hexjourney.ui.kit.widgets import button, column, complain, framed, label, refill, row, tip
from hexjourney.ui.main_window import MainWindow

_NOTATION = """2d20kh1 and 2d20kl1 keep the highest or lowest
4d6dl1 and 4d6dh1 drop the lowest or highest
3d6x10 multiplies, and d20-d4 subtracts
d66 is two d6, read as tens and units
4dF is four Fudge dice"""
_LONGEST_WORKING = 200


def _shortened(working: str) -> str:
    """Leave out the middle of a long working, which the journal has in full."""
    if len(working) <= _LONGEST_WORKING:
        return working
    half = _LONGEST_WORKING // 2
    return f"{working[:half].rpartition(' ')[0]} … {working[-half:].partition(' ')[2]}"


class DiceTray(Panel):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window.workspace)
        self.setParent(window, Qt.WindowType.Tool)
        self.setWindowTitle("Dice tray")
        self.entry = QLineEdit()
        mark_unkept(self.entry, "command")
        self.entry.setPlaceholderText("Such as 2d6+1, 4d6dl1, 3d6x10 or d66")
        self.entry.setToolTip(tip(_NOTATION))
        self.entry.returnPressed.connect(self._roll_typed)
        self.crits = QCheckBox("Matching dice are a critical")
        self.who = QComboBox()
        self.check = QComboBox()
        self.who.setAccessibleName("Who rolls")
        self.check.setAccessibleName("Skill, trait or attribute")
        self.checking = framed(row((self.who, 1), (self.check, 1), button("Check", self._roll_check)))
        self.total = label("–", "title")
        self.working = label("Pick a die, or type a pool.", "quiet", wrap=True)
        self.error = label(role="error", wrap=True)
        self.error.hide()
        dice = [button(f"d{sides}", partial(self._roll, pool(f"d{sides}"))) for sides in (4, 6, 8, 10, 12, 20, 100)]
        result = framed(column(self.total, self.working, None, margin=10), "card")
        result.setMinimumHeight(130)
        typing = row((self.entry, 1), button("Roll", self._roll_typed, primary=True))
        self.setLayout(column(typing, self.error, row(*dice), self.crits, self.checking, (result, 1), margin=10))

    def _party(self) -> list[Character]:
        return present(self.workspace.campaign, party) if (party := self.workspace.party) else []

    def refresh(self) -> None:
        members = self._party()
        names = {name for member in members for name in checks_of(self.workspace.campaign, member)}
        checks = {name: name.title() for name in sorted(names)}
        refill(self.who, {"": "Everyone"} | {member.id: member.name for member in members})
        refill(self.check, checks)
        self.checking.setVisible(bool(checks))
        self.crits.setVisible(has_criticals(self.workspace.campaign))

    def _roll_typed(self) -> None:
        try:
            dice = pool(self.entry.text())
        except Refusal as refusal:
            complain(self.entry, self.error, str(refusal))
        else:
            self._roll(dice)
        self.entry.selectAll()

    def _roll(self, dice: Pool) -> None:
        self._throw([("The GM", dice)], self.crits.isChecked() and not self.crits.isHidden())

    def _roll_check(self) -> None:
        chosen = [member for member in self._party() if self.who.currentData() in ("", member.id)]
        check = self.check.currentData()
        campaign = self.workspace.campaign
        untrained = pool_of(())
        pools = [(f"{each.name} ({check.title()})", checks_of(campaign, each).get(check, untrained)) for each in chosen]
        self._throw(pools, has_criticals(campaign))

    def _throw(self, pools: list[tuple[str, Pool]], crits: bool) -> None:
        rolls = [(who, throw(dice, self.workspace.session.random, crits)) for who, dice in pools]

        if self.workspace.edit("Roll dice", lambda draft: write_rolls(draft, self.workspace.party, rolls)):
            complain(self.entry, self.error, "")
            self.total.setText("   ".join(str(roll.total) for _, roll in rolls))
            self.working.setText("\n".join(f"{who}: {_shortened(roll.explain())}" for who, roll in rolls))
