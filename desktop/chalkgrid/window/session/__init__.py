"""Reopening as it was left, and offering unsaved work back after a crash."""
