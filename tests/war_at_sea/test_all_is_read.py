"""Each piece of a list is used, or cannot bear on the verdict, or stops the run."""

import csv
import json
from pathlib import Path
from random import Random

import openpyxl
import pytest
from click.testing import CliRunner

from referee import Unreadable
from referee.cli import main
from referee_war_at_sea import read_collection
from referee_war_at_sea.collection import NO_CARDS
from referee_war_at_sea.entries import read_option
from referee_war_at_sea.lists import read_list

OWNED = "Name,Type,Points,Quantity\nLeviathan Sea,carrier,12,1\nGrey Wolf,submarine,11,3\n"
ALDER = {"name": "Alder", "type": "carrier", "points": 150}
BIRCH = {"name": "Birch", "type": "aircraft", "points": 70}
WOLF = {"name": "Grey Wolf"}


@pytest.fixture
def check(tmp_path):
    def check(content, owned=False):
        text = content if isinstance(content, str) else json.dumps(content)
        (tmp_path / "list").write_text(text, "utf-8")
        (tmp_path / "owned").write_text(OWNED, "utf-8")
        words = ["war-at-sea", "check", str(tmp_path / "list"), "--option=selection=none", "--json"]
        run = CliRunner().invoke(main, words + [f"--collection={tmp_path / 'owned'}"] * owned)
        return run.exit_code, json.loads(run.stdout)

    return check


@pytest.mark.parametrize(
    "data",
    [
        [{"name": "Germany", "units": [ALDER], "groups": [{"name": "Screen", "units": [BIRCH]}]}],
        {"name": "Germany", "version": 2, "about": {"by": "Sam"}, "cards": [ALDER], "x": BIRCH},
        {"Germany": {"ships": [ALDER], "Screen": {"Birch": {"type": "aircraft", "points": 70}}}},
        {"name": "My fleet", "nation": "Germany", "points": 200, "units": [[ALDER], [BIRCH]]},
    ],
)
def test_cards_in_a_group_within_a_group_are_counted(check, data):
    code, said = check(data)
    assert (code, said["total"]) == (1, 220)
    assert [card["nation"] for card in said["cards"]] == ["Germany"] * 2


@pytest.mark.parametrize(
    ("content", "owned", "code", "place"),
    [
        ([ALDER | {"aircraft": [BIRCH]}], False, "card-in-card", "'Alder'"),
        ([ALDER | {"units": [BIRCH]}], False, "card-in-card", "'units'"),
        ([ALDER | {"deck": {"aft": BIRCH}}], False, "card-in-card", "'deck'"),
        ([{"name": "Leviathan Sea", "with": ["Grey Wolf"]}], True, "card-in-card", "'with'"),
        ([{"name": "Alder", "points": 150, "units": [BIRCH]}], False, "card-in-card", "'Alder'"),
        ([{"name": "Wing", "qty": 3, "units": [BIRCH]}], False, "group-quantity", "'Wing'"),
        ({"flag": "Leviathan Sea", "units": [WOLF]}, True, "card-outside-list", "'flag'"),
        ([ALDER | {"qty": 1}, BIRCH | {"n": 4}], False, "unclear-quantities", "card 2, key 'n'"),
        ([BIRCH | {"qty": 1, "count": 4}], False, "column-twice", "card 1"),
        ([BIRCH | {"torpeedo": True}], False, "column-misspelt", "'torpeedo'"),
        ("Grey Wolf\nColossus:\n", True, "not-in-collection", "line 2"),
        ("Colossus:\nGrey Wolf\n", True, "not-in-collection", "line 1"),
        ("Oak (cruiser, 9)\nElm:\nAsh (cruiser, 9)", False, "facts-missing", "line 2"),
        ("Grey Wolf\nEscorts:\n", True, "empty-heading", "line 2"),
        ("Carriers:\nSubmarines:\nGrey Wolf\n", True, "empty-heading", "line 1"),
        ("Grey Wolf\nForce Z:\n---\nTotal: 11\n", True, "empty-heading", "line 2"),
        ("1. Leviathan Sea\n3. Grey Wolf\n", True, "out-of-turn", "line 2"),
        ("Grey Wolf and Oak (cruiser, 9)\n", True, "several-cards", "line 1"),
        ("two Oaks (cruiser, 9)\n", False, "unclear-count", "line 1"),
        ("Name,Type,Points,Amount needed\nA,BB,70,4\n", False, "column-not-read", "row 2"),
        ("Name,Type,Points,Models\nA,BB,70,4\n", False, "unclear-quantities", "row 2"),
        ("Name,Type,Points,Set count\nA,BB,70,4\n", False, "unclear-quantities", "row 2"),
        ("Name,Type,Points,Total\nA,BB,70,280\n", False, "wrong-row-total", "row 2"),
        ("Name,Type,Points,Year\nA,BB,70,'43\n", False, "not-a-year", "row 2"),
        ("Name,Type,Points,Side\nA,BB,70,Axsi\n", False, "unknown-side", "row 2"),
        ("Name,Qty,With\nLeviathan Sea,1,2x Grey Wolf\n", True, "card-in-card", "'With'"),
        ("Name,Type,Points,Embarked\nA,CV,70,Birch\n", False, "card-in-card", "'Embarked'"),
        ("Name,Type,Points,Qty,,Sub,Kind,Pts\nA,CV,9,1,,B,SS,9\n", False, "card-in-card", "'Kind'"),
        ("Name,Type,Points,Models\nA,BB,70,two\n", False, "unclear-quantities", "row 2"),
        ("Colossus\nName,Qty\nGrey Wolf,1\n", True, "above-header", "row 1"),
        ("My fleet\nIron Duke,,\nName,Type,Points\nA,BB,70\n", False, "above-header", "row 2"),
        ("Colossus,battleship,\nName,Type,Points\nA,BB,70\n", False, "above-header", "row 1"),
        ("Name,Qty\nGrey Wolf,1\n,1\n", True, "name-empty", "row 3"),
    ],
)
def test_what_is_in_doubt_stops_the_run_at_its_place(check, content, owned, code, place):
    exit_code, said = check(content, owned)
    assert (exit_code, said["error"]["code"]) == (2, code)
    assert place in said["error"]["message"]


