"""A resumed match is the same match, by whichever way it was kept."""

import pickle

import pytest

import referee
from referee import BadSetup, Illegal, Seeded, TableDice, to_data

CARDS = "Colossus (battleship, 52)"


@pytest.fixture(params=["text", "data", "journal", "store", "pickle"])
def saved(request, tmp_path):
    """`function(match, chance)`, which puts a match away and has it back."""

    def again(match, chance=None):
        if request.param == "pickle":
            return pickle.loads(pickle.dumps(match))
        if request.param == "store":
            with referee.Store(tmp_path / "matches.db") as store:
                id = store.add(pickle.loads(pickle.dumps(match)))
            with referee.Store(tmp_path / "matches.db") as store:
                return pickle.loads(pickle.dumps(store.open(id)))
        record = to_data(match.record()) if request.param == "data" else str(match.record())
        if request.param != "journal":
            return referee.resume(record, chance=chance)
        (path := tmp_path / "kept.game").write_text(record, "utf-8")
        with referee.reopen(path, chance=chance) as reopened:
            assert path.read_text("utf-8") == record
        return pickle.loads(pickle.dumps(reopened))

    return again


def firing():
    match = referee.start("battleship", options={"fleet": "boat 2"})
    match.play("red", "place boat A1-A2")
    match.play("blue", "place boat B7-B8")
    return match


def test_each_game_of_a_seeded_series_has_the_deal_that_it_has_in_memory(saved):
    def deals(keep):
        match = referee.start("naval-panic", chance=Seeded(987654))
        for _ in range(5):
            assert "987654" not in str(match.record())
            yield match.record().chance
            match = keep(match, Seeded(987654))
            match.play(match.seats[0], "resign")
            match = match.rematch()

    in_memory = list(deals(lambda match, chance: match))
    assert len(set(in_memory)) == 5
    assert list(deals(saved)) == in_memory


def test_real_dice_stay_real_dice(saved):
    match = saved(referee.start("war-at-sea", chance=TableDice()))
    match.play("axis", "roll")
    match.supply(4)
    match = saved(match)
    assert (match.chance_request.what, match.chance_request.seat) == ("d6", "axis")
    assert match.record().moves[0].chance == ("d6 4",)


def test_a_record_that_stops_before_a_roll_is_waiting_though_it_does_not_say_so(tmp_path):
    (path := tmp_path / "old.game").write_text("game: war-at-sea\naxis: roll\nchance: d6 4\n")
    assert referee.resume(path.read_text()).chance_request.what == "d6"
    with referee.reopen(path) as match:
        assert match.chance_request.what == "d6"
    with referee.reopen(path, chance=Seeded(1)) as match:
        assert match.chance_request is None
    assert "real dice" not in path.read_text()
    assert referee.resume("game: naval-panic\n").chance_request is None


def test_a_retracted_move_is_not_played_again(saved):
    match = firing()
    match.play("red", "fire C1", token=(token := match.token("red")))
    match.undo(force=True)
    again = saved(match)
    with pytest.raises(Illegal, match="core/stale"):
        again.play("red", "fire C1", token=token)
    again.play("red", "fire B7", token=match.token("red"))


def test_a_token_of_one_game_is_stale_in_its_rematch(saved):
    match, tokens = referee.start("battleship"), []
    for _ in range(3):
        for token in tokens:
            with pytest.raises(Illegal, match="core/stale"):
                match.play("red", "resign", token=token)
        tokens.append(match.token("red"))
        match.play("red", "resign", token=tokens[-1])
        match = saved(match.rematch())


def test_a_client_learns_that_its_miss_has_become_a_hit(saved):
    match = firing()
    match.play("red", "fire C1")
    seen = match.update("red")
    assert saved(match).update("red", seen["cursor"]) == seen | {"events": []}
    match.undo(force=True)
    match.play("red", "fire B7")
    news = saved(match).update("red", seen["cursor"])
    assert (news["reset"], len(news["events"])) == (True, len(seen["events"]))
    assert "hit" in news["events"][-1]["text"]


def test_an_option_that_records_leave_out_is_asked_for(tmp_path):
    path, options = tmp_path / "w.game", {"collection": CARDS}
    referee.start("war-at-sea", options=options | {"selection": "none"}, journal=path).close()
    assert "Colossus" not in path.read_text()
    for resume in lambda: referee.reopen(path), lambda: referee.resume(path.read_text()):
        with pytest.raises(BadSetup, match="needs its option collection again") as refused:
            resume()
        assert (refused.value.code, refused.value.about) == ("option-needed", "collection")
    with referee.reopen(path, options=options) as match:
        assert not match.judge("axis", "take Colossus (battleship, 5)")
        match.play("axis", "take Colossus")
        match.undo()
        assert path.read_text() == str(match.record())


def test_what_a_record_says_to_resume_survives_conversion_and_nothing_else_may_stand_there():
    match = referee.start("battleship", seats=["A, 1", "B: #2"], chance=TableDice())
    match.play("A, 1", "resign")
    match = match.rematch()
    match.play("B: #2", "resign")
    match.undo()
    record = match.record()
    assert record.to_resume == (
        "real dice",
        "game 2, after 0 outcomes",
        'take-backs by action 0: "A, 1" 1, "B: #2" 1, table 1',
    )
    for form in str(record), to_data(record):
        assert str(referee.resume(form).record()) == str(record)
    [report] = referee.check_text("game: battleship\nto resume: fire B7\n")
    assert (report.status, report.problems[0].line) == ("unreadable", 2)
