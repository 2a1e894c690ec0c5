import pickle
import threading

import attrs
import pytest

from referee.frozen import FrozenMap, Log, quick
from referee.rules import Event


@quick
@attrs.frozen
class Shot:
    column: int
    row: int
    _note: str = "none"


def test_quick_makes_no_second_class():
    seen = []

    class Watched(Event):
        __slots__ = ()

        def __init_subclass__(cls):
            seen.append(cls)

    @attrs.frozen
    class Splash(Watched):
        column: int
        row: int
        depth: int

    # attrs makes the class once more, to give it slots.
    assert seen[1:] == [Splash]
    assert Splash.__subclasses__() == Shot.__subclasses__() == []


def test_a_quick_class_behaves_as_any_frozen_one():
    shot = Shot(1, row=2)
    assert attrs.astuple(shot) == (1, 2, "none")
    assert pickle.loads(pickle.dumps(shot)) == shot != attrs.evolve(shot, note="hit")
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        shot.row = 3


def test_quick_keeps_validators():
    @quick
    @attrs.frozen
    class Checked:
        column: int
        row: int
        depth: int = attrs.field(default=0, validator=attrs.validators.ge(0))

    with pytest.raises(ValueError, match="depth"):
        Checked(1, 2, depth=-1)


def test_a_quick_class_is_not_made_quick_again():
    init = Shot.__init__
    assert quick(Shot).__init__ is init


def test_a_class_can_be_quick_though_its_base_has_no_init():
    @attrs.frozen(init=False)
    class Located:
        column: int
        row: int

    @attrs.frozen
    class Wreck(Located):
        depth: int

    usual = Wreck.__init__
    assert quick(Wreck).__init__ is not usual
    assert attrs.astuple(Wreck(1, 2, 3)) == (1, 2, 3)


@attrs.frozen
class Mine:
    column: int
    row: int
    _note: str = "none"

    def __attrs_post_init__(self):
        if self.row < 0:
            raise ValueError(f"a {type(self).__name__} in row {self.row}")


def test_a_changed_map_keeps_its_order_and_leaves_the_first_alone():
    first = FrozenMap(a=1, b=2)
    assert list(first.set("a", 3).set("c", 4).items()) == [("a", 3), ("b", 2), ("c", 4)]
    assert first == {"a": 1, "b": 2}


def test_a_log_of_a_million_entries_is_freed_on_a_small_stack():
    logs = [Log(range(1_000_000)).add("end")]
    assert (logs[0].last, len(logs[0])) == ("end", 1_000_001)
    usual = threading.stack_size(1 << 21)
    try:
        freeing = threading.Thread(target=logs.clear)
        freeing.start()
        freeing.join()
    finally:
        threading.stack_size(usual)
    assert not logs
