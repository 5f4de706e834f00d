"""Pocket Parlour: everything that runs on the board."""

VERSION = "1.2.0"
