"""The player window, and revealing things to the players."""
