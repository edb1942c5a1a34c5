"""The panels of My program."""
