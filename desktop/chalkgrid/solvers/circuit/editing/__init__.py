"""Edits of a board, each a function from one circuit to the next."""
