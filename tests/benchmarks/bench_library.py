"""The Library with 2,000 creatures."""

from itertools import cycle

from hexjourney.app.campaigns import new_campaign
from hexjourney.app.session import Session
from hexjourney.characters.creatures import Creature
from hexjourney.core.rules_choice import listed
from hexjourney.rulebooks.journey.creature import JourneyCreature
from hexjourney.ui.features import open_window
from hexjourney.ui.library.opening import open_library
from hexjourney.ui.library.window import LibraryWindow
from hexjourney.world.maps import new_map
from tests.benchmarks.measuring import Figure, application, median_ms


def measure(folder):
    app, path = application(), folder / "library.hexj"
    with new_campaign(path) as draft:
        new_map(draft, "Map", 12, 10)
        shipped = listed(draft, Creature)
        for number, creature in zip(range(2000 - len(shipped)), cycle(shipped)):
            id = draft.new_id()
            draft.put(creature.but(id=id, name=f"{creature.name} {number}"))
            draft.put(draft.get(JourneyCreature, creature.id).but(id=id))

    def drawn(work, repeats=7):
        return median_ms(lambda: (work(), app.processEvents()), repeats)

    with Session(path) as session:
        window = open_window(session)
        app.processEvents()
        yield Figure("Open the Library at 2,000 creatures", drawn(lambda: open_library(window, Creature), 1))
        page = window.part(LibraryWindow).page
        searches, rows, pools = cycle(["w", "wo", "wolf", "a"]), cycle(range(0, 900, 97)), cycle(["d12", "d20"])
        yield Figure("Search them, a keystroke", drawn(lambda: page.search.setText(next(searches))), target=50)
        page.search.clear()
        yield Figure("Turn to another creature", drawn(lambda: page.grid.selectRow(next(rows))), target=50)
        health = page.grid.currentIndex().siblingAtColumn(1)
        yield Figure("Edit one, saved and drawn", drawn(lambda: page.rows.cell(health).save(next(pools))), target=50)
        window.close()
