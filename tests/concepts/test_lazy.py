"""What compiles on first use does just what attrs and re do at once."""

import pickle
import re
from collections.abc import Hashable

import attrs
import pytest

from referee import lazy


def ships(decorate):
    @decorate
    class Ship:
        name: str = attrs.field(eq=str.lower)
        _size: int = attrs.field(repr=hex)
        note: str = attrs.field(default="", eq=False, repr=False)

    return [
        Ship(name="Ajax", size=10),
        Ship(name="AJAX", size=10, note="b"),
        Ship(name="a", size=2),
    ]


def behaviour(first, same, other):
    alike = type("Subclass", (type(first),), {})(name="Ajax", size=10)
    hashes = isinstance(first, Hashable) and hash(first) == hash(same)
    printed = re.sub("0x[0-9a-f]{6,}", "", repr(first))
    return first != same, first == same, first == other, first == alike, first == 1, hashes, printed


@pytest.mark.parametrize("name", ["frozen", "define"])
@pytest.mark.parametrize(
    "settings",
    [{}, {"eq": False}, {"eq": None}, {"repr": False}, {"kw_only": True}, {"unsafe_hash": True}],
)
def test_a_class_behaves_as_attrs_would_make_it_at_first_and_later(name, settings):
    ours, theirs = (ships(getattr(home, name)(**settings)) for home in (lazy, attrs))
    assert behaviour(*ours) == behaviour(*ours) == behaviour(*theirs)


@lazy.frozen
class Buoy:
    colour: str

    def __repr__(self):
        return "a buoy"


@lazy.frozen
class Light:
    colour: str


def test_a_class_keeps_its_own_methods_and_stays_frozen():
    assert (repr(Buoy("red")), Buoy("red")) == ("a buoy", Buoy("red"))
    assert {pickle.loads(pickle.dumps(Light("red")))} == {Light("red")}
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        Light("red").colour = "green"


def test_a_pattern_is_compiled_only_on_use():
    broken = lazy.pattern("(")
    with pytest.raises(re.error):
        broken.search("")
    assert lazy.pattern("b+", re.IGNORECASE).match("aBBc", 1)[0] == "BB"
