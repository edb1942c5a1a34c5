"""Tasks for pupils, for every topic that has a `tasks.py`."""
