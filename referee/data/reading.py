"""From data to objects. Nothing is coerced, dropped or guessed."""

import types
from collections.abc import Callable, Mapping
from enum import Enum
from functools import lru_cache
from typing import TYPE_CHECKING, Any, Literal, TypeVar, Union, cast, get_args, get_origin

import attrs

from referee.data.writing import is_a, keys_of
from referee.errors import Unreadable
from referee.frozen import FrozenMap
from referee.grid import Cell
from referee.rulebook.rulebook import Rulebook
from referee.rules.actions import Action
from referee.text import listing, shown, unknown
from referee.turns import TABLE

if TYPE_CHECKING:
    import cattrs

T = TypeVar("T")
Hook = Callable[[Any, Any], Any]

_origin: Callable[[Any], Any] = get_origin
_JSON_NAMES = {
    bool: "true or false",
    int: "a whole number",
    float: "a number",
    str: "text",
    list: "a list",
    dict: "an object",
    type(None): "null",
}


def from_data(data: object, kind: type[T], place: str = "$", cells: type = Cell) -> T:
    """An object from its data. A wrong type or an unknown key is `Unreadable`, with its place."""
    import cattrs

    try:
        return _converter(cells).structure(data, kind)
    except cattrs.BaseValidationError as error:
        problems = cattrs.transform_error(error, "\0", format_exception=_problem)
    except (TypeError, ValueError) as error:
        problems = [f"{_problem(error, kind)} @ \0"]
    found = (problem.partition(" @ \0") for problem in problems[:5])
    raise Unreadable("; ".join(f"at {place}{within}: {cause}" for cause, _, within in found))


def action_from_data(data: Mapping[str, Any], book: Rulebook, seat: str, place: str) -> Action:
    """The action of a rulebook that `to_data` would write so."""
    verbs = book.language.keywords[book.language.actor(seat) == TABLE]
    if "action" not in data:
        raise Unreadable(f"at {place}.action: this key is missing")
    if (keyword := from_data(data["action"], str, f"{place}.action")) not in verbs:
        raise Unreadable(f"at {place}.action: {unknown('action', keyword, verbs)}")
    grid = book.setup.grid
    return from_data(data, verbs[keyword].action, place, type(grid.cells[0]) if grid else Cell)


def _problem(error: BaseException, kind: Any) -> str:
    import cattrs

    if isinstance(error, cattrs.ForbiddenExtraKeysError):
        known = [key for key, _ in keys_of(error.cl)]
        return unknown("key", min(map(str, error.extra_fields)), known)
    return "this key is missing" if isinstance(error, KeyError) else str(error)


def _found(value: object) -> str:
    if type(value) in (bool, int, float):
        return str(value).lower()[:40]
    return shown(value) if isinstance(value, str) else _JSON_NAMES.get(type(value), "that")


def _exactly(value: Any, wanted: type) -> Any:
    """cattrs would turn true into 1, 3.7 into 3 and "A1" into a list of letters."""
    if type(value) is not wanted and (wanted, type(value)) != (float, int):
        raise TypeError(f"expected {_JSON_NAMES[wanted]}, not {_found(value)}")
    return value


def _members(kind: Any) -> dict[tuple[type, Any], Any]:
    """The members of an enum or a `Literal`, by the type and the value of their data."""
    members = {getattr(m, "value", m): m for m in (kind if is_a(Enum)(kind) else get_args(kind))}
    return {(type(plain), plain): member for plain, member in members.items()}


def _one_of(value: Any, kind: Any) -> Any:
    members = _members(kind)
    if type(value) in (list, dict) or (type(value), value) not in members:
        words = listing((plain for _, plain in members), "or")
        raise ValueError(f"expected {words}, not {_found(value)}")
    return members[type(value), value]


def _json_types(kind: Any) -> list[type]:
    """What JSON would hold for one part of a union."""
    if _origin(kind) is Literal or is_a(Enum)(kind):
        return [plain for plain, _ in _members(kind)]
    cls = _origin(kind) or kind
    if is_a(Cell)(cls):
        return [str]
    if attrs.has(cls) or is_a(Mapping)(cls):
        return [dict]
    if is_a(tuple, list, frozenset)(cls):
        return [list]
    return [float, int] if cls is float else [cls] if cls in _JSON_NAMES else list(_JSON_NAMES)


