from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import referee
from referee.testing import assert_conforms, assert_legal, play_out
from referee_battle_board import read_chart
from tests.battle_board.table import EXAMPLES, go, in_battle, offered, places, placing, prompt

NIGHT_ACTION = (EXAMPLES / "records" / "battle-board-night-action.game").read_text("utf-8")
OWN_CHART = read_chart(EXAMPLES / "battle-board" / "chart.csv")

ADMITS = {
    "scouts": {"PC", "AC", "BC"},
    "screen": {"AC", "PC", "DD"},
    "line": {"BB", "B", "BC", "AC", "PC", "DD"},
    "submarines": {"SUB"},
}


@pytest.mark.parametrize(
    "terms",
    [
        {},
        {"options": {"chart": "ask", "scale": "dif"}, "seats": ["Grand Fleet", "Hochseeflotte"]},
        {"options": {"chart": OWN_CHART, "world map": True}, "house_rules": ["abort-to-port"]},
    ],
    ids=["practice", "ask", "own"],
)
def test_the_game_conforms(terms):
    assert assert_conforms("battle-board", games=5, twins=4, **terms).finished == 5


@settings(max_examples=40)
@given(st.integers(0, 10**6), st.sampled_from(["practice", "ask"]))
def test_every_ship_is_in_exactly_one_place_and_nobody_is_asked_without_a_choice(seed, chart):
    match = referee.start("battle-board", options={"chart": chart}, chance=referee.Seeded(seed))
    rng, mustered, gone = Random(seed), {seat: [] for seat in match.seats}, set()
    while not match.outcome:
        seat = rng.choice(match.waiting)
        choices = match.choices(seat)
        assert choices.forms or len(offered(match, seat)) > 1
        assert f"{seat} may" not in prompt(match)
        assert f"{seat} must" not in prompt(match)
        assert "step" in prompt(match) or prompt(match).startswith("muster")
        for event in match.play(seat, match.random_action(seat, rng)):
            if type(event).__name__ == "Mustered":
                mustered[event.seat] += event.ships
        for side, (half, _) in zip(match.seats, match.scene("table").columns, strict=True):
            zones = [zone for zone in half.zones if not zone.title.endswith(" box")]
            assert sorted(p.name for z in zones for p in z.pieces) == sorted(mustered[side])
            for ship in match.view(None).public.forces[side].ships.values():
                assert ship.kind in ADMITS.get(ship.place, {ship.kind})
                if ship.place in ("repair pool", "sunk this turn", "locker"):
                    gone.add((side, ship.name))
                else:
                    assert (side, ship.name) not in gone
    assert "sunk this turn" not in {
        *places(match, "allied").values(),
        *places(match, "central").values(),
    }


def test_random_play_reaches_every_action_of_the_battle():
    played = set()
    for seed in range(60):
        match = referee.start("battle-board", options={"chart": "ask"}, chance=referee.Seeded(seed))
        assert play_out(match, Random(seed)).outcome.kind == "complete"
        played |= {move.action.split()[0] for move in match.record().moves}
    wanted = "scout rejoin avoid place fire hold shift chart target assign advance withdraw stay"
    assert played >= set(wanted.split())


def test_the_example_is_valid():
    (report,) = referee.check_text(NIGHT_ACTION)
    # Greif, a BB at 3, against one destroyer at 1.
    assert (report.status, report.scores) == ("valid", {"allied": 3, "central": 1})


def test_the_example_can_be_played_with_real_dice():
    record = referee.resume(NIGHT_ACTION).record()
    match = referee.start("battle-board", options=record.options, chance=referee.TableDice())
    for move in record.moves:
        match.play(move.seat, move.action)
        for outcome in move.chance:
            assert match.waiting == ()
            assert "search" in match.chance_request.why or "test of" in match.chance_request.why
            match.supply(outcome)
    assert match.record() == record


def test_a_combat_typed_by_hand_is_judged_line_by_line():
    record = """
        game: battle-board
        option: chart = ask
        allied: muster Resolute (BB, attack 8, defence 3)
        allied: muster 4 x Terrier (DD, attack 1, defence 8)
        allied: ready search 3
        central: muster Greif (BB, attack 8, defence 4)
        central: muster Adler (BB, attack 8, defence 4)
        central: ready search 4
        allied: initiate with Resolute
        chance: d10 2, d10 7
        allied: pass
        allied: place Resolute line
        allied: done
        central: done
        allied: fire line at line
        table: chart 1 sunk, 0 damaged, 2 abort
        allied: pass
        table: chart none
        allied: pass all
        central: assign sunk Greif
        chance: d10 9, d10 2
    """
    # The record stops before Adler's Abort tests, which other dice would go on to roll.
    match = referee.resume(record, chance=referee.TableDice())
    assert "Abort test of central's Adler" in str(match.chance_request)
    assert places(go(match, 5, 5), "central") == {"Greif": "repair pool", "Adler": "line"}
    (report,) = referee.check_text(record.replace("sunk Greif", "abort Greif"))
    assert [(p.line, p.rule) for p in report.problems] == [(21, "battle-board/worst-first")]


def test_a_house_rule_can_replace_what_the_base_game_supplies():
    tough = referee.HouseRule("tough", "A test fails only under the defence factor.")
    tough.adjusts("test-fails")(lambda answer, view, ship, box, roll: roll < ship.defence)
    match = in_battle("BB", "B", house_rules=[tough])
    assert (
        places(go(match, "table: chart 1 abort", "table: chart none", 5), "central")["B"] == "line"
    )


def test_a_waived_rule_is_gone_from_the_choices_and_the_effects_too():
    rule = referee.HouseRule("mixed", "Any ship stands anywhere.", waives="zone-classes")
    match = placing("CV", "B", house_rules=[rule])
    assert_legal(match, "allied", "place CV line")
    go(match, "allied: place CV line", "allied: done", "central: done")
    assert "9 factors against 1 ship" in prompt(match)


@pytest.mark.parametrize(
    "waived",
    [
        ("screened-ships", "line-fire", "screen-fire", "exchange-fire", "worst-first"),
        ("two-squadrons", "squadron-size", "scout-classes", "zone-classes", "flip-a-unit"),
        ("no-initiative", "avoided", "withdrawal", "no-ships-left"),
    ],
)
def test_the_game_conforms_with_rules_waived(waived):
    rule = referee.HouseRule("loose", "Fewer rules.", games="battle-board", waives=waived)
    assert assert_conforms(rule, games=2, twins=4).finished == 2
