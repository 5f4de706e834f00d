"""The sizes and scales in weights.bin. The firmware's `network.py` has the same, as constants
that take no heap: change both together."""

RACER_UNITS, SIEVE_UNITS = 32, 48
JUDGE_UNITS = (192, 72, 48, 5)
ROWS = 208  # for each point and bar, each side, and the first four checkers there
BIAS_ROW = 0  # free, since the mover has no checkers at index 0

ONE = 256  # log-odds of 1.0 in a sieve's ratings, and a feature of 1.0
PIP = 64  # in the racer's ratings
TWICE = 8192  # what doubles the odds, in the judge's outputs
WEIGHT_ONE = 128  # what a layer's totals are divided by
CEILING = 2047  # no unit's value goes above this
ROOT_CEILING, SQUARE_ONE = 1023, 512  # the limit before squaring, and the divisor after it
