"""What a press can make happen. The rules list these, and the animation acts them out."""

from collections import namedtuple

Spun = namedtuple("Spun", ("moving", "stops"))  # bit n of `moving` is reel n
Hunted = namedtuple("Hunted", ("steps",))  # how far down each reel went
Nudged = namedtuple("Nudged", ("reel", "step"))
Banked = namedtuple("Banked", ("pot",))  # the coins now in the cashpot
Spelled = namedtuple("Spelled", ("letters",))  # how many are now lit
Matched = namedtuple("Matched", ("rung",))
Gambled = namedtuple("Gambled", ("won",))
Featured = namedtuple("Featured", ("feature",))
Paid = namedtuple("Paid", ("pence", "prize"))

# Kinds of prize. PIPPED is STOPAREEL's pair, and NO_NUDGES pays nothing.
LINE_PRIZE, FEATURE_PRIZE, JACKPOT_PRIZE, CASHPOT_PRIZE, PIPPED, NO_NUDGES = range(6)
