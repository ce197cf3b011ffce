"""One reader for each format. `sources.READERS` lists them, and `bids` says what a reader is."""
