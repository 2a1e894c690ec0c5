import json
from pathlib import Path

import openpyxl
import pytest
from click.testing import CliRunner

from referee.cli import main

EXAMPLES = Path(__file__).parents[2] / "examples" / "war-at-sea"
OWNED = str(EXAMPLES / "collection.csv")
FLEET = [str(EXAMPLES / "fleet.txt"), "--collection", OWNED]
HEAD = "Name,Type,Points,Qty,Torpedo\n"


def run(*arguments, typed=None):
    return CliRunner().invoke(main, ["war-at-sea", *map(str, arguments)], input=typed)


@pytest.fixture
def saved(tmp_path):
    def save(text, name="list.txt", encoding="utf-8"):
        (path := tmp_path / name).write_text(text, encoding=encoding)
        return path

    return save


def test_check_gives_the_total_the_quota_and_the_cards_that_count():
    result = run("check", *FLEET, "--roll", "4,2")
    counting = [line for line in result.output.splitlines() if line.endswith("counts")]
    assert result.exit_code == 0
    assert [int(line.split()[0]) for line in counting] == [28, 24, 22, 26, 14]
    assert "Total: 197 of 200 points, 3 unspent\nQuota: 114 of 100 points, met" in result.output


def test_check_tells_every_fault_of_the_whole_list():
    result = run("check", *FLEET, "--roll", "2 4", "--points", 70, "--json")
    found = [v["message"] for v in json.loads(result.stdout)["violations"]]
    assert (result.exit_code, found) == (1, ["that makes 197 points, 127 over the 70 agreed"])
    result = run("check", *FLEET, "--roll", "1,1", "--points", 150)
    assert "47 over the 150" in result.output
    assert "war-at-sea/quota: 66 points are missing" in result.output


def test_check_refuses_a_list_one_point_under(saved):
    path = saved("2x Lance (cruiser, 31, torpedo)\n")
    result = run("check", path, "--roll", "4,2", "--points", 125, "--json")
    assert (result.exit_code, json.loads(result.stdout)["missing"]) == (1, 1)
    assert run("check", path, "--roll", "4,2", "--points", 124).exit_code == 0


@pytest.mark.parametrize("roll", [[], ["--roll", "4"], ["--roll", "4,7"], ["--roll", "1,2,3"]])
def test_check_gives_no_verdict_without_two_dice(roll):
    result = run("check", *FLEET, *roll)
    assert (result.exit_code, "4,2" in result.output) == (2, True)


def test_check_obeys_house_rules_and_plugins(saved):
    fleet = [saved("2x Old Thunderer\n"), "--collection", OWNED, "--roll", "1,6"]
    assert run("check", *fleet).exit_code == 0
    assert (
        "line 1: there is only one"
        in run("check", *fleet, "--house-rule=unique-capital-ships").output
    )
    plugin = saved(
        "import referee\n"
        "rule = referee.HouseRule('lean', 'Half.', games='war-at-sea')\n"
        "rule.adjusts('points-allowed')(lambda answer, view, seat: answer // 4)\n"
        "@referee.hookimpl\ndef referee_house_rules(): return [rule]\n",
        "lean.py",
    )
    assert "18 over the 50" in run("check", *fleet, "--plugin", plugin, "--house-rule=lean").output


def test_check_warns_of_copies_that_are_not_owned(saved):
    result = run("check", saved("2x Grey Wolf\n2x Grey Wolf"), "--collection", OWNED, "--roll=1,6")
    assert "4 copies of Grey Wolf, and the collection has 3" in result.output


def cards_in(path, *more):
    result = run("check", path, "--roll", "1,6", "--json", *more)
    assert result.exit_code == 0, result.output
    cards = json.loads(result.stdout)["cards"]
    return [(c["copies"], c["name"], c["type"], c["points"], c["torpedo"]) for c in cards]


TWO = [(2, "Grey Wolf", "submarine", 11, True), (1, "Étoile d'Hiver", "cruiser", 16, True)]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        "2x Grey Wolf\nÉtoile d’Hiver\n",
        "Saturday:\n\n- grey wolf x2  # old\n- etoile dhiver\n---\nTotal: 38\n",
        "1. 2 Grey Wolf\n2. Étoile d'Hiver (cruiser, 16)",
        "Card,Cost,How many\nGrey Wolf,11 pts,2x\nÉtoile d'Hiver,,x1\n",
        "Submarine:\n2x Grey Wolf\nShip:\nÉtoile d'Hiver\n",
        "My fleet\nName\n2x Grey Wolf\nÉtoile d'Hiver\n",
        "Fleet\n\nQTY;Unit;Notes\n2;Grey Wolf;\n0;Gadfly;\n1;Étoile d'Hiver;new\n3;Total;\n",
    ],
)
def test_a_list_of_names_is_read_as_people_save_it(saved, text, encoding):
    assert cards_in(saved(text, encoding=encoding), "--collection", OWNED) == TWO


