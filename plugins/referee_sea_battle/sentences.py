"""The English for those faults that a template cannot word."""

from referee.text import listing

_WAYS = {"E": "across", "S": "down", "SE": "diagonally", "NE": "diagonally"}


def _lies(allowed: list[str]) -> str:
    return f"a ship lies {listing(dict.fromkeys(_WAYS[way] for way in allowed), 'or')}"


def not_a_line(cells: list[str], allowed: list[str]) -> str:
    return f"{listing(cells)} are not one unbroken line; {_lies(allowed)}"


def wrong_direction(cells: list[str], heading: str, allowed: list[str]) -> str:
    return f"{cells[0]}-{cells[-1]} runs {_WAYS[heading]}; {_lies(allowed)}"


def overlap(cells: list[str], ships: dict[str, list[str]]) -> str:
    return listing(f"your {ship} is on {listing(on)}" for ship, on in ships.items()) + " already"


def bad_targets(
    cells: list[str], salvos: dict[str, int], times: dict[str, int], closed: list[str]
) -> str:
    said = {cell: f"{cell} is not open to fire" for cell in closed}
    said |= {cell: f"you fired at {cell} in salvo {number}" for cell, number in salvos.items()}
    said |= {cell: f"{cell} is named {n} times in this salvo" for cell, n in times.items()}
    return listing(said[cell] for cell in cells)
