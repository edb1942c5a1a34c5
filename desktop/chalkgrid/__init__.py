"""Chalkgrid makes grid algorithms visible."""

__version__ = "2.0.0"
