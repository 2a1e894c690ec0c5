"""A side's ships: how players name them, where they lie, and what shots do to them."""

from referee.fleet.copies import Copies, copies_meant, name_copies, read_copies
from referee.fleet.layout import Berth, Layout
from referee.fleet.shapes import EVERY_WAY, STRAIGHT
from referee.fleet.ships import MOST_SHIPS, Fleet, Ship, read_numbered
from referee.fleet.vessels import OpenSea, Vessel
from referee.fleet.waters import MISS, Call, Hits, Waters

__all__ = [
    "EVERY_WAY",
    "MISS",
    "MOST_SHIPS",
    "STRAIGHT",
    "Berth",
    "Call",
    "Copies",
    "Fleet",
    "Hits",
    "Layout",
    "OpenSea",
    "Ship",
    "Vessel",
    "Waters",
    "copies_meant",
    "name_copies",
    "read_copies",
    "read_numbered",
]
