"""Invented logs, in the manner of hobby programs."""

import json
from pathlib import Path
from random import Random

import pytest

import referee

EXAMPLES = Path(__file__).parents[3] / "examples/logs"
PLAIN = "--pattern", "{seat} fires at {cell}: {answer}"
GAME = [
    "Ann: fire C1 -> hit",
    "Bo: fire J10 -> miss",
    "Ann: fire D1 -> sunk destroyer",
]
SAME_GAME = {
    "python": (
        "Ann fires at C1: HIT!\nBo fires at j10: ** miss... **\n"
        "Ann  fires at D 1 : You sunk the Destroyer!\n",
        "{seat} fires at {cell}: {answer}",
    ),
    "logging": (
        "2024-03-01 12:00:01,120 INFO Ann -> (2, 0) hit\n"
        "2024-03-01 12:00:01,480 INFO Bo -> (9, 9) miss\n"
        "2024-03-01 12:00:02,007 INFO Ann -> (3, 0) hit and sunk destroyer\n",
        "{} {seat} -> ({x}, {y}) {answer}",
    ),
    "colour": (
        "\x1b[2J\x1b[1mAnn\x1b[0m shoots C-1 \x1b[31mHit\x1b[0m\n"
        "\x1b[1mBo\x1b[0m shoots J-10 \x1b[34mSplash\x1b[0m\x07\n"
        "\x1b[1mAnn\x1b[0m shoots D-1 \x1b[31mSank Bo's destroyer\x1b[0m\n",
        "{seat} shoots {cell} {answer}",
    ),
    "java": (
        "[12:00:01] Ann attacks row 1, column 3 ... HIT\n"
        "[12:00:05] Bo attacks row 10, column 10 ... MISS\n"
        "[12:00:09] Ann attacks row 1, column 4 ... SUNK (DESTROYER)\n",
        "[{}] {seat} attacks row {y}, column {x} {answer}",
    ),
    "c": (
        "turn=1 player=Ann x=2 y=0 result=hit ship=\n"
        "turn=2 player=Bo x=9 y=9 result=miss ship=none\n"
        "turn=3 player=Ann x=3 y=0 result=sunk ship=Destroyer\n",
        "turn={} player={seat} x={x} y={y} result={answer} ship={ship}",
    ),
    "no header": (
        "Ann,C,1,hit\nBo,J,10,miss\nAnn,D,1,sunk destroyer\n",
        "{seat},{x},{y},{answer}",
    ),
    "csv": ("Shooter;Cell;Result\nAnn;c1;HIT\nBo;j 10;Miss\nAnn;D1;sunk destroyer\n", None),
    "pasted csv": (
        "```\ngame,player,shot,answer\n１,Ａnn.,C1,hit\n1.0,Bo,J10,miss\n"
        ",Ann,D1,sunk destroyer\n```\n",
        None,
    ),
    "csv of flags": (
        "turn,player,row,col,hit,sunk\n1,Ann,0,2,True,\n2,Bo,9,9,False,\n3,Ann,0,3,True,Destroyer\n",
        None,
    ),
    "json lines": (
        '// seed 4\n{"event": "start"}\n{"by": "Ann", "shot": {"x": 2, "y": 0}, "result": "HIT"}\n'
        '{"by": "Bo", "shot": {"x": 9, "y": 9}, "result": "MISS", "ship": null}\n'
        '{"by": "Ann", "shot": {"x": 3, "y": 0}, "result": "SUNK", "ship": "Destroyer"}\n',
        None,
    ),
}


@pytest.mark.parametrize("name", SAME_GAME)
def test_one_game_as_many_programs_print_it(run, name):
    text, pattern = SAME_GAME[name]
    flags = ("--pattern", pattern) if pattern else ()
    flags += ("--origin", "1") if name == "java" else ()
    assert run(text, *flags).moves == GAME
    assert run(text, *flags, file="-").moves == GAME
    done = run(text.replace("\n", "\r\n").encode("utf-16"), *flags, "--check")
    assert done.exit_code == 0


@pytest.mark.parametrize("name", ["python", "logging", "colour", "java", "no header"])
def test_the_suggested_pattern_reads_the_log(run, name):
    text, _ = SAME_GAME[name]
    done = run(text, "--pattern", "nothing like it {cell}")
    assert done.exit_code == 2
    assert run(text, *done.suggested).moves == GAME


def test_five_shots_among_chatter_are_consistent(run):
    text = (
        "Turn 1 | Ann shoots (2,0): HIT!\nTurn 1 | Bo shoots (9,9): miss\nAnn is thinking...\n"
        "Turn 2 | Ann shoots (3,0): HIT!\nTurn 2 | Bo shoots (4,4): miss\n"
        "Turn 3 | Ann shoots (2,1): miss\n"
    )
    pattern = "Turn {} | {seat} shoots ({x},{y}): {answer}"
    done = run(text, "--pattern", pattern, "--origin", "0")
    assert [move.split()[2] for move in done.moves] == ["C1", "J10", "D1", "E5", "C2"]
    assert done.stderr == "log: 5 shots read; 1 line passed over\n"
    assert [report.status for report in referee.check_text(done.stdout)] == ["consistent"]
    assert run(text).suggested == ["--pattern", pattern + "!", "--origin", "0"]


