"""Everything that can be wrong with a campaign that opens."""

from contextlib import suppress
from pathlib import Path

from pydantic import ValidationError

from hexjourney.app.backups import Backup, backups_of
from hexjourney.app.session import Session
from hexjourney.core.errors import Refusal
from hexjourney.core.kinds import all_kinds
from hexjourney.core.pictures import Picture, digest_of
from hexjourney.core.records import complaint
from hexjourney.core.references import broken_links
from hexjourney.core.rules_choice import missing_rulebook_text
from hexjourney.world.checks import layer_faults
from hexjourney.world.table_faults import all_faults
from hexjourney.world.tables import Table


def faults_in(session: Session) -> list[str]:
    """One sentence for each fault. Damage hides the rest, since they would be read from damaged records."""
    campaign = session.campaign
    damage = [f"The file is damaged: {fault}." for fault in session.database.faults()] or record_faults(session)
    if damage:
        return damage
    # A table's own faults name the row of a broken link.
    links = broken_links(campaign, skipped=(Table.KIND,))
    return layer_faults(campaign) + _picture_faults(session) + links + [fault.message for fault in all_faults(campaign)]


def remarks_on(session: Session) -> list[str]:
    """What is no fault, but should be known: a missing rulebook, and records that only a missing one can check."""
    remarks = [missing_rulebook_text(session.campaign)]
    if foreign := [kind for kind in session.campaign.stored_kinds() if kind not in all_kinds()]:
        remarks.append(f"No installed rulebook reads these records, so they are kept unchecked: {', '.join(foreign)}.")
    return [remark for remark in remarks if remark]


def record_faults(session: Session) -> list[str]:
    faults, kinds = [], all_kinds()
    for kind, id, body in session.campaign.bodies():
        if kind not in kinds:
            continue
        try:
            kinds[kind].model_validate_json(body)
        except ValidationError as error:
            faults.append(f"The {kind} {id} is damaged. {complaint(error)}.")
    return faults


def _picture_faults(session: Session) -> list[str]:
    faults = []
    for picture in session.campaign.all(Picture):
        stored = session.campaign.pictures.read(picture.digest)
        if stored is None:
            faults.append(f"The picture “{picture.name}” is missing. Add the same image again to bring it back.")
        elif digest_of(stored.content) != picture.digest:
            faults.append(f"The picture “{picture.name}” is damaged.")
    return faults


def newest_good(campaign: Path) -> Backup | None:
    for backup in backups_of(campaign):
        with suppress(Refusal), Session(backup.file, read_only=True) as session:
            if not record_faults(session):
                return backup
    return None
