"""Chalkgrid makes grid algorithms visible."""

__version__ = "3.0.0"
