"""Step 8 repeats steps 1 to 5, and any light ship takes part in step 5."""

from pathlib import Path
from random import Random

import pytest
from click.testing import CliRunner

import referee
from referee.cli import main
from referee.testing import assert_breaks
from tests.battle_board.table import (
    fired,
    force,
    go,
    in_battle,
    phase,
    places,
    placing,
    quietly,
    searching,
    ships,
)

STAY = "allied: stay", "central: stay"
DONE = "allied: done", "central: done"
FIRST_READINGS = {"scouts": "once", "placement": "once", "line torpedoes": "no"}


def record(name):
    return (Path(__file__).parent / f"{name}.game").read_text(encoding="utf-8")


def report(text):
    (only,) = referee.check_text(text)
    return only


@pytest.mark.parametrize(
    ("name", "option"),
    [
        ("scouts-each-round", "scouts = once"),
        ("placement-each-round", "placement = once"),
        ("line-torpedoes", "line torpedoes = no"),
    ],
)
def test_what_the_sheet_allows_is_refused_only_by_an_option_or_an_earlier_revision(name, option):
    text = record(name)
    assert report(text).status == "valid"
    for line in (f"option: {option}", "revisions: battle-board 2"):
        changed = text.replace("\n", f"\n{line}\n", 1)
        assert report(changed).status == "illegal"
        assert report(changed.rstrip().rpartition("\n")[0] + "\n").status == "valid"


def second_search(allied, central):
    match = go(searching(allied, central), "allied: search", 1, 1, *DONE)
    return go(quietly(match, "abort"), *STAY)


def test_later_scouts_help_that_search_sit_out_its_round_and_join_after_the_next():
    match = go(second_search("BB BC PC", "B"), "allied: scout BC, PC", 5, 5)
    assert_breaks(match, "allied", "place PC screen", "one-place")
    assert fired(go(match, *DONE))[-1] == ("allied", "line", "line", "surface", 20, 1)
    go(quietly(match, "abort"), *STAY, 5, 5)
    assert places(match, "allied") == {"BB": "line", "BC": "line", "PC": "screen"}
    assert force(match, "allied").squadrons == 0


def test_later_scouts_may_rejoin_for_surprise_points():
    match = go(second_search("BB BC PC", "B"), "allied: scout BC, PC", 1, 5, "allied: rejoin")
    assert places(match, "allied") == {"BB": "line", "BC": "line", "PC": "screen"}


def test_a_squadron_that_is_out_joins_while_a_new_one_stays_out():
    match = go(searching("BB PC1 PC2 AC1 AC2", "B"), "allied: scout PC1, PC2", "allied: search")
    go(quietly(go(match, 1, 1, *DONE), "abort"), *STAY)
    assert_breaks(match, "allied", "scout PC1, AC1", "one-place")
    go(match, "allied: scout AC1, AC2", 7, 7)
    assert [ship.name for ship in force(match, "allied").at("scouts")] == ["AC1", "AC2"]
    assert (places(match, "allied")["PC1"], force(match, "allied").squadrons) == ("screen", 1)


def test_a_ship_that_is_not_placed_again_keeps_its_zone_and_the_rest_is_secret():
    match = go(placing("BB1 BB2 BB3", "BB"), "allied: place BB2, BB3 screened", *DONE)
    go(quietly(match, "abort"), *STAY, 1, 1)
    before = match.view("central")
    go(match, "allied: place BB3 line")
    assert referee.to_data(match.view("central")) == referee.to_data(before)
    assert places(go(match, *DONE), "allied") == {"BB1": "line", "BB2": "screened", "BB3": "line"}


def test_an_earlier_placement_does_not_take_an_advanced_ship_back():
    match = go(placing("BB DD", "B"), "allied: place DD screen", *DONE)
    go(quietly(match, "abort"), *STAY, 1, 1, *DONE, "allied: advance DD")
    go(quietly(match, "abort"), *STAY, 1, 1, *DONE)
    assert places(match, "allied")["DD"] == "line"


def test_a_sampled_placement_may_leave_an_advanced_ship_in_the_line():
    match = go(quietly(in_battle("BB DD", "B"), "abort"), *STAY, 1, 1, *DONE, "allied: advance DD")
    go(quietly(match, "abort"), *STAY, 1, 1, "allied: done")
    worlds = [go(match.sample("central", Random(seed)), "central: done") for seed in range(20)]
    assert {places(world, "allied")["DD"] for world in worlds} == {"line", "screen", "screened"}


def test_screened_light_ships_join_a_paid_torpedo_attack_but_not_a_free_one():
    match = go(placing("AC DD", "B!", surprise=4), "allied: place AC screened", *DONE)
    free = go(match.fork(referee.TableDice()), "central: hold", "allied: fire screen at line")
    go(free, "table: chart none", "allied: fire torpedoes at line")
    go(match, "central: hold", "allied: hold", "allied: fire torpedoes at line")
    assert (fired(free)[-1][4], fired(match)[-1][4]) == (1, 8)


