def open_tab(tabs, title):
    """Turns to the tab with this title, as the GM would, and gives its editor."""
    index = [tabs.tabText(index) for index in range(tabs.count())].index(title)
    tabs.setCurrentIndex(index)
    return tabs.editors[index]
