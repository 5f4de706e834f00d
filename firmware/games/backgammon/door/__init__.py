"""The original's text door, on a terminal."""
