"""Card sets and fleet lists in the shapes that players have. Every card is invented."""

import json
import re
from zipfile import ZipFile

import openpyxl
import pytest
from click.testing import CliRunner

import referee
from referee.cli import main
from referee.testing import assert_legal
from referee_war_at_sea import Card, Take, read_collection
from tests.war_at_sea.matches import choosing, locked

LONG_NAMES = '''Name,Type,Points,Qty
USS Haldera (CL 91),Ship - Cruiser,12,2
Halderis,Ship - Auxiliary,9,1
USS Pike (DD 901),Ship - Destroyer,8,2
"K7Y2 Type 9 ""Nell""",Aircraft - Patrol Bomber,10,1
Nelke,Ship - Destroyer,8,1
'''
TWO_SIDES = """Name,Nation,Type,Year,Points
Liberty Bell,United States,Ship - Battleship,1943,50
Eisenwolf,Germany,Ship - Battleship,1941,50
"""
UNITS = [
    {"name": "Quickstep", "type": "Ship - Destroyer", "points": 8, "year": 1940, "planes": None}
    | {"torpedo_attack": ["2", "1", "-", "-"], "hull_points": 2}
    | {"special_abilities": {"Screen": 'Stops "land based" aircraft (#1), # once; -> 2'}},
    {"name": "Mud Hen", "type": "Aircraft - Fighter", "points": 5, "year": 1943, "planes": None}
    | {"torpedo_attack": [], "special_abilities": {"Land Based": "It needs a runway."}},
]
NESTED = json.dumps([{"name": "Germany", "units": UNITS}], indent=1)


@pytest.fixture
def run(tmp_path):
    """Runs a command on a file's text, and gives the exit code and the JSON."""

    def run(command, text, *more, owned=None, name="list.txt", encoding="utf-8"):
        if text is not None:
            (tmp_path / name).write_text(text, encoding)
        if owned:
            (tmp_path / "owned").write_text(owned, "utf-8")
            more += ("--collection", str(tmp_path / "owned"))
        more += () if "--roll" in more else ("--option", "selection=none")
        arguments = ["war-at-sea", command, str(tmp_path / name), "--json", *more]
        result = CliRunner().invoke(main, arguments)
        return result.exit_code, json.loads(result.stdout)

    return run


def codes(said):
    return [each["code"] for each in said]


def test_words_of_one_name_are_that_card_and_the_report_says_so(run):
    code, data = run("check", "2x Haldera\nNell\nPike x2\n", owned=LONG_NAMES)
    read = [note["facts"]["card"] for note in data["notes"]]
    assert read == ["USS Haldera (CL 91)", 'K7Y2 Type 9 "Nell"', "USS Pike (DD 901)"]
    assert (code, data["total"]) == (0, 50)


@pytest.mark.parametrize(
    "line",
    [
        *("2 Pike", "Pike 2x", "Pike (x2)", "Pike - x2", "(2) Pike", "•Pike ×2", "-2x USS Pike"),
        *("[*][b]Pike[/b] x2", "2x Pike (16)", "Pike x2 - 16 pts", "2 x Pike @ 8", "2x Pike DD901"),
        *("2x Pike (DD-901)", "Destroyers\n**Pike** x2\nTotal: 16/100 pts"),
    ],
)
def test_a_line_is_read_as_it_is_posted(run, line):
    code, data = run("check", line.replace("-2x", "- 2x"), owned=LONG_NAMES)
    assert (code, data.get("total")) == (0, 16)


@pytest.mark.parametrize("title", ["Blue fleet (Sam)", "USN (Sam)", "USN 100 points", "Sam's IJN"])
def test_a_title_is_passed_over_with_a_note(run, title):
    code, data = run("check", f"{title}\n\n  • Halderis\n  • Nelke\n", owned=LONG_NAMES)
    assert (code, data["total"], codes(data["notes"])) == (0, 17, ["title"])


