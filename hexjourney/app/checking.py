"""Everything that can be wrong with a campaign that opens."""

from contextlib import closing, suppress
from pathlib import Path

from pydantic import ValidationError

from hexjourney.app.backup_files import Backup
from hexjourney.app.backups import back_up_closed, backups_of
from hexjourney.app.session import Session
from hexjourney.app.upgrading import readable_campaign
from hexjourney.core.errors import Refusal
from hexjourney.core.journal import Page
from hexjourney.core.journal_faults import page_fault
from hexjourney.core.kinds import all_kinds
from hexjourney.core.pictures import Picture, digest_of
from hexjourney.core.records import complaint
from hexjourney.core.references import broken_links
from hexjourney.core.rules_choice import missing_rulebook_text
from hexjourney.storage.store import Store
from hexjourney.world.checks import layer_faults
from hexjourney.world.table_faults import all_faults
from hexjourney.world.tables import Table


def faults_in(session: Session) -> list[str]:
    """One sentence for each fault. Damage hides the rest, since they would be read from damaged records."""
    campaign = session.campaign
    if damage := session.database.faults():
        return [f"The file is damaged: {fault}." for fault in damage]
    damage, line_faults = _read_records(campaign)
    if damage:
        return damage
    # A table's own faults name the row of a broken link.
    links = broken_links(campaign, skipped=(Table.KIND,))
    tables = [fault.message for fault in all_faults(campaign)]
    return layer_faults(campaign) + _picture_faults(session) + line_faults + links + tables


def remarks_on(session: Session) -> list[str]:
    """What is no fault, but should be known: a missing rulebook, and records that only a missing one can check."""
    remarks = [missing_rulebook_text(session.campaign)]
    if foreign := [kind for kind in session.campaign.stored_kinds() if kind not in all_kinds()]:
        remarks.append(f"No installed rulebook reads these records, so they are kept unchecked: {', '.join(foreign)}.")
    return [remark for remark in remarks if remark]


def record_faults(campaign: Store) -> list[str]:
    return _read_records(campaign)[0]


def _read_records(campaign: Store) -> tuple[list[str], list[str]]:
    """The records that cannot be read, and the journal's lines that cannot be worded."""
    faults = []
    line_faults = []
    kinds = all_kinds()
    for kind, id, body in campaign.bodies():
        if kind not in kinds:
            continue
        try:
            record = kinds[kind].model_validate_json(body)
        except ValidationError as error:
            faults.append(f"The {kind} {id} is damaged. {complaint(error)}.")
            continue
        if isinstance(record, Page) and (fault := page_fault(record)):
            line_faults.append(f"Page {id} of the journal {fault}.")
    return faults, line_faults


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
    back_up_closed(campaign)
    for backup in backups_of(campaign):
        with suppress(Refusal), closing(backup.open()) as database:
            if not record_faults(readable_campaign(database)):
                return backup
    return None
