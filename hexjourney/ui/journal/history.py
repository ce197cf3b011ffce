"""What has happened in the selected hex."""

from hexjourney.core.journal import Page, place_id
from hexjourney.ui.kit.log_view import LogView
from hexjourney.ui.kit.panel import Panel
from hexjourney.ui.kit.widgets import column
from hexjourney.ui.workspace import Workspace

_PAGES = 40


class HexHistory(Panel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.log = LogView("Nothing has happened in this hex yet.")
        self.log.place_clicked.connect(lambda place: workspace.go_to(place.map, place.hex))
        self.setLayout(column(self.log))

    def refresh(self) -> None:
        workspace = self.workspace
        at = self.workspace.selected
        pages = [] if at is None else workspace.campaign.latest(Page, _PAGES, tag=place_id(workspace.map_id, at))
        self.log.show_lines(line for page in reversed(pages) for line in page.lines)