def test_a_contradiction_is_found_on_its_own_line(run):
    # A hit in the corner, with a miss on both sides of it.
    text = (EXAMPLES / "course-project.log").read_text()
    done = run(text, "--pattern", "Player {seat}: {y}, {x}. {answer}", "--origin", "1", "--check")
    assert done.exit_code == 1
    assert done.stdout.startswith("log:8: ")
    assert "    Player 1: 2, 1. Miss.\n" in done.stdout


@pytest.mark.parametrize(
    ("shot", "rule"),
    [
        ("Ann shoots 0 0 miss", "fresh-target"),
        ("Ann shoots -1 4 miss", "on-the-field"),
        ("Ann shoots 4 -1 miss", "on-the-field"),
        ("Ann shoots 10 4 miss", "on-the-field"),
        ("Bo shoots 4 4 miss", "turn"),
    ],
)
@pytest.mark.parametrize("middle", ["shoots", "shoots {}"])
def test_an_illegal_shot_is_left_for_the_rules(run, shot, rule, middle):
    text = f"Ann shoots 0 0 miss\n\nBo shoots 0 0 miss\n{shot}\n"
    flags = "--pattern", f"{{seat}} {middle} {{x}} {{y}} {{answer}}", "--origin", "0"
    (problem,) = json.loads(run(text, *flags, "--check", "--json").stdout)["problems"]
    assert (problem["line"], rule in problem["rule"]) == (4, True)


def test_an_answer_on_a_line_of_its_own_goes_to_the_shot_above(run):
    text = "Ann> C1\nHit!\nBo> J10\nMiss.\nAnn> D1\nHit!\nYou sank my Destroyer!\n"
    assert run(text, "--pattern", "{seat}> {cell}", "--pattern", "{answer}").moves == GAME


@pytest.mark.parametrize(("hit", "miss"), [("X", "O"), ("true", "false"), ("1", "0")])
def test_signs_tell_of_no_sinking_in_one_players_log(run, hit, miss):
    text = f"A1 {hit}\nB1 {hit}\nC1 {miss}\nA2 {miss}\nB2 {miss}\n"
    done = run(text, "--pattern", "{cell} {answer}")
    assert "house rules: solitaire\noption: announce = hits\n" in done.stdout
    assert "announce is hits" in done.stderr
    assert [report.status for report in referee.check_text(done.stdout)] == ["consistent"]


@pytest.mark.parametrize(
    ("first", "second", "flags"),
    [
        ("=== Game 1 ===", "=== Game 2 ===", ()),
        ("Starting new game", "Starting new game", ()),
        ("-- seed 4", "-- seed 5", ("--new-game", "-- seed {}")),
    ],
)
def test_each_game_of_a_file_is_judged(run, first, second, flags):
    text = (
        f"{first}\nAnn fires at A1: miss\n{second}\nBo fires at A1: miss\nAnn fires at A1: sunk\n"
    )
    done = run(text, *PLAIN, *flags, "--check", "--json")
    reports = [json.loads(line) for line in done.stdout.splitlines()]
    assert [(r["line"], r["status"]) for r in reports] == [(2, "consistent"), (4, "misreported")]
    assert reports[1]["problems"][0]["line"] == 5


def test_the_games_of_a_table_and_of_json_are_kept_apart(run):
    assert "2 games: 2 consistent" in run((EXAMPLES / "shots.csv").read_text(), "--check").stdout
    game = json.loads((EXAMPLES / "match.json").read_text())
    named = [{"game": number, **game} for number in (1, 2)]
    titled = [{"game": "battleship", **game}] * 2
    lists = [game, game], [game["shots"]] * 2, named, titled
    for games in (named, *({"game": "battleship", "games": each} for each in lists)):
        assert "2 games: 2 consistent" in run(json.dumps(games), "--check").stdout
    for games in ([game, game], [game["shots"]] * 2):
        assert "may be a new game, but the one above is not won" in run(json.dumps(games)).stderr
    won = [{"shots": [{"cell": "A1", "result": "sunk"}]}] * 2
    assert "2 games" in run(json.dumps(won), "--check", "--option", "fleet=boat 1").stdout


def test_a_fault_in_json_is_on_the_line_of_its_object(run):
    text = (EXAMPLES / "match.json").read_text().replace('"col": 6', '"col": 5')
    assert run(text, "--check").stdout.startswith("log:7: battleship/fresh-target")


