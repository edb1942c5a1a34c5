"""Learn: the map of chapters, and a step with something to do."""
