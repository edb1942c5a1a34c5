"""Judging a pupil's tables, whatever their convention and wherever they stand."""