def test_a_workbook_with_its_own_facts_needs_no_collection(tmp_path):
    book = openpyxl.Workbook()
    for row in (
        ["My fleet"],
        ["Pts", "Card", "Unit Type", "Torpedoes", "Qty", "Year"],
        [11.0, "Grey Wolf", "Submarine", "3/2/0", 2, 1940],
        [16, "Étoile d'Hiver", "Ship - Cruiser", True, 1, 1939],
        [5, "Watchman", "Ship - Destroyer", "0/0/0", 1, 1939],
        [43, "Total"],
    ):
        book.active.append(row)
    book.save(path := tmp_path / "fleet.xlsx")
    assert cards_in(path) == [*TWO, (1, "Watchman", "destroyer", 5, False)]


@pytest.mark.parametrize(
    ("text", "with_collection", "message"),
    [
        ("Gadfly\nGrey Wulf\n", True, "line 2: the collection has no 'Grey Wulf'; did you mean"),
        ("Saturday\nGadfly\n", True, "if this is a title"),
        ("Gadfly\nTotal: 8\n", True, "line 2: the total is 8, but the cards above add up to 4"),
        ("Grey Wolf (submarine, 9)\n", True, "but the collection has Grey Wolf (submarine, 11"),
        (HEAD + "Grey Wolf,sub,9,1,yes\n", True, "row 2, column 'Name': this says"),
        (HEAD + "A,frigate,9,1,\n", False, "row 2, column 'Type': unknown type 'frigate'"),
        (HEAD + "A,cruiser,,1,\n", False, "row 2, column 'Points': it is empty"),
        (HEAD + ",cruiser,9,1,\n", False, "row 2, column 'Name': it is empty"),
        (HEAD + "A,cruiser,9,,\n", False, "none or one"),
        (HEAD + "2x A,cruiser,9,2,\n", False, "it holds a count"),
        (HEAD + "A,cruiser,9,1,maybe\n", False, "expected yes or no"),
        ("Number,Name,Type,Cost\n2,A,cruiser,9\n", False, "looks like quantities"),
        ("No,Name,Type,Cost\n1,A,sub,9\n2,B,sub,9\n", False, "looks like quantities"),
        (
            "Name,Type,Cost,Qty in box\nA,sub,9,2\n",
            False,
            "'Qty in box': this looks like quantities",
        ),
        ("Name,Type,Cost\nA (x2),sub,9\n", False, "'A (x2)' could be a count"),
        ("Name,Type,Cost\n2 A,sub,9\n", False, "'2 A' could be a count"),
        ("Name,Type,Cost,Qty,Points\nA,sub,9,2,18\n", False, "'Cost' times the quantity"),
        ("B,cruiser,30,1,\n" + HEAD + "A,sub,9,1,y\n", False, "row 1: it looks like a row"),
        ("Gadfly\nName\nQuickstep\n", True, "row 1: it looks like a row"),
        ("2x Gadfly, Quickstep\n", True, "a line of its own"),
        ("-1 x A (cruiser, 9)\n", False, "could be a count"),
        ("# nothing\n", False, "lists no cards"),
    ],
)
def test_a_list_in_doubt_gets_its_row_and_cause(saved, text, with_collection, message):
    result = run("check", saved(text), "--roll=1,6", *["--collection", OWNED] * with_collection)
    assert result.exit_code == 2
    assert message in result.output


@pytest.mark.parametrize("command", ["check", "propose"])
def test_numbers_that_may_be_quantities_are_asked_about(saved, command):
    path = saved("Name,Type,Cost,Painted,Speed,Built\nA,sub,9,3,2,1940\nA,sub,9,1,2,1941\n")
    result = run(command, path, "--roll=1,6")
    assert (result.exit_code, "row 2, column 'Painted'" in result.output) == (2, True)


