"""The parties on the GM's map, and the veil over what the one in play does not know."""

from hexjourney.core import layers
from hexjourney.presentation.scene import Token
from hexjourney.travel.knowledge import knowledge_layer
from hexjourney.travel.party import Party
from hexjourney.ui.kit.following import follow
from hexjourney.ui.main_window import MainWindow

# The map keeps its own colours in either theme.
PARTY_INK = "#25507f"
_OTHER_PARTY = "#6d5f8c"


def _caption(party: Party, *, named: bool) -> str:
    if named:
        return f"{party.name} (lost)" if party.lost else party.name
    return "Lost" if party.lost else ""


class PartyTokens:
    def __init__(self, window: MainWindow) -> None:
        self._workspace = window.workspace
        self._view = window.map_view
        self.dim = bool(self._workspace.recall("dim_unknown"))
        self._veiled = False
        self._show = follow(window, self._workspace, self._place)
        self._workspace.focus_changed.connect(self._show)

    def toggle_dim(self) -> None:
        self.dim = not self.dim
        self._workspace.remember("dim_unknown", self.dim)
        self._show()

    def _place(self) -> None:
        workspace = self._workspace
        hex_map = self._workspace.hex_map
        tokens = []
        parties = [party for party in workspace.campaign.all(Party) if party.map == workspace.map_id]
        for party in parties:
            active = party.id == workspace.party_id
            colour = PARTY_INK if active else _OTHER_PARTY
            caption = _caption(party, named=len(parties) > 1)
            tokens.append(Token(party.hex, colour, "banner", caption, active))
            if party.believed is not None and party.believed != party.hex:
                tokens.append(Token(party.believed, colour, "ring", "Thinks it is here"))
        changes: dict[str, object] = {} if tuple(tokens) == self._view.options.tokens else {"tokens": tuple(tokens)}
        if self.dim and workspace.mode == "play" and workspace.party and hex_map:
            layer = knowledge_layer(workspace.party_id, hex_map.id)
            changes["veil"] = layers.read(workspace.campaign, layer, hex_map.bounds)
        elif self._veiled:
            changes["veil"] = None
        self._veiled = changes.get("veil") is not None
        if changes:
            self._view.set_options(**changes)
