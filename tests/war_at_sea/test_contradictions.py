"""A card that is taken must be the collection's, in each fact that the collection knows."""

import pytest

from referee import Unreadable
from referee.testing import assert_breaks, assert_legal
from referee_war_at_sea import Card, Take
from tests.war_at_sea.matches import choosing

OWNED = """Ox (cruiser, 30); Haven (carrier, 12); Wolf (submarine, 11, torpedo)
Elk (cruiser, 20, nation Ruritania, year 1940)"""


@pytest.mark.parametrize(
    "take",
    [
        "take Elk (cruiser, 20, nation Ruritania)",
        "take Elk (cruiser, 20, nation RURITANIA)",
        "take Ox (cruiser, 30, nation Ruritania)",
        "take Ox (cruiser, 30, year 1940)",
        "take Wolf (submarine, 11)",
    ],
)
def test_a_fact_may_be_spelt_otherwise_left_out_or_unknown_to_the_collection(take):
    assert_legal(choosing(collection=OWNED), "axis", take)


@pytest.mark.parametrize(
    "take",
    [
        "take Elk (cruiser, 20, nation Elbonia)",
        "take Elk (cruiser, 20, year 1941)",
        "take Haven (carrier, 12, 3 squadrons)",
        # Only the notation fills in what is left out. This card would play without its torpedo.
        Take(Card("Wolf", "submarine", 11)),
    ],
)
def test_a_card_with_another_fact_is_refused(take):
    match = choosing(collection=OWNED)
    assert_breaks(match, "axis", take, "collection", code="contradicts-collection")


def test_a_name_alone_cannot_be_given_a_mark_that_the_collection_lacks():
    with pytest.raises(Unreadable) as raised:
        choosing(collection=OWNED).judge("axis", "take Haven (3 squadrons)")
    assert raised.value.code == "contradicts-collection"


@pytest.mark.parametrize(
    ("take", "nation", "year"),
    [
        ("Ox (cruiser, 30, nation Elbonia, year 1942)", "Elbonia", 1942),
        ("Elk (cruiser, 20, nation RURITANIA)", "Ruritania", 1940),
    ],
)
def test_the_card_has_the_collections_facts_and_any_others_that_were_given(take, nation, year):
    (card,) = choosing(take, collection=OWNED).view("axis").private.roster.cards
    assert (card.nation, card.year) == (nation, year)
