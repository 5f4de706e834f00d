"""Backgammon on the handheld's own screen."""
