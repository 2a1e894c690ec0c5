"""From data to objects. Nothing is coerced, dropped or guessed."""

from collections.abc import Callable, Mapping
from enum import Enum
from functools import lru_cache, partial
from types import GenericAlias, NoneType
from typing import TYPE_CHECKING, Any, TypeVar, get_args, get_origin

import attrs

from referee.data.kinds import Shape, keys_of, shape_of
from referee.errors import Unreadable
from referee.frozen import FrozenMap
from referee.grid import Cell
from referee.rulebook.rulebook import Rulebook
from referee.rules.actions import Action
from referee.text import listing, shown, unknown
from referee.turns import TABLE

if TYPE_CHECKING:
    from cattrs import Converter

T = TypeVar("T")
Hook = Callable[[Any, Any], Any]

_COLLECTIONS: tuple[object, ...] = tuple, list, frozenset
_HELD_AS = {Shape.CELL: str, Shape.ARRAY: list, Shape.MAPPING: dict, Shape.OBJECT: dict}
_JSON_NAMES = {
    bool: "true or false",
    int: "a whole number",
    float: "a number",
    str: "text",
    list: "a list",
    dict: "an object",
    NoneType: "null",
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
        return unknown("key", min(map(str, error.extra_fields)), keys_of(error.cl))
    return "this key is missing" if isinstance(error, KeyError) else str(error)


def _found(value: object) -> str:
    if type(value) in (bool, int, float):
        return str(value).lower()[:40]
    return shown(value) if isinstance(value, str) else _JSON_NAMES.get(type(value), "that")


def _exactly(value: Any, wanted: type) -> Any:
    """cattrs would turn true into 1, 3.7 into 3 and "A1" into a list of letters."""
    if type(value) is wanted or (wanted, type(value)) == (float, int):
        return value
    if issubclass(wanted, Enum):
        # cattrs takes an enum that is also text or a number for the plain type.
        return _one_of(value, wanted)
    raise TypeError(f"expected {_JSON_NAMES[wanted]}, not {_found(value)}")


def _members(kind: Any) -> list[tuple[Any, Any]]:
    """The members of an enum or a `Literal`, each after its data."""
    return [(getattr(member, "value", member), member) for member in get_args(kind) or kind]


def _one_of(value: Any, kind: Any) -> Any:
    for plain, member in _members(kind):
        if type(value) is type(plain) and value == plain:
            return member
    words = listing((plain for plain, _ in _members(kind)), "or")
    raise ValueError(f"expected {words}, not {_found(value)}")


def _json_types(kind: Any) -> list[type]:
    """What JSON would hold for one part of a union."""
    shape = Shape.OBJECT if attrs.has(kind) else shape_of(kind)
    if shape is Shape.CHOICE:
        return [type(plain) for plain, _ in _members(kind)]
    if shape is Shape.PLAIN:
        return [float, int] if kind is float else [kind]
    return [_HELD_AS[shape]] if isinstance(shape, Shape) else list(_JSON_NAMES)


def _likeness(value: Any, kind: Any) -> tuple[bool, int]:
    """Where no part of a union fits, the error is that of the likeliest."""
    if not attrs.has(kind):
        return False, 0
    named = issubclass(kind, Action) and value.get("action") == kind.keyword()
    return named, sum(key in value for key in keys_of(kind))


def _either(converter: "Converter", value: Any, kind: Any) -> Any:
    """cattrs would guess at a union that has no tag, or that mixes objects with other things."""
    parts = [part for part in get_args(kind) if type(value) in _json_types(part)]
    if not parts:
        wanted = dict.fromkeys(_JSON_NAMES[_json_types(part)[0]] for part in get_args(kind))
        raise TypeError(f"expected {listing(wanted, 'or')}, not {_found(value)}")
    fits, errors = [], []
    for part in sorted(parts, key=lambda part: _likeness(value, part), reverse=True):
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


def _a_cell(cells: type[Cell], value: Any, _: Any) -> Cell:
    try:
        return cells.parse(_exactly(value, str))
    except Unreadable as error:
        raise ValueError(error.message) from None


def _a_mapping(kind: Any, converter: "Converter") -> Hook:
    from cattrs.cols import mapping_structure_factory

    plain: Any = GenericAlias(dict, get_args(kind) or (Any, Any))
    items: Any = mapping_structure_factory(plain, converter)
    return lambda value, _: FrozenMap(items(_exactly(value, dict), plain))


def _a_collection(kind: Any, converter: "Converter") -> Hook:
    from cattrs.cols import list_structure_factory

    cls, parts = get_origin(kind), get_args(kind)
    fixed = cls is tuple and ... not in parts
    plain: Any = GenericAlias(list, Any if fixed else parts[0])
    items = list_structure_factory(plain, converter)

    def read(value: Any, _: Any) -> Any:
        _exactly(value, list)
        if fixed and len(value) != len(parts):
            raise ValueError(f"expected {len(parts)} values, not {len(value)}")
        made = cls(map(converter.structure, value, parts) if fixed else items(value, plain))
        if len(made) < len(value):
            raise ValueError("a value is given twice")
        return made

    return read


def _an_object(cls: Any, converter: "Converter") -> Hook:
    from cattrs.gen import make_dict_structure_fn, override

    keys, is_action = keys_of(attrs.resolve_types(cls)), issubclass(cls, Action)
    renamed: Any = {field.name: override(rename=key) for key, field in keys.items()}
    build: Hook = make_dict_structure_fn(cls, converter, **renamed)
    # What follows from the other fields is written, and so may come back.
    derived = {key for key, field in keys.items() if not field.init}
    derived |= {"action", "text"} if is_action else set()

    def read(value: Any, _: Any) -> Any:
        _exactly(value, dict)
        if is_action and value.get("action") != cls.keyword():
            raise ValueError(f"expected the action {cls.keyword()}")
        made = build({key: value[key] for key in value if key not in derived}, cls)
        if is_action and "text" in value and value["text"] != str(made):
            raise ValueError(f"the fields say {shown(str(made))}, and the text something else")
        return made

    return read


@lru_cache(maxsize=16)
def _converter(cells: type[Cell]) -> "Converter":
    # Imported here, since a program that only plays has no need of it.
    import cattrs

    converter = cattrs.Converter(forbid_extra_keys=True)
    for plain in (bool, int, float, str, NoneType):
        converter.register_structure_hook(plain, _exactly)
    register: Callable[..., Any] = converter.register_structure_hook_factory
    register(attrs.has, _an_object)
    register(_shaped(Shape.MAPPING), _a_mapping)
    # cattrs reads the other arrays, such as a named tuple, by itself.
    register(lambda kind: get_origin(kind) in _COLLECTIONS, _a_collection)
    register(_shaped(Shape.CHOICE), lambda _: _one_of)
    register(_shaped(Shape.UNION), lambda _: partial(_either, converter))
    register(_shaped(Shape.CELL), lambda _: partial(_a_cell, cells))
    return converter


def _shaped(shape: Shape) -> Callable[[Any], bool]:
    return lambda kind: shape_of(kind) is shape
