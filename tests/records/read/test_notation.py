import codecs
import gzip
import json
import re
import unicodedata

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import referee
from referee.records.check.report import EXIT_CODES
from referee.testing.strategies import matches
from tests.records.samples import CLEAN, report, reports

AS_PEOPLE_SAVE_IT = {
    "upper case": lambda t: (
        t.upper()
        .replace("SEATS: ZOË, BLUE TEAM", "SEATS: Zoë, blue team")
        .replace("EVENT = CLUB NIGHT", "event = Club night")
    ),
    "spaces": lambda t: re.sub("(?m)^", " \t", t).replace(": ", "\u00a0:\t ").replace(" A", "   A"),
    "blank lines and comments": lambda t: t.replace("\nZ", "  # well: 'played' -> \"\n\n\nZ"),
    "commas": lambda t: t.replace("B7 C7 A1 A2", "B7, C7;A1,A2,"),
    "CRLF": lambda t: t.replace("\n", "\r\n"),
    "CR": lambda t: t.replace("\n", "\r"),
    "BOM": lambda t: t.encode("utf-8-sig"),
    "UTF-16": lambda t: t.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 BE": lambda t: codecs.BOM_UTF16_BE + t.encode("utf-16-be"),
    "UTF-16 without a mark": lambda t: t.encode("utf-16-le"),
    "no-break spaces": lambda t: t.replace("A1-", "A1–").replace("game: ", "game\u00a0:\u00a0"),
    "decomposed": lambda t: unicodedata.normalize("NFD", t),
    "arrows": lambda t: t.replace("->", "→", 1).replace("->", "=>", 1).replace("->", "–>"),
    "dashes": lambda t: t.replace("1-C", "1 — C").replace("sea-b", "sea‑b"),
    "keywords": lambda t: t.replace("house rules: no-", "House_Rules: no ").replace("a-b", "a b"),
    "move numbers": lambda t: t.replace("\nZoë:", "\n12. Zoë:").replace(
        "\nblue team:", "\n3) blue-team:"
    ),
    "a title": lambda t: f"Game 1, at the club\n\n{t}",
    "quotes": lambda t: t.replace("\nZoë:", '\n"Zoë":').replace("\nblue team:", "\n“blue team”:"),
    "no final newline": str.rstrip,
    "gzip": lambda t: gzip.compress(t[:50].encode()) + gzip.compress(t[50:].encode()),
}


@pytest.mark.parametrize("way", AS_PEOPLE_SAVE_IT)
def test_a_file_reads_like_the_clean_one(way):
    saved = AS_PEOPLE_SAVE_IT[way](CLEAN)
    found = report(saved)
    assert (found.status, found.winners) == ("valid", ("Zoë",))
    assert not found.warnings
    assert referee.resume(saved).record() == referee.resume(CLEAN).record()


@pytest.mark.parametrize("joint", ["\n", "", "\n\nSecond game\n", "\nTable 3\n# the final\n"])
def test_joined_files_are_separate_games(joint):
    joined = (CLEAN.rstrip() + joint).encode() + CLEAN.encode("utf-8-sig")
    assert [found.status for found in reports(joined)] == ["valid", "valid"]


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("sea-battle", "see-battle", 1, "did you mean 'sea-battle'"),
        ("game:", "gmae:", 1, "did you mean 'game'"),
        ("seats:", "saets:", 2, "did you mean 'seats'"),
        ("Zoë, blue team", "Zoë, ZOË", 2, "too like"),
        ("Zoë, blue team", "Zoë, table", 2, "records use that word"),
        ("Zoë, blue team", "Zoë", 2, "7 or 8 seats"),
        ("no-touching", "no-tuching", 3, "did you mean 'no-touching'"),
        ("no-touching", "mine", 3, "unknown house rule 'mine'"),
        ("fleet =", "feet =", 4, "did you mean 'fleet'"),
        ("fleet =", "fleet", 4, "NAME = VALUE"),
        ("cruiser 3", "cruiser 30", 4, "too long"),
        ("tag: event = Club night #4", "option: Fleet = a 1", 5, "given twice"),
        ("tag: event = Club night #4", "format: 2", 5, "format 2, which is later"),
        ("tag: event = Club night #4", "revisions: no-touching 2", 5, "revision 2 of no-touching"),
        ("Zoë: place sub", "Zoe: place sub", 8, "did you mean 'Zoë'"),
        ("Zoë: place sub", "Zoë place sub", 8, "did you mean 'Zoë: place submarine J10'"),
        ("Zoë: place submarine J10", "a stray remark", 8, "no colon"),
        ("Zoë: place submarine J10", "option: width = 9", 8, "belongs at the top"),
        ("Zoë: place submarine J10", 'Zoë: place "submarine J10', 8, "not closed"),
        ("submarine J10", "submarine J10 -> ok", 8, "nothing is announced"),
        ("submarine J10", "submarine J10\x1b", 8, "control character"),
        ("-> cruiser 2", "->", 11, "nothing follows the arrow"),
        ("Zoë wins", "Zoë wims", 14, "did you mean 'Zoë wins'"),
        ("seats:", "revisions: sea-battle 0, Sea Battle 1\nseats:", 2, "two revisions"),
        ("Zoë wins", "red wins", 14, "unknown side 'red'"),
        ("Zoë wins", "Zoë wins\nresult: draw", 15, "given twice"),
        ("Zoë wins", "Zoë wins\nThe end", 15, "no colon"),
    ],
)
def test_what_is_unreadable_has_its_line_and_its_cause(old, new, line, cause):
    found = report(CLEAN.replace(old, new, 1))
    assert (found.status, found.problems[0].line) == ("unreadable", line)
    assert cause in found.problems[0].message


