"""The parts of the listings that are written for the problem on screen."""
