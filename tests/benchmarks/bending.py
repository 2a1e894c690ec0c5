"""The hardest bending moves of Naval Panic: a 20 on the d20, with 55 ships on the board."""

from referee_naval_panic import Move
from tests.naval_panic.charts import at_sea, rolled

# Each position has one of Entente's light cruisers on H1, and leaves it very many paths to try.
_SCATTERED = """
     1 . . . . . . . L . . . . . . .
     3 N . . N . . N . . N . . N . .
     5 . M . . M . . M . . M . . M .
     6 . . U . . U . . U . . U . . U
     8 D . . D . . D . . D . . D . .
     9 . A . . A . . A . . A . . L .
    11 . . n . . n . . n . . n . . m
    13 m . . m . . m . . u . . u . .
    15 . u . . u . . d . . d . . d .
    17 . . d . . a . . a . . a . . a
    19 a . . l . . l . . l . . l . .
    20 . . l . . . l . . . l . . . l
"""
# Every path is explored to the last rows, and none gets through.
_WALLED = """
     1 . . . . . . . L . . . . . . .
     4 N . . N . . N . . N . . N . .
     7 . M . . M . . M . . M . . M .
    10 . . U . . U . . U . . U . . U
    12 D . . D . . D . . D . . D . .
    14 . A . . A . . A . . A . . L .
    18 n n n n m m m m u u u u d d d
    19 . d . a a a a a l l l l l l .
    20 . . . . . . . l . . . . . . l
"""
# Gaps at alternate ends force the longest runs along the rows.
_SLALOM = """
     1 . . . . . . . L . . . . . . .
     2 N N N N N M M M M M U U U U .
     4 . U D D D D D A A A A L n n n
     6 n m m m m u u u u d d d d a .
    15 . a a a a a l l l l l l l . .
"""


def crowded_bending_moves():
    """A list of `(match, seat, action)`, legal and illegal, to time with `match.judge`."""
    cases = []
    for picture in (_SCATTERED, _WALLED, _SLALOM):
        for mode in ("race", "battle"):
            # A position keeps its searches, so each move has a match of its own.
            for end in "off", "A20", "H17", "A10", "C3", "O1":
                match = rolled(at_sea(picture, path="bending", mode=mode), "light-cruiser", 20)
                cases.append((match, "entente", Move("H1", end)))
    return cases
