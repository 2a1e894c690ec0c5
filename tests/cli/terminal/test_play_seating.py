"""Who is shown what, screen by screen."""

from contextlib import suppress
from pathlib import Path
from random import Random

import pytest

import referee
from referee.cli.terminal.completion import Completions
from referee.cli.terminal.fitting import Fitted
from referee.cli.terminal.series import SeriesInPlay
from referee.cli.terminal.session import Session
from referee.rules import Field, Form, Resign, Rolled

FLEETS = {"entente fleet": "merchant 1", "central fleet": "merchant 1"}
DEAL = "6 2", *["merchant", "u-boat"] * 4


class Script:
    """Types its lines, and keeps each screen as it would be drawn."""

    can_hide = True

    def __init__(self, lines, size):
        self.lines, self.size, self.screens, self.drawn = list(lines), size, [], []
        self.latest = {}

    def ask(self, match, screen):
        self.screens.append(screen)
        fitted = Fitted(match, screen, self.latest.get(screen.viewer), False)
        self.latest[screen.viewer] = fitted
        self.drawn.append("\n".join(fitted.lines(*self.size)))
        if not self.lines:
            raise EOFError
        return self.lines.pop(0)

    def tell(self, *arguments):
        pass

    show = mark_told = tell

    @property
    def viewers(self):
        return [screen.viewer for screen in self.screens]


def sit(game, *lines, random=(), hiding=True, size=(200, 80), chance=None, **terms):
    match = referee.start(game, chance=chance or referee.TableDice(), **terms)
    script, series = Script(lines, size), SeriesInPlay(match, None, {})
    people = tuple(seat for seat in match.seats if seat not in random)
    with suppress(EOFError):
        Session(series, script, people, random, Random(0), hiding).run()
    script.match = series.match
    return script


def tiny(*lines, **terms):
    return sit("battleship", *lines, options={"fleet": "boat 2, raft 1"}, **terms)


def test_a_spectators_screen_comes_between_two_seats():
    script = tiny("", "place boat A1-A2", "place raft C1", "", "")
    assert script.viewers == [None, "red", "red", "red", None, "blue"]
    assert "red places the raft on C1" in script.drawn[3]
    assert not any("red places" in drawn for drawn in script.drawn[4:])


def test_an_umpire_can_do_without_the_hand_over():
    assert tiny("place boat A1-A2", "place raft C1", hiding=False).viewers == ["red", "red", "blue"]


def test_a_game_without_secrets_has_no_hand_over():
    script = sit("naval-panic", "place merchant A1", "place merchant A20", options=FLEETS)
    assert script.viewers == ["entente", "central", "entente"]


def test_an_old_whisper_is_shown_only_after_a_hand_over():
    spy = referee.HouseRule("spy", "The first seat is told something.")

    @spy.reacts(Rolled)
    def whisper(step, rolled):
        if step.seat == "entente":
            step.say("swordfish", to="entente")

    lines = ["place merchant A1", "place merchant A20", "roll merchant", "1", "", "move A1 A2"]
    lines += ["roll merchant", "1", "move A20 A19", "log", "show entente", ""]
    script = sit("naval-panic", *lines, options=FLEETS, house_rules=[spy])
    assert script.viewers[-4:] == ["entente", "entente", None, "entente"]
    assert ["swordfish" in drawn for drawn in script.drawn[-4:]] == [False, False, False, True]


def test_the_reason_for_another_seats_refusal_waits_for_that_seat():
    script = tiny("", "place boat A1-A2", "next", "", "red: place raft A2", "")
    assert script.viewers[-3:] == ["blue", None, "red"]
    assert ["your boat is on A2" in drawn for drawn in script.drawn[-3:]] == [False, False, True]


def test_the_hand_over_screen_neither_plays_nor_lists_for_the_next_seat():
    script = tiny("", "place boat A1-A2", "blue:", "red:", "place raft C1", "choices", "help lift")
    assert script.viewers[-4:] == [None] * 4
    assert len(script.match.record().moves) == 1
    assert not any("lift boat" in drawn for drawn in script.drawn[-4:])
    assert script.screens[-4].complete("lift ") == ()


def test_the_table_is_shown_a_spectators_view():
    script = tiny("", "place boat A1-A2", "show table", "log")
    assert (script.viewers[-2:], script.screens[-1].prompt) == ([None, None], "table> ")
    assert "A1" not in script.drawn[-1]


def test_the_tables_refusal_does_not_tell_what_a_seat_holds():
    lines = "6 2", *["merchant", "u-boat"] * 3, "destroyer", "destroyer"
    script = sit("naval-panic", *lines, "table: panic entente 60, central 40")
    rule = script.match.rules.by_id["naval-panic/four-of-a-kind"]
    assert script.screens[-1].notes == [(f"{rule.id}: {rule.text}", "refusal")]


def test_a_seat_with_nothing_to_play_is_not_passed_over():
    lines = "6 2", *["merchant", "u-boat"] * 3, "destroyer", "destroyer"
    script = sit("naval-panic", *lines, "", "next", "", "next")
    assert script.viewers[-3:] == [None, "central", None]
    assert "central has nothing to play" in script.drawn[-2]


def test_secret_cards_are_typed_masked_and_never_shown_back():
    script = sit("naval-panic", "6 2", "merchnat", *DEAL[1:])
    assert [screen.masked for screen in script.screens] == [False, *[True] * 9, False]
    assert "not a card that can come here" in script.drawn[2]
    assert not any(card in "".join(script.drawn) for card in ("merchnat", "merchant", "u-boat"))
    assert script.match.view("central").private == ("merchant",) * 4


