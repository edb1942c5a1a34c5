"""Rises, falls or stays: what a switch or a slider does to the readings, and why."""
