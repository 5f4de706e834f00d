"""WWIV Backgammon: eighteen games, on the panel and as a text door."""
