"""Each piece of a log is used, or cannot bear on the verdict, or stops the run."""

import json
from pathlib import Path
from xml.etree import ElementTree

import pytest

import referee
from referee_sea_battle import read_log

PATTERN = "{seat} fires at {cell}: {answer}"
PLAIN = "--pattern", PATTERN, "--check"
BOAT = *PLAIN, "--option", "fleet=boat 1"
BEGUN = "Ann fires at A1: miss\nBo fires at A1: miss\n"
WON = "Ann fires at A2: sunk\n"


@pytest.mark.parametrize(
    "line",
    [
        "Ann fires at B7: hti",
        "Ann fires at B7",
        "Ann fires at ??: miss",
        "Ann fired at B7: miss",
        "Ann fires at B7: not a hit",
        "Ann fires at",
        "Ann fi",
        "Retrying 3, 4",
        "Ann bombs [3][4]",
        "Ann bombs ('C', 4)",
        "Ann bombs {'row': 3, 'col': 4}",
        "Ann bombs column C, row 4",
        "Playing on an 8x8 board",
        "Grid size = 8",
        "Enter a cell, such as B7:",
        "You sunk my destroyer!",
        "Bo's Battleship is in trouble",
        "Hits: 1",
        "The winner is Bo",
        "Bo has lost",
        "Bo gives up",
        "Bo forfeited",
        "Draw!",
        "{odd} braces at B7 $HOME `x` \"q\" 'r'",
        "and so on " * 300,
    ],
    ids=lambda line: line[:30],
)
def test_a_line_that_may_be_a_move_or_a_result_stops_the_run_until_it_is_skipped(run, line):
    done = run(f"{BEGUN}{line}\nAnn fires at C3: miss\n", *PLAIN)
    assert (done.exit_code, done.stdout) == (2, "")
    assert done.stderr.startswith("referee: log:3: ")
    skipped = run(f"{BEGUN}{line}\nAnn fires at C3: miss\n", *PLAIN, *done.skips, "--strict")
    assert (skipped.exit_code, skipped.stderr) == (0, "log: 3 shots read; 1 line passed over\n")


@pytest.mark.parametrize(
    "line",
    [
        "Welcome to Battleship!",
        "Ann is thinking...",
        "Hit Enter to go on",
        "Turn 12",
        "Board: 10x10",
        "Type q to quit, or s to surrender",
        "Saved on 2024-03-01 12:00:01,120",
        "Press N for a new game",
        "=" * 40,
        "and so on " * 100,
    ],
    ids=lambda line: line[:30],
)
def test_any_other_line_is_passed_over_unless_the_run_is_strict(run, line):
    assert run(f"{BEGUN}{line}\n", *PLAIN).stderr == "log: 2 shots read; 1 line passed over\n"
    strict = run(f"{BEGUN}{line}\n", *PLAIN, "--strict")
    assert (strict.exit_code, "log:3:" in strict.stderr) == (2, True)


@pytest.mark.parametrize(
    "ending",
    [
        "Ann takes the game",
        "BO HAS NO SHIPS LEFT",
        "Congratulations, Bo!",
        "You are beaten",
        "Ann takes it on turn 3. Play again?",
    ],
)
@pytest.mark.parametrize("after", ["", "Play again?\n", f"New game\n{BEGUN}{WON}"])
def test_an_ending_in_any_words_is_asked_about(run, ending, after):
    done = run(f"{BEGUN}{WON}{ending}\n{after}", *BOAT)
    assert (done.exit_code, done.stderr[:16]) == (2, "referee: log:4: ")
    assert run(f"{BEGUN}{WON}{ending}\n{after}", *BOAT, *done.skips).exit_code == 0


def test_the_pattern_offered_for_an_ending_has_it_judged(run):
    text, pattern = f"{BEGUN}{WON}Bo takes the game\n", "{winner} takes the game"
    assert f"--pattern '{pattern}'" in run(text, *BOAT).stderr
    assert "core/result" in run(text, *BOAT, "--pattern", pattern).stdout


@pytest.mark.parametrize("line", ["Bo wins", "Bo takes the game", "Sunk"])
def test_a_pattern_for_a_name_swallows_no_other_line(run, line):
    text, flags = (
        "Ann\nA1 miss\nBo\nA1 hit\n",
        ("--pattern", "{seat}", "--pattern", "{cell} {answer}"),
    )
    assert run(f"Hello\n{text}Ann\n", *flags).exit_code == 0
    assert f"log:5: nothing reads '{line}'" in run(f"{text}{line}\n", *flags).stderr


