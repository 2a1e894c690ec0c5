"""The options of a game and its house rules: whose each is, and its value.

A name may have several owners, since a game can gain an option that a house rule has already.
Each is then known by its full name, `OWNER/NAME`. The bare name means to players the house rule's,
as it always has, and to each owner's code its own.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from attrs import evolve, frozen

from referee.discovery.loading import crash
from referee.errors import BadSetup, Unreadable, crashes
from referee.faults import Fault
from referee.frozen import FrozenMap
from referee.rulebook.terms import FoundRule, HouseRules, at_fault
from referee.rules.game import Game
from referee.rules.options import DataText, Option, as_text
from referee.text import control_in, fold


@frozen(eq=False, repr=False)
class _Declared:
    """An option as its `owner` wrote it. `distance` grows from the game to a stranger's rule."""

    option: Option
    owner: str
    plugin: str
    distance: int

    @property
    def full_name(self) -> str:
        return f"{self.owner}/{self.option.name}"


class Options:
    def __init__(
        self, game: Game, plugin: str, house_rules: HouseRules, seats: tuple[str, ...]
    ) -> None:
        self._game, self._house_rules, self._seats = game.name, house_rules, seats
        self._all = [_Declared(option, game.name, plugin, 0) for option in game.options]
        for rule, source in house_rules:
            distance = 1 if source == plugin else 2
            self._all += [_Declared(option, rule.name, source, distance) for option in rule.options]
        self._namesakes: dict[str, list[_Declared]] = {}
        for each in sorted(self._all, key=lambda each: each.distance):
            self._namesakes.setdefault(fold(each.option.name), []).append(each)
        self._values: dict[_Declared, Any] = {}
        self.given: dict[str, str] = {}
        self.written: dict[str, str] = {}
        self.left_out: dict[str, str] = {}

    def _name(self, each: _Declared) -> str:
        is_shared = len(self._namesakes[fold(each.option.name)]) > 1
        return each.full_name if is_shared else each.option.name

    @property
    def declared(self) -> tuple[Option, ...]:
        """Each option, under the name that records give it."""
        return tuple(evolve(each.option, name=self._name(each)) for each in self._all)

    def _matching(self, name: str, asker: str | None) -> list[_Declared]:
        """What a name may mean to an owner's code, or without an `asker` to players."""
        if not (namesakes := self._namesakes.get(fold(name))):
            return [each for each in self._all if fold(each.full_name) == fold(name)]
        if asker is None:
            return [each for each in namesakes if each.distance == namesakes[-1].distance]
        needs = [fold(n) for rule, _ in self._house_rules if rule.name == asker for n in rule.needs]
        return [min(namesakes, key=lambda o: (o.owner != asker, fold(o.owner) not in needs))]

    def __contains__(self, name: str) -> bool:
        return bool(self._matching(name, None))

    def _find(self, name: str, asker: str | None = None) -> _Declared:
        if not (found := self._matching(name, asker)):
            raise BadSetup(Fault.unknown("option", name, map(self._name, self._all)), name)
        if len(found) > 1:
            problem = "several house rules have the option {option}; write {names:or}"
            names = [each.full_name for each in found]
            raise BadSetup(problem, name, code="option-clash", option=name, names=names)
        return found[0]

    def values_for(self, owner: str) -> FrozenMap[str, Any]:
        """What `view.options` is to the code of a game or a house rule."""
        bare = {o.option.name: self._values[self._find(o.option.name, owner)] for o in self._all}
        return FrozenMap(bare | {self._name(each): self._values[each] for each in self._all})

    def values_by_owner(self) -> dict[str, FrozenMap[str, Any]]:
        """`values_for` every owner, or nothing if no name is shared and so all see the same."""
        owners = self._game, *(rule.name for rule, _ in self._house_rules)
        shared = len(self._namesakes) < len(self._all)
        return {owner: self.values_for(owner) for owner in owners} if shared else {}

    def _read(self, each: _Declared, text: str) -> Any:
        option, name = each.option, self._name(each)
        try:
            if option.content is None:
                return option.read(text)
            added = (thing for rule, _ in self._house_rules for thing in rule.adds)
            return option.read(text, tuple(a for a in added if isinstance(a, option.content)))
        except Unreadable as error:
            if not option.seats:
                raise bad_value(name, error.fault) from None
        except crashes() as error:
            raise crash(each.plugin, error, f"option {name}") from error
        for seat in self._seats:
            if fold(seat) == fold(text):
                return seat
        known = [*option.values.split(", ")[:-1], *self._seats]
        raise bad_value(name, Fault.unknown("value", text, known))

    def choose(self, given: Sequence[tuple[str, str]], revisions: Mapping[str, int]) -> None:
        """Give each option its value: as given, or as a house rule's default, or its own."""
        chosen: dict[_Declared, str] = {}
        for name, text in given:
            if (each := self._find(name)) in chosen:
                problem = "the option {option} is given twice"
                raise BadSetup(problem, name, code="option-twice", option=self._name(each))
            chosen[each], self.given[self._name(each)] = _as_text(each.option, text), text
        defaults = self._changed_defaults(chosen)
        for each in self._all:
            option, name = each.option, self._name(each)
            until = [last for last in option.earlier_defaults if revisions[each.owner] <= last]
            default = option.earlier_defaults[min(until)] if until else option.default
            typed = chosen.get(each, defaults.get(each, default))
            value = self._values[each] = None if typed is None else self._read(each, typed)
            wanted = option.recorded == "always" or each in chosen
            if wanted and option.recorded == "never":
                self.left_out[name] = chosen[each]
            elif wanted and value is not None:
                text = self.written[name] = option.write(value)
                if control_in(text):
                    problem = "it cannot hold a line break or a control character"
                    raise bad_value(name, Fault("control-character", problem))

    def _changed_defaults(self, chosen: dict[_Declared, str]) -> dict[_Declared, str]:
        defaults: dict[_Declared, tuple[str, FoundRule]] = {}
        for found in self._house_rules:
            for name, value in found[0].defaults.items():
                try:
                    each = self._find(name, found[0].name)
                    wanted = self._read(each, as_text(value))
                except BadSetup as error:
                    raise at_fault(error.fault, "RULE: {}", found) from None
                text, other = defaults.setdefault(each, (as_text(value), found))
                if each not in chosen and self._read(each, text) != wanted:
                    problem = "give {option} different defaults; set that option to settle it"
                    fault = Fault("defaults-clash", problem, option=self._name(each))
                    raise at_fault(fault, "OTHER and RULE {}", found, other)
        return {each: text for each, (text, _) in defaults.items()}

    def holds(self, setting: str, asker: str) -> bool:
        """Whether an option is as a house rule's `needs` or `conflicts` has it: `NAME = VALUE`."""
        name, _, value = (part.strip() for part in setting.partition("="))
        return any(self._values[o] == self._read(o, value) for o in self._matching(name, asker))


def _as_text(option: Option, text: str) -> str:
    if isinstance(text, DataText) and option.from_data is not None:
        # Data of another shape, such as a list of names, reads as any Python value does.
        with suppress(LookupError, TypeError, ValueError, AttributeError):
            return option.from_data(text.data)
    return str(text)


def bad_value(name: str, fault: Fault) -> BadSetup:
    return BadSetup(fault.within("option {option}: {}", option=name), name)
