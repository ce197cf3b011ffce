"""Meeting creatures that she already has."""

from collections.abc import Collection

from hexjourney.characters.creatures import Creature
from hexjourney.characters.sheets import sheet_or_template
from hexjourney.core.campaign import Snapshot
from hexjourney.core.differences import Difference, Differences, Pick
from hexjourney.core.draft import Draft
from hexjourney.core.names import unnumbered, unused_name
from hexjourney.core.records import Record
from hexjourney.importers.found import ALREADY_HERE, Report
from hexjourney.importers.merging.texts import merge_text
from hexjourney.importers.stat_lines import StatColumns, StatLine


class HerCreatures:
    """The creatures that she had before an import. Each is met by at most one of the file's.

    The file's is the marked pick for one that is still as `shipped`, and with `overwrite` for all.
    """

    def __init__(
        self, draft: Draft, differences: Differences, remarks: Report, shipped: Collection[Record], overwrite: bool
    ) -> None:
        self._draft = draft
        self._differences = differences
        self._remarks = remarks
        self._shipped = Snapshot(shipped)
        self._overwrite = overwrite
        self._taken = {creature.name.casefold() for creature in draft.all(Creature)}
        self._hers = {creature.id for creature in draft.all(Creature)}
        self._unmet: dict[StatColumns, dict[str, list[StatLine]]] = {}

    def _family(self, theirs: StatLine) -> list[StatLine]:
        """Her unmet creatures of this one's name, which an earlier import may have numbered."""
        columns = theirs.columns
        if columns not in self._unmet:
            families = self._unmet[columns] = {}
            for line in columns.lines(self._draft):
                if line.id in self._hers:
                    families.setdefault(unnumbered(line.name).casefold(), []).append(line)
        return self._unmet[columns].get(unnumbered(theirs.name).casefold(), [])

    def _is_untouched(self, mine: StatLine) -> bool:
        columns = mine.columns
        if mine.creature.written_for not in ("", columns.rulebook.name):
            return False
        shipped = self._shipped.find(Creature, mine.id)
        return shipped == mine.creature and sheet_or_template(self._shipped, columns.rules, mine.creature) == mine.sheet

    def bring(self, theirs: StatLine, given: Collection[str]) -> Creature | None:
        """Bring in a creature, of whose fields the file has `given` some. Returns it, unless hers stays as it is."""
        stats = [field for field in theirs.columns.titles if field in given and field not in ("name", "notes")]

        def unlike(mine: StatLine) -> int:
            return sum(1 for field in stats if mine.value(field) != theirs.value(field))

        family = self._family(theirs)
        namesakes = [each for each in family if each.name.casefold() == theirs.name.casefold()]
        copies = [] if self._overwrite and namesakes else [each for each in family if not unlike(each)]
        mine = min([*namesakes, *copies], key=unlike, default=None)
        if mine is None:
            return self._add(theirs)
        family.remove(mine)
        if not mine.columns.has_numbers(self._draft, mine.id):
            return self._give_sheet(mine, theirs, stats)
        return self._merge(mine, theirs, stats) if unlike(mine) else self._merge_notes(mine, theirs)

    def _give_sheet(self, mine: StatLine, theirs: StatLine, stats: list[str]) -> Creature:
        """Give the file's numbers to a creature of hers that has none in that rulebook. A template has the rest."""
        numbers = {field: theirs.value(field) for field in stats if field in mine.columns.sheet_fields}
        self._draft.put(mine.sheet.but(**numbers))
        return self._merge_notes(mine, theirs, only_notes=False) or mine.creature

    def _add(self, theirs: StatLine) -> Creature:
        name = unused_name(theirs.name, self._taken)
        self._taken.add(name.casefold())
        return theirs.but(id=self._draft.new_id(), name=name).put(self._draft)

    def _merge_notes(self, mine: StatLine, theirs: StatLine, *, only_notes: bool = True) -> Creature | None:
        id = f"notes/creature/{mine.id}"
        subject = f"Creature “{mine.name}”, notes"
        marked: Pick = "theirs" if self._overwrite else "add"
        notes = merge_text(self._differences, id, subject, mine.notes, theirs.notes, marked=marked).text
        if notes != mine.notes:
            return self._draft.put(mine.creature.but(notes=notes))
        if only_notes and id not in self._differences.met:
            self._remarks.add(ALREADY_HERE, mine.name)
        return None

    def _merge(self, mine: StatLine, theirs: StatLine, stats: list[str]) -> Creature | None:
        untouched = self._is_untouched(mine)
        if untouched:
            # It keeps its id, so that the tables that led to it still do.
            taken = theirs.replacing(mine)
        else:
            taken = mine.but(notes=theirs.notes or mine.notes, **{field: theirs.value(field) for field in stats})
        shown = [field for field in theirs.columns.titles if field in stats or mine.value(field) != taken.value(field)]
        beside = unused_name(theirs.name, self._taken)
        results: dict[Pick, str] = {
            "mine": _text(mine, shown),
            "theirs": _text(taken, shown),
            "both": f"Your creature stays as it is, and the file's comes in beside it as “{beside}”.",
        }
        marked: Pick = "theirs" if untouched or self._overwrite else "both"
        note = "Yours is a starting creature that you have not edited." if untouched else ""
        id = f"creature/{mine.id}"
        subject = f"Creature “{mine.name}”"
        pick = self._differences.settle(
            Difference(id, subject, results["mine"], results["theirs"], results, marked, note)
        )
        if pick == "both":
            return self._add(theirs)
        return taken.put(self._draft) if pick == "theirs" else None


def _text(creature: StatLine, fields: list[str]) -> str:
    lines = [f"{creature.columns.titles[field]}: {creature.cell(field)}" for field in fields if field != "notes"]
    return "\n".join([*lines, "", creature.notes]).strip()
