"""Scenes with one of every kind of panel and mark."""

import referee
from referee.grid import Cell, Grid, Heading
from referee.match.picture import scene_of
from referee.scene import (
    Arrow,
    Board,
    Caption,
    Compass,
    Hull,
    Mark,
    Outline,
    Outlines,
    Piece,
    Scene,
    Zone,
    Zones,
)

GAMES = (
    "sea-battle",
    "battleship",
    "morskoi-boi",
    "naval-panic",
    "broadside",
    "war-at-sea",
    "battle-board",
)


def cells(names):
    return tuple(map(Cell.parse, names.split()))


def after(record, step, seat):
    """The scene after a step, with what the seat was told in it, by way of `resume`."""
    match = referee.resume(record, step)
    since = len(referee.resume(record, step - 1).events(seat)) if step else 0
    engine = match._engine
    return scene_of(engine.book, engine.position.state, seat, events=match.events(seat, since))


def alone(*panels):
    return Scene((panels,))


def everything(word):
    """The word stands wherever a scene can hold text."""
    shapes = ("ground", "dot", "peg", "cross", "counter")
    marks = [
        Mark(Cell(n, 1), shape, "red", word[:3], None, word) for n, shape in enumerate(shapes, 1)
    ]
    marks.append(Mark(Cell(1, 2), "counter", "blue", word[:3], Heading.SW, word, latest=True))
    hulls = (Hull(cells("B2 C3"), "blue", word), Hull(cells("D2 E2 E3"), "red", word, True))
    pieces = (Piece(word, "gold", word, latest=True), Piece(word, face_down=True))
    left = (
        Board(
            word,
            Grid(5, 3),
            tuple(marks),
            hulls,
            active=True,
            arrows=(Arrow(*cells("A1 A9"), word),),
        ),
        Outlines(word, (Outline(word, (word[:3], ""), sunk=True, latest=True),)),
    )
    right = (
        Zones(word, (Zone(word, pieces), Zone(word))),
        Compass(word, Heading.NE, (word,) * 8),
        Caption(word, (word, "")),
    )
    return Scene((left, right), word, word)
