"""A pass means that all of a record, or of a folder, was read."""

import json
from random import Random

import pytest

import referee
from tests.cli.test_commands import run
from tests.records.samples import CLEAN, DUEL, reports

BOATS = "game: battleship\noption: fleet = boat 2\n"
PLACED = BOATS + "red: place boat A1-A2\nblue: place boat B7-B8\n"


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (f"{PLACED}Ben shoots C3\n{BOATS}", 5),
        (f"{PLACED}Ben goes home\n{BOATS}", 5),
        (f"{PLACED}\nBen gives up\n{BOATS}", 6),
        ("house rules no-touching\ngame: battleship\nred: place cruiser A1-A3\n", 1),
    ],
    ids=["a move", "words under a move", "an end", "a header line"],
)
def test_what_is_no_title_is_asked_about(text, line):
    first = reports(text)[0]
    assert (first.status, first.problems[0].line) == ("unreadable", line)
    assert "put # in front" in first.problems[0].message


@pytest.mark.parametrize(
    "between", ["\nThe return match", "Game 2", "red: resign\nresult: blue wins\nBen lost again"]
)
def test_a_title_that_cannot_end_the_game_above_is_passed_over(between):
    assert [each.status for each in reports(f"{PLACED}{between}\n{BOATS}")] == ["valid"] * 2


def test_a_move_hidden_in_a_comment_is_reported_on_its_own_line():
    (report,) = reports(f"{PLACED}red: fire A1 # note\u2028red: fire A1\n")
    assert (report.problems[0].code, report.problems[0].line) == ("odd-line-break", 5)


def test_a_polish_name_is_asked_about_and_then_kept(tmp_path):
    (file := tmp_path / "polish.game").write_bytes(b"game: battleship\nseats: \xa3ukasz, Ola\n")
    asked = run("convert", file, "--to", "text")
    assert (asked.exit_code, asked.stdout) == (2, "")
    assert "polish.game:2" in asked.stderr and "--encoding" in asked.stderr
    assert "Łukasz" in run("convert", file, "--to", "text", "--encoding", "windows-1250").stdout


def test_an_illegal_move_does_not_hide_that_the_rest_of_a_file_is_unread():
    (report,) = reports(f"{DUEL}red: fire Z9\n# café\n{DUEL}".encode("cp1252"))
    assert (report.game, report.status, report.problems[0].line) == ("battleship", "unreadable", 6)


def test_a_fault_far_down_a_list_of_moves_has_its_place():
    moves = [{"seat": "red", "action": "resign"}] * 2345 + [{}] * 5000
    (report,) = reports(json.dumps({"game": "battleship", "moves": moves}))
    assert report.problems[0].message.startswith("at $.moves[2345].seat: ")


def test_a_folder_names_the_records_that_it_leaves_out(tmp_path):
    alike = {
        "b.game.txt": f"# Notes\nFinal\n\n{CLEAN}".encode("cp1252"),
        "c": DUEL.encode("utf-16"),
        "d.ndjson": b'{"game": "battleship"}\n',
        "lost.game.bak": DUEL.encode(),
    }
    others = {
        "a.game": DUEL.encode(),
        "a.game.original": DUEL.encode(),
        "README.md": b"# Records\n\nEach is\nlike this.\n\ngame: battleship\n",
        "shots.log": b"Game: 1\n",
        "settings.yaml": b"game: battleship\n",
        "logo.png": bytes(range(256)),
    }
    for name, data in (alike | others).items():
        (tmp_path / name).write_bytes(data)
    valid, *left_out = referee.check(tmp_path)
    assert valid.ok
    assert [(each.file, each.status, each.problems[0].code) for each in left_out] == [
        (str(tmp_path / name), "unreadable", "left-out") for name in alike
    ]
    named = [tmp_path, *(tmp_path / name for name in alike)]
    assert [each.status for each in referee.check(named, encoding="cp1252")] == ["valid"] * 5


def test_a_linked_folder_is_read_once(tmp_path):
    (elsewhere := tmp_path / "elsewhere").mkdir()
    (folder := tmp_path / "folder").mkdir()
    (elsewhere / "a.game").write_text(DUEL)
    try:
        (folder / "link").symlink_to(elsewhere)
        (elsewhere / "back").symlink_to(folder)
    except OSError:
        pytest.skip("this user cannot make links")
    assert [each.status for each in referee.check(folder)] == ["valid"]


def slip_in(text, dice):
    """One character lost, doubled, changed or swapped with the next."""
    at = dice.randrange(len(text) - 1)
    this, following = text[at : at + 2]
    typed = dice.choice(["", this * 2, dice.choice('x1 ;:-"\t\0é')])
    return text[:at] + dice.choice([typed + following, following + this]) + text[at + 2 :]


def spoilt_lines(line, dice):
    seat, _, rest = line.partition(": ")
    action = rest.partition(" ->")[0]
    yield from (slip_in(line, dice) for _ in range(4))
    yield from (f"{seat}{mark} {rest}" for mark in ("", ";", " -", ".", "：", ">"))
    yield from (rest, action, f"Someone {action}", f"{seat[1:]} {action}", f"- {seat} {action}")
    yield from (line.replace(" ", "\n", 1), "\n".join(line.rsplit(" ", 1)), line[:-1])
    yield from (f"[12:00] {line}", "\0" * len(line), json.dumps({"seat": seat, "action": action}))


def spoilt_moves(move, dice):
    text = json.dumps(move)
    yield from (slip_in(text, dice) for _ in range(8))
    yield from (json.dumps(each) for each in (None, {}, [], [move], text, {"move": move}))
    for key in "seat", "action":
        yield json.dumps({name: value for name, value in move.items() if name != key})
        yield text.replace(f'"{key}"', f'"{key.title()}"')
        yield from (json.dumps(move | {key: value}) for value in (None, "", 0, "#"))
    yield from (json.dumps(move | {"refused": value}) for value in (True, "false", 1))
    yield text[:-1] + '}], "moves": [' + text


def passes_with_fewer(text, moves):
    if not all(each.ok for each in reports(text)):
        return False
    first = json.loads(run("convert", "-", "--to", "json", text=text).stdout.partition("\n")[0])
    return sum(not move["refused"] for move in first["moves"]) < moves


@pytest.mark.parametrize("game", ["battleship", "sea-battle", "naval-panic", "broadside"])
def test_a_spoilt_move_never_passes_as_no_move(game):
    dice, match = Random(game), referee.start(game, chance=referee.Seeded(1))
    for _ in range(16):
        seat = match.waiting[0]
        match.play(seat, match.random_action(seat, dice))
        # The last move is the one to spoil: without it the record is still clean, and a line
        # above the next game may be a title.
        data = referee.to_data(match.record())
        *before, last = data["moves"]
        line = str(match.record().moves[-1]).partition("\n")[0]
        above, _, below = str(match.record()).rpartition(line)
        texts = [f"{above}{each}{below}game: {game}\n" for each in spoilt_lines(line, dice)]
        frame = json.dumps(data | {"moves": [*before, "LAST"]})
        texts += [frame.replace('"LAST"', each) for each in spoilt_moves(last, dice)]
        assert not passes_with_fewer(str(match.record()), len(data["moves"]))
        for text in dice.sample(texts, 16):
            assert not passes_with_fewer(text, len(data["moves"])), text
