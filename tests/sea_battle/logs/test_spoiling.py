"""A log with one spoilt move is never read as the clean one with that move missing.

The shots all miss and one player fires them, so that no rule would notice a loss.
"""

from contextlib import suppress
from random import Random

import pytest

from referee import Unreadable
from referee_sea_battle import read_log

ROUNDS = 2
CELLS = [f"{column}{row}" for column in "ABCDEFGHIJ" for row in range(1, 11)]
FORMS = {
    "sentence": ("Ann fires at {cell}: miss", ["{seat} fires at {cell}: {answer}"]),
    "fields": ("Ann {cell} miss", ["{seat} {cell} {answer}"]),
    "nameless": ("{cell} miss", ["{cell} {answer}"]),
    "logged": ("12:00:0{n} INFO Ann -> ({x}, {y}) miss", ["{} {seat} -> ({x}, {y}) {answer}"]),
    "two lines": ("Ann's go: {cell}\nMiss", ["{seat}'s go: {cell}", "{answer}"]),
    "table": ("1,Ann,{cell},miss", []),
    "json": ('{{"game": 1, "player": "Ann", "cell": "{cell}", "result": "miss"}}', []),
    "nested json": ('{{"by": "Ann", "shot": {{"x": {x}, "y": {y}}}, "hit": false}}', []),
}


def spoilt(move, rng):
    """The move as a slip of the hand, a crash or a careless program leaves it."""
    place = rng.randrange(len(move))
    head, tail, mark = move[:place], move[place:], rng.choice("xq0 7,;:.-?\"'é")
    words = move.split(" ")
    del words[rng.randrange(len(words))]
    yield from (head + tail[1:], head + mark + tail, head + mark + tail[1:])
    yield head + tail[1:2] + tail[0] + tail[2:]
    yield head + "\n" + tail
    yield from (move[: max(place, 1)], " ".join(words) or move)
    yield from (move + " (again)", "WARNING: " + move, "# " + move, "// " + move, f'"{move}"')
    yield from (move.upper(), move.replace(",", ";"), move.replace(" ", ""), move + "\0")
    for word, other in ("miss", "splosh"), ("cell", "cel"), ('"x"', '"X1"'), ("1", "2"):
        yield move.replace(word, other, 1)


@pytest.mark.parametrize("form", FORMS)
def test_a_spoilt_move_is_read_or_asked_about(form, tmp_path):
    (template, patterns), rng, file = FORMS[form], Random(form), tmp_path / "log"
    header = "game,player,cell,result\n" * (form == "table")

    def shots(moves):
        file.write_text(header + "\n".join(moves) + "\n")
        games = read_log(file, patterns, origin=1, house_rules=["solitaire"])
        return [[m for m in game.moves if m.action.startswith("fire")] for game in games]

    for _ in range(ROUNDS):
        cells = rng.sample(CELLS, 5)
        moves = [
            template.format(n=n, cell=cell, x=ord(cell[0]) - 64, y=cell[1:])
            for n, cell in enumerate(cells)
        ]
        (clean,) = shots(moves)
        assert [move.action for move in clean] == [f"fire {cell}" for cell in cells]
        at = rng.randrange(4)
        logs = [[*moves[:at], move, *moves[at + 1 :]] for move in spoilt(moves[at], rng)]
        logs += [[*moves[:4], move] for move in spoilt(moves[4], rng)]
        logs += [
            [*moves[:at], moves[at] + gap + moves[at + 1], *moves[at + 2 :]] for gap in ("", " ")
        ]
        for log in logs:
            with suppress(Unreadable):
                games = shots(log)
                assert len(games) == 1, log
                assert [bool(move.answer) for move in games[0]] == [True] * 5, log