def test_a_seat_that_is_a_number_is_not_named_by_every_number(run):
    text = "1 fires at A1: miss\n2 fires at A1: miss\nElapsed: 2 s\n"
    assert run(text, *PLAIN).exit_code == 0
    assert run(f"{text}Player 2 takes the game\n", *PLAIN).exit_code == 2


def test_game_over_is_harmless_only_once_the_game_is_won(run):
    assert run(f"{BEGUN}{WON}GAME OVER\n", *BOAT).exit_code == 0
    assert "log:3: nothing reads 'GAME OVER'" in run(f"{BEGUN}GAME OVER\n", *BOAT).stderr


def test_chatter_that_names_a_player_needs_no_flag(run):
    game = f"Ann goes first\n{BEGUN}Ann has 1 left\n{WON}Bo has 0 left\nThanks for playing, Bo!\n"
    assert run(f"Game 1\n{game}Game 2\n{game}Bo's turn\nAgain, Ann? (y/n)\n", *BOAT).exit_code == 0


@pytest.mark.parametrize(
    ("key", "code"), [("result", 2), ("champion", 2), ("first", 0), ("current player", 0)]
)
def test_a_key_that_may_give_the_winner_is_asked_about(run, key, code):
    shots = [{"player": seat, "cell": "A1", "hit": False} for seat in ("Ann", "Bo")]
    assert run(json.dumps({key: "Bo", "shots": shots})).exit_code == code


def test_lines_of_one_shape_are_reported_once(run):
    done = run(BEGUN + "Ann aims at B2\nBo aims at J10\nAnn aims at C7\n", *PLAIN)
    (line,) = done.stderr.splitlines()
    assert "(2 more like it)" in line
    assert done.skips == ["--skip", "{seat} aims at {cell}"]


def test_a_denial_is_never_read_or_suggested_as_a_hit(run):
    text = BEGUN + "Ann fires at B7: not a hit\n"
    assert run(text, *PLAIN).suggested == []
    assert run(text, "--pattern", "{seat} fires at {cell}: {} {answer}").exit_code == 2


@pytest.mark.parametrize(
    "text",
    [
        "You shoot at B7 - miss\nThe enemy attacks C3, miss\nYou shoot at B8 - hit\n",
        "[12:00:01] 1: B7 miss\n[12:00:09] 2: C3 miss\n[12:01:30] 1: B8 hit\n",
        "Turn 1: P1 B7 miss\nTurn 2: P2 C3 miss\nTurn 3: P1 B8 hit\n",
        "Ann's turn\nB7\nMiss\nBo's turn\nC3\nMiss\nAnn's turn\nB8\nHit\n",
        "B7 miss by Ann Lee\nC3 miss by Bo\nB8 hit by Ann Lee\n",
    ],
)
def test_a_suggestion_keeps_the_players_apart(run, text):
    moves = [move.split(": fire ") for move in run(text, *run(text).suggested).moves]
    assert [shot for _, shot in moves] == ["B7 -> miss", "C3 -> miss", "B8 -> hit"]
    assert moves[0][0] == moves[2][0] != moves[1][0]


def test_names_on_lines_of_their_own_are_asked_about_unless_the_game_is_solitaire(run):
    text, flags = "Ann to play\nA1 miss\nBo to play\nA2 miss\n", ("--pattern", "{cell} {answer}")
    assert run(text, *flags).suggested == ["--pattern", "{seat} to play"]
    assert run(text, *flags, "--house-rule", "solitaire").exit_code == 0


@pytest.mark.parametrize(
    "text",
    [
        f"{BEGUN}{WON}New game\n{BEGUN}",
        f"Game 1\n{BEGUN}Game 2\n{BEGUN}",
        f"== New game ==\n{BEGUN}== New game ==\n{BEGUN}",
    ],
)
def test_a_game_begins_after_a_win_or_under_the_second_heading_of_a_kind(run, text):
    assert "2 games: 2 consistent" in run(text, *BOAT, "--strict").stdout