def test_the_column_that_was_asked_about_counts_once_it_is_headed_as_advised(check):
    code, said = check("Name,Type,Points,Quantity\nColossus,battleship,70,4\n")
    assert (code, said["total"]) == (1, 280)


@pytest.mark.parametrize(
    "title",
    [
        "War at Sea",
        "Germany",
        "Sam's cards",
        "Saved 2024-03-01",
        "Player,Sam",
        "# Midway",
        "Club report",
        "Subs",
    ],
)
def test_a_title_that_is_like_no_card_needs_no_mark(check, title):
    code, said = check(f"{title}\nName,Qty\nGrey Wolf,2\n", True)
    assert (code, said["total"]) == (0, 22)


def test_headings_may_be_nested(check):
    code, said = check("Germany:\nSubmarines:\n\n1. Grey Wolf\nMain body:\n1. Leviathan Sea", True)
    assert (code, said["total"]) == (0, 23)


def test_a_published_set_of_cards_reads_whole(outside_data):
    path = outside_data / "war-at-sea-cards.json"
    cards = [card for nation in json.loads(path.read_bytes()) for card in nation["units"]]
    entries = read_option(read_collection(path)).entries
    assert sum(e.card.points * e.copies for e in entries) == sum(card["points"] for card in cards)
    assert sum(entry.copies for entry in entries) == len(cards) == 275


CARDS = [
    {"name": "Iron Duke", "type": "battleship", "points": 52},
    {"name": "Far Horizon", "type": "carrier", "points": 25},
    {"name": "Grey Wolf", "type": "submarine", "points": 11},
    {"name": "Quickstep", "type": "destroyer", "points": 8},
    {"name": "Skua Flight", "type": "aircraft", "points": 13},
]
COLLECTION = read_option("; ".join("{name} ({type}, {points})".format(**card) for card in CARDS))
# Each takes an entry's cells, the last of which is its count.
SPOILT_CELLS = [
    lambda cells: ["", *cells[1:]],
    lambda cells: [""] * 4 + cells,
    lambda cells: ["", *cells],
    lambda cells: [*cells[:-1], "", cells[-1]],
    lambda cells: [*cells[:-1], "two"],
    lambda cells: [*cells[:-1], f"{cells[-1]}?"],
    lambda cells: [f"{cells[-1]}x {cells[0]}", *cells[1:-1]],
    lambda cells: [";".join(map(str, cells))],
    lambda cells: [f"{cells[0]}:"],
]
SPOILT_LINES = [
    *("{0}x {1}{2}:", "{0}x {1}:", "{0} {1}{2}", "{1}{2} {0}", "{1} ({0}){2}", "{1} x{0}{2}"),
    *("x{0} {1}{2}", "two {1}{2}", "({0}) {1}{2}", "{0}) {1}{2}", "{0}x {1}{2}, ", "{1}, {0}x"),
    *("{0}x {3}{2}", "{3}:", "{3}", "{3} Sea:", "**{0}x {1}**{2}", "{0}x {1}{2}; ", "{0}x {1} + "),
]
OTHER_HEADINGS = ["Amount needed", "Qty in play", "Models", "Anzahl", "N", "", "Quantitiy", "Notes"]