@pytest.mark.parametrize(
    "first",
    [
        "Haldra",
        "USS Pyke (Sam)",
        "2x Zebra",
        "• Zebra",
        "Zebra (cruiser)",
        "USS",
        "Pike (9)",
        "Zebra 12 pts",
        "Zebra (CV 6)",
        "Pike 2",
        "Zebra",
        "Hldr",
        "Sam's lot",
        "Fleet Oiler",
        "German Raider",
        "Australia",
        "Australia 15 pts",
        "Battle",
        "Japanese Zero (A6M)",
        "USS Pike fleet",
        "Haldira:",
        "**Zebra**",
        "Zebra (Germany)",
    ],
)
def test_a_mistyped_first_card_is_no_title(run, first):
    assert run("check", f"{first}\n\n• Nelke\n", owned=LONG_NAMES)[0] == 2


@pytest.mark.parametrize("gap", ["\n", "\n\n", "\n- ", "\n\n\n1. "])
@pytest.mark.parametrize(
    "first",
    [
        "Grey Wolf",
        "Grey Wolf (submrine)",
        "Grey Wolf submarine 11",
        "Fleet Oiler (auxilary, 3)",
        "Strike Force (aircarft, eight)",
        "Strike Force (aircarft)",
        "Strike Force (aircraft 8",
        "Strike Force 8 pts",
        "German Raider [cruiser, 12]",
        "Canada (battelship)",
        "Canada",
    ],
)
def test_nor_is_it_without_a_collection(run, first, gap):
    code, data = run("check", f"{first}{gap}Nelke (destroyer, 8)\n")
    assert (code, data["error"]["facts"]["line"]) == (2, 1)


def test_every_unresolved_line_is_told_in_one_run(run):
    _, data = run("check", "Nelke\nUSS\nPike\nHaldeira x2\n", owned=LONG_NAMES)
    several, near = (fault["facts"] for fault in data["error"]["facts"]["faults"])
    assert (several["line"], several["cards"]) == (2, ["USS Haldera (CL 91)", "USS Pike (DD 901)"])
    assert (near["line"], near["guess"]) == (4, "USS Haldera (CL 91)")


def test_propose_never_mixes_sides(run):
    code, data = run("propose", TWO_SIDES, "--points=100", "--roll", "6,6")
    assert (code, data["cards"]) == (1, [])
    assert run("propose", TWO_SIDES)[1]["total"] == 50
    for flag, name in [("--side=allies", "Liberty Bell"), ("--year=1942", "Eisenwolf")]:
        assert [card["name"] for card in run("propose", TWO_SIDES, flag)[1]["cards"]] == [name]


def test_check_says_when_a_list_mixes_sides_or_passes_the_year(run):
    assert codes(run("check", TWO_SIDES)[1]["warnings"]) == ["mixed-sides"]
    assert codes(run("check", TWO_SIDES, "--side=axis")[1]["violations"]) == ["wrong-side"]
    assert codes(run("arrive", TWO_SIDES, "--year=1942")[1]["violations"]) == ["too-late"]
    assert run("check", TWO_SIDES, "--year=1943")[0] == 0
    assert codes(run("check", "A (sub, 5)", "--side=axis")[1]["warnings"]) == ["origin-unknown"]


def test_a_column_of_sides_comes_before_the_nation(run):
    _, data = run("check", "Name,Type,Points,Nation,Side\nA,sub,5,Italy,Allied\nB,sub,5,Italy,\n")
    assert [card["side"] for card in data["cards"]] == ["allies", "axis"]


def test_land_based_among_the_abilities_keeps_an_aircraft_ashore(run):
    owned = "Name,Type,Points,Special Abilities,Capacity\nFar Horizon,Ship - Carrier,25,,3\n"
    owned += "Mud Hen,Aircraft - Fighter,5,Land Based,\n"
    tries = "--embark", "Hen on Horizon", "--dice", "6,1"
    code, data = run("arrive", "Far Horizon\nMud Hen\n", *tries, owned=owned)
    assert (code, codes(data["violations"])) == (1, ["land-based"])


