import os
import re
from functools import partial
from random import Random

import pytest
from hypothesis import find, settings

import referee
from referee.grid import Grid
from referee.probe.engines import InPython
from referee.probe.prober import Prober
from referee.rulebook.assembly import rulebook_for
from referee.testing import assert_agrees, strategies
from tests import pig
from tests.probe.engines import FLEET, Battleship, OwnFleet, Pig, WholeFleets
from tests.testing.leaks import GAMES

SMALL = {"width": 6, "height": 6, "fleet": "cruiser 3, submarine 3, destroyer 2"}
SEEDS = range(int(os.environ.get("PROBE_SEEDS", 2)))

# Each fault, with its finding's kind and rule, and the most moves that its record needs.
PLANTED = {
    "wraps": ("accepted", "battleship/on-the-field", 7),
    "wide": ("accepted", "battleship/on-the-field", 7),
    "index-error": ("crash", "battleship/on-the-field", 7),
    "twice": ("accepted", "battleship/ship-in-fleet", 2),
    "any-length": ("accepted", "battleship/ship-length", 1),
    "diagonal": ("accepted", "battleship/ship-shape", 1),
    "overlap": ("accepted", "battleship/no-overlap", 2),
    "salvo": ("accepted", "battleship/salvo-size", 8),
    "repeats-hits": ("accepted", "battleship/fresh-target", 10),
    "any-turn": ("accepted", "core/turn", 7),
    "plays-on": ("accepted", "core/game-over", 23),
    "ghosts": ("trace", "battleship/no-overlap", 9),
    "marks-first": ("trace", "core/turn", 10),
    "loses-turn": ("trace", "battleship/fresh-target", 11),
    "corner": ("refused", "probe/legal-move", 8),
    "never-sunk": ("answer", "core/answer", 12),
    "sinking-crash": ("crash", "probe/no-crash", 12),
    "early": ("ended-early", "core/result", 18),
    "endless": ("not-ended", "core/result", 22),
}


def probe(engine, seed=0, games=2, skip=(), game="battleship", **terms):
    book = rulebook_for(game, **(terms or {"options": SMALL}))
    prober = Prober(book, seed, skip)
    summary = prober.run(InPython(engine), games)
    return list(prober.findings.values()), summary


def problems(finding, **terms):
    [report] = referee.check_text(str(finding.record), **terms)
    return [problem.rule for problem in report.problems]


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("fault", PLANTED)
def test_a_planted_fault_is_found_under_its_rule_with_a_short_record(fault, seed):
    kind, rule, most = PLANTED[fault]
    findings, _ = probe(partial(Battleship, fault), seed, games=3 if fault == "corner" else 1)
    assert {(finding.kind, finding.rule) for finding in findings} == {(kind, rule)}
    for finding in findings:
        assert len(finding.record.moves) <= most
        if kind == "trace":
            assert {move.rule for move in finding.record.moves if move.refused} == {rule}
        else:
            assert problems(finding) == ([] if rule.startswith("probe/") else [rule])


def test_one_fault_does_not_hide_the_others():
    faults = "wraps", "any-length", "ghosts", "any-turn", "never-sunk", "corner", "plays-on"
    findings, _ = probe(partial(Battleship, *faults), games=2)
    assert {(f.kind, f.rule) for f in findings} >= {PLANTED[fault][:2] for fault in faults}


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(
    "engine",
    [
        Battleship,
        WholeFleets,
        partial(OwnFleet, Random(1)),
        partial(Battleship, words={"miss": "Miss.", "hit": "Hit!", "sunk": "You sank my {}\n"}),
        partial(Battleship, words={"miss": "мимо", "hit": "ранил", "sunk": "убил"}),
    ],
)
def test_a_right_engine_gets_no_finding(engine, seed):
    findings, summary = probe(engine, seed, games=1)
    assert (findings, summary.finished, summary.not_expressible) == ([], 1, [])
    assert summary.never_tried == (["battleship/ship-in-fleet"] if engine is WholeFleets else [])


@pytest.mark.parametrize("fault", ["wraps", "any-length", "diagonal", "overlap"])
def test_a_bad_piece_is_found_in_a_whole_fleet(fault):
    findings, _ = probe(partial(WholeFleets, fault), games=1)
    assert {(finding.kind, finding.rule) for finding in findings} == {PLANTED[fault][:2]}
    assert all(problems(finding)[0] == finding.rule for finding in findings)


def test_an_engine_s_own_opening_is_judged():
    [finding], _ = probe(partial(OwnFleet, Random(1), "overlap"))
    assert [finding.rule] == problems(finding) == ["battleship/no-overlap"]


def test_an_opening_that_changes_makes_no_wrong_answer_a_trace():
    findings, _ = probe(partial(OwnFleet, Random(1), "never-sunk"), games=1)
    assert [(finding.kind, *problems(finding)) for finding in findings] == [
        ("answer", "core/answer")
    ]


def test_a_house_rule_is_probed_too():
    [finding], _ = probe(Battleship, games=1, options=SMALL, house_rules=["no-touching"])
    assert (finding.rule, len(finding.record.moves)) == ("no-touching/keep-apart", 2)


