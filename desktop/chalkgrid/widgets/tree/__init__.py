"""The tree of a search or of recursive calls."""