def _likeness(value: Any, kind: Any) -> int:
    if not attrs.has(kind):
        return 0
    named = issubclass(kind, Action) and value.get("action") == kind.keyword()
    return 1000 * named + sum(key in value for key, _ in keys_of(kind))


def _either(converter: "cattrs.Converter", value: Any, kind: Any) -> Any:
    parts = [part for part in get_args(kind) if type(value) in _json_types(part)]
    if not parts:
        wanted = dict.fromkeys(_JSON_NAMES[t] for p in get_args(kind) for t in _json_types(p)[:1])
        raise TypeError(f"expected {listing(wanted, 'or')}, not {_found(value)}")
    fits, errors = [], []
    for part in sorted(parts, key=lambda part: -_likeness(value, part)):
        try:
            fits.append(converter.structure(value, part))
        except Exception as error:
            errors.append(error)
    if not fits:
        raise errors[0]
    if type(value) is dict and len(fits) > 1:
        kinds = listing((type(each).__name__ for each in fits), "or")
        raise ValueError(f"this could be {kinds}, so it must be given as text")
    return fits[0]


def _guarded(wanted: type, hook: Hook) -> Hook:
    return lambda value, kind: hook(_exactly(value, wanted), kind)


def _an_object(converter: "cattrs.Converter", kind: Any) -> Hook:
    from cattrs.gen import make_dict_structure_fn, override

    attrs.resolve_types(kind)
    keys = keys_of(kind)
    renamed: Any = {field.name: override(rename=key) for key, field in keys if key != field.name}
    build: Hook = make_dict_structure_fn(kind, converter, **renamed)
    is_action = issubclass(kind, Action)
    # What follows from the other fields is written, and so may come back.
    derived = {key for key, field in keys if not field.init}
    derived |= {"action", "text"} if is_action else set()

    def read(value: dict[str, Any], _: Any) -> Any:
        if is_action and value.get("action") != kind.keyword():
            raise ValueError(f"expected the action {kind.keyword()}")
        made = build({key: value[key] for key in value if key not in derived}, kind)
        if is_action and "text" in value and value["text"] != str(made):
            raise ValueError(f"the fields say {shown(str(made))}, and the text something else")
        return made

    return _guarded(dict, read if derived else build)


@lru_cache(maxsize=16)
def _converter(cells: type) -> "cattrs.Converter":
    # Imported here, since a program that only plays has no need of it.
    import cattrs
    from cattrs.cols import list_structure_factory, mapping_structure_factory

    converter = cattrs.Converter(forbid_extra_keys=True)

    def a_mapping(kind: Any) -> Hook:
        plain: Any = types.GenericAlias(dict, get_args(kind))
        hook: Any = mapping_structure_factory(plain, converter)
        return _guarded(dict, lambda value, _: FrozenMap(hook(value, plain)))

    def a_collection(kind: Any) -> Hook:
        cls, parts = _origin(kind), get_args(kind)
        fixed = cls is tuple and ... not in parts
        plain: Any = types.GenericAlias(list, Any if fixed else parts[0])
        items: Hook = list_structure_factory(plain, converter)

        def read(value: list[Any], _: Any) -> Any:
            if fixed and len(value) != len(parts):
                raise ValueError(f"expected {len(parts)} values, not {len(value)}")
            made = cls(map(converter.structure, value, parts) if fixed else items(value, plain))
            if len(made) < len(value):
                raise ValueError("a value is given twice")
            return made

        return _guarded(list, read)

    def a_cell(value: Any, _: Any) -> Cell:
        try:
            return cast("type[Cell]", cells).parse(_exactly(value, str))
        except Unreadable as error:
            raise ValueError(error.message) from None

    for plain in (bool, int, float, str, type(None)):
        converter.register_structure_hook(plain, _exactly)
    factories: list[tuple[Any, Callable[[Any], Hook]]] = [
        (attrs.has, lambda kind: _an_object(converter, kind)),
        (lambda kind: _origin(kind) in (tuple, list, frozenset), a_collection),
        (lambda kind: is_a(Mapping)(_origin(kind)), a_mapping),
        (lambda kind: _origin(kind) is Literal or is_a(Enum)(kind), lambda _: _one_of),
        (
            lambda kind: _origin(kind) in (Union, types.UnionType),
            lambda _: lambda value, kind: _either(converter, value, kind),
        ),
        (is_a(Cell), lambda _: a_cell),
    ]
    for fits, factory in factories:
        converter.register_structure_hook_factory(fits, factory)
    return converter