@pytest.mark.parametrize(
    ("cell", "flags", "asked", "read"),
    [
        ("(3, 4)", (), "--order", None),
        ("(3, 4)", ("--order", "yx"), "--origin", None),
        ("(0, 10)", ("--order", "yx"), "--origin", None),
        ("(3, 4)", ("--order", "yx", "--origin", "0"), "", "E4"),
        ("(3, 4)", ("--order", "xy", "--origin", "1"), "", "C4"),
        ("(0, 0)", ("--order", "xy"), "--origin", None),
        ("(10, 4)", ("--order", "xy"), "--origin", None),
        ("B0", (), "--origin", None),
        ("47", ("--origin", "0"), "", "H5"),
    ],
)
def test_rows_and_origins_are_never_guessed_in_silence(run, cell, flags, asked, read):
    done = run(f"Ann fires at {cell}: miss\n", *PLAIN, *flags)
    assert asked in done.stderr
    assert done.moves == ([f"Ann: fire {read} -> miss"] if read else [])


@pytest.mark.parametrize(("edge", "origin", "cell"), [(0, 0, "A5"), (10, 1, "J4")])
def test_two_shots_at_an_edge_show_the_origin(run, edge, origin, cell):
    done = run(f"player,x,y,result\nAnn,{edge},4,miss\nBo,3,{edge},miss\n")
    assert f"counted from {origin}" in done.stderr
    assert done.moves[0] == f"Ann: fire {cell} -> miss"


def test_the_shots_of_a_turn_are_one_salvo(run):
    text = "Ann fires at A1: hit cruiser\nAnn fires at A2: miss\nBo fires at A1: miss\n"
    salvo = run(text, *PLAIN, "--house-rule", "salvo")
    assert salvo.moves[0] == "Ann: fire A1 A2 -> hit cruiser, miss"
    counted = run(text, *PLAIN, "--game", "sea-battle")
    assert counted.moves == ["Ann: fire A1 A2 -> cruiser 1", "Bo: fire A1 -> none"]


def test_a_russian_log_in_a_named_encoding(run):
    text = "Аня: Б7 - ранил\nАня: Б8 - мимо\n".encode("koi8-r")
    flags = "--game", "morskoi-boi", "--option", "columns=АБВГДЕЖЗИК", "--encoding", "koi8-r"
    done = run(text, "--pattern", "{seat}: {cell} - {answer}", *flags)
    assert done.moves == ["Аня: fire Б7 -> hit", "Аня: fire Б8 -> miss"]
    assert run(text, "--pattern", "{seat}: {cell} - {answer}", *flags, "--check").exit_code == 0


@pytest.mark.parametrize(
    ("text", "flags", "cause"),
    [
        ("player,shot,answer\nA,A1,miss\nB,A1,miss\nC,A2,miss", (), "log:4: a game has two"),
        ("player,shot,answer\n,A2,miss", (), "row 2, column 'player': it is empty"),
        ("player,shot,answer\nAnn,there,miss", (), "row 2, column 'shot'"),
        ("player,shot,answer\nAnn,A2,boom", (), "row 2, column 'answer': expected miss, hit"),
        ('[\n{"cell": "A1", "hit": 7}]', (), "log:2: key 'hit': expected miss"),
        ('[\n{"cell": "A1",\n', (), "this is not JSON"),
        ("Ann fires at A1: sunk the Patrol Boat", PLAIN, "log:1: unknown ship 'Patrol Boat'"),
        ("game fires at A1: miss", PLAIN, "log:1: a seat cannot be called 'game'"),
        ('{"score": 3}', (), "holds no shot and no ship"),
        ("game,cell,hit\n,A1,no\n1,A2,no", (), "log:2: it names no game"),
        ("", PLAIN, "log is empty"),
        ("hello", PLAIN, "no line looks like"),
        ("A1", ("--pattern", "{sell}"), "did you mean 'cell'"),
        ("A1", ("--pattern", "{cell} {answer=boom}"), "'boom' is no value for {answer}"),
        ("A1 \x01", PLAIN, "log:1: \\x01 is not text"),
        ("A1", ("--pattern", "{x}"), "both {x} and {y}"),
        ("A1", ("--pattern", "{cell}", "--json"), "--json needs --check"),
        ("A1", ("--pattern", "{cell}", "--game", "broadside"), "not of the Battleship family"),
    ],
)
def test_bad_input_is_refused_with_its_place(run, text, flags, cause):
    done = run(text, *flags)
    assert (done.exit_code, done.stdout) == (2, "")
    assert cause in done.stderr


def test_a_played_game_comes_back_from_its_log(run):
    match, rng, lines = referee.start("battleship"), Random(3), []
    while not match.outcome:
        match.play(seat := match.waiting[0], match.random_action(seat, rng))
    shots = [move for move in match.record().moves if move.answer]
    lines = [f"{move.seat} fires at {move.action[5:]}: {move.answer.upper()}!" for move in shots]
    assert run("\n".join(lines), *PLAIN).moves == [str(move).strip() for move in shots]
    assert run("\n".join(lines), *PLAIN, "--check", "--require-finished").exit_code == 0
    assert run("\n".join(lines[:-1]), *PLAIN, "--check", "--require-finished").exit_code == 1


def test_a_pattern_of_many_gaps_never_tries_them_in_every_combination(run):
    # That would take 500 ** 6 steps.
    done = run("b " + "a 1 " * 490, "--pattern", "{} a {} a {}{}{} {seat} a {} {cell} a {} b")
    assert done.exit_code == 2
