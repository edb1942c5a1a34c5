"""The parts of the narrator."""
