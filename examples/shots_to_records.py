"""Turn a log of Battleship shots, as CSV or .xlsx, into records that the referee can check.

python examples/shots_to_records.py examples/shots.csv | referee check -
"""

import argparse
import re
import sys

from referee import Move, Record, Tag, Unreadable
from referee.grid import Cell
from referee.tables import Column, read_table
from referee.text import fold, listing, printable, shown

COLUMNS = [
    Column("game", ["match", "game id"], required=False),
    Column("player", ["seat", "shooter"]),
    Column("shot", ["cell", "target"]),
    Column("answer", ["result", "outcome"]),
]
ANSWER = re.compile(r"miss|(hit|sunk)( [\w -]+)?")


def records(path):
    games, name = {}, ""
    for row in read_table(path, COLUMNS):
        # People write a game's number beside its first shot only.
        name = row["game"] or name
        games.setdefault(name, []).append(row)
    if not games:
        raise Unreadable(f"{path} holds no shots")
    return [record_of(name, rows) for name, rows in games.items()]


def record_of(name, rows):
    players, shots = {}, []
    for row in rows:
        if not row["player"]:
            row.refuse("player", "it is empty")
        seat = players.setdefault(fold(row["player"]), row["player"])
        if len(players) > 2:
            row.refuse("player", f"a game has two players, not {listing(players.values())}")
        try:
            cell = Cell.parse(row["shot"])
        except Unreadable as error:
            row.refuse("shot", error.message)
        if not ANSWER.fullmatch(row["answer"].lower()):
            row.refuse("answer", f"expected miss, hit or sunk, not {shown(row['answer'])}")
        shots.append(Move(seat, f"fire {cell}", row["answer"].lower()))
    if len(players) < 2:
        rows[-1].refuse("player", "the game needs a shot from its second player")
    seats = tuple(players.values())
    # The log has no fleets, so the referee looks for some that fit every answer.
    fleets = [Move(seat, "fleet unknown") for seat in seats]
    tags = (Tag("log entry", name),) if name else ()
    return Record("battleship", seats=seats, tags=tags, moves=(*fleets, *shots))


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("log", help="a table with the columns game, player, shot and answer")
    try:
        found = records(parser.parse_args().log)
    except Unreadable as error:
        parser.exit(2, printable(str(error)) + "\n")
    sys.stdout.buffer.write("\n".join(map(str, found)).encode())


if __name__ == "__main__":
    main()
