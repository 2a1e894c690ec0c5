"""The sentences that a template cannot make, since they say `the brig` but `frigate-1`."""

from referee.text import count, listing
from referee_broadside.ships import called

Names = list[str]


def enemy_ship(ship: str, enemy: str, own: Names) -> str:
    return f"{called(ship)} is {enemy}'s; your ships are {listing(own)}"


def placed_already(ship: str, cells: Names, left: Names) -> str:
    return f"{called(ship)} is on {cells[0]} already; still to place: {listing(left)}"


def star_taken(cells: Names, obstacle: str, name: str | None) -> str:
    return f"there is no room on {cells[0]}: {_obstacle(obstacle, name)} is there"


def heading_missing(ship: str, allowed: Names) -> str:
    return f"say which way {called(ship)} faces: {listing(allowed, 'or')}"


def wrong_heading(ship: str, allowed: Names, heading: str) -> str:
    return f"{called(ship)} starts facing {listing(allowed, 'or')}, not {heading}"


def turn_too_sharp(ship: str, heading: str, most: int, turn: int, allowed: Names) -> str:
    return (
        f"{called(ship)} faces {heading} and may turn {count(most, 'direction')}, not {turn}: "
        f"it can head {listing(allowed, 'or')}"
    )


def blocked(
    obstacle: str,
    name: str | None,
    cells: Names,
    ship: str,
    clear: int,
    heading: str,
    start: str,
    distance: int,
) -> str:
    return (
        f"{_obstacle(obstacle, name)} is in the way on {cells[0]}: {called(ship)} has "
        f"{count(clear, 'clear star')} heading {heading} from {start}, not {distance}"
    )


def not_the_merchant(ship: str, heading: str, cells: Names) -> str:
    return f"{_sails_off(ship, heading, cells)}; only the merchant may leave"


def wrong_edge(ship: str, heading: str, cells: Names) -> str:
    rule = "it leaves only from the south edge, heading S, SE or SW"
    return f"{_sails_off(ship, heading, cells)}; {rule}"


def exit_closed(ship: str, heading: str, cells: Names) -> str:
    return f"{_sails_off(ship, heading, cells)}, and may not leave there"


def _sails_off(ship: str, heading: str, cells: Names) -> str:
    return f"{called(ship)} would sail {heading} off the board from {cells[0]}"


def _obstacle(obstacle: str, name: str | None) -> str:
    if name is None:
        return "the island" if obstacle == "island" else obstacle
    return called(name) if obstacle == "ship" else name