@pytest.mark.parametrize("top", ["", "Game 1\n", "Press N for a new game\n"])
@pytest.mark.parametrize("line", ["Time in game 12 s", "Press N for a new game", "Game 7"])
def test_no_one_line_cuts_a_game_short(run, top, line):
    done = run(f"{top}{BEGUN}{line}\n{BEGUN}", *BOAT)
    assert (done.exit_code, "may start a new game" in done.stderr) == (2, True)


@pytest.mark.parametrize(
    ("text", "flags", "cause"),
    [
        (f"Game 1\n{BEGUN}Game 2\n", PLAIN, "log:4: the game that starts here has no move"),
        (f"seed 1\nseed 2\n{BEGUN}", (*PLAIN, "--new-game", "seed {}"), "log:1: the game that"),
        (f"{BEGUN}Bo wins\n{WON}", (*PLAIN, "--pattern", "{winner} wins"), "log:4: a shot follows"),
        (f"{BEGUN}Cy wins\n", (*PLAIN, "--pattern", "{winner} wins"), "log:3: unknown winner"),
        ("person,cell,verdict\nAnn,A1,hit\nBo,A2,miss\n", (), "'person: Ann', which may be the"),
        ("player,cell,ok\nAnn,A1,true\nBo,A2,false\n", (), "'ok: true', which may be the answer"),
        ("player,cell,hit,note\nAnn,A1,no,sunk\n", (), "log:2: nothing reads 'note: sunk'"),
        ("player,cell,hit,note\nAnn,A1,no,\n,,,Bo won\n", (), "log:3: nothing reads 'Bo won'"),
        ("cell,result,sunk\nA1,sunk,false\n", (), "'false' contradicts 'sunk'"),
        ("game,cell,hit\nn/a,A1,no\n1,A2,no\n1,A3,no\n", (), "log:2: this is the only move"),
        ('[{"cell": "A1", "hit": false},\n{"cell": "A2"}]', (), "log:2: other shots have an"),
        ('{"game": 1, "cell": "A1", "hit": 0}\n{"game": 1, "x": 3, "Y1": 4}', (), "no key 'cell'"),
        ('{"width": 8, "shots": [{"cell": "J1", "hit": 0}]}', (), "gives another size"),
        ('{"winner": {"id": 2}, "shots": [{"cell": "A1", "hit": 0}]}', (), "may say who won"),
        ('{"Al": {"cell": "A1", "hit": 0}, "Bo": {"cell": "A2", "hit": 0}}', (), "may be players"),
        ("ship,start,direction,horizontal\nDestroyer,J1,down,true\n", (), "contradicts 'down'"),
        (f"{BEGUN}Ann fires at B-1: miss\n", PLAIN, "log:3: cannot tell whether this is row 1"),
        ("miss A10\nmiss B1", ("--pattern", "{answer} {cell}"), "log:2: the file may be cut off"),
        ('{"shots": ["A1", "A2"]}', (), "may be shots"),
        ('{"cell": "A1", "hit": 0}\n// {"cell": "A1", "hit": 1}', (), "log:2: nothing reads"),
    ],
)
def test_what_may_hide_a_move_is_asked_about(run, text, flags, cause):
    done = run(text, *flags)
    assert (done.exit_code, done.stdout) == (2, "")
    assert cause in done.stderr


def test_a_skip_for_one_key_leaves_the_rest_of_its_object(run):
    text = '{"note": "B7 next", "cell": "A1", "hit": false}\n{"event": "aim", "near": "C3"}'
    assert run(text, *run(text).skips).moves == ["red: fire A1 -> miss"]


@pytest.mark.parametrize("bo", ["Bo", {"id": 2, "name": "Bo"}])
def test_a_winner_in_json_is_judged(run, bo):
    game = {"winner": bo, "shots": [{"player": p, "cell": "A1", "hit": 0} for p in ("Al", "Bo")]}
    assert "core/result" in run(json.dumps(game), "--check").stdout


def test_an_answer_may_be_unknown_on_purpose(run):
    flags = *PLAIN[:2], "--pattern", "{seat} fires at {cell} {answer=unknown}"
    assert run("Ann fires at A1: miss\nBo fires at B2\n", *flags).moves[1] == "Bo: fire B2"


