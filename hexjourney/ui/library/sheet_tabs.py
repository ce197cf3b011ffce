"""The tabs that the campaign's rules give a character or creature."""

from functools import partial
from typing import Any

from hexjourney.core.campaign import Campaign
from hexjourney.core.manifests import SheetTab, load_part
from hexjourney.core.rules_choice import borrowed_travel, rulebook_name, shown_rulebooks
from hexjourney.ui.library.pages import Tab
from hexjourney.ui.library.sheet_page import SheetPage
from hexjourney.ui.workspace import Workspace


def _built(tab: SheetTab, workspace: Workspace) -> Any:
    return load_part(tab.editor)(workspace)


def sheet_tabs(campaign: Campaign, *, for_creature: bool) -> dict[str, list[Tab]]:
    """Each shown rulebook's tabs, by its name. Those of borrowed travel come last, under a blank one."""
    tabs: dict[str, list[Tab]] = {}
    for rulebook in shown_rulebooks(campaign):
        own = rulebook.forms.creature_tabs if for_creature else rulebook.forms.character_tabs
        prefix = "" if rulebook.name == rulebook_name(campaign) else f"{rulebook.title}: "
        if own:
            tabs[rulebook.name] = [(prefix + tab.title, partial(_built, tab)) for tab in own]
        else:
            page = partial(SheetPage, rulebook=rulebook, for_creature=for_creature)
            tabs[rulebook.name] = [(rulebook.title if prefix else "Sheet", page)]
    if travel := borrowed_travel(campaign):
        lent = travel.creature_tabs if for_creature else travel.character_tabs
        tabs[""] = [(tab.title, partial(_built, tab)) for tab in lent]
    return tabs
