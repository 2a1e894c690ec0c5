"""Sampled worlds, against what a seat saw and against real deals that look the same to it."""

from collections import Counter, deque
from random import Random

import pytest

import referee
from referee import Seeded
from referee.rules import Budget, Undecided
from referee.testing import play_out
from referee_naval_panic.voyages import NOT_YET, Crossing, draw_voyages
from tests.naval_panic.charts import FOUR, cards, drafting, play


def places(match):
    table = match.view("table")
    hands = {seat: table.private_of(seat) for seat in match.seats}
    waiting = {f"to {seat}": cards for seat, cards in table.secret.passed.items()}
    return {**hands, **waiting, "stock": table.secret.stock, "discards": table.secret.discards}


@pytest.mark.parametrize("seats", [None, FOUR])
def test_at_any_moment_a_world_has_the_whole_deck_and_looks_the_same(seats):
    match, rng = referee.start("naval-panic", seats=seats, chance=Seeded(3)), Random(3)
    for _ in range(5):
        play_out(match, rng, 45)
        for seat in (*match.seats, None):
            world = match.sample(seat, rng)
            assert world.view(seat) == match.view(seat)
            drawn, real = places(world), places(match)
            assert {p: len(drawn[p]) for p in drawn} == {p: len(real[p]) for p in real}
            assert set(Counter(card for held in drawn.values() for card in held).values()) == {4}
    assert play_out(world, rng).outcome
    assert world.sample(world.seats[0], rng).view("table") == world.view("table")


def test_passed_cards_wait_in_the_order_of_passing():
    match = drafting("nnmm", "uudd", then=cards("al"))
    play(match, "entente: draw; entente: pass merchant; entente: draw; entente: pass mine-layer")
    for seed in range(5):
        assert places(match.sample("entente", Random(seed)))["to central"] == tuple(cards("mn"))


def test_a_card_that_was_passed_on_is_never_in_the_stock_until_that_is_renewed():
    match, rng = drafting("mmmu", "nndd", then=cards("m")), Random(1)
    play(match, "entente: draw; entente: pass merchant; central: draw; central: pass destroyer")
    drawn = [places(match.sample("entente", rng)) for _ in range(100)]
    found = Counter(place for world in drawn for place in world if "merchant" in world[place])
    assert set(found) == {"entente", "central", "discards"}
    assert 10 < found["discards"] < 30


def test_a_world_is_found_however_long_a_seat_clings_to_its_cards():
    match = drafting("nmud", "llla").fork(Seeded(1))
    for _ in range(50):
        for seat in match.seats:
            kept = Counter(match.view(seat).private)
            match.play(seat, "draw")
            match.play(seat, f"pass {min(Counter(match.view(seat).private) - kept)}")
    for seat in match.seats:
        assert match.sample(seat, Random(1)).view(seat) == match.view(seat)
    with pytest.raises(Undecided, match="budget"):
        match.sample("entente", Random(1), budget=2000)


def dealt_and_passed(rng, hands, laps):
    """A draft in small: the seat passes `aba...`, and each hand after it one of two at random."""
    unseen = rng.sample("abc"[: hands + 1], hands + 1)
    held, stock, seen = [[card] for card in unseen[:hands]], deque(unseen[hands:]), ""
    for card in "aba"[:laps]:
        for hand in held:
            hand.append(card)
            card = hand.pop(rng.randrange(2))
        stock.append(card)
        seen += stock.popleft()
    return seen, "".join(hand[0] for hand in held) + stock[0]


def test_voyages_come_as_often_as_in_real_deals_that_look_the_same():
    rng = Random(1)
    deals = (dealt_and_passed(rng, 2, 3) for _ in range(30_000))
    real = Counter(rest for seen, rest in deals if seen == "bab")
    dealt, never = Crossing(-1, -1), Crossing(NOT_YET, NOT_YET)
    legs = [
        [Crossing(-1, -1, c) for c in "abc"]
        + [Crossing(t, t, c) for t, c in zip((0, 10, 20), "aba", strict=True)],
        [dealt] * 2 + [Crossing(t, t) for t in (1, 11, 21)] + [never],
        [dealt] + [Crossing(t, t + 2) for t in (2, 12, 22)] + [never] * 2,
        [Crossing(t, t, c) for t, c in zip((3, 13, 23), "bab", strict=True)] + [never] * 3,
    ]
    drawn = Counter()
    for _ in range(400):
        out = [voyage for voyage in draw_voyages(legs, rng, Budget(), 48) if voyage[-1] == never]
        drawn["".join(v[0].card for v in sorted(out, key=lambda v: -v.count(never)))] += 1
    assert set(drawn) == set(real)
    assert max(abs(drawn[rest] / 400 - real[rest] / real.total()) for rest in real) < 0.06
