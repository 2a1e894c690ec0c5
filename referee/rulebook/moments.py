"""The moments at which house rules act, with the functions of each in their running order."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from copy import copy
from functools import partial
from typing import Any, Self

from attrs import evolve, frozen

from referee.discovery.loading import crash
from referee.errors import BadSetup, PluginError, crashes
from referee.faults import Fault, signature_of
from referee.rulebook.order import OPERATIONS
from referee.rulebook.terms import FoundRule, HouseRules, at_fault
from referee.rules.events import CORE_EVENTS, Event, event_name
from referee.rules.game import Game
from referee.rules.house import Change, HouseRule, changes_of
from referee.rules.questions import Published
from referee.rules.step import AnyStep, interject
from referee.rules.verbs import Verb
from referee.text import fold

ACTS = "opens", "before", "instead", "interrupts", "reacts"
"""The moments at which a function may change the position."""

_PLAIN = {
    "opens": ("opening", "step"),
    "draws": ("drawing", "view"),
    "samples": ("sampling", "world"),
}


@frozen(eq=False, repr=False)
class Owned:
    """A function, with the plugin that registered it and `what` part of that plugin it is.

    `owner` is the game or house rule that it is part of. `id` is what an outcome names as its rule
    if the function ends the game, and `target` is the question, operation, action or event that it
    is for.
    """

    run: Callable[..., Any]
    plugin: str
    what: str
    owner: str = ""
    id: str = ""
    target: Any = None

    def takes(self, /, *given: str, **named: object) -> bool:
        try:
            signature_of(self.run).bind(*given, **named)
        except TypeError:
            return False
        return True

    def must_take(self, /, *given: str, **named: object) -> Self:
        if not self.takes(*given, **named):
            problem = f"its function must take ({', '.join([*given, *named])})"
            raise PluginError(self.plugin, problem, self.what)
        return self

    def call(self, /, *given: Any, **named: Any) -> Any:
        try:
            return self.run(*given, **named)
        except crashes() as error:
            raise crash(self.plugin, error, self.what) from error

    def act(self, step: AnyStep, *given: Any) -> None:
        interject(step, self.call, step, *given)
        credit(step, self.id)


def react(reactions: Iterable[Owned], step: AnyStep, event: Event) -> None:
    for reaction in reactions:
        if isinstance(event, reaction.target):
            reaction.act(step, event)


def credit(step: AnyStep, rule: str) -> None:
    """A function that ends the game by itself stands in for the end condition."""
    if step.outcome is not None and step.outcome.rule is None:
        step.outcome = evolve(step.outcome, rule=rule)


class Moments:
    """`at[how]` lists the functions for one moment, by the name of its decorator."""

    def __init__(
        self,
        game: Game,
        house_rules: HouseRules,
        verb_of: Callable[[Any, str], Verb],
    ) -> None:
        self.questions = _by_name(game.questions, "question")
        self.operations = _by_name(
            (*(OPERATIONS if game.turns else ()), *game.operations), "operation"
        )
        self.at: dict[str, list[Owned]] = defaultdict(list)
        self._game, self._house_rules, self._verb_of = game, house_rules, verb_of
        changes = [(c, found) for found in house_rules for c in changes_of(found[0], Change)]
        _refuse_clashes(changes)
        for change, found in sorted(changes, key=lambda each: each[0].order):
            if change.how != "replaces":
                try:
                    self.at[change.how].append(self._owned(change, *found))
                except BadSetup as error:
                    raise at_fault(error.fault, "RULE {}", found) from None

    def _owned(self, change: Change, rule: HouseRule, plugin: str) -> Owned:
        how, target = change.how, change.target

        def owned(doing: str, name: str, target: Any = None) -> Owned:
            what, id = f"{rule.name}, {doing}", f"{rule.name}/{name}"
            return Owned(change.run, plugin, what, rule.name, id, target)

        if how in _PLAIN:
            doing, given = _PLAIN[how]
            return owned(doing, doing).must_take(given)
        if how == "before":
            verb = self._verb_of(target, rule.name)
            return owned(f"before {verb.name}", verb.name, verb.action).must_take("step", "action")
        if how == "adjusts":
            asked = _known(self.questions, target, "adjusts an {}", "question")
            return _taking(owned(f"adjusting {target}", target, asked), "answer", asked)
        if how == "instead":
            asked = _known(self.operations, target, "acts instead of an {}", "operation")
            return _taking(owned(f"instead of {target}", target, asked), "usual", asked)
        if isinstance(target, str):
            target = _known(self._events_for(rule), target, "reacts to an {}", "event")
        name = event_name(target)
        return owned(f"reacting to {name}", name, target).must_take("step", "event")

    def _events_for(self, rule: HouseRule) -> dict[str, type[Event]]:
        """Of events with one name, a rule means its own, or else that of a rule which it needs."""
        others = [each for each, _ in self._house_rules]
        needed = [each for each in others if fold(each.name) in map(fold, rule.needs)]
        events = [event for other in others for event in other.events]
        events += [*CORE_EVENTS, *self._game.events]
        events += [event for owner in (*needed, rule) for event in owner.events]
        return {event_name(event): event for event in events}

    def changed(self, change: Callable[[str, Owned], Owned | None]) -> "Moments":
        """A copy with each function changed, or left out where that gives None."""
        twin = copy(self)
        twin.at = defaultdict(list)
        for how, functions in self.at.items():
            twin.at[how] += filter(None, (change(how, each) for each in functions))
        return twin


def _by_name(functions: Iterable[Callable[..., Any]], kind: str) -> dict[str, Published]:
    return {each.name: each for each in (getattr(function, kind) for function in functions)}


def _known(known: dict[str, Any], name: str, sentence: str, what: str) -> Any:
    if name not in known:
        raise BadSetup(Fault.unknown(what, name, known).within(sentence))
    return known[name]


def _taking(function: Owned, first: str, asked: Published) -> Owned:
    parameters = asked.signature.parameters.values()
    named = {p.name: None for p in parameters if p.kind == p.KEYWORD_ONLY}
    needed = [p.name for p in parameters if p.default is p.empty]
    takes_all = named or function.takes(first, *asked.signature.parameters)
    # An operation may gain optional arguments, which a stand-in need not know of.
    if first == "usual" and not takes_all and function.takes(first, *needed):
        return evolve(function, run=partial(_with_fewer, function.run, len(needed)))
    return function.must_take(first, *(p.name for p in parameters if p.name not in named), **named)


def _with_fewer(run: Callable[..., Any], known: int, usual: Callable[..., Any], *given: Any) -> Any:
    return run(lambda *own: usual(*own, *given[len(own) :]), *given[:known])


def _refuse_clashes(changes: list[tuple[Change, FoundRule]]) -> None:
    """Whichever of two stand-ins runs first may leave the other out, so a name must not decide."""
    first: dict[tuple[str, int], FoundRule] = {}
    for change, found in changes:
        if change.how != "instead":
            continue
        other = first.setdefault((change.target, change.order), found)
        if other is not found:
            problem = "both act instead of {operation}; to stack them, give one another order="
            fault = Fault("instead-clash", problem, operation=change.target)
            raise at_fault(fault, "OTHER and RULE {}", found, other)
