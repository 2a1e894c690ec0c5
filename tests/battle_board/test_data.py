"""Refusals, forms and options as data, for a front end that reads no English."""

import pytest
from click.testing import CliRunner

import referee
from referee import Unreadable, to_data
from referee.cli import main
from referee.rulebook.in_force import wordings_in
from referee_battle_board import read_chart, read_forces
from tests.battle_board.table import EXAMPLES, force, in_battle, mustering, placing, searching

FILES = EXAMPLES / "battle-board"
LION = {"kind": "BB", "attack": 8, "defence": 3}


def test_every_check_and_warning_declares_its_codes():
    wordings = wordings_in(mustering().rules)
    silent = {rule.partition("/")[2] for rule, codes in wordings.items() if not codes}
    ends = {"no-initiative", "failed-search", "avoided", "withdrawal", "no-ships-left"}
    assert silent <= {"morale", *ends}


@pytest.mark.parametrize(
    ("at", "action", "code", "facts"),
    [
        (searching, "scout BB, PC1", "cannot-scout", {"ships": ["BB"], "kinds": ["BB"]}),
        (searching, "scout PC1", "small-squadron", {"least": 2, "scale": "fa", "size": 1}),
        (placing, "place BB, BB line", "named-twice", {"ships": ["BB"]}),
        (
            placing,
            "place BB screen",
            "wrong-class",
            {"ships": ["BB"], "kinds": ["BB"], "zones": [["line", "screened"]], "zone": "screen"},
        ),
        (in_battle, "fire line at screen, shift up 1", "too-dear", {"cost": 2, "points": 0}),
    ],
)
def test_a_refusal_has_its_code_and_facts(at, action, code, facts):
    (said,) = at("BB PC1 PC2", "DD").judge("allied", action).violations
    assert (said.code, said.facts) == (code, facts)


@pytest.mark.parametrize(
    ("option", "text", "code", "facts"),
    [
        ("morale", "DD 1, DD 2", "class-twice", {"kind": "DD"}),
        ("morale", "DD -1", "expected-morale", {"got": "DD -1"}),
        ("chart", "surface 2+ vs 1+: 0/0/1", "gap-before", {"entry": 1, "least": 1, "most": 1}),
        ("allied forces", "A (BB, attack 1)", "detail-missing", {"ship": "A", "detail": "defence"}),
        ("allied forces", "{A} (BB, attack 100, defence 1)", "bad-factor", {"ship": "{A}"}),
    ],
)
def test_a_bad_option_keeps_its_code_and_facts(option, text, code, facts):
    with pytest.raises(referee.BadSetup) as raised:
        mustering(**{option: text})
    assert raised.value.code == code
    assert facts.items() <= raised.value.facts.items()


def test_a_bad_cell_keeps_its_code_and_place(tmp_path):
    (path := tmp_path / "ships.csv").write_text("name,class,attack,defence\nA,XY,1,1\n")
    with pytest.raises(Unreadable) as raised:
        read_forces(path)
    error = raised.value
    assert (error.code, error.facts["word"], error.facts["row"]) == ("unknown-class", "XY", 2)


@pytest.mark.parametrize(
    ("filled", "ships"),
    [
        ({"ship": "Adler"}, [("Adler", False, False)]),
        ({"ship": "Adler", "damaged": "true"}, [("Adler", True, False)]),
        ({"ship": "Adler", "face_down": True}, [("Adler", False, True)]),
        ({"ship": "A", "copies": 2}, [("A 1", False, False), ("A 2", False, False)]),
        ({"ship": "2 x A"}, [("A 1", False, False), ("A 2", False, False)]),
    ],
)
def test_the_muster_form_has_a_field_for_every_value(filled, ships):
    match = mustering()
    (form,) = match.choices("allied").forms
    match.play("allied", form.fill(**LION, **filled))
    mustered = force(match, "allied").ships.values()
    assert [(ship.name, ship.damaged, ship.face_down) for ship in mustered] == ships


@pytest.mark.parametrize("chart", ["practice", "ask", read_chart(FILES / "chart.csv")])
def test_the_options_in_a_views_data_start_the_same_game(chart):
    options = {
        "chart": chart,
        "scale": "dif",
        "world map": True,
        "morale": "BB 3, convoy 0",
        "allied forces": read_forces(FILES / "allied.csv"),
        "central forces": '"A, 1" (B, attack 1, defence 2, damaged, face down)',
        "central locker": "none",
    }
    view = referee.start("battle-board", options=options).view(None)
    again = referee.start("battle-board", options=to_data(view)["options"]).view(None)
    assert (again.options, again.public) == (view.options, view.public)


def test_an_option_given_as_none_is_its_default():
    usual = referee.start("battle-board").view(None)
    given = referee.start("battle-board", options=dict.fromkeys(usual.options)).view(None)
    assert (given.options, given.public) == (usual.options, usual.public)


@pytest.mark.filterwarnings("always")
def test_the_command_asks_for_the_encoding_and_can_be_told(tmp_path):
    path = tmp_path / "ships.csv"
    path.write_bytes("name,class,attack,defence\nOrzeł,DD,1,8\n".encode("cp1250"))
    command = ["battle-board", "forces", str(path)]
    assert "--encoding" in CliRunner().invoke(main, command).stderr
    told = CliRunner().invoke(main, [*command, "--encoding", "windows-1250"])
    assert told.stdout == "muster Orzeł (DD, attack 1, defence 8)\n"
    assert "--encoding" not in told.stderr
    assert read_forces(path, encoding="windows-1250").startswith("Orzeł")
