"""Layouts counted by trying every set of cells. It shares no code with the library."""

from itertools import combinations, product

TURNS = [
    (a, b, c, d)
    for a, b, c, d in product((-1, 0, 1), repeat=4)
    if a * a + b * b == c * c + d * d == 1 and a * c + b * d == 0
]


def cornered(cells):
    left, top = min(x for x, _ in cells), min(y for _, y in cells)
    return frozenset((x - left, y - top) for x, y in cells)


def berths(width, height, drawing):
    """Every set of cells of the field that one of the square's symmetries maps onto the drawing."""
    rows = drawing.split("/")
    drawn = cornered([(x, y) for y, row in enumerate(rows) for x, m in enumerate(row) if m == "X"])
    return [
        frozenset(cells)
        for cells in combinations(product(range(1, width + 1), range(1, height + 1)), len(drawn))
        if any(
            cornered([(a * x + b * y, c * x + d * y) for x, y in cells]) == drawn
            for a, b, c, d in TURNS
        )
    ]


def clash(one, other, apart):
    return any(max(abs(x - u), abs(y - v)) <= apart for x, y in one for u, v in other)


def layouts(width, height, drawings, apart=False):
    """Each is a tuple with the cells of each ship."""
    return [
        layout
        for layout in product(*(berths(width, height, drawing) for drawing in drawings))
        if not any(clash(*pair, apart) for pair in combinations(layout, 2))
    ]


def results(layout, shots):
    """Miss, hit or sunk for each shot."""
    said = []
    for number, shot in enumerate(shots, 1):
        ship = next((ship for ship in layout if shot in ship), None)
        said.append("miss" if not ship else "sunk" if ship <= set(shots[:number]) else "hit")
    return said


def is_even(seen, every):
    """Whether a Counter has just those things, within five deviations of chi-squared."""
    expected, freedom = seen.total() / len(every), max(1, len(every) - 1)
    chi_squared = sum((seen[thing] - expected) ** 2 / expected for thing in every)
    return set(seen) <= set(every) and chi_squared < freedom + 5 * (2 * freedom) ** 0.5
