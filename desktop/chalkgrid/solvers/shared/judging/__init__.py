"""Judging a pupil's table, whatever its convention and wherever it stands."""