def test_a_skipped_rule_is_left_alone_and_named():
    findings, summary = probe(partial(Battleship, "wraps"), games=1, skip=["on-the-field"])
    assert (findings, summary.skipped) == ([], ["battleship/on-the-field"])


def test_an_opening_that_breaks_a_skipped_rule_is_named():
    said = "opening has 'blue: place submarine .*', which breaks the skipped rule .*/no-overlap"
    with pytest.raises(referee.RefereeError, match=said):
        probe(partial(OwnFleet, Random(1), "overlap"), skip=["no-overlap"])
    faults = iter([["overlap"]])
    _, summary = probe(lambda: OwnFleet(Random(1), *next(faults, [])), skip=["no-overlap"])
    assert summary.finished == 1
    assert re.match(f"1 game left out: .*{said}", list(summary.lines())[-1])


def test_a_default_run_places_on_and_fires_at_every_cell_of_the_border():
    reached = {"across": set(), "down": set(), "fire": set()}

    class Noting(Battleship):
        def play(self, seat, action):
            said, xy = super().play(seat, action), action["xy"]
            way = "fire" if said else "across" if xy[0][1] == xy[1][1] else "down"
            reached[way].update(map(tuple, xy))
            return said

    assert probe(partial(Noting, fleet=FLEET, size=10), games=None, options={})[0] == []
    border = {(x, y) for x in range(10) for y in range(10) if {x, y} & {0, 9}}
    assert [border - cells for cells in reached.values()] == [set()] * 3


def test_a_near_miss_reaches_a_check_on_the_seats_own_secrets():
    terms = {"plugins": [GAMES / "patrol.py"]}

    class Unmoored(Mirror):
        def play(self, seat, action):
            broken = [each.rule for each in self.match.judge(seat, action["text"]).violations]
            return broken == ["patrol/moored"] or super().play(seat, action)

    findings, _ = probe(partial(Unmoored, "patrol", **terms), games=1, game="patrol", **terms)
    assert [(finding.kind, finding.rule) for finding in findings] == [("accepted", "patrol/moored")]


def test_the_summary_names_what_could_not_be_compared():
    class Terse(Battleship):
        over = None

        def fire(self, seat, xy):
            return bool(super().fire(seat, xy)) if len(xy) == 1 else NotImplemented

    findings, summary = probe(Terse, games=1)
    assert (findings, summary.not_expressible) == ([], ["battleship/salvo-size"])
    assert summary.never_tried == ["battleship/fleet-sunk", "core/answer", "core/result"]


@pytest.mark.parametrize(
    ("faults", "rules"),
    [((), []), (("four-dice",), ["pig/dice-limit"]), (("drops-a-die",), ["core/result"])],
)
def test_an_engine_with_dice_is_told_the_rolls(faults, rules):
    findings, _ = probe(partial(Pig, *faults), game="pig", plugins=[pig])
    assert [finding.rule for finding in findings] == rules
    assert [problems(finding, plugins=[pig]) for finding in findings] == [[r] for r in rules]


class Mirror:
    """The referee as an engine, which is right in any game."""

    def __init__(self, game, **terms):
        self.match = referee.start(game, chance=referee.TableDice(), **terms)
        self.dealt = False

    def play(self, seat, action):
        for outcome in () if self.dealt else action.get("setup_chance", ()):
            self.match.supply(outcome)
        self.dealt = True
        if not self.match.judge(seat, action["text"]):
            return False
        self.match.play(seat, action["text"])
        for outcome in action["chance"]:
            self.match.supply(outcome)
        return None

    def over(self):
        return self.match.outcome is not None


@pytest.mark.parametrize("game", ["sea-battle", "broadside"])
def test_near_misses_are_made_for_any_game(game):
    findings, summary = probe(partial(Mirror, game), games=1, game=game, options={})
    assert (findings, summary.finished) == ([], 1)
    assert summary.near_misses > summary.moves


def test_one_line_in_a_test_fails_with_the_finding_and_its_record():
    assert_agrees("battleship", Battleship, options=SMALL, games=1)
    with pytest.raises(AssertionError, match=r"core/turn: the engine accepted(.|\n)*blue: fire"):
        assert_agrees("battleship", partial(Battleship, "any-turn"), options=SMALL, games=1)


def test_openspiel_gets_no_finding():
    if not os.environ.get("NOTHING_MISSING"):
        pytest.importorskip("pyspiel", reason="OpenSpiel is not installed; run `make openspiel`")
    from tests.probe.openspiel import Engine

    findings, summary = probe(Engine, games=1, options={})
    assert (findings, summary.finished, summary.never_tried) == ([], 1, [])
    assert "battleship/no-overlap" not in summary.not_expressible


def test_the_cell_strategy_reaches_past_the_top_and_the_left():
    cells, quick = strategies.cells(Grid(3, 3), margin=2), settings(database=None, derandomize=True)
    assert find(cells, lambda cell: max(cell) < 0, settings=quick) == (-1, -1)
