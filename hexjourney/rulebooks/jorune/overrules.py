"""What the GM can set at any time: cover, lying prone, wounds, launtra and the order of declaring."""

from hexjourney.combat.fight import Combatant, Fight, enter, tell
from hexjourney.core.draft import Draft
from hexjourney.core.errors import Refusal
from hexjourney.core.procedures import Call, procedure
from hexjourney.core.prompts import Roller
from hexjourney.core.sums import Sum
from hexjourney.rulebooks.jorune.declaring import Declarer
from hexjourney.rulebooks.jorune.sheet import JoruneRules
from hexjourney.rulebooks.jorune.state import Cover, JoruneRound, mark
from hexjourney.rulebooks.jorune.turns import go_on
from hexjourney.rulebooks.jorune.wounds import harm_in, inflict, put_harm

LAUNTRA_SECONDS = 300


def overrule(draft: Draft, fight: Fight, who: Combatant, gauge: str, value: int) -> None:
    """Set advantage. A declaration that it does not allow has to be made again."""
    state = mark(draft, who, advantage=Sum.of(("Set by the GM to", value)))
    if (declared := state.of(who.id).declared) and state.queue is None:
        try:
            mark(draft, who, declared=Declarer(draft, fight, who, "other").checked(declared))
        except Refusal:
            mark(draft, who, declared=None)


def _fighter(draft: Draft, fight: str, who: str) -> Combatant:
    enter(draft, fight)
    return draft.get(Combatant, who)


@procedure("jorune.set_cover")
def set_cover(draft: Draft, roller: Roller, /, *, fight: str, who: str, target: Cover) -> None:
    fighter = _fighter(draft, fight, who)
    mark(draft, fighter, cover=target)
    line = "{who} has {cover} cover."
    tell(draft, "jorune.cover", "deed", line, fighter, public=True, cover="no" if target == "none" else target)


@procedure("jorune.set_prone")
def set_prone(draft: Draft, roller: Roller, /, *, fight: str, who: str, prone: bool) -> None:
    fighter = _fighter(draft, fight, who)
    mark(draft, fighter, prone=prone)
    if prone:
        tell(draft, "jorune.prone", "deed", "{who} is prone.", fighter, public=True)
    else:
        tell(draft, "jorune.stands", "deed", "{who} stands up.", fighter, public=True)


@procedure("jorune.add_wound")
def add_wound(draft: Draft, roller: Roller, /, *, fight: str, who: str, target: str) -> Call:
    """Give a fighter a wound, of the step that `target` names."""
    inflict(draft, _fighter(draft, fight, who), int(target))
    return go_on.call(fight=fight)


@procedure("jorune.remove_wound")
def remove_wound(draft: Draft, roller: Roller, /, *, fight: str, who: str, target: str) -> Call:
    """Remove the wound that has the place `target` among a fighter's wounds."""
    fighter = _fighter(draft, fight, who)
    harm = harm_in(draft, who)
    tell(draft, "jorune.wound_removed", "overrule", "The GM takes a wound from {who}.", fighter)
    put_harm(draft, fighter, harm.but(wounds=tuple(w for at, w in enumerate(harm.wounds) if at != int(target))))
    return go_on.call(fight=fight)


@procedure("jorune.drain_launtra")
def drain_launtra(draft: Draft, roller: Roller, /, *, fight: str, who: str) -> Call:
    fighter = _fighter(draft, fight, who)
    lasts = max(1, LAUNTRA_SECONDS // draft.settings(JoruneRules).round_seconds)
    mark(draft, fighter, boosted_until=draft.get(JoruneRound, fight).number + lasts)
    tell(draft, "jorune.launtra_drained", "deed", "A launtra crystal is drained for {who}.", fighter, public=True)
    put_harm(draft, fighter, harm_in(draft, who).with_launtra())
    return go_on.call(fight=fight)


@procedure("jorune.play_by_post")
def play_by_post(draft: Draft, roller: Roller, /, *, fight: str, on: bool) -> None:
    enter(draft, fight)
    draft.put(draft.settings(JoruneRules).but(by_post=on))
    draft.put(draft.get(JoruneRound, fight).but(called=""))
    if on:
        draft.log("jorune.by_post", "overrule", "Declarations come in any order.")
    else:
        draft.log("jorune.at_table", "overrule", "Declarations run from the lowest advantage up.")
