"""The loop, and the screens that belong to no game."""
