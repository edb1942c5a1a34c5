"""The circuit game: build or mend a circuit until it meets the goals of its `CircuitPuzzle`."""
