"""What the fuzzer starts from: good input for each reader, in each of its forms."""

import json
from contextlib import suppress
from pathlib import Path

from attrs import evolve

import referee
from tests.server.client import as_lines, request

EXAMPLES = Path(__file__).parents[2] / "examples"
RECORDS = [path.read_text("utf-8") for path in sorted(EXAMPLES.glob("*/*.game"))]

SHIPS = "carrier", "battleship", "cruiser", "submarine", "destroyer"
PLACINGS = [
    (seat, f"place {ship} A{2 * row + 1} across")
    for seat in ("red", "blue")
    for row, ship in enumerate(SHIPS)
]
DUEL = "game: battleship\n" + "".join(f"{seat}: {words}\n" for seat, words in PLACINGS)
ATTEMPTS = """blue: (refused core/turn) fire A1
red: (refused on-the-field) fire (1,-1)
red: (refused unreadable) "fire #3 -> ""now""\"
red: fire A1 -> Hit. Carrier.
blue: (refused) fire (0,3)
blue: fire J10 -> Miss!
table: abandon
"""
CALLED = """game: battleship
red: fleet unknown
blue: place destroyer B2 B3
blue: fleet unknown
red: fire B2 -> You hit my destroyer!
blue: fire C3 -> мимо
red: fire B3 -> You sank my destroyer
blue: (refused) fire C3
"""
FORCED = """game: battle-board
option: chart = ask
allied: muster Lion (BB, attack 4, defence 5)
allied: ready search 4
central: muster Greif (BB, attack 4, defence 5)
central: ready search 4
allied: initiate with Lion
allied: search
chance: d10 1, d10 1
allied: (refused) hold
allied: done
central: done
allied: fire line at line
table: chart 2 abort
central: fire line at line
table: chart 1 abort
allied: assign abort Lion
chance: d10 9
central: assign abort Greif
chance: d10 9
central: assign abort Greif
chance: d10 2
result: complete
"""
RUSSIAN = "game: morskoi-boi\nseats: Алёна, Борис\n# Хорошая партия\nАлёна: fleet unknown\n"
WESTERN = "game: battleship\nseats: Zoë, René\nZoë: place destroyer A1-A2\n"
CARD = {"name": "Grey Wolf", "type": "Submarine", "points": 12, "quantity": 2, "year": 1941}


def files(*patterns):
    return [path.read_bytes() for pattern in patterns for path in EXAMPLES.glob(pattern)]


def encoded(*texts):
    return [text.encode() for text in texts]


def openings():
    starts = ("\n".join(text.splitlines()[:end]) for text in RECORDS for end in (16, 60))
    return encoded(DUEL + ATTEMPTS, CALLED, FORCED, *starts)


def as_json(text):
    with suppress(referee.RefereeError):
        return json.dumps(referee.to_data(referee.resume(text).record())).encode()
    return b"{}"


def json_records():
    moves = [{"seat": seat, "action": words} for seat, words in PLACINGS]
    moves += [
        {"seat": "red", "action": "fire (1,-1)", "refused": True, "rule": "on-the-field"},
        {"seat": "red", "action": "fire A1", "answer": "Hit. Carrier."},
    ]
    forced = json.loads(as_json(FORCED))
    forced["moves"].insert(5, {"seat": "allied", "action": "search"})
    written = [{"game": "battleship", "moves": moves}, forced]
    return [*encoded(*map(json.dumps, written)), *map(as_json, openings())]


def conversations():
    start = request("start", {"game": "sea-battle", "name": "m", "options": {"width": 9}})
    place = {"action": "place", "ship": "submarine", "cells": ["A1"]}
    calls = [request(name, ["m", "red", place]) for name in ("judge", "play")]
    calls += [request("play", {"match": "m", "seat": "red", "action": "fire (1,-1)", "token": "1"})]
    calls += [request(name, ["m"]) for name in ("view", "events", "record", "undo", "fork")]
    dice = request("start", {"game": "war-at-sea", "name": "m", "chance": "table"})
    rolls = [request("play", ["m", "axis", "roll"]), request("supply", ["m", 4])]
    checks = [request("check", [{"game": "battleship"}]), request("resume", ["game: broadside"])]
    checks += [request("check", [text]) for text in (DUEL + ATTEMPTS, CALLED, FORCED)]
    return [
        *(as_lines(start, call) for call in calls),
        as_lines([dice, *rolls]),
        *map(as_lines, checks),
    ]


