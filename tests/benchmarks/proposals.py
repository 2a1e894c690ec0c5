"""A War at Sea proposal at full size: 300 cards with quantities, and 500 points."""

from random import Random

from referee.dice import pick
from referee_war_at_sea.cards import TYPES, Card
from referee_war_at_sea.collection import Collection, Entry
from referee_war_at_sea.fleets import Agreement
from referee_war_at_sea.proposals import propose


def big_proposal():
    """A callable that starts a match, rolls 60% torpedo and proposes a fleet."""
    rng = Random(6)
    cards = (
        Card(f"Card {n}", pick(rng, TYPES), pick(rng, range(3, 71)), torpedo=rng.random() < 0.3)
        for n in range(300)
    )
    collection = Collection.of(Entry(card, pick(rng, range(1, 5))) for card in cards)

    def run():
        proposal = propose(Agreement({"points": 500}).rolled((3, 3)), collection)
        assert sum(entry.card.points * entry.copies for entry in proposal.fleet) == 500
        return proposal

    return run
