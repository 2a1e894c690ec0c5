"""From data to objects. Nothing is coerced, dropped or guessed."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from enum import Enum
from functools import lru_cache, partial
from types import GenericAlias, NoneType
from typing import TYPE_CHECKING, Any, TypeVar, get_args, get_origin

import attrs

from referee.data.kinds import Shape, keys_of, kind_of, shape_of, to_data
from referee.data.misfits import JSON_TYPES, MISSING, at, located, refusals, wrong_type, wrong_value
from referee.errors import RefereeError, Unreadable, crashes
from referee.faults import Fault
from referee.frozen import FrozenMap
from referee.grid import Cell
from referee.rulebook.rulebook import Rulebook
from referee.rules.actions import Action
from referee.turns import TABLE

if TYPE_CHECKING:
    from cattrs import Converter

T = TypeVar("T")
Hook = Callable[[Any, Any], Any]

_ITEMS_AT_ONCE = 1000
_COLLECTIONS: tuple[object, ...] = tuple, list, frozenset
_HELD_AS = {Shape.CELL: str, Shape.ARRAY: list, Shape.MAPPING: dict, Shape.OBJECT: dict}


def from_data(data: object, kind: type[T], place: str = "$", cells: type = Cell) -> T:
    """An object from its data. A wrong type or an unknown key is `Unreadable`, with its place."""
    try:
        return _converter(cells).structure(data, kind)
    except refusals() as error:
        raise Unreadable(located(error, place)) from None


def action_from_data(data: Mapping[str, Any], book: Rulebook, seat: str, place: str) -> Action:
    """The action of a rulebook that `to_data` would write so."""
    seat, data = book.language.actor(seat), dict(data)
    verbs = book.language.keywords[seat == TABLE]
    if "action" not in data:
        raise Unreadable(at(f"{place}.action", MISSING))
    if (keyword := from_data(data["action"], str, f"{place}.action")) not in verbs:
        raise Unreadable(at(f"{place}.action", Fault.unknown("action", keyword, verbs)))
    verb, grid = verbs[keyword], book.setup.grid
    cells = type(grid.cells[0]) if grid else Cell
    try:
        return _as_written(data, book, seat, verb.action) or from_data(
            data, verb.action, place, cells
        )
    except RefereeError:
        raise
    except crashes() as error:
        raise book.blame(error, verb.name) from error


def _as_written(
    data: dict[str, Any], book: Rulebook, seat: str, kind: type[Action]
) -> Action | None:
    """The action that the data's text names, if `to_data` gives just this data for it.

    The fields alone may say too little: not which deck a pile is from, or where a die starts.
    """
    if type(data.get("text")) is not str:
        return None
    with suppress(Unreadable):
        action = book.language.action(seat, data["text"])
        return action if _same(to_data(action), data) else None
    # An action made of plain cells is written in A to Z, whatever the board's own letters.
    grid = book.setup.grid
    if grid and grid.columns and not any(letter.isascii() for letter in grid.columns):
        with suppress(Unreadable):
            return book.language.action(seat, from_data(data, kind))
    return None


def _same(ours: Any, given: Any) -> bool:
    """Stricter than `==`, to which true is 1."""
    if type(ours) is dict and isinstance(given, Mapping):
        return ours.keys() == given.keys() and all(_same(ours[key], given[key]) for key in ours)
    if type(ours) is list and type(given) is list:
        return len(ours) == len(given) and all(map(_same, ours, given))
    return ours == given and (
        type(ours) is type(given) or (type(ours), type(given)) == (float, int)
    )


def _exactly(value: Any, wanted: type) -> Any:
    """cattrs would turn true into 1, 3.7 into 3 and "A1" into a list of letters."""
    if type(value) is wanted or (wanted, type(value)) == (float, int):
        return value
    if wanted is dict and isinstance(value, Mapping):
        return dict(value)
    if issubclass(wanted, Enum):
        # cattrs takes an enum that is also text or a number for the plain type.
        return _one_of(value, wanted)
    raise wrong_type(value, [wanted])


def _members(kind: Any) -> list[tuple[Any, Any]]:
    """The members of an enum or a `Literal`, each after its data."""
    return [(getattr(member, "value", member), member) for member in get_args(kind) or kind]


def _one_of(value: Any, kind: Any) -> Any:
    for plain, member in _members(kind):
        if type(value) is type(plain) and value == plain:
            return member
    raise wrong_value(value, [plain for plain, _ in _members(kind)])


def _json_types(kind: Any) -> list[type]:
    """What JSON would hold for one part of a union."""
    if kind_of(kind).read:
        return [*_json_types(shape_of(kind)), dict]
    shape = Shape.OBJECT if attrs.has(kind) else shape_of(kind)
    if shape is Shape.CHOICE:
        return [type(plain) for plain, _ in _members(kind)]
    if shape is Shape.PLAIN:
        return [float, int] if kind is float else [kind]
    return [_HELD_AS[shape]] if isinstance(shape, Shape) else list(JSON_TYPES)


def _likeness(value: Any, kind: Any) -> tuple[bool, int]:
    """Where no part of a union fits, the error is that of the likeliest."""
    if not attrs.has(kind) or not isinstance(value, dict):
        return False, 0
    named = issubclass(kind, Action) and value.get("action") == kind.keyword()
    return named, sum(key in value for key in keys_of(kind))


def _either(converter: "Converter", value: Any, kind: Any) -> Any:
    """cattrs would guess at a union that has no tag, or that mixes objects with other things."""
    value = dict(value) if isinstance(value, Mapping) else value
    parts = [part for part in get_args(kind) if type(value) in _json_types(part)]
    if not parts:
        raise wrong_type(value, [_json_types(part)[0] for part in get_args(kind)])
    fits, errors = [], []
    for part in sorted(parts, key=lambda part: _likeness(value, part), reverse=True):
        try:
            fits.append(converter.structure(value, part))
        except refusals() as error:
            errors.append(error)
    if not fits:
        raise errors[0]
    if isinstance(value, dict) and len(fits) > 1:
        problem = "this could be {kinds:or}, so it must be given as text"
        raise Unreadable(problem, code="ambiguous", kinds=[type(each).__name__ for each in fits])
    return fits[0]


def _a_cell(cells: type[Cell], value: Any, _: Any) -> Cell:
    return cells.parse(_exactly(value, str))


def _a_concept(cls: Any, converter: "Converter") -> Hook:
    """A die, a deck or the like: from what `to_data` writes, or from an object of its fields."""
    kind: Any = kind_of(cls)

    def read(value: Any, _: Any) -> Any:
        if isinstance(value, Mapping):
            return _an_object(cls, converter)(value, cls)
        return kind.read(converter.structure(value, kind.shape))

    return read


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

    def each_of(value: list[Any]) -> Iterator[Any]:
        # cattrs holds on to the error of every item, which may be a million.
        for end in range(_ITEMS_AT_ONCE, len(value) + _ITEMS_AT_ONCE, _ITEMS_AT_ONCE):
            try:
                yield from items(value[end - _ITEMS_AT_ONCE : end], plain)
            except refusals():
                items(value[:end], plain)  # The same errors, at their places in the whole list.
                raise

    def read(value: Any, _: Any) -> Any:
        _exactly(value, list)
        if fixed and len(value) != len(parts):
            problem = "expected {wanted} values, not {got}"
            raise Unreadable(problem, code="wrong-length", wanted=len(parts), got=len(value))
        made = cls(map(converter.structure, value, parts) if fixed else each_of(value))
        if len(made) < len(value):
            raise Unreadable("a value is given twice", code="repeated-value")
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
            problem = "expected the action {wanted}"
            raise Unreadable(problem, code="wrong-action", wanted=cls.keyword())
        made = build({key: value[key] for key in value if key not in derived}, cls)
        if is_action and "text" in value and value["text"] != str(made):
            problem = "the fields say {action:quoted}, and the text something else"
            raise Unreadable(problem, code="text-differs", action=str(made))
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
    register(lambda kind: kind_of(kind).read is not None, _a_concept)
    register(_shaped(Shape.MAPPING), _a_mapping)
    # cattrs reads the other arrays, such as a named tuple, by itself.
    register(lambda kind: get_origin(kind) in _COLLECTIONS, _a_collection)
    register(_shaped(Shape.CHOICE), lambda _: _one_of)
    register(_shaped(Shape.UNION), lambda _: partial(_either, converter))
    register(_shaped(Shape.CELL), lambda _: partial(_a_cell, cells))
    return converter


def _shaped(shape: Shape) -> Callable[[Any], bool]:
    return lambda kind: shape_of(kind) is shape
