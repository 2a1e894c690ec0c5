"""Reasoning about a layout that is hidden, for a game's own solver, hints or opponent.

A set of berths is one integer, as the cells of a `CellSet` are. `Placing.sample` is the short way
to a fair layout.
"""

from referee.fleet.search.berths import Candidates, members
from referee.fleet.search.clues import Clue, Clues, Need
from referee.fleet.search.fair import FairLayouts, NoFleet
from referee.fleet.search.odds import Pool
from referee.fleet.search.packing import Packing, Placed, Puzzle
from referee.fleet.shapes import Pose, pose_of

__all__ = [
    "Candidates",
    "Clue",
    "Clues",
    "FairLayouts",
    "Need",
    "NoFleet",
    "Packing",
    "Placed",
    "Pool",
    "Pose",
    "Puzzle",
    "members",
    "pose_of",
]
