"""Loads plugins: from entry points, from files, or as they are given from Python."""

import os
import sys
from collections.abc import Iterable
from functools import cache, lru_cache
from importlib import import_module
from importlib.metadata import EntryPoint, distributions
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar

import pluggy
from attrs import frozen
from attrs.exceptions import FrozenError

from referee.discovery import hooks
from referee.errors import PluginError, Unreadable, crashes
from referee.rules.checks import Rules
from referee.rules.house import HouseRule, changes_of
from referee.text import fold, listing

T = TypeVar("T")

_LIBRARIES = ("referee", "pluggy", "attr")
RULE_HOOKS = {
    "referee_checks": "checks",
    "referee_scoring": "scoring",
    "referee_endings": "endings",
}


@frozen(eq=False, repr=False)
class Plugin:
    """A loaded plugin. Each has a manager of its own, so no call order can reach a ruling."""

    name: str
    manager: pluggy.PluginManager

    def call(self, hook: str, wanted: type[T] | tuple[type, ...], **arguments: Any) -> list[T]:
        caller = getattr(self.manager.hook, hook)
        try:
            answers = caller(**arguments)
            # pluggy drops a None, so a forgotten `return` would switch the hook's rules off.
            if len(answers) < sum(not (i.wrapper or i.hookwrapper) for i in caller.get_hookimpls()):
                advice = "it returns nothing; add the `return`, or return [] if there is nothing"
                raise PluginError(self.name, advice, hook)
            if not all(isinstance(answer, Iterable) for answer in answers):
                raise TypeError("a hook returns a list, even of one thing")
            items = [item for answer in answers for item in answer]
        except crashes() as error:
            raise crash(self.name, error, hook) from error
        for item in items:
            if not isinstance(item, wanted):
                raise PluginError(self.name, f"the hook cannot return {item!r}", hook)
        return items


def described(error: BaseException) -> str:
    """An exception with the line that raised it, which stands in for a traceback."""
    trace, place = error.__traceback__, ""
    while trace is not None:
        file = trace.tb_frame.f_code.co_filename
        module = trace.tb_frame.f_globals.get("__name__", "")
        if not file.startswith("<") and module.partition(".")[0] not in _LIBRARIES:
            place = f" ({Path(file).name}, line {trace.tb_lineno})"
        trace = trace.tb_next
    if isinstance(error, FrozenError):
        return f"state cannot change in place; make a copy with attrs.evolve{place}"
    return f"{type(error).__name__}: {error}{place}"


def crash(plugin: str, error: BaseException, what: str) -> PluginError:
    """Blame a plugin, unless code that it called has been blamed already."""
    if isinstance(error, PluginError):
        return PluginError(error.plugin, error.message, error.rule)
    return PluginError(plugin, described(error), what)


def register(name: str, plugin: object) -> Plugin:
    manager = pluggy.PluginManager("referee")
    manager.add_hookspecs(hooks)
    try:
        manager.register(plugin, name)
        manager.check_pending()
    except pluggy.PluginValidationError as error:
        known = listing(hook for hook in vars(hooks) if hook.startswith("referee_"))
        raise PluginError(name, f"{error}. The hooks are {known}") from error
    if not any(caller.get_hookimpls() for caller in vars(manager.hook).values()):
        raise PluginError(
            name,
            "it answers no hook; mark a function such as referee_house_rules() "
            "with @referee.hookimpl",
        )
    for hook, caller in vars(manager.hook).items():
        if not caller.get_hookimpls() and (problem := _forgotten(plugin, hook)):
            raise PluginError(name, problem, hook)
    return Plugin(name, manager)


def _forgotten(plugin: object, hook: str) -> str | None:
    """A rule that is written but never handed over would make illegal play legal."""
    if hasattr(plugin, hook):
        return "it is not marked with @referee.hookimpl"
    for name, rules in getattr(plugin, "__dict__", {}).items():
        if type(rules) is Rules and hook in RULE_HOOKS and getattr(rules, RULE_HOOKS[hook]):
            return f"this hook is missing, so {name}.{RULE_HOOKS[hook]} would be ignored"
    return None