def test_an_impossible_roll_is_refused_and_a_spare_one_is_not_kept():
    script = sit("naval-panic", "7", "chance: d6 6", "2, merchant, 5")
    assert "shows 1 to 6, never '7'" in script.drawn[1]
    assert script.match.record().chance == ("d6 6", "d6 2", "card merchant")


def words(typed, *offers):
    return [word for word, _ in Completions(offers)(typed)]


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("", ["fire", "take", "resign"]),
        ("FI", ["fire"]),
        ("fire a", ["A1", "A2"]),
        ("fire a1 ", ["A2", "B1"]),
        ("fire A1, A2 ", []),
        ("take ", ["1", "2"]),
        ("take 2 x Grey ", ["Wolf", "Goose"]),
        ("take 2 x grey wolf ", ["as"]),
        ("take 2 x Grey Wolf as anything ", ["now"]),
        ("resign ", []),
    ],
)
def test_completion_follows_a_forms_fields(typed, offered):
    fire = Form(Resign, "fire {cells}", "", (Field("cells", "cells", ["A1", "A2", "B1"], 2, 2),))
    fields = (
        Field("number", "number", least=1, most=2),
        Field("card", "words", ["Grey Wolf", "Grey Goose"]),
        Field("name", "text"),
    )
    take = Form(Resign, "take {number} x {card} as {name} now", "", fields)
    assert words(typed, fire, take, Resign()) == offered


@pytest.mark.parametrize(("width", "height"), [(79, 21), (30, 8), (10, 3)])
def test_a_screen_fits_its_window_and_scrolls_to_the_end(width, height):
    script = sit("sea-battle", "", "place cruiser A1-A2")
    fitted = Fitted(script.match, script.screens[-1], None, False)
    seen = []
    for _ in range(200):
        lines = fitted.lines(width, height)
        assert len(lines) <= height
        seen += lines
        fitted.scroll(1)
    assert any(line.startswith("submarine") for line in seen)


# What a terminal of 80 by 24 leaves for the picture, the news and the hints.
SMALL = 79, 21


def rows_in(drawn):
    return [int(line[:2]) for line in drawn.splitlines() if line[:2].strip().isdigit()]


def test_a_short_window_follows_the_action_and_keeps_the_letters():
    lines = "place merchant A1", "place merchant C20", "roll merchant", "6", "move A1 A7"
    script = sit("naval-panic", *lines, "roll merchant", "2", options=FLEETS, size=SMALL)
    for drawn, row in zip(script.drawn, [1, 20, 1, None, 1, 7, None, 20], strict=True):
        assert row is None or row in rows_in(drawn), drawn
        assert "A  B  C  D" in drawn
        assert drawn.startswith("waiting for")
        assert len(rows_in(drawn)) >= 9


def test_of_two_tall_boards_the_window_shows_the_one_to_aim_at():
    options = {"width": 20, "height": 20, "fleet": "raft 1"}
    script = sit(
        "battleship", "place raft A1", "fire T18", random=["blue"], options=options, size=SMALL
    )
    (row,) = (line for line in script.drawn[-1].splitlines() if line.startswith("18 "))
    assert row.split()[1:] == [*"." * 19, "o"]


def test_suggestions_for_another_seat_wait_for_that_seat():
    script = tiny("", "place raft A1", "next", "", "red: place C1-C2", "")
    assert script.viewers[-3:] == ["blue", None, "red"]
    assert ["place boat C1-C2" in drawn for drawn in script.drawn[-3:]] == [False, False, True]


def test_the_table_gets_no_suggestion_that_would_tell_of_a_hand():
    script = sit("naval-panic", *DEAL, "table: pnic entente 60, central 40")
    assert script.screens[-1].notes == [("unknown action 'pnic'", "refusal")]


def test_the_end_of_a_game_shows_neither_of_two_seats_screens():
    script = tiny("", "place boat A1-A2", "resign", "rematch")
    assert script.viewers[-2:] == [None, None]
    assert "Type rematch" in script.drawn[-2]
    assert not any("A1 A2" in drawn for drawn in script.drawn[-2:])
    assert script.match.outcome is None


def test_the_computer_drafts_for_one_person_while_the_other_plays():
    script = sit("naval-panic", "", "auto", "", "", chance=referee.Seeded(1))
    assert "Type auto" in script.drawn[0]
    assert script.viewers[-1] == "central"
    assert script.match.has_move("central")


def test_the_wind_stays_in_sight_beside_a_wide_board():
    lines = "place frigate C2", "place frigate E2", "place brig C4", "place merchant E4"
    drawn = sit("broadside", *lines, random=["red"], size=SMALL).drawn[-1]
    assert "sailing" in drawn
    assert "→ E:" in drawn


def test_ranks_and_sealed_orders_stay_on_their_own_screens_and_who_is_out_is_passed_over():
    posts = "", "post 777 B13", "", "post 888 C2", "", "post 999 H14"
    orders = "shell C2", "shell D9", "", "shell A1", "shell A2", "", "shell A3", "shell A4"
    plugins = [Path(__file__).with_name("front.py")]
    script = sit("front", *posts, *orders, "", "bo: shell A1", plugins=plugins, size=SMALL)
    opened = next(n for n, drawn in enumerate(script.drawn) if "bo is out: shelled" in drawn)
    before = zip(script.viewers[:opened], script.drawn, strict=False)
    assert [viewer for viewer, drawn in before if "shell C2" in drawn] == ["cy"]
    assert not any("777" in drawn for drawn in script.drawn)
    assert "/ a\\" in script.drawn[3], "the hex of the news is in the window"
    assert script.viewers[opened:] == [None, "cy", "cy"]
    assert "bo is out of the game" in script.drawn[-1]
