"""Giving tasks out, solving them and marking them."""
