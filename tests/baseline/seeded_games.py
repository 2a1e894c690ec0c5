"""Seeded games under a spread of terms, and damaged copies of their records."""

import copy
import json
from random import Random

import referee

SMALL = {"width": 5, "height": 5, "fleet": "cruiser 3, destroyer 2"}
FLEETS = {"entente fleet": "destroyer 1, merchant 1", "central fleet": "light-cruiser 2"}
SHOOTING = "extra-shot last-reply no-diagonals no-touching repeat-shots shot-limit solitaire"
ANNOUNCING = [{"announce": what} for what in ("ships", "sinkings", "plain", "hits")]

# For each game: the most steps, its house rules, and options that are laid over each other.
GAMES = {
    "battle-board": (70, "", [{"scale": "dif"}, {"world map": "yes"}, {"morale": "BB 3"}]),
    "battleship": (50, f"{SHOOTING} salvo", [SMALL, SMALL, {"first": "blue"}, *ANNOUNCING]),
    "broadside": (60, "turn-limit", [{"merchant fires": "yes"}, {"gauge": "3, 3, 2, 1, 1"}]),
    "morskoi-boi": (50, f"{SHOOTING} salvo", [SMALL, SMALL, {"first": "blue"}, *ANNOUNCING]),
    "naval-panic": (
        90,
        "open-port zero-is-ten",
        [FLEETS, FLEETS, {"mode": "battle"}, {"path": "bending"}, {"winner": "most-in-port"}],
    ),
    "sea-battle": (35, SHOOTING, [SMALL, {"first": "blue"}, {"columns": "KLMNOPQRST"}]),
    "war-at-sea": (
        70,
        "unique-capital-ships",
        [{"points": 60}, {"points": 100}, {"selection": "none"}, {"arrival": "no"}],
    ),
}
SEATS = [None, None, None, ["Ada", "Ben"], ["Zoë", "Mr: B #2"], ["Ann", "Bo", "Cy", "Di"]]
DAMAGES_A_GAME = 5


def case(game, seed):
    """A game's record in both forms, with damaged copies: all that is replayed later."""
    rng = Random(f"{game} {seed}")
    record = _played(game, seed, rng).record()
    data = referee.to_data(record)
    copies = {}
    for damage in rng.sample(DAMAGES, len(DAMAGES)):
        damaged = copy.deepcopy(data)
        if len(copies) < DAMAGES_A_GAME and damage(damaged, rng) is not False and damaged != data:
            copies[damage.__name__] = {"text": _text(damaged), "json": json.dumps(damaged)}
    record = {"text": str(record), "json": json.dumps(data)}
    return {"name": f"{game} {seed}", "show": seed % 6 == 0, "record": record, "damaged": copies}


def _played(game, seed, rng):
    match = _started(game, seed, rng)
    for _ in range(GAMES[game][0]):
        seats = rng.sample(match.waiting, len(match.waiting))
        offers = ((seat, match.random_action(seat, rng)) for seat in seats)
        move = next((offer for offer in offers if offer[1] is not None), None)
        if move is None:
            break
        match.play(*move)
    if match.outcome is None and seed % 4 == 1:
        seat, action = rng.choice([(match.seats[0], "resign"), ("table", "draw")])
        if match.judge(seat, action).legal:
            match.play(seat, action)
    return match


def _started(game, seed, rng):
    _, house_rules, options = GAMES[game]
    for _ in range(100):
        rules = [rule for rule in house_rules.split() if rng.random() < 0.25]
        chosen = {k: v for some in options if rng.random() < 0.35 for k, v in some.items()}
        chosen |= {"shots": 8} if "shot-limit" in rules else {}
        chosen |= {"turns": 4} if "turn-limit" in rules else {}
        terms = {"seats": rng.choice(SEATS), "house_rules": rules, "options": chosen}
        try:
            return referee.start(game, chance=referee.Seeded(seed), tags={"n": f"{seed}"}, **terms)
        except referee.BadSetup:
            continue
    raise RuntimeError(f"no terms of {game} go together")


def _text(data):
    tags = tuple(referee.Tag(**tag) for tag in data["tags"])
    moves = tuple(referee.Move(**move) for move in data["moves"])
    return str(referee.Record(**data | {"tags": tags, "moves": moves}))


# Each damage changes a record's data in place, or returns False if it does not apply.


def _change(data, rng, key, change):
    moves = [move for move in data["moves"] if move[key]]
    if not moves:
        return False
    move = rng.choice(moves)
    move[key] = change(move[key])
    return True


def move_dropped(data, rng):
    del data["moves"][rng.randrange(len(data["moves"]))]


def moves_swapped(data, rng):
    moves, at = data["moves"], rng.randrange(len(data["moves"]))
    moves[at - 1], moves[at] = moves[at], moves[at - 1]


def move_garbled(data, rng):
    garbled = ["x{}", "{} ??", "{}9", "{:.6}"]
    return _change(data, rng, "action", lambda action: rng.choice(garbled).format(action).strip())


def wrong_seat(data, rng):
    seats = {*data["seats"], "table", "nobody"}
    return _change(data, rng, "seat", lambda seat: rng.choice(sorted(seats - {seat})))


def false_answer(data, rng):
    def lie(answer):
        if data["game"] == "sea-battle":
            return "cruiser 1" if answer == "none" else "none"
        return answer.replace("miss", "hit", 1) if "miss" in answer else "miss"

    return _change(data, rng, "answer", lie)


def chance_missing(data, rng):
    return _change(data, rng, "chance", lambda used: used[:-1])


def chance_extra(data, rng):
    rng.choice([data, *data["moves"]])["chance"].append("d6 3")


def chance_impossible(data, rng):
    return _change(data, rng, "chance", lambda used: [f"{used[0].split()[0]} 99", *used[1:]])


def false_result(data, rng):
    results = {"draw", "complete", "unfinished", "nobody wins"} - {data["result"]}
    data["result"] = rng.choice([*sorted(results), f'"{rng.choice(data["seats"])}" wins'])


def bad_header(data, rng):
    faults = {"game": "chess", "format": 99, "seats": ["a", "A"], "house_rules": ["no-such"]}
    data.update([rng.choice([*faults.items(), ("revisions", {data["game"]: 99})])])


def bad_option(data, rng):
    data["options"][rng.choice([*data["options"], "no such"])] = "-1 ?"


def fleet_unknown(data, rng):
    if data["game"] not in ("battleship", "morskoi-boi", "sea-battle"):
        return False
    hidden = rng.sample(data["seats"], rng.choice([1, 2]))
    moves, said = [], set()
    for move in data["moves"]:
        if move["seat"] not in hidden or not move["action"].startswith(("place", "lift")):
            moves.append(move)
        elif move["seat"] not in said:
            said.add(move["seat"])
            moves.append(move | {"action": "fleet unknown"})
    data["moves"] = moves
    return True


def fleet_unknown_and_false_answer(data, rng):
    return fleet_unknown(data, rng) and false_answer(data, rng)


DAMAGES = [
    *(move_dropped, moves_swapped, move_garbled, wrong_seat, false_answer, false_result),
    *(chance_missing, chance_extra, chance_impossible, bad_header, bad_option),
    *(fleet_unknown, fleet_unknown_and_false_answer),
]