@pytest.mark.parametrize(
    "line",
    [
        *("blue team fire A1", "7. Zoë resign", "table draw", "fire A1 -> none", "result draw"),
        *("Zoë> fyre", "Zoë：fire A1", "- 12 Zoë fyre", "xyz fire A1", "Zoe resign", "d6 4"),
        *("Ben shoots C3", "Ben resigns", "Then Ben wins.", "c-3", "\0\0\0", "game sea-battle"),
        *("house rules no-touching", "huose rule no-touching", "width = 8", "Seats A and B"),
    ],
)
def test_a_line_that_could_be_play_is_never_taken_for_a_title(line):
    found = reports(f"{CLEAN}{line}\n{CLEAN}")
    assert [each.status for each in found] == ["unreadable", "valid"]
    assert reports(f"{line}\n{CLEAN}")[0].status == "unreadable"


@pytest.mark.parametrize(
    "title",
    ["Game 2", "=== Round 3 ===", "Third place match", "The end", "Club night, 4 May 2024"],
)
def test_a_title_is_passed_over(title):
    assert [each.status for each in reports(f"{title}\n{CLEAN}{title}\n{CLEAN}")] == ["valid"] * 2


@pytest.mark.parametrize(
    "wrapped", ["Zoë: fire B7 C7 A1 A2\nA3", "Zoë: fire B7 C7 A1 A2\ncruiser 1"]
)
def test_the_rest_of_a_wrapped_line_is_never_taken_for_a_title(wrapped):
    placing = CLEAN.partition("Zoë: fire")[0]
    assert [each.status for each in reports(f"{placing}{wrapped}\n{CLEAN}")] == [
        "unreadable",
        "valid",
    ]
    assert [each.status for each in reports(f"{placing}Round 2\n{CLEAN}")] == ["valid", "valid"]


def test_a_comment_cannot_swallow_the_line_after_an_odd_break():
    assert report(f"{CLEAN}# note\u2028Zoë: resign\n").status == "unreadable"


def test_moves_before_the_first_game_are_reported_and_the_game_is_still_judged():
    found = reports(f"red: fire A1\n{CLEAN}")
    assert [(each.line, each.status) for each in found] == [(1, "unreadable"), (2, "valid")]


@pytest.mark.parametrize("text", ["", "\n\n", "# nothing\n", "Dear diary", "[]"])
def test_finding_no_record_is_unreadable(text):
    assert "no record found" in report(text).problems[0].message


def test_an_unfinished_record_with_no_final_newline_may_be_cut_off():
    cut = "game: battleship\nred: place destroyer A1-A2"
    assert [(warning.line, warning.rule) for warning in report(cut).warnings] == [(2, "cut-off")]
    assert report(cut + "\n").warnings == ()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_file_cut_inside_a_character_is_unreadable(encoding):
    found = report("game: battleship\n\ntag: name = Zoë".encode(encoding)[:-1])
    assert (found.status, found.problems[0].line) == ("unreadable", 3)
    assert "cut off" in found.problems[0].message


letters = st.characters(exclude_categories=["Cs", "Cc"]) | st.sampled_from('#:,"“”()->=. \t1')
names = st.text(letters, min_size=1, max_size=8)


@given(st.lists(names, min_size=2, max_size=2, unique=True), names, names)
def test_any_names_that_start_accepts_survive_both_forms(seats, tag, value):
    try:
        match = referee.start("battleship", seats=seats, tags={tag: value})
    except referee.BadSetup:
        assume(False)
    match = referee.start("battleship", seats=seats, tags={tag: value}, options={"first": seats[1]})
    match.play(seats[1], "place destroyer A1-A2")
    match.play("table", referee.rules.Forfeit(match.seats[0]))
    record = match.record()
    for text in str(record), json.dumps(referee.to_data(record)):
        assert referee.resume(text).record() == record


@given(st.sampled_from(["sea-battle", "morskoi-boi"]).flatmap(matches))
def test_round_trips_lose_nothing(match):
    record = match.record()
    assert referee.resume(str(record)).record() == record
    assert referee.resume(json.dumps(referee.to_data(record), indent=1)).record() == record


@given(st.binary(max_size=60), st.integers(0, 400), st.integers(0, 400), st.booleans())
def test_arbitrary_bytes_yield_only_reports(noise, start, length, as_json):
    sound = json.dumps(referee.to_data(referee.resume(CLEAN).record())) if as_json else CLEAN
    for data in noise, sound.encode()[:start] + noise + sound.encode()[start + length :]:
        found = reports(data)
        assert found
        assert all(each.status in EXIT_CODES.keys() - {"crashed"} for each in found)
        json.dumps(referee.to_data(found))
