"""The numbers of the obstacle in hand, each of which the GM can type over."""

from hexjourney.core.draft import Draft
from hexjourney.operations.runner import waiting
from hexjourney.rulebooks.journey.forms.climb_rows import ClimbRows
from hexjourney.rulebooks.journey.travel import meetings, procedures
from hexjourney.rulebooks.journey.travel.watch import Meeting, open_watch
from hexjourney.travel.party import Party
from hexjourney.ui.kit.forms.form import Form
from hexjourney.ui.kit.number_dialog import ask_numbers
from hexjourney.ui.kit.panel import Panel
from hexjourney.ui.kit.unfinished import mark_unkept
from hexjourney.ui.kit.widgets import column
from hexjourney.ui.workspace import Workspace
from hexjourney.world.maps import HexMap
from hexjourney.world.obstacles import Obstacle


class MeetingPanel(Panel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        campaign = workspace.campaign
        self.creature_form = Form(Meeting, campaign, fields=("reaction", "feet", "surprised"), columns=3)
        self.creature_form.edited.connect(self._overrule)
        self.numbers_form = Form(Obstacle, campaign, fields=("tn", "ctn", "energy"), columns=3)
        self.numbers_form.edited.connect(self._overrule_numbers)
        for form in self.creature_form, self.numbers_form:
            form.setMaximumWidth(520)
            mark_unkept(form, "command")
        self.climbs = ClimbRows(self._choose, self._ask_for_progress)
        self.setLayout(column(self.creature_form, self.numbers_form, self.climbs, spacing=10))

    def _meeting(self) -> Meeting | None:
        party = self.workspace.party
        on_a_map = party and self.workspace.campaign.find(HexMap, party.map)
        watch = open_watch(self.workspace.campaign, self.workspace.party_id) if on_a_map else None
        return watch.meeting if watch else None

    def refresh(self) -> None:
        campaign = self.workspace.campaign
        party = self.workspace.party
        meeting = self._meeting()
        kind = meeting.obstacle.kind if meeting else ""
        self.creature_form.setVisible(kind == "creature")
        self.numbers_form.setVisible(kind in ("hazard", "composite") and not (meeting and meeting.done))
        self.climbs.setVisible(kind == "composite")
        if party is None or meeting is None:
            return
        self.creature_form.set_value(meeting)
        self.numbers_form.set_value(meeting.obstacle)
        for field in "ctn", "energy":
            self.numbers_form.show_field(field, kind == "composite")
        self.climbs.show_meeting(campaign, party, meeting, not waiting(campaign, party.id))

    def _choose(self, verb: str, character_id: str) -> None:
        party_id = self.workspace.party_id
        call = procedures.meet.call(party=party_id, choice=f"{verb}:{character_id}")
        self.workspace.play(party_id, verb.capitalize(), call)

    def _overrule(self, meeting: Meeting) -> None:
        def change(draft: Draft) -> None:
            meetings.overrule(draft, draft.get(Party, self.workspace.party_id), meeting)

        self.workspace.edit("Overrule the Obstacle", change)

    def _overrule_numbers(self, obstacle: Obstacle) -> None:
        if meeting := self._meeting():
            self._overrule(meeting.but(obstacle=obstacle))

    def _ask_for_progress(self, id: str) -> None:
        def change(numbers: list[int]) -> None:
            if (now := self._meeting()) and id in now.climbs:
                self._overrule(now.but(climbs=now.climbs | {id: now.climbs[id].but(progress=numbers[0])}))

        if meeting := self._meeting():
            ctn = meeting.numbers.ctn
            fields = {"Progress": (min(ctn, meeting.climbs[id].progress), 0, ctn)}
            ask_numbers(self, "Overrule", f"They are over at {ctn}.", fields, change)