def installed_plugins(
    game: str | None = None,
) -> tuple[tuple[Plugin, ...], tuple[tuple[str, PluginError], ...]]:
    """The plugins of the entry points, and the name and error of each that failed.

    Given a `game`, any that lists only other games in the group `referee.games` is left out.
    """
    points, unreadable = _entry_points()
    listed = [p for p in points if p.group == "referee.games"] if game is not None else []
    idle = {p.value for p in listed} - {p.value for p in listed if fold(p.name) == fold(game or "")}
    loaded: dict[int, Plugin] = {}
    broken = list(unreadable)
    for point in points:
        if point.group == "referee" and point.value not in idle:
            found = _load(point.value)
            if isinstance(found, Plugin):
                # One module may be listed in two ways, such as `games.chess` and `games:chess`.
                loaded.setdefault(id(found.manager.get_plugin(found.name)), found)
            else:
                broken.append((point.name, found))
    return tuple(loaded.values()), tuple(broken)


@cache
def _entry_points() -> tuple[list[EntryPoint], list[tuple[str, PluginError]]]:
    """Ours, and the packages whose list of them cannot be read.

    `importlib.metadata.entry_points` would fail as a whole for any one broken package.
    """
    points: set[EntryPoint] = set()
    unreadable = []
    for package in distributions():
        text = ""
        try:
            if "[referee" in (text := package.read_text("entry_points.txt") or ""):
                points.update(p for p in package.entry_points if p.group.startswith("referee"))
        except (OSError, TypeError, ValueError) as error:
            if text:
                problem = f"its entry_points.txt cannot be read: {error}"
                unreadable.append((package.name, PluginError(package.name, problem)))
    return sorted(points, key=lambda point: (point.value, point.name)), unreadable


@cache
def _load(value: str) -> Plugin | PluginError:
    try:
        return register(value, EntryPoint("", value, "referee").load())
    except PluginError as error:
        return error
    except crashes() as error:
        return PluginError(value, f"it cannot be imported: {described(error)}")


@frozen(repr=False)
class PluginSource:
    """The text of a single-file plugin, which can travel to another process or machine."""

    path: str
    source: bytes

    @classmethod
    def read(cls, path: "str | os.PathLike[str]") -> "PluginSource":
        try:
            return cls(os.fspath(path), Path(path).read_bytes())
        except OSError as error:
            raise Unreadable(
                "cannot read the plugin {path}: {cause}",
                code="no-plugin-file",
                path=os.fspath(path),
                cause=error.strerror,
            ) from None


@lru_cache(maxsize=32)
def run_source(plugin: PluginSource) -> ModuleType:
    from hashlib import sha256  # It loads OpenSSL, which a plain match has no need of.

    module = ModuleType(f"referee_plugin_{sha256(plugin.source).hexdigest()[:16]}")
    module.__file__ = plugin.path
    # attrs and pickle look a class's module up by name.
    sys.modules[module.__name__] = module
    try:
        exec(compile(plugin.source, plugin.path, "exec", dont_inherit=True), vars(module))
    except crashes() as error:
        sys.modules.pop(module.__name__, None)
        raise PluginError(plugin.path, f"it cannot be imported: {described(error)}") from error
    return module


class ExtraPlugins:
    """The plugins given from Python, as a cache key: files by content, objects by identity."""

    __slots__ = ("given", "key")

    def __init__(self, plugins: Iterable[object] = ()) -> None:
        if isinstance(plugins, str | os.PathLike | ModuleType | HouseRule):
            plugins = [plugins]
        given = (PluginSource.read(p) if isinstance(p, str | os.PathLike) else p for p in plugins)
        by_key = {_key(plugin): plugin for plugin in given}
        self.given, self.key = tuple(by_key.values()), tuple(by_key)

    def __hash__(self) -> int:
        return hash(self.key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ExtraPlugins) and self.key == other.key

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickle, ([p.__name__ if isinstance(p, ModuleType) else p for p in self.given],)


def _key(plugin: object) -> object:
    if isinstance(plugin, PluginSource):
        return plugin
    if not isinstance(plugin, HouseRule):
        return id(plugin)
    # It grows with each decorator, and a cached rulebook must never be out of date.
    rules = len(plugin.checks) + len(plugin.scoring) + len(plugin.endings)
    return id(plugin), rules + len(changes_of(plugin, object))


def _unpickle(plugins: list[object]) -> ExtraPlugins:
    return ExtraPlugins(import_module(each) if isinstance(each, str) else each for each in plugins)


NO_EXTRA_PLUGINS = ExtraPlugins()