def test_what_was_passed_over_shows_in_every_kind_of_report(run):
    text = f"Game 1\nTurn 1\n{BEGUN}Turn 2\nGame 2\n{BEGUN}::error::Hits: 0\n"
    flags = *PLAIN, "--skip", "{} Hits: {}"
    reports = map(json.loads, run(text, *flags, "--json").stdout.splitlines())
    facts = [[(p["text"], p["facts"]["lines"]) for p in each["passed_over"]] for each in reports]
    assert facts == [[("Turn 1", [2, 5])], [("::error::Hits: 0", [9])]]
    cases = ElementTree.fromstring(run(text, *flags, "--junit", "-").stdout).iter("system-out")
    assert [case.text[:18] for case in cases] == ["log:2: passed-over", "log:9: passed-over"]
    notices = [line for line in run(text, *flags, "--github").stdout.splitlines() if "::" in line]
    assert [line.split("::")[1] for line in notices] == [
        f"notice title=passed-over,file=log,line={line}" for line in (2, 9)
    ]


def test_explain_shows_each_line_and_judges_nothing(run):
    text = "Game 1\nHello\nAnn:\nA1\nMiss\nA1\nMiss\nTotal 2\n\nAnn wins\n"
    patterns = "{seat}:", "{cell}", "{answer}", "{winner} wins"
    flags = [word for pattern in patterns for word in ("--pattern", pattern)]
    done = run(text, *flags, "--skip", "Total {}", "--explain", "--check")
    assert done.exit_code == 0
    assert done.stdout.splitlines() == [
        "log:1: Game 1  =>  the start of a game",
        "log:2: Hello  =>  passed over",
        "log:3: Ann:  =>  the moves below are by Ann",
        "log:4: A1  =>  Ann: fire A1 -> miss",
        "log:5: Miss  =>  the answer to line 4",
        "log:6: A1  =>  Ann: fire A1 -> miss",
        "log:7: Miss  =>  the answer to line 6",
        "log:8: Total 2  =>  skipped",
        "log:10: Ann wins  =>  the claim that Ann won",
    ]
    in_doubt = run(BEGUN + "Ann aims at B7\n", *PLAIN, "--explain")
    assert in_doubt.exit_code == 2
    assert in_doubt.stdout.endswith("Ann aims at B7  =>  in doubt, since it has a cell\n")


def test_read_log_gives_records_to_check_or_raises(run):
    Path("a.log").write_text(f"{BEGUN}{WON}Ann wins\n")
    Path("bo.txt").write_text("Boat A2\n")
    terms = {"options": {"fleet": "boat 1", "width": 8}, "fleets": {"Bo": Path("bo.txt")}}
    with pytest.raises(referee.Unreadable, match=r"a\.log:4: .* may say who won") as asked:
        read_log("a.log", [PATTERN], **terms)
    assert asked.value.facts["flags"] == ["--pattern '{winner} wins'"]
    (record,) = read_log(Path("a.log"), patterns=[PATTERN, "{winner} wins"], **terms)
    (report,) = referee.check(record)
    assert (record.result, report.ok, report.winners) == ("Ann wins", True, ("Ann",))
    assert read_log("a.log", PATTERN, skip=["{} wins"], **terms)[0].result is None
    with pytest.raises(referee.Unreadable, match="a fleet has 2 ships, not 1"):
        read_log("bo.txt", options={"fleet": "boat 1, destroyer 2"})


@pytest.mark.parametrize(
    ("names", "line"),
    [
        ("Ann Bo Ann", None),
        ("Bo Ann Bo", None),
        ("Umpire Umpire Umpire", None),
        ("Ann Ann Ann", 4),
        ("Bo Ann Ann", 6),
        ("Bo Ann Cy", 6),
    ],
)
def test_the_seat_on_an_answers_own_line_must_fit_its_shot(run, names, line):
    shots = "Ann fires at A1", "Bo fires at A1", "Ann fires at A2"
    log = "".join(f"{s}\n{name} says miss\n" for s, name in zip(shots, names.split(), strict=True))
    done = run(log, "--pattern", "{seat} fires at {cell}", "--pattern", "{seat} says {answer}")
    assert done.exit_code == (2 if line else 0)
    assert not line or done.stderr.startswith(f"referee: log:{line}: the answer names ")


@pytest.mark.parametrize("item", [17, None])
def test_a_bare_value_among_shots_may_be_a_lost_one(run, item):
    shot = {"player": "Ann", "cell": "A1", "answer": "miss"}
    done = run(json.dumps({"shots": [shot, item]}))
    assert (done.exit_code, "stands among shots" in done.stderr) == (2, True)
