"""Positions that the tests share. Both sides have the same layout."""

import referee

# . A B C D E F G H I J
# 1 B . . . . . . . . .
# 2 . B . . . . . . . .
# 3 . . B . . C C C . .
# 4 . . . B . . . . . .
# 7 . D . . . . . . . .
# 8 . D . . . . . . . .
# 10. . . . . . . . . S
SEA_BATTLE = ["battleship A1-D4", "cruiser F3-H3", "destroyer B7-B8", "submarine J10"]
EVERY_SHIP = "A1 B2 C3 D4 F3 G3 H3 B7 B8 J10"
BATTLESHIP = [
    "carrier A1-E1",
    "battleship A3-D3",
    "cruiser A5-C5",
    "submarine A7-C7",
    "destroyer A9-B9",
]
# A small game for house rules: a sloop on A1-B1 and a skiff on D4.
SMALL = {"width": 4, "height": 4, "fleet": "sloop 2, skiff 1"}
SMALL_FLEET = ["sloop A1-B1", "skiff D4"]


def placed(game="sea-battle", fleet=None, **terms):
    match = referee.start(game, **terms)
    for seat in match.waiting:
        for ship in fleet or (SEA_BATTLE if game == "sea-battle" else BATTLESHIP):
            match.play(seat, f"place {ship}")
    return match


def small(game, *house_rules, **options):
    return placed(game, SMALL_FLEET, house_rules=house_rules, options=SMALL | options)


def water(row, shots=10):
    """Shots along row 5, 6 or 9 of the Sea Battle layout, which hit nothing."""
    return " ".join(f"{column}{row}" for column in "ABCDEFGHIJ"[:shots])


def fire(match, *salvos):
    """Fire each salvo for whoever's turn it is, and give the last answer as it is announced."""
    for cells in salvos:
        (seat,) = match.waiting
        match.play(seat, f"fire {cells}")
    return match.record().moves[-1].answer


def verdict(match, *lines):
    """The report on a match's record with more lines typed after it."""
    (report,) = referee.check_text(str(match.record()) + "".join(f"{line}\n" for line in lines))
    return report
