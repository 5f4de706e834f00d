"""What a game of a match is played for. The WWIV game, where only wins count, has None."""

from collections import namedtuple

CENTRED, MOVER, OPPONENT = 0, 1, -1  # who owns the cube

# Seen from the side to move. `away` and `other_away` are the points that each side still needs,
# and `crawford` is true during the Crawford game alone.
Stakes = namedtuple("Stakes", ("away", "other_away", "cube", "owner", "crawford"))

BLUNDER = 80  # thousandths of a point: a play that loses this much gets a warning
