"""The computer's working space. It is made as the game opens: a used heap has no gap for it."""

WORTH = [0] * 462  # a figure for each hand of up to five dice
