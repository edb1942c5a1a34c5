"""The circuit game in the tab. Its rules are in `solvers/circuit/game`."""
