import copy
import pickle
import subprocess
import sys
from contextlib import suppress
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import referee
from referee import Illegal, Scripted, Seeded, TableDice, Unreadable
from referee.testing import assert_breaks, assert_conforms, play_out
from referee.testing.rulings import assert_refused
from referee.testing.strategies import attempts, matches
from tests import pig


def start(*outcomes, **terms):
    return referee.start("pig", plugins=[pig], **{"chance": Scripted(outcomes)} | terms)


def sentences(events):
    return [str(event) for event in events]


def test_a_seat_sees_its_own_secrets_and_a_spectator_none():
    match = start("owl", "fox")
    assert [match.view(seat).private for seat in ("ann", "bo", None)] == ["owl", "fox", None]
    assert (match.view("ann").private_of("bo"), match.view("ann").secret) == (None, None)
    assert match.view("table").private_of("bo") == "fox"
    assert b"fox" not in pickle.dumps(match.view("ann"))


def test_events_are_numbered_for_each_seat_without_gaps():
    match = start("owl", "fox", 4)
    returned = match.play("ann", "throw 1")
    assert sentences(match.events("bo")) == ["bo's mascot: fox", *sentences(returned)]
    assert match.events("bo", since=1) == match.events(None) == returned
    assert match.events("bo", since=9) == ()


def test_a_warning_does_not_forbid():
    match = start("owl", "fox", 4, options={"goal": 9})
    ruling = match.judge("ann", "throw 1")
    assert (ruling.legal, [warning.rule for warning in ruling.warnings]) == (True, ["pig/timid"])
    assert [warning.rule for warning in match.warnings] == ["pig/short"]
    match.play("ann", "throw 1")
    assert match.scores == {"odd": 4, "even": 0}


def test_choices_are_filtered_by_the_checks():
    choices = start("owl", "fox").choices("ann")
    assert sentences(choices.actions) == ["throw 1", "throw 2", "throw 3", "resign"]
    assert choices.forms[0].fill(name="Al", town="Rye") == "greet Al from Rye"


@pytest.mark.parametrize(
    ("seat", "action", "outcome"),
    [
        ("cy", "resign", ("win", ("even",))),
        ("table", "forfeit Di", ("win", ("odd",))),
        ("table", "draw", ("draw", ())),
    ],
)
def test_every_game_can_be_given_up_forfeited_or_drawn(seat, action, outcome):
    match = start("owl", "fox", "hare", "hare", seats=["ann", "bo", "cy", "di"])
    match.play(seat, action)
    assert (match.outcome.kind, match.outcome.winners) == outcome
    assert next(referee.check_text(str(match.record()), plugins=[pig])).status == "valid"


def test_seats_and_the_table_keep_to_their_own_actions():
    match = start("owl", "fox")
    assert_breaks(match, "ann", "forfeit bo", "core/turn", saying="only the table")
    assert_breaks(match, "table", "throw 1", "core/turn", saying="only a seat")
    assert_breaks(match, "table", referee.rules.Forfeit("zed"), "core/turn")
    with pytest.raises(Unreadable, match="did you mean 'ann'"):
        match.play("anne", "throw 1")


@pytest.mark.parametrize("dice", [True, 1.0, "1", -1, None])
def test_a_typed_action_holds_only_what_it_declares(dice):
    with pytest.raises(Unreadable, match="whole number"):
        pig.Throw(dice)


def test_another_games_action_is_unreadable():
    with pytest.raises(Unreadable, match="not an action of sea-battle"):
        referee.start("sea-battle").play("red", pig.Throw(1))


@given(*[st.text(st.characters(exclude_categories=["Cc", "Cs", "Zl", "Zp"]), max_size=12)] * 2)
def test_any_name_in_an_action_survives_the_record(name, town):
    with suppress(Unreadable):
        action = pig.Greet(name, town)
        match = start("owl", "fox")
        match.play("bo", action)
    if match.events(None):
        again = referee.resume(str(match.record()), plugins=[pig])
        assert again.events(None) == match.events(None)


def test_real_dice_pause_a_step_and_deliver_its_events_once():
    match = start(chance=TableDice())
    request = match.chance_request
    assert (request.kind, request.why, request.seen_by) == ("draw", "ann's mascot", "ann")
    assert match.waiting == ()
    match.supply("Owl")
    with pytest.raises(Illegal, match=r"core/chance: .* none is left"):
        match.supply("owl")
    match.supply("card fox")
    assert sentences(match.play("ann", "throw 2")) == ["ann picks up the dice"]
    assert_breaks(match, "bo", "resign", "core/chance")
    for impossible in 0, 7, True, 2.0, "d8 3":
        with pytest.raises(Illegal, match="core/chance"):
            match.supply(impossible)
    assert sentences(match.supply(6)) == ["ann's throw: d6 shows 6"]
    assert str(match.record()).endswith("ann: throw 2\nchance: d6 6\n")
    match = referee.resume(match.record(), chance=TableDice(), plugins=[pig])
    match.supply("5")
    assert (match.scores["odd"], match.waiting, match.chance_request) == (11, ("bo",), None)
    assert len(match.events(None)) == 3
    with pytest.raises(Illegal, match="no roll or card is awaited"):
        match.supply(1)


