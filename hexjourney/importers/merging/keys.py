"""Meeting a hex's key that she already has."""

from hexjourney.core.campaign import Campaign
from hexjourney.core.differences import Differences, Pick
from hexjourney.core.draft import Draft
from hexjourney.importers.found import extended
from hexjourney.importers.merging.texts import has_it_all, merge_text
from hexjourney.travel.party import Party
from hexjourney.travel.standpoints import Standpoint
from hexjourney.world.features import HexKey
from hexjourney.world.keys import key_at, put_key
from hexjourney.world.maps import HexMap


def says_nothing_new(mine: HexKey, theirs: HexKey) -> bool:
    return theirs.title in ("", mine.title.strip()) and has_it_all(mine.text, theirs.text)


def merge_key(draft: Draft, differences: Differences, hex_map: HexMap, theirs: HexKey, marked: Pick = "add") -> bool:
    """Bring a key into her map, as she picks. Returns whether it was new or different at all."""
    mine = key_at(draft, hex_map.id, theirs.hex)
    met = len(differences.met)
    if draft.base.find(HexKey, mine.id) is None:
        # Whatever is there came from the same file.
        key = extended(mine, theirs.title, theirs.text)
    else:
        place = f"{hex_map.number(mine.hex)} {mine.title}".strip()
        title = mine.title if mine.title.strip() else theirs.title
        retitled = theirs.title not in ("", title.strip())
        if retitled and differences.either(f"title/{mine.id}", f"{place}, title", title, theirs.title, marked):
            title = theirs.title
        found = () if mine.text == theirs.text else _found_lines(draft, mine)
        id = f"key/{mine.id}"
        subject = f"{place}, key"
        text, heirs = merge_text(differences, id, subject, mine.text, theirs.text, found=found, marked=marked)
        lines = mine.marked() if heirs else {}
        inherited = {new: mine.id_of(lines[old]) for new, old in heirs.items()}
        key = mine.but(title=title, text=text, line_ids=inherited | mine.line_ids)
    if key != mine:
        put_key(draft, key)
    return key != mine or len(differences.met) > met


def _found_lines(campaign: Campaign, key: HexKey) -> set[str]:
    """Give the digests of the marked lines that any party knows or has heard of."""
    lines = key.marked().values()
    found: set[str] = set()
    for party in campaign.all(Party) if lines else ():
        standpoint = Standpoint(campaign, party, key.map, (key.hex,))
        for line in lines:
            id = key.id_of(line)
            if id in standpoint.known.found or standpoint.grade_of(id, line.mark) != "unknown":
                found.add(line.digest)
    return found
