"""Meeting a text that she already has: a key, a page or any notes."""

from collections.abc import Collection

from hexjourney.core.differences import Difference, Differences, Pick
from hexjourney.importers.merging.lines import MatchedLines, same_text
from hexjourney.importers.merging.taking import Merged, take_theirs
from hexjourney.text.parsing import marked_lines

_GUARDED = "Whichever you pick, what you have made secret stays so, and the lines that a party has found stay."


def has_it_all(mine: str, theirs: str) -> bool:
    return not theirs.strip() or mine == theirs or MatchedLines(mine, theirs).hers_has_it_all


def merge_text(
    differences: Differences,
    id: str,
    subject: str,
    mine: str,
    theirs: str,
    *,
    found: Collection[str] = (),
    marked: Pick = "add",
) -> Merged:
    """Return the text as she picks it. `found` has the digests of her marked lines that a party knows."""
    if not theirs.strip() or same_text(mine, theirs):
        return Merged(mine, {})
    if not mine.strip():
        return Merged(theirs, {})
    matched = MatchedLines(mine, theirs)
    merges: dict[Pick, Merged] = {"mine": Merged(mine, {})}
    # Lines that open or close a comment could hide a marked line of hers, or uncover one.
    if matched.lacking and _keeps_her_marks(mine, theirs, added := matched.with_lacking()):
        merges["add"] = Merged(added, {})
    taken = take_theirs(matched, found)
    if {taken.heirs.get(line.digest, line.digest) for line in marked_lines(taken.text)}.issuperset(found):
        merges["theirs"] = taken
    results = {pick: merged.text for pick, merged in merges.items()}
    note = "" if same_text(taken.text, theirs) else _GUARDED
    difference = Difference(id, subject, mine, theirs, results, marked if marked in results else "mine", note)
    return merges[differences.settle(difference)]


def _keeps_her_marks(mine: str, theirs: str, added: str) -> bool:
    hers, in_file, after = (
        {(line.digest, line.words) for line in marked_lines(text)} for text in (mine, theirs, added)
    )
    return hers <= after <= hers | in_file
