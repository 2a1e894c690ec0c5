"""`battleship` beside OpenSpiel's C++, on the same games, with every check on."""

from random import Random

import referee
from referee.dice import pick
from referee.testing import play_out
from tests.benchmarks.matches import typed
from tests.benchmarks.timing import ratio, show
from tests.sea_battle.openspiel import load, translated

ROUNDS, GAMES = 25, 30
HOUSE_RULES = ["no-touching", "extra-shot", "shot-limit"]


def their_playout(game, rng):
    state = game.new_initial_state()
    while not state.is_terminal():
        state.apply_action(pick(rng, state.legal_actions()))
    return state.history()


def played(moves, **terms):
    match = referee.start("battleship", **terms)
    for seat, action in moves:
        match.play(seat, action)
    return match


def run():
    game, rng = load(), Random(1)
    # Every round has games of its own, so none has been seen before.
    theirs = [[their_playout(game, rng) for _ in range(GAMES)] for _ in range(ROUNDS)]
    ours = [[[translated(*ply) for ply in enumerate(each)] for each in games] for games in theirs]
    texts = ["".join(str(played(moves).record()) for moves in games) for games in ours]
    actions = sum(len(each) for games in theirs for each in games) / ROUNDS

    def apply(number):
        for history in theirs[number]:
            state = game.new_initial_state()
            for action in history:
                state.apply_action(action)

    def play(number):
        for moves in ours[number]:
            played(moves)

    def check(number):
        assert [report.status for report in referee.check_text(texts[number])] == ["valid"] * GAMES

    def their_playouts(number):
        for seed in range(GAMES):
            their_playout(game, Random(number * GAMES + seed))

    def our_playouts(number):
        for seed in range(GAMES):
            assert play_out(referee.start("battleship"), Random(number * GAMES + seed)).outcome

    for measure, baseline, job, least in [
        ("Typed play, against apply_action", apply, play, 3.5),
        ("Text to verdict, against apply_action", apply, check, 3.5),
        ("Random playouts, against OpenSpiel's", their_playouts, our_playouts, 3.5),
    ]:
        times, slow, fast = ratio(baseline, job, ROUNDS)
        note = f"({fast / actions * 1e6:.1f} against {slow / actions * 1e6:.1f} µs an action)"
        show(measure, times, "times", least=least, note=note)
    house_rules()


def house_rules():
    terms = {"house_rules": HOUSE_RULES, "options": {"shots": 100}}
    plain, ruled = (
        [typed(play_out(referee.start("battleship", **t), Random(n))) for n in range(GAMES)]
        for t in ({}, terms)
    )
    times, _, _ = ratio(
        lambda _: [played(moves).outcome for moves in plain],
        lambda _: [played(moves, **terms).outcome for moves in ruled],
        4 * ROUNDS,  # These rounds are short, and so the noisiest.
    )
    share = sum(map(len, ruled)) / sum(map(len, plain))
    note = f"({', '.join(HOUSE_RULES)})"
    show("Three house rules, against none, an action", times * share, least=0.7, note=note)