def test_planes_are_a_carriers_squadrons(run):
    owned = (
        "name,type,points,planes,vital_armor,hull_points\nFar Horizon,Ship - Carrier,25,3,10,4\n"
    )
    owned += "Skua Flight,Aircraft - Dive Bomber,13,,7,1\nLance,Ship - Cruiser,14,,9,3\n"
    tries = ["--embark", "Skua Flight on Far Horizon"] * 2
    code, data = run("arrive", "Far Horizon\n2x Skua Flight", *tries, "--dice=6,6,1", owned=owned)
    assert (code, len(data["piles"][0][0]["aboard"]), data["warnings"]) == (0, 2, [])


@pytest.mark.parametrize("name", ["cards.json", "cards"])
@pytest.mark.parametrize(
    "text",
    [
        NESTED,
        json.dumps({"Germany": UNITS}),
        json.dumps({"cards": [unit | {"nation": "Germany"} for unit in UNITS]}),
    ],
    ids=["groups", "by-nation", "flat"],
)
def test_a_collection_may_be_json(run, text, name):
    _, data = run("propose", text, name=name)
    cards = [(c["nation"], c["side"], c["torpedo"], c["land_based"]) for c in data["cards"]]
    assert cards == [("Germany", "axis", True, False), ("Germany", "axis", False, True)]


def test_a_name_that_two_nations_use_is_told_apart(run):
    text = json.dumps([{"name": nation, "units": UNITS[:1]} for nation in ("Italy", "France")])
    _, data = run("check", "Quickstep", owned=text)
    assert data["error"]["facts"]["cards"] == ["Quickstep (Italy)", "Quickstep (France)"]


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (NESTED[:-9], "not-json"),
        ("[" * 9999, "too-deep"),
        ("[1]", "expected-card"),
        ('[{"name": "A", "type": "sub", "points": 1, "points": 2}]', "key-twice"),
        ('[{"name": "A", "type": "sub"}]', "fact-empty"),
    ],
    ids=range(5),
)
def test_bad_json_has_its_cause(run, text, code):
    assert run("propose", text, name="cards.json")[1]["error"]["code"] == code


def test_other_columns_stay_on_the_card_through_a_record_and_a_view(tmp_path):
    (path := tmp_path / "cards.json").write_text(NESTED)
    options = {"collection": read_collection(path), "side": "axis", "year": 1944, "points": 90}
    match = choosing("Quickstep (destroyer, 8)", **options)
    again = referee.resume(str(match.record()), options={"collection": options["collection"]})
    (card,) = again.view("axis").private.roster.cards
    assert (card.year, card.torpedo, card.details["hull_points"]) == (1940, True, "2")
    assert card.details["special_abilities"].endswith("(#1), # once; -> 2")
    data = referee.to_data(match.view("axis"))["options"]
    again = referee.start("war-at-sea", options=data)
    assert referee.to_data(again.view("axis"))["options"] == data
    assert again.judge("axis", referee.to_data(Take(card))).legal
    assert [v.code for v in again.judge("allies", "take Quickstep").violations] == ["wrong-side"]


def test_a_card_that_contradicts_the_collection_is_refused():
    match = choosing(collection="Ox (cruiser, 30, year 1944)")
    assert_legal(match, "axis", "take Ox (cruiser, 30)")
    for take in ("take Ox (submarine, 30)", "take Ox (cruiser, 30, year 1939)"):
        assert [v.code for v in match.judge("axis", take).violations] == ["contradicts-collection"]
    assert not match.judge("axis", Take(Card("Ox", "cruiser", 30, torpedo=True)))