def logs():
    fleet = [{"name": "destroyer", "x": 0, "y": 0, "direction": "H"}]
    return files("logs/*") + encoded(
        json.dumps({"ships": fleet}),
        json.dumps([[int(x < 2 and y == 0) for x in range(10)] for y in range(10)]),
        '{"player": "a", "cell": "B7", "result": "hit"}\n{"player": "b", "cell": [0, 3]}\n',
        "ship,x,y,direction,length\ncarrier,0,0,H,5\n",
        "Ann:\nDestroyer A1-A2\nBo:\ncarrier,0,0,H\n",
        "\x1b[31mAnn fires at B7: hit\x1b[0m\nBo fires at (3, 4): miss\n",
    )


def patterned_logs():
    """A shot's pattern, a placement's and a new game's, a line each, and then the log."""
    course = (EXAMPLES / "logs/course-project.log").read_text("utf-8")
    return encoded(
        "Player {seat}: {y}, {x}. {answer}\n\n\n" + course,
        "{} {seat} fires at {cell}: {answer}\n{seat} puts {ship} at {cell} {direction}\nseed {}\n"
        "seed 1\nAnn puts destroyer at A1 down\n12:00 Ann fires at B7: hit\n"
        "12:01 Bo fires at A1: You sunk the Destroyer\nseed 2\n12:02 Bo fires at (3, 4): X\n",
        "{cell} {answer} {ship}\n\n\nB7 hit cruiser\n7C sunk cruiser\n42 hit carrier\n",
    )


def card_lists():
    groups = {"nations": [{"name": "Germany", "side": "axis", "units": [CARD]}]}
    by_name = {"Allies": {"Far Horizon": {"type": "Carrier", "points": 25, "squadrons": 3}}}
    return files("war-at-sea/*") + encoded(
        *map(json.dumps, ([CARD | {"abilities": {"Torpedo": [1, True]}}], groups, by_name)),
        "Ships:\n- 2x Quickstep (destroyer, 7)\nGrey Wolf x2 - 24 pts\nTotal: 38\n",
    )


def saved_texts():
    table = "Name,Type,Points\nАврора,Cruiser,12\nГрозный,Destroyer,7\n"
    russian = "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1251", "koi8-r"
    saved = [text.encode(name) for text in (RUSSIAN, table) for name in russian]
    return [*saved, WESTERN.encode("cp1252"), WESTERN.encode() + RUSSIAN.encode("cp1251")]


def positions():
    """A match before the first move of each kind in each example, and that move as data."""
    found = {}
    for path in sorted(EXAMPLES.glob("records/*.game")):
        record = referee.resume(path.read_text("utf-8")).record()
        for number, move in enumerate(record.moves):
            if (kind := (record.game, move.action.split()[0])) not in found:
                before = evolve(record, moves=record.moves[:number], result=None)
                match = referee.resume(before)
                action, _ = match.read(move.seat, move.action)
                found[kind] = match, move.seat, referee.to_data(action)
    return list(found.values())


def replies():
    """What an engine says to `new`, to `opening`, and to the calls after. `#` is the call's id."""

    def said(*results):
        lines = ({"id": "#", **(r if isinstance(r, dict) else {"result": r})} for r in results)
        return as_lines(*lines).replace(b'"#"', b"#")

    absent, whole = {"not_implemented": True}, {"result": {"whole_fleets": True}}
    return [
        said(None, None, False, False, None, absent, {"crash": "IndexError"}, None, None),
        said(whole, absent, None, None, False, None, None, True),
        said(None, PLACINGS, "Hit. Carrier.", False, None, PLACINGS, "miss", True, "sunk"),
        said(None, PLACINGS, *[False] * 6, "hit carrier", False, "miss", False),
    ]