def typed(rng, cards, place, owned, path):
    def line(form, card):
        facts = "" if owned.entries else " ({type}, {points})".format(**card)
        return form.format(card["qty"], card["name"], facts, card["name"] + "q")

    lines = [line("{0}x {1}{2}", card) + "\n" for card in cards]
    if place is not None:
        spoilt = line(rng.choice(SPOILT_LINES), cards[place])
        lines[place] = spoilt if spoilt.endswith(" ") else spoilt + "\n"
    path.write_text("".join(lines), "utf-8")


def table(rng, cards, place, owned):
    keys = ["name", "qty"] if owned.entries else ["name", "type", "points", "qty"]
    rows = [keys, *([card[key] for key in keys] for card in cards)]
    if place is None:
        return rows
    if (luck := rng.random()) < 0.2:
        rows[0] = [*keys[:-1], rng.choice(OTHER_HEADINGS)]
    elif luck < 0.35:
        rows.insert(0, rows.pop(place + 1))
    else:
        rows[place + 1] = rng.choice(SPOILT_CELLS)(rows[place + 1])
    return rows


def delimited(rng, cards, place, owned, path):
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file, delimiter=rng.choice(",;\t")).writerows(table(rng, cards, place, owned))


def workbook(rng, cards, place, owned, path):
    book, luck = openpyxl.Workbook(), 1 if place is None else rng.random()
    for row in (rows := table(rng, cards, None if luck < 0.5 else place, owned)):
        book.active.append(row)
    if luck < 0.2:
        book.create_sheet("More").append(rows[place + 1])
        book.active.delete_rows(place + 2)
    elif luck < 0.5:
        row, column = place + 2, len(rows[0])
        top, left = rng.choice([(row - 1, column), (row, column - 1), (row, 1)])
        book.active.merge_cells(None, top, left, row, column)
    book.save(path)


def as_json(rng, cards, place, owned, path):
    units = [{"name": c["name"], "qty": c["qty"]} if owned.entries else dict(c) for c in cards]
    group = {"name": "Germany", "units": units}
    if place is not None:
        card, key = units.pop(place), rng.choice(["aircraft", "units", "with", "reserve"])
        name, rest = card["name"], {k: v for k, v in card.items() if k != "name"}
        if rng.random() < 0.3:
            card[rng.choice(OTHER_HEADINGS)] = card.pop("qty")
            units.append(card)
        else:
            holder = rng.choice([units[0], group if key != "units" else units[-1]])
            holder[key] = rng.choice([card, [card], {name: rest}, [{"name": "A", "cards": [card]}]])
    path.write_text(json.dumps([group]), "utf-8")


@pytest.mark.parametrize("owned", [NO_CARDS, COLLECTION], ids=["with-facts", "by-name"])
@pytest.mark.parametrize(
    ("save", "seeds"), [(typed, 150), (delimited, 100), (workbook, 25), (as_json, 100)]
)
def test_a_spoilt_entry_is_counted_or_asked_about_and_never_lost(tmp_path, save, seeds, owned):
    def totals():
        entries = read_list(path, owned)
        return sum(e.copies for e in entries), sum(e.copies * e.card.points for e in entries)

    path, asked = Path(tmp_path, "list"), 0
    for seed in range(seeds):
        rng = Random(seed)
        cards = [card | {"qty": rng.randint(2, 4)} for card in rng.sample(CARDS, rng.randint(2, 5))]
        whole = sum(c["qty"] for c in cards), sum(c["qty"] * c["points"] for c in cards)
        save(rng, cards, None, owned, path)
        assert totals() == whole, seed
        save(rng, cards, rng.randrange(len(cards)), owned, path)
        try:
            assert totals() == whole, (seed, path.read_bytes()[:400])
        except Unreadable:
            asked += 1
    assert asked