@pytest.mark.parametrize(("ends", "die", "legal"), [(0, 1, True), (1, 1, False), (1, 4, True)])
def test_a_failed_try_may_end_a_carriers_tries(ends, die, legal):
    cards = "C (carrier, 20, 2 squadrons)", "2 x A (aircraft, 5)"
    match = locked(*cards, dice=[die], **{"failure ends tries": bool(ends)})
    match.play("axis", "embark A 1 on C")
    assert match.judge("axis", "embark A 2 on C").legal is legal


def test_a_form_has_a_field_for_each_mark():
    (form,) = (match := choosing()).choices("axis").forms
    (taken,) = match.play("axis", form.fill(card="Ox", type="sub", points=9, torpedo="torpedo"))
    assert (taken.card, taken.copies) == (Card("Ox", "submarine", 9, torpedo=True), 1)


@pytest.mark.parametrize(
    ("values", "taken"),
    [
        ({"card": "Ox (cruiser, 9)"}, "Ox (cruiser, 9)"),
        ({"card": "2 x Ox (cruiser, 9)"}, "2 x Ox (cruiser, 9)"),
        ({"card": "Ox (cruiser, 9)", "copies": 3, "points": 8}, "3 x Ox (cruiser, 8)"),
        ({"card": "Pike"}, '"Pike (DD 9)" (destroyer, 8)'),
        ({"card": "Elk (CA 2)", "type": "cruiser", "points": 8}, '"Elk (CA 2)" (cruiser, 8)'),
    ],
)
def test_the_one_form_takes_a_whole_card_too(values, taken):
    match = choosing(collection='"Pike (DD 9)" (destroyer, 8)')
    (form,) = match.choices("axis").forms
    match.play("axis", form.fill(**values))
    assert match.record().moves[-1].action == f"take {taken}"


def test_a_list_that_is_not_unicode_needs_its_encoding(run):
    text, saved = "Błyskacz (destroyer, 8)\n", {"encoding": "cp1250"}
    assert run("check", text, **saved)[1]["error"]["code"] == "wrong-encoding"
    _, data = run("check", text, "--encoding=cp1250", **saved)
    assert (data["cards"][0]["name"], data["warnings"]) == ("Błyskacz", [])


def test_a_quantity_that_was_never_calculated_is_not_read_as_none(run, tmp_path):
    book = openpyxl.Workbook()
    for row in (["Name", "Type", "Points", "Qty"], ["A", "cruiser", 41, "=1+2"]):
        book.active.append(row)
    book.calculation.fullCalcOnLoad = True
    book.save(tmp_path / "bare.xlsx")
    # As XlsxWriter saves a formula: with 0 for its value.
    with ZipFile(tmp_path / "bare.xlsx") as bare, ZipFile(tmp_path / "fleet.xlsx", "w") as saved:
        for part in bare.namelist():
            saved.writestr(part, re.sub(rb"<v ?/>|<v></v>", b"<v>0</v>", bare.read(part)))
        assert b"<v>0</v>" in saved.read("xl/worksheets/sheet1.xml")
    code, data = run("check", None, "--points=100", name="fleet.xlsx")
    assert (code, "row 2, column 'Qty'" in data["error"]["message"]) == (2, True)


def test_a_record_of_revision_1_keeps_a_card_that_contradicts_the_collection():
    text = "game: war-at-sea\nrevisions: war-at-sea 1\noption: selection = none\n"
    text += "axis: take Ox (submarine, 30)\n"
    match = referee.resume(text, options={"collection": "Ox (cruiser, 30)"})
    assert match.view("axis").private.roster.cards == (Card("Ox", "submarine", 30),)


@pytest.mark.parametrize("year", [1939, "1939", "year 1939"])
def test_the_forms_year_takes_a_bare_number(year):
    (form,) = (match := choosing()).choices("axis").forms
    values = {"card": "Ox", "type": "cruiser", "points": 9, "nation": "Ruritania", "year": year}
    (taken,) = match.play("axis", form.fill(**values))
    assert (taken.card.nation, taken.card.year) == ("Ruritania", 1939)
