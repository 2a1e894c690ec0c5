"""A game finds what its modules define, and its hooks give the rules of several `Rules`."""

from types import ModuleType

from attrs import evolve

from referee import hooks_for
from referee.rules import Rules
from tests import pig

SOURCE = """
from referee.rules import Event, Rolled, operation, question
from referee_broadside.questions import reach

@question("depth")
def depth(view): ...

@operation("dive")
def dive(step): ...

class Dived(Event): ...
class Helper: ...
def helper(): ...
also = depth
"""


def test_a_module_stands_for_what_it_defines_of_each_kind_and_not_for_what_it_imports():
    module = ModuleType("diving")
    exec(SOURCE, vars(module))
    (game,) = pig.referee_games()
    game = evolve(game, questions=module, operations=module, events=module)
    assert game.questions == (module.depth,)
    assert game.operations == (module.dive,)
    assert game.events == (module.Dived,)


def test_the_hooks_give_the_rules_of_all_the_collections_in_order():
    first, second = Rules(), Rules()
    for name, rules in ("a", first), ("b", second):
        rules.check(f"check-{name}", "", on="throw")(lambda view, action: None)
        rules.score(f"score-{name}", "")(lambda view, side: 0)
        rules.ending(f"end-{name}", "")(lambda view: None)
    _, *hooks = hooks_for(None, first, second)
    assert [[rule.id for rule in hook()] for hook in hooks] == [
        ["check-a", "check-b"],
        ["score-a", "score-b"],
        ["end-a", "end-b"],
    ]