@pytest.mark.parametrize(
    "text",
    [
        "Name,Type,Points,Qty,Painted,Cost,Rows\n25 de Mayo,cruiser,9,2,2,4,n/a\n",
        "Name,Type,Points,Line,Box\n" + "".join(f"U {n},sub,9,{n},1\n" for n in range(1, 5)),
    ],
)
def test_numbers_that_are_no_quantities_are_passed_over(saved, text):
    result = run("check", saved(text), "--roll=1,6")
    assert (result.exit_code, "warning" in result.output) == (0, False)


def test_copies_in_the_fleet_beside_copies_owned_are_asked_about(saved):
    result = run("check", saved("Name,Type,Cost,Owned,In fleet\nA,sub,9,1,3\n"), "--roll=1,6")
    assert (result.exit_code, "column 'In fleet'" in result.output) == (2, True)


def test_a_collection_cannot_give_one_name_two_sets_of_facts(saved):
    result = run("propose", saved(HEAD + "A,cruiser,9,1,\na,cruiser,8,1,\n"), "--roll=1,6")
    assert result.exit_code == 2
    assert "row 3: a (cruiser, 8) is listed earlier as A (cruiser, 9)" in result.output


@pytest.mark.parametrize("seed", range(4))
def test_a_proposal_is_a_list_that_check_accepts(saved, seed):
    proposed = run("propose", OWNED, "--roll", "4,2", "--seed", seed)
    result = run("check", saved(proposed.output), "--roll", "4,2", "--collection", OWNED)
    assert (proposed.exit_code, result.exit_code) == (0, 0)
    assert "Total: 200 of 200 points" in result.output
    assert "warning" not in result.output


def test_propose_says_why_there_is_no_fleet():
    result = run("propose", OWNED, "--roll", "1,1")
    assert result.exit_code == 1
    assert "takes 120 points in destroyers and torpedo boats, and the collection has 63" in (
        result.output
    )


def test_roll_looks_up_real_dice_or_rolls_its_own():
    assert "50% torpedo, so at least 63" in run("roll", "--roll=4,2", "--points=125").output
    rolls = {tuple(json.loads(run("roll", "--seed", n, "--json").output)["roll"]) for n in range(9)}
    assert len(rolls) > 3


ARRIVING = "Far Horizon\n2x Skua Flight\nGrey Wolf\nGannet Point\nQuickstep\n"
PILES = """\
Skua Flight 1 embarks on Far Horizon.

Turn 1  Skua Flight 2  no row
        Gannet Point   no row       fires from turn 4
Turn 2  -
Turn 3  Far Horizon    rows 1 to 2  with Skua Flight 1
Turn 4  -
Turn 5  Grey Wolf      rows 1 to 7
Turn 6  Quickstep      rows 1 to 3
"""


def test_arrive_takes_real_dice_and_prints_the_six_piles(saved):
    arrive = ["arrive", saved(ARRIVING), "--collection", OWNED]
    arrive += ["--embark", "Skua Flight on Far Horizon"]
    assert run(*arrive, "--dice", "4, 3 1 5 4 6").output == PILES
    asked = run(*arrive, "--ask", typed="4\n9\n3\n1\n5\n4\n6\n")
    assert asked.stdout.endswith(PILES)
    assert "d6 for the arrival of Grey Wolf" in asked.output
    assert "none for the arrival of Quickstep" in run(*arrive, "--dice", "4,3,1,5,4").output
    assert "has 7 dice, and this arrival takes 6" in run(*arrive, "--dice", "4315461").output


def test_arrive_rolls_every_card_into_a_pile_and_keeps_the_rules():
    piles = json.loads(run("arrive", *FLEET, "--json").output)["piles"]
    assert (len(piles), sum(map(len, piles))) == (6, 13)
    assert run("arrive", *FLEET, "--seed=1").output == run("arrive", *FLEET, "--seed=1").output
    assert "works best with 200" in run("arrive", *FLEET, "--points=199").output
    assert run("arrive", *FLEET, "--points=100").exit_code == 1
    assert run("arrive", *FLEET, "--embark", "Grey Wolf on Far Horizon").exit_code == 1


def test_check_gives_each_fault_its_own_cause_and_invents_none(saved):
    path = saved("600 x A (destroyer, 1)\nB (cruiser, 0)\nC (cruiser, 1001)\n")
    result = run("check", path, "--roll=1,1", "--points=1000", "--json")
    found = {
        v["rule"].partition("/")[2]: v["message"] for v in json.loads(result.stdout)["violations"]
    }
    assert list(found) == ["fleet-size", "card-facts", "points"]
    assert "costs nothing" in found["card-facts"]
