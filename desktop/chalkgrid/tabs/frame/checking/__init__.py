"""Checking a pupil's table, for every topic that has an `examiner.py`."""
