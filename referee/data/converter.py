"""cattrs, made strict."""

from collections.abc import Callable, Iterator, Mapping
from enum import Enum
from functools import lru_cache, partial
from types import GenericAlias, NoneType
from typing import Any, TypeVar, get_args, get_origin

import attrs
from cattrs import Converter, errors, transform_error
from cattrs.cols import list_structure_factory, mapping_structure_factory
from cattrs.gen import make_dict_structure_fn, override

from referee.data.kinds import Shape, keys_of, kind_of, shape_of
from referee.data.misfits import JSON_TYPES, MISSING, at, wrong_type, wrong_value
from referee.errors import Unreadable
from referee.faults import Fault
from referee.frozen import FrozenMap
from referee.grid import Cell
from referee.rules.actions import Action

T = TypeVar("T")
Hook = Callable[[Any, Any], Any]

_ITEMS_AT_ONCE = 1000
_COLLECTIONS: tuple[object, ...] = tuple, list, frozenset
_HELD_AS = {Shape.CELL: str, Shape.ARRAY: list, Shape.MAPPING: dict, Shape.OBJECT: dict}
_MOST_TOLD = 5

# What means that data does not fit. A class's own validators raise the built-in ones.
_REFUSALS = (
    *(Unreadable, TypeError, ValueError, KeyError),
    errors.BaseValidationError,
    errors.ForbiddenExtraKeysError,
    errors.StructureHandlerNotFoundError,
)


def structured(data: object, kind: type[T], place: str, cells: type) -> T:
    try:
        return _converter(cells).structure(data, kind)
    except _REFUSALS as error:
        raise Unreadable(_located(error, place)) from None


def _located(error: Exception, place: str) -> Fault:
    """The first fault in what cattrs raised. Its fact `others` holds any more that it tells of."""
    causes: list[BaseException] = []

    def noted(cause: BaseException, _: Any) -> str:
        causes.append(cause)
        return ""

    lines = transform_error(error, place, format_exception=noted)[:_MOST_TOLD]
    faults = [
        at(line.removeprefix(" @ "), _fault(cause))
        for line, cause in zip(lines, causes, strict=False)
    ]
    first, *others = faults
    if not others:
        return first
    more = [{"code": fault.code, "facts": fault.facts} for fault in others]
    return Fault(first.code, lambda **_: "; ".join(map(str, faults)), **first.facts, others=more)


def _fault(error: BaseException) -> Fault:
    match error:
        case Unreadable():
            return error.fault
        case errors.ForbiddenExtraKeysError():
            return Fault.unknown("key", min(map(str, error.extra_fields)), keys_of(error.cl))
        case errors.StructureHandlerNotFoundError():
            return Fault("text-only", "this cannot be read from data, so it must be given as text")
        case KeyError():
            return MISSING
        case TypeError() | ValueError():
            return Fault("bad-value", "{reason}", reason=str(error))
    # Anything else is a crash in the class's own code, which cattrs has caught.
    raise error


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


def _either(converter: Converter, value: Any, kind: Any) -> Any:
    """cattrs would guess at a union that has no tag, or that mixes objects with other things."""
    value = dict(value) if isinstance(value, Mapping) else value
    parts = [part for part in get_args(kind) if type(value) in _json_types(part)]
    if not parts:
        raise wrong_type(value, [_json_types(part)[0] for part in get_args(kind)])
    fits, errors = [], []
    for part in sorted(parts, key=lambda part: _likeness(value, part), reverse=True):
        try:
            fits.append(converter.structure(value, part))
        except _REFUSALS as error:
            errors.append(error)
    if not fits:
        raise errors[0]
    if isinstance(value, dict) and len(fits) > 1:
        problem = "this could be {kinds:or}, so it must be given as text"
        raise Unreadable(problem, code="ambiguous", kinds=[type(each).__name__ for each in fits])
    return fits[0]


def _a_cell(cells: type[Cell], value: Any, _: Any) -> Cell:
    return cells.parse(_exactly(value, str))


def _a_concept(cls: Any, converter: Converter) -> Hook:
    """A die, a deck or the like: from what `to_data` writes, or from an object of its fields."""
    kind: Any = kind_of(cls)

    def read(value: Any, _: Any) -> Any:
        if isinstance(value, Mapping):
            return _an_object(cls, converter)(value, cls)
        return kind.read(converter.structure(value, kind.shape))

    return read


def _a_mapping(kind: Any, converter: Converter) -> Hook:
    plain: Any = GenericAlias(dict, get_args(kind) or (Any, Any))
    items: Any = mapping_structure_factory(plain, converter)
    return lambda value, _: FrozenMap(items(_exactly(value, dict), plain))


def _a_collection(kind: Any, converter: Converter) -> Hook:
    cls, parts = get_origin(kind), get_args(kind)
    fixed = cls is tuple and ... not in parts
    plain: Any = GenericAlias(list, Any if fixed else parts[0])
    items = list_structure_factory(plain, converter)

    def each_of(value: list[Any]) -> Iterator[Any]:
        # cattrs holds on to the error of every item, which may be a million.
        for end in range(_ITEMS_AT_ONCE, len(value) + _ITEMS_AT_ONCE, _ITEMS_AT_ONCE):
            try:
                yield from items(value[end - _ITEMS_AT_ONCE : end], plain)
            except _REFUSALS:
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


def _an_object(cls: Any, converter: Converter) -> Hook:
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
def _converter(cells: type[Cell]) -> Converter:
    converter = Converter(forbid_extra_keys=True)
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
