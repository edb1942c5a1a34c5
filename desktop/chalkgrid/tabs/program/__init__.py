"""My program: the user's own Python, run unchanged, with its tables on the board."""
