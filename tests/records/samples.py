import referee
from tests import pig

CLEAN = """\
game: sea-battle
seats: Zoë, blue team
house rules: no-touching
option: fleet = cruiser 3, submarine 1
tag: event = Club night #4

Zoë: place cruiser A1-C3
Zoë: place submarine J10
blue team: place cruiser B7-D7
blue team: place submarine A10
Zoë: fire B7 C7 A1 A2 -> cruiser 2
blue team: fire J10 E5 E6 E7 -> submarine 1 sunk
Zoë: fire D7 A10 A3 -> cruiser 1 sunk, submarine 1 sunk
result: Zoë wins
"""
DEALT = "game: pig\nchance: card owl, card fox\n"


def reports(text):
    return list(referee.check_text(text, plugins=[pig]))


def report(text):
    (only,) = reports(text)
    return only


def faults(text):
    found = report(text)
    return found.status, [(problem.line, problem.rule) for problem in found.problems]


# Shots start on line 5.
DUEL = """\
game: battleship
option: fleet = cruiser 3
red: place cruiser A1-A3
blue: place cruiser C3-E3
"""
