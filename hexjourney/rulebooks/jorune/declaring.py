"""Which declarations a fighter's advantage and surroundings allow. The buttons and the procedures both ask here."""

from functools import cached_property

from hexjourney.combat import rounds
from hexjourney.combat.actions import Kind
from hexjourney.combat.board import FEET
from hexjourney.combat.fight import Combatant, Fight, out_of_reach
from hexjourney.combat.round_choices import NO_FOE, RoundChoices, approach
from hexjourney.core.campaign import Campaign
from hexjourney.core.errors import Refusal
from hexjourney.core.hexes import distance
from hexjourney.rulebooks.jorune.sheet import JoruneRules, JoruneWeapon, sheet_of
from hexjourney.rulebooks.jorune.state import BOTH, DEFEND, MELEE, Act, Declaration, JoruneRound


class Declarer(RoundChoices):
    def __init__(self, campaign: Campaign, fight: Fight, who: Combatant, kind: Kind | None) -> None:
        super().__init__(campaign, fight, who, kind)
        self.state = campaign.get(JoruneRound, fight.id)
        self.rules = campaign.settings(JoruneRules)
        self.sheet = sheet_of(campaign, who.source)
        self.me = self.state.of(who.id)
        self.ambush = not self.state.number

    @cached_property
    def engaged(self) -> list[Combatant]:
        return rounds.engaged(self.who, self.foes)

    @cached_property
    def usual_reach(self) -> int:
        return self.sheet.weapons[0].hexes if self.sheet.weapons else 1

    def _needs(self, advantage: int, what: str) -> str:
        if self.ambush or self.me.total >= advantage:
            return ""
        return f"{what} needs advantage {advantage}, and {self.who.name} has {self.me.total}."

    def why_not(self, act: Act, weapon: JoruneWeapon | None = None) -> str:
        """Say why an act is not allowed, whatever the target, or give blank."""
        if act == "hold":
            return ""
        if self.ambush and act not in ("attack", "move"):
            return "Surprise gives a free attack or a move, and nothing else."
        if act == "evade":
            return ""
        if act == "defend":
            return self._needs(DEFEND, "Defending")
        if act == "attack":
            melee = weapon is None or weapon.melee
            return self._needs(MELEE, "A melee attack") if melee else self._needs(DEFEND, "A ranged attack")
        if reason := self._needs(self.rules.to_manoeuvre, "Moving" if act == "retreat" else act.title()):
            return reason
        if act in ("move", "retreat"):
            return f"{self.who.name} is in melee, and must Withdraw first." if self.engaged else ""
        return "" if act == "aim" or self.engaged else f"{self.who.name} is not in melee."

    @cached_property
    def why_no_half(self) -> str:
        return self._needs(self.rules.to_half_move, "A half move with an action") or self.why_not("move")

    def why_no_aim(self, index: int) -> str:
        weapon = self.sheet.weapons[index]
        spent = len(self.me.aims_with(index)) >= weapon.level
        return f"Level {weapon.level} with {weapon.name} allows no more rounds of aiming." if spent else ""

    def why_not_from_here(self, weapon: JoruneWeapon, foe: Combatant) -> str:
        return self._why_never(weapon, foe) or out_of_reach(self.fight.board, self.who, foe, FEET * weapon.hexes)

    def _why_never(self, weapon: JoruneWeapon, foe: Combatant) -> str:
        if self.ambush and foe.id not in self.state.surprised:
            return f"{foe.name} is not surprised."
        return f"{foe.name} is in full cover." if not weapon.melee and self.state.of(foe.id).cover == "full" else ""

    def reaching(self, weapon: JoruneWeapon, foe: Combatant) -> tuple[str, bool]:
        """The reason against attacking a foe, and whether it takes a half move. An ambusher may steal a whole one."""
        if not (reason := self.why_not_from_here(weapon, foe)):
            return "", False
        most = self.sheet.hexes(half=not self.ambush)
        if self._why_never(weapon, foe) or self.why_no_half or distance(self.who.hex, foe.hex) > most + weapon.hexes:
            return reason, False
        steps = self.paths.towards(foe.hex, weapon.hexes, most)
        arrives = (
            steps and distance(steps[-1], foe.hex) <= weapon.hexes and self.fight.board.in_sight(steps[-1], foe.hex)
        )
        return ("", True) if arrives else (reason, False)

    def _foe(self, id: str) -> Combatant:
        if (foe := next((foe for foe in self.foes if foe.id == id), None)) is None:
            raise Refusal("That is not a foe who is still fighting." if self.foes else NO_FOE)
        return foe

    def checked(self, wanted: Declaration) -> Declaration:
        """Refuse a declaration, or give it with the half move that it needs and the defence that comes free."""
        act = wanted.act
        half = wanted.half
        weapon = None
        if act in ("attack", "aim"):
            if not 0 <= wanted.weapon < len(self.sheet.weapons):
                raise Refusal(f"{self.who.name} has no such weapon.")
            weapon = self.sheet.weapons[wanted.weapon]
        rounds.refuse(self.why_not(act, weapon))
        if half:
            rounds.refuse(self.why_no_half)
            if act not in ("attack", "aim", "defend"):
                raise Refusal("A half move goes only with attacking, aiming or defending.")
        second = not self.ambush and self.me.total >= BOTH
        if weapon and act == "attack":
            reason, closes = self.reaching(weapon, self._foe(wanted.target))
            rounds.refuse(reason)
            half = "toward" if closes else half
            return wanted.but(half=half, defends=second and not half)
        if act == "aim":
            rounds.refuse(self.why_no_aim(wanted.weapon))
        elif act in ("advance", "push") and self._foe(wanted.target) not in self.engaged:
            raise Refusal(f"{self.who.name} is not in melee with that foe.")
        elif act == "move":
            most = self.sheet.hexes()
            to = wanted.to
            target = wanted.target
            steps = self.paths.to(to) if to else approach(self.paths, self._foe(target), self.usual_reach, most)
            rounds.refuse(rounds.why_not_there(steps, most))
            halved = len(steps or ()) <= self.sheet.hexes(half=True) and not self.why_no_half
            return wanted.but(defends=halved and not self.ambush)
        return wanted.but(defends=act == "defend")

    def repeated(self) -> Declaration | None:
        """Last round's declaration, if it is still allowed. An attack is made from where they now stand."""
        last = self.me.last
        try:
            return self.checked(last.but(half="")) if last else None
        except Refusal:
            return None
