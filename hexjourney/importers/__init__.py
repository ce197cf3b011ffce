"""Reading other programs' files into a campaign."""
