import pytest

import referee
from referee import Illegal, Seeded, TableDice
from referee.grid import Heading
from referee.testing import assert_breaks
from tests.broadside.boards import SET_UP, begun, told

RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]
DECK = [rank + suit for suit in "SHDC" for rank in RANKS]


def wind(match):
    return match.view(None).public.wind


def pass_turns(match, turns):
    return [told(match.play(match.waiting[0], "end")) for _ in range(turns)]


def report_on(lines):
    (report,) = referee.check_text(f"game: broadside\n{SET_UP}{lines}\n")
    return report


@pytest.mark.parametrize("card", DECK)
def test_black_turns_the_wind_left_and_red_right_and_a_face_card_twice(card):
    small, face = {"S": ("NE", "N"), "C": ("NE", "N"), "H": ("SE", "S"), "D": ("SE", "S")}[card[-1]]
    match = begun([card])
    match.play("blue", "end")
    assert wind(match) is Heading(face if card[:-1] in ("J", "Q", "K") else small)


def test_the_turn_of_the_wind_is_told():
    assert pass_turns(begun(["QC"]), 1) == [
        [
            "blue ends turn 1",
            "for the wind: QC",
            "the wind turns 2 directions left, and now blows N",
        ]
    ]


def test_no_card_comes_twice_until_the_deck_runs_out():
    match = begun([*DECK[:51], DECK[0]])
    pass_turns(match, 51)
    with pytest.raises(Illegal, match=r"core/chance: .*cannot be AS"):
        match.play("red", "end")


def test_the_discards_become_the_deck_with_the_last_card_among_them():
    match = begun([*DECK, DECK[-1], DECK[-1]])
    turns = pass_turns(match, 53)
    assert [n for n, said in enumerate(turns, 1) if "shuffled" in " ".join(said)] == [53]
    assert len(match.view(None).public.deck) == 51
    with pytest.raises(Illegal, match="cannot be KC"):
        match.play("red", "end")


def test_a_seeded_game_goes_through_the_whole_deck_each_time():
    match = begun(chance=Seeded(3))
    pass_turns(match, 104)
    cards = [move.chance[0].removeprefix("card ") for move in match.record().moves[6:]]
    assert sorted(cards[:52]) == sorted(cards[52:]) == sorted(DECK)
    assert cards[:52] != cards[52:]
    assert wind(match) is Heading.E


@pytest.mark.parametrize(
    ("typed", "card"),
    [("QH", "QH"), ("qh", "QH"), ("10S", "10S"), ("TS", "10S"), ("Q♥", "QH"), ("a ♣️", "AC")],
)
def test_cards_are_read_as_people_write_them(typed, card):
    match = begun(chance=TableDice())
    match.play("blue", "end")
    match.supply(typed)
    assert match.record().moves[-1].chance == (f"card {card}",)
    again = referee.resume(f"game: broadside\n{SET_UP}blue: end\nchance: card {typed}\n")
    assert again.record() == match.record()


def test_a_real_deck_pauses_the_game_until_a_possible_card_is_given():
    match = begun(chance=TableDice())
    match.play("blue", "end")
    assert (match.waiting, str(match.chance_request)) == ((), "draw a card (for the wind)")
    assert_breaks(match, "red", "end", "core/chance")
    match.supply("KD")
    match.play("red", "end")
    for impossible in ("KD", "joker", "1H"):
        with pytest.raises(Illegal):
            match.supply(impossible)
    match.supply("KH")
    assert (match.waiting, wind(match)) == (("blue",), Heading.W)


def test_people_with_a_real_deck_are_told_to_shuffle_before_they_draw():
    match = begun(DECK)
    pass_turns(match, 52)
    match = match.fork(TableDice())
    assert "shuffled" in told(match.play("blue", "end"))[-1]
    assert sorted(match.chance_request.possible) == sorted(DECK)


@pytest.mark.parametrize(
    "lines",
    [
        "blue: end\nred: end",
        "blue: end\nchance: card QH, card 2S",
        "blue: sail brig E 1\nchance: card QH",
        "blue: end\nchance: d6 3",
        "blue: end\nchance: card TS\nred: end\nchance: card 10♠",
    ],
)
def test_a_card_that_is_missing_repeated_or_left_over_is_illegal(lines):
    report = report_on(lines)
    assert (report.status, report.problems[0].rule) == ("illegal", "core/chance")


def test_a_record_that_stops_before_its_card_is_unfinished():
    report = report_on("blue: end")
    assert (report.status, report.finished) == ("valid", False)
