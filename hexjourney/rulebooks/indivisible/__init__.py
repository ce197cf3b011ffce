"""The Indivisible fan RPG: hand-over initiative."""
