"""Reading a whole campaign that was exported as JSON."""

from collections.abc import Iterator

from hexjourney.importers.bids import Bid, SourceFile
from hexjourney.importers.found import Source
from hexjourney.storage import campaign_json


class CampaignReader:
    def bids(self, file: SourceFile) -> Iterator[Bid]:
        def read() -> Source:
            return Source(file.name, campaign=campaign_json.read_campaign(file.content))

        if campaign_json.is_campaign(file.content):
            yield Bid("a whole campaign", (), read, signed=True, last_resort=True)
