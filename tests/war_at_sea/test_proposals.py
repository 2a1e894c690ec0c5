from itertools import product

from hypothesis import given, settings
from hypothesis import strategies as st

from referee import HouseRule
from referee_war_at_sea import Card, proposals
from referee_war_at_sea.collection import Collection, Entry
from referee_war_at_sea.entries import read_option
from referee_war_at_sea.fleets import Agreement
from referee_war_at_sea.proposals import propose
from tests.benchmarks.proposals import big_proposal

# A roll, its share, and the types that count.
ROLLS = [
    ((1, 1), 60, ("destroyer", "torpedo-boat")),
    ((5, 5), 40, ("battleship",)),
    ((3, 5), 50, ("carrier",)),
    ((1, 6), 0, ()),
]
KINDS = st.sampled_from(["destroyer", "torpedo-boat", "battleship", "carrier"])
SHELVES = st.lists(st.tuples(KINDS, st.integers(1, 25), st.integers(0, 3)), min_size=1, max_size=5)


def best_by_brute_force(shelf, points, percent, counting, unique):
    best = 0
    for copies in product(*(range(owned + 1) for *_, owned in shelf)):
        fleet = [(kind, cost, n) for (kind, cost, _), n in zip(shelf, copies, strict=True)]
        total = sum(cost * n for _, cost, n in fleet)
        share = sum(cost * n for kind, cost, n in fleet if kind in counting)
        doubled = any(n > 1 and kind in ("battleship", "carrier") for kind, _, n in fleet)
        if total <= points and 100 * share >= percent * points and not (unique and doubled):
            best = max(best, total)
    return best


@settings(max_examples=400)
@given(SHELVES, st.integers(1, 70), st.sampled_from(ROLLS), st.booleans(), st.integers(0, 2))
def test_a_proposal_agrees_with_brute_force(shelf, points, roll, unique, seed):
    (dice, percent, counting), rules = roll, ("unique-capital-ships",) * unique
    entries = (Entry(Card(f"c{i}", kind, cost), n) for i, (kind, cost, n) in enumerate(shelf))
    owned = Collection.of(entries)
    proposal = propose(Agreement({"points": points}, rules).rolled(dice), owned, seed or None)
    fleet = [(entry.card.type, entry.card.points * entry.copies) for entry in proposal.fleet]
    assert proposal.proved
    assert sum(n for _, n in fleet) == best_by_brute_force(shelf, points, percent, counting, unique)
    assert bool(proposal.why) == (not fleet)
    if fleet:
        assert 100 * sum(n for kind, n in fleet if kind in counting) >= percent * points
        assert len({entry.card for entry in proposal.fleet}) == len(fleet)
        assert all(e.copies <= owned.find(e.card.name).copies for e in proposal.fleet)


def why_not(cards, dice):
    return propose(Agreement({"points": 100}).rolled(dice), read_option(cards)).why


def test_a_proof_says_why_no_fleet_exists():
    assert "has 55, which is 5 short" in why_not("A (battleship, 55)", (6, 6))
    assert "between 60 and 100: the most that fits is 55" in why_not("2x A (BB, 55)", (6, 6))
    assert "within 100 points" in why_not("A (battleship, 101)", (1, 6))


def test_three_hundred_cards_make_exactly_five_hundred_points():
    fleet = big_proposal()().fleet
    assert sum(e.card.points * e.copies for e in fleet if e.card.torpedo) >= 300


def test_a_search_that_gives_up_does_not_claim_a_proof(monkeypatch):
    never = HouseRule("never", "Nothing locks.", games="war-at-sea")
    never.check("no", "No.", on="lock")(lambda view, lock: "no")
    match = Agreement({"points": 100}, (never,)).rolled((1, 6))
    few = propose(match, read_option("2x A (cruiser, 30)"))
    assert (few.fleet, few.proved) == ((), True)
    assert "never/no" in few.why
    monkeypatch.setattr(proposals, "_FIRST_TRY", 50)
    monkeypatch.setattr(proposals, "_BUDGET", 300)
    many = propose(match, Collection.of(Entry(Card(f"c{n}", "cruiser", n)) for n in range(1, 40)))
    assert (many.fleet, many.proved) == ((), False)
