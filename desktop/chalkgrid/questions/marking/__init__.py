"""Marking a folder of pupils' work."""