@pytest.mark.parametrize("script", [[3], [3, 9]])
def test_a_script_that_fails_leaves_the_match_as_it_was(script):
    match = start("owl", "fox", *script)
    with pytest.raises(Illegal, match="core/chance"):
        match.play("ann", "throw 2")
    match.play("ann", "throw 1")
    assert match.scores["odd"] == 3


def test_the_nth_seeded_outcome_depends_only_on_the_seed_and_n():
    match = start(chance=Seeded(7))
    match.play("ann", "throw 2")
    match = referee.resume(match.record(), chance=Seeded(7), plugins=[pig])
    match.play("bo", "throw 3")
    rolls = [event.value for event in match.events(None) if hasattr(event, "value")]
    assert rolls == [int(Random(f"7/{n}").random() * 6) + 1 for n in range(2, 7)]


def test_the_systems_dice_show_every_face():
    match = start(chance=None, options={"goal": 999})
    play_out(match, Random(1))
    assert {event.value for event in match.events(None) if hasattr(event, "value")} == {
        *range(1, 7)
    }


def test_a_rematch_does_not_repeat_the_dice():
    match = play_out(start(chance=Seeded(1)), Random(1))
    again = play_out(match.rematch(), Random(1))
    assert again.record().moves != match.record().moves


def test_a_fork_goes_its_own_way_with_its_own_chance():
    match = start("owl", "fox", 1)
    twin = match.fork(Scripted([6]))
    twin.play("ann", "throw 1")
    match.play("ann", "throw 1")
    assert (twin.scores["odd"], match.scores["odd"]) == (6, 1)


def test_undo_needs_forcing_past_a_roll_and_does_not_roll_afresh():
    match = start(chance=Seeded(3))
    first = match.play("ann", "throw 3")
    match.play("bo", "greet Al from Rye")
    match.undo()
    assert match.events(None) == first
    with pytest.raises(Illegal, match="must be forced"):
        match.undo()
    match.undo(force=True)
    assert (match.events(None), match.record().moves) == ((), ())
    with pytest.raises(Illegal, match="cannot take back"):
        match.undo(force=True)
    assert match.play("ann", "throw 3") == first


def test_undo_needs_forcing_past_a_reveal():
    match = play_out(referee.start("battleship"), Random(1), 11)
    with pytest.raises(Illegal, match="must be forced"):
        match.undo()


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda m: pickle.loads(pickle.dumps(m))])
def test_a_match_can_be_copied_and_pickled(duplicate):
    match = play_out(start(chance=Seeded(2)), Random(1), 3)
    twin = duplicate(match)
    assert play_out(twin, Random(2)).record() == play_out(match, Random(2)).record()


def test_resume_stops_at_a_step_and_refuses_a_fault():
    text = "game: pig\nchance: card owl, card fox\nann: throw 1\nchance: d6 2\nann: throw 1\n"
    assert referee.resume(text, 1, plugins=[pig]).scores["odd"] == 2
    with pytest.raises(Illegal, match="core/turn: line 5"):
        referee.resume(text, plugins=[pig])
    record = referee.resume(text, 1, plugins=[pig]).record()
    assert referee.resume(referee.to_data(record), plugins=[pig]).record() == record
    with pytest.raises(referee.BadSetup, match="the record settles the option goal"):
        referee.resume(record, plugins=[pig], options={"goal": 2})
    with pytest.raises(Unreadable, match="a file's name"):
        referee.resume("club.game")
    with pytest.raises(Unreadable, match="no step 3"):
        referee.resume(text, 3, plugins=[pig])
    with pytest.raises(Unreadable, match="line 6: a second game"):
        referee.resume(text + text, plugins=[pig])


@pytest.mark.parametrize("seats", [["a", "b"], ["a", "b", "c", "d"]])
def test_the_test_game_conforms(seats):
    assert assert_conforms("pig", twins=4, seats=seats, plugins=[pig]).finished == 2


@given(
    st.sampled_from(["sea-battle", "morskoi-boi"]).flatmap(lambda g: matches(g, steps=24)),
    st.data(),
)
def test_judge_and_play_agree_and_a_refusal_changes_nothing(match, data):
    seat, text = data.draw(attempts(match))
    before = match.record()
    try:
        ruling = match.judge(seat, text)
    except Unreadable:
        with pytest.raises(Unreadable):
            match.play(seat, text)
    else:
        if ruling.legal:
            match.play(seat, text)
            assert match.record().moves[:-1] == before.moves
            return
        assert_refused(match, seat, text, ruling)
    assert match.record() == before


def test_importing_referee_loads_no_game_and_nothing_of_the_command_line():
    code = "import referee, sys; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    heavy = ("click", "rich", "referee_", "openpyxl", "hypothesis", "pytest", "referee.cli")
    assert [name for name in loaded if name.startswith(heavy)] == []