def zones_and_losses(match):
    return match.view(None).public.forces, match.outcome


@pytest.mark.parametrize("chart", ["ask", "practice"])
def test_a_record_without_the_later_moves_keeps_the_zones_and_stays_valid(chart):
    """Games under the first readings have none of these moves, so they are such records."""
    fleet = ships("BB1 BB2 BC AC1 AC2 PC1 PC2 DD1 DD2 convoy")
    options = {"chart": chart, "allied forces": fleet, "central forces": fleet, **FIRST_READINGS}
    later = 0
    for seed in range(12):
        match = referee.start("battle-board", options=options, chance=referee.Seeded(seed))
        rng = Random(seed)
        while not match.outcome:
            match.play(seat := match.waiting[0], match.random_action(seat, rng))
        lines = str(match.record()).splitlines(keepends=True)
        text = "".join(line for line in lines if not line.endswith("= once\n"))
        resumed = referee.resume(text)
        assert resumed.view(None).options["placement"] == "every round"
        assert zones_and_losses(resumed) == zones_and_losses(match)
        assert zones_and_losses(referee.resume(str(resumed.record()))) == zones_and_losses(match)
        later += len(resumed.record().moves) > len(match.record().moves)
    assert later > 3


@pytest.mark.parametrize(
    ("more", "rule"),
    [
        ("chance: d10 3, d10 3\nallied: search\ncentral: search\ntable: chart none", None),
        ("central: search\nchance: d10 3, d10 3\nallied: done\ntable: chart none", None),
        ("chance: d10 3, d10 3\nallied: fire line at line\ntable: chart none", None),
        ("chance: d10 3, d10 3\nallied: place bba screen", "battle-board/zone-classes"),
        ("allied: scout pc1a", "battle-board/squadron-size"),
        ("table: chart none", "core/chance"),
    ],
)
def test_a_record_may_write_some_of_the_moves_and_keeps_its_own_faults(more, rule):
    text = record("scouts-each-round").replace("allied: scout pc1a, pc2a", more)
    assert [problem.rule for problem in report(text).problems] == [rule] * bool(rule)


def test_a_live_match_implies_nothing():
    match = go(quietly(in_battle("BB", "B"), "abort"), *STAY, 1, 1)
    assert not match.judge("table", "chart none")
    assert phase(match) == "placement"


def test_such_a_record_is_shown_and_played_on(tmp_path):
    (path := tmp_path / "typed.game").write_text(record("line-torpedoes"), encoding="utf-8")
    shown = CliRunner().invoke(main, ["show", str(path)])
    assert (shown.exit_code, "round 2, step 5" in shown.stdout) == (0, True)
    with referee.reopen(path, chance=referee.TableDice()) as match:
        go(match, "table: chart none", "allied: withdraw")
        while phase(match) != "placement" or len(match.waiting) < 2:
            match.undo(force=True)
            saved = referee.resume(path.read_text(encoding="utf-8"))
            assert saved.record().moves == match.record().moves


def test_a_take_back_writes_out_the_implied_moves_that_stay(tmp_path):
    more = "chance: d10 3, d10 3\ntable: chart none"
    text = record("scouts-each-round").replace("allied: scout pc1a, pc2a", more)
    (path := tmp_path / "typed.game").write_text(text, encoding="utf-8")
    with referee.reopen(path, chance=referee.TableDice()) as match:
        match.undo()
    ending = "allied: search\nchance: d10 3, d10 3\nallied: done\ncentral: done\n"
    assert path.read_text(encoding="utf-8").endswith(ending)


@pytest.mark.parametrize(
    ("last", "status"),
    [
        ("allied: stay", "valid"),
        ("allied: hold\nallied: stay", "valid"),
        ("allied: fire line at line", "illegal"),
        ("central: fire torpedoes at line", "illegal"),
    ],
)
def test_a_record_may_pass_over_torpedoes_that_only_the_line_could_launch(last, status):
    text = record("line-torpedoes").replace("allied: fire torpedoes at line", last)
    assert report(text).status == status


def test_a_record_must_say_whether_a_screen_launches_its_torpedoes():
    text = record("line-torpedoes").partition("central: stay")[0]
    assert report(text).status == "valid"
    launches = text.replace("allied: hold\ntable: chart none\nallied: stay", "allied: stay")
    assert report(launches).status == "illegal"


@pytest.mark.parametrize(
    ("more", "rule"),
    [("central: scout pc1c, pc2c", None), ("central: scout pc1c", "battle-board/squadron-size")],
)
def test_the_second_side_may_scout_though_the_first_sides_search_is_left_out(more, rule):
    cruisers = "".join(f"central: muster pc{n}c (PC, attack 2, defence 5)\n" for n in (1, 2))
    text = record("scouts-each-round").replace("central: ready", f"{cruisers}central: ready")
    text = text.replace("allied: search\n", "allied: search\ncentral: search\n")
    text = text.replace("allied: scout pc1a, pc2a", more)
    assert [problem.rule for problem in report(text).problems] == [rule] * bool(rule)
