"""The English for those faults that a template cannot word."""

from referee.text import listing


def bad_targets(
    cells: list[str], salvos: dict[str, int], times: dict[str, int], closed: list[str]
) -> str:
    said = {cell: f"{cell} is not open to fire" for cell in closed}
    said |= {cell: f"you fired at {cell} in salvo {number}" for cell, number in salvos.items()}
    said |= {cell: f"{cell} is named {n} times in this salvo" for cell, n in times.items()}
    return listing(said[cell] for cell in cells)
