"""The map: its marks, what a playable one needs, and the way out of it."""

from functools import lru_cache

from referee import Unreadable
from referee.frozen import FrozenMap
from referee.grid import Cell, Terrain
from referee_broadside.ships import BLUE_FLEET, RED_FLEET

STAR, LAND, ISLAND, DOT = ".", "x", "I", "o"
LEGEND = {STAR: "a star", LAND: "land", ISLAND: "the island", DOT: "a white dot"}

DEFAULT_MAP = "/".join(
    (
        ".............",
        "..o.o........",
        ".............",
        "..o.o........",
        ".............",
        ".............",
        ".....III.....",
        ".....III.....",
        ".....III.....",
        ".............",
        ".............",
        ".............",
        ".............",
        ".............",
        ".............",
    )
)


def read_map(text: str) -> Terrain:
    """A map on which both sides can set up."""
    terrain = Terrain.read(text, LEGEND)
    if not terrain.where(ISLAND):
        raise Unreadable(
            "no row has the island; mark it with '{mark}'", code="no-island", mark=ISLAND
        )
    if len(dots := terrain.where(DOT)) < len(BLUE_FLEET):
        found = "there {cells:is/are} {cells:count white dot}" + (", on {cells}" if dots else "")
        raise Unreadable(
            found + ", but Blue needs {needed}; mark each with '{mark}'",
            code="too-few-dots",
            cells=dots,
            needed=len(BLUE_FLEET),
            mark=DOT,
        )
    shore = south_shore(terrain)
    if (stars := "".join(terrain.rows[shore:]).count(STAR)) < len(RED_FLEET):
        raise Unreadable(
            "the island ends in row {row} with {stars:count star} south of it, "
            "but Red needs {needed}",
            code="too-few-stars",
            row=shore,
            stars=stars,
            needed=len(RED_FLEET),
        )
    return terrain


def south_shore(terrain: Terrain) -> int:
    """The last row that has any of the island."""
    return max(number for number, row in enumerate(terrain.rows, 1) if ISLAND in row)


@lru_cache(maxsize=8)
def steps_to_the_south_edge(terrain: Terrain) -> FrozenMap[Cell, int]:
    """The fewest steps round the land from each star that has a way there."""
    grid, land = terrain.grid, terrain.grid.set_of(terrain.where(LAND + ISLAND))
    return FrozenMap(grid.reach(grid.set_of(grid.row(grid.height)) - land, avoiding=land))
