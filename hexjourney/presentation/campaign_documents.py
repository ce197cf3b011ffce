"""The documents that a campaign can be exported as."""

from collections.abc import Collection

from hexjourney.core.campaign import Campaign
from hexjourney.presentation.chronicle import journal_sections, recap_sections
from hexjourney.presentation.documents import Document, Section
from hexjourney.presentation.gazetteer import key_sections, library_sections
from hexjourney.presentation.nights import nights_of
from hexjourney.presentation.players.key import known_sections
from hexjourney.presentation.players.view import PlayerView, player_view
from hexjourney.world.maps import HexMap


class CampaignDocuments:
    """The documents that can be made of a campaign. The players' are made from the player view alone."""

    def __init__(self, campaign: Campaign, map_id: str, party_id: str, players: bool, all_land: bool) -> None:
        self._campaign = None if players else campaign
        if players:
            self._take(player_view(campaign, party_id, map_id=map_id, all_land=all_land, journal=True))
            return
        hex_map = campaign.find(HexMap, map_id)
        self._title = hex_map.name if hex_map else "Journal"
        self._subtitle = "For the GM alone"
        self._key = key_sections(campaign, hex_map) if hex_map else []
        self._nights = nights_of(campaign, party_id, players=False)

    def _take(self, view: PlayerView) -> None:
        self._title = view.land.scene.title if view.land else "Journal"
        self._subtitle = "For the players"
        if company := view.company:
            self._subtitle = f"{company.name}, {company.date.short}, year {company.date.year}"
        self._key = known_sections(view)
        self._nights = view.nights

    def gazetteer(self) -> Document:
        return self._document([*self._key, *(library_sections(self._campaign) if self._campaign else [])])

    def notebook(self, parts: Collection[str]) -> Document:
        """Make a document of any of the parts "recap", "key" and "journal"."""
        recap = recap_sections(self._nights) if "recap" in parts else []
        journal = journal_sections(self._nights) if "journal" in parts else []
        return self._document([*recap, *(self._key if "key" in parts else []), *journal])

    def _document(self, sections: list[Section]) -> Document:
        return Document(self._title, self._subtitle, tuple(section for section in sections if section.entries))
