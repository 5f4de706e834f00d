"""Yahtzee, by the rules of the Cambridge Z88 game."""
