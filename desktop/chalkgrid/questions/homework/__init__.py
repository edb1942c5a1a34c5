"""Tasks as they are given out, worked on and handed in."""
