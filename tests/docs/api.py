"""The API reference. It is read from the source, whose text is the same under every Python."""

import ast
import inspect
import re
from functools import cache
from importlib import import_module
from itertools import pairwise
from pathlib import Path

import attrs

from tests.docs.public import FOR_PLUGINS, OTHERS, PLUGINS, RECEIVED, members

MODULES = FOR_PLUGINS + OTHERS + PLUGINS
LONGEST_VALUE = 60
TERM = re.compile(r"^(\w+(?:, \w+)*): ", re.MULTILINE)


def reference():
    contents = ", ".join(f"[`{name}`](#{name.replace('.', '')})" for name in MODULES)
    return "\n\n".join([contents, *map(_section, MODULES)]) + "\n"


def _section(name):
    module = import_module(name)
    entries = (_entry(module, each) for each in sorted(module.__all__, key=_alphabetically))
    return "\n\n".join(
        [f"## {name}", _prose(module.__doc__.partition("\n\nPYTEST_DONT_REWRITE")[0]), *entries]
    )


def _alphabetically(name):
    return name.lower(), name


def _entry(module, name):
    """The core's names get a heading and types. A game's get an item in a list."""
    thing, typed = getattr(module, name), module.__name__ not in PLUGINS
    node, doc = _definition(module.__name__, name)
    parts = []
    if isinstance(node, ast.ClassDef):
        head, parts = _class(name, thing, typed), list(_members(thing, typed))
    else:
        head = _signature(name, node, typed)
    if typed:
        pieces = f"### {name}", f"`{head}`", _prose(doc), "\n".join(_item(*p) for p in parts)
        return "\n\n".join(filter(None, pieces))
    lines = [_item(head, doc)]
    lines += [_indented(_item(*part)) for part in parts if part[1]]
    if bare := [f"`{part}`" for part, about in parts if not about and not _names(head, part)]:
        lines.append(f"  - Also {', '.join(bare)}.")
    return "\n".join(lines)


def _names(head, parameter):
    return re.search(rf"[( ]{re.escape(parameter)}[,=)]", head)


def _class(name, cls, typed):
    """How a class is called, if a program ever calls it, and which public classes it extends."""
    bases = [b.__name__ for b in cls.__bases__ if b in _public() or issubclass(b, Exception)]
    extends = f" extends {', '.join(bases)}" if bases else ""
    if cls.__name__ in RECEIVED or hasattr(cls, "__members__"):
        return f"class {name}{extends}"
    for maker in "__init__", "__new__":
        if written := _member(cls, maker)[0]:
            return f"class {_signature(name, written, typed).partition(' -> ')[0]}{extends}"
    if not hasattr(cls, "__attrs_attrs__") and not hasattr(cls, "_fields"):
        return f"class {name}{extends}"
    parameters = []
    # Private fields are the class's own business, though attrs makes parameters of them.
    fields = attrs.fields(cls) if attrs.has(cls) else ()
    left_out = [field.alias for field in fields if field.name[0] == "_" and not field.eq]
    for each in inspect.signature(cls).parameters.values():
        if each.name in left_out:
            break
        if each.kind is each.KEYWORD_ONLY and "*" not in parameters:
            parameters.append("*")
        parameters.append(each.name + _default(each.default))
    return f"class {name}({', '.join(parameters)}){extends}"


def _default(value):
    if value is inspect.Parameter.empty:
        return ""
    is_plain = type(value) in (type(None), bool, int, str) or (type(value) is tuple and not value)
    return f"={value!r}" if is_plain else "=..."


def _members(cls, typed):
    """A class's members, less those that a public base class lists."""
    bases = [base for base in cls.__mro__[1:] if base in _public()]
    for name in dict(members(cls)):
        if not hasattr(Exception, name) and not any(_member(base, name)[0] for base in bases):
            node, doc = _member(cls, name)
            yield _signature(name, node, typed, with_value=False), doc


def _member(cls, name):
    for owner in cls.__mro__:
        if owner.__module__.startswith("referee"):
            node, _ = _definition(owner.__module__, owner.__name__)
            if found := _defined(node).get(name):
                return found
    return None, None


def _hint(annotation):
    """Without the quotes that it has where its names are imported on use."""
    is_quoted = isinstance(annotation, ast.Constant) and isinstance(annotation.value, str)
    return annotation.value if is_quoted else ast.unparse(annotation)


def _signature(name, node, typed, with_value=True):
    if isinstance(node, ast.FunctionDef):
        returns = _hint(node.returns) if typed and node.returns else ""
        if any(ast.unparse(each).endswith("property") for each in node.decorator_list):
            return f"{name}: {returns}" if returns else name
        return f"{name}({_parameters(node.args, typed)})" + (f" -> {returns}" if returns else "")
    kind = _hint(node.annotation) if isinstance(node, ast.AnnAssign) else ""
    text = f"{name}: {kind}" if typed and kind not in ("", "TypeAlias", "Final") else name
    target = node and (getattr(node, "target", None) or node.targets[0])
    if with_value and isinstance(target, ast.Name) and node.value:
        value = ast.unparse(node.value)
        if kind == "TypeAlias" or len(value) <= LONGEST_VALUE:
            return f"{text} = {value}"
    return text


def _parameters(arguments, typed):
    def one(argument, default=None, star=""):
        kind = f": {_hint(argument.annotation)}" if typed and argument.annotation else ""
        value = f"{' = ' if kind else '='}{ast.unparse(default)}" if default else ""
        return star + argument.arg + kind + value

    ordered = arguments.posonlyargs + arguments.args
    defaults = [None] * (len(ordered) - len(arguments.defaults)) + arguments.defaults
    parts = list(map(one, ordered, defaults))
    if arguments.posonlyargs:
        parts.insert(len(arguments.posonlyargs), "/")
    if arguments.vararg or arguments.kwonlyargs:
        parts.append(one(arguments.vararg, star="*") if arguments.vararg else "*")
    parts += map(one, arguments.kwonlyargs, arguments.kw_defaults)
    if arguments.kwarg:
        parts.append(one(arguments.kwarg, star="**"))
    return ", ".join(part for part in parts if part not in ("self", "cls"))


@cache
def _public():
    things = (getattr(m, name) for m in map(import_module, MODULES) for name in m.__all__)
    return {thing for thing in things if inspect.isclass(thing)}


@cache
def _source(module):
    return ast.parse(Path(import_module(module).__file__).read_text("utf-8"))


def _definition(module, name):
    """The statement and the docstring that a name comes from, through any imports."""
    node, doc = _defined(_source(module))[name]
    if isinstance(node, ast.ImportFrom):
        original = next(each.name for each in node.names if name == (each.asname or each.name))
        return _definition(node.module, original)
    return node, doc


@cache
def _defined(scope):
    """The statement and the docstring of each name in a module, a class or an `__init__`."""
    found = {}
    for node, after in pairwise([*scope.body, None]):
        if isinstance(node, ast.If):
            found = _defined(node) | found
        elif isinstance(node, ast.ImportFrom):
            found |= {each.asname or each.name: (node, None) for each in node.names}
        elif isinstance(node, ast.FunctionDef | ast.ClassDef):
            if not any(ast.unparse(each).endswith(".setter") for each in node.decorator_list):
                found[node.name] = node, ast.get_docstring(node)
            if node.name == "__init__":
                found = _defined(node) | found
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            is_text = isinstance(after, ast.Expr) and isinstance(after.value, ast.Constant)
            target = getattr(node, "target", None) or node.targets[0]
            for each in getattr(target, "elts", [target]):
                name = getattr(each, "id", None) or getattr(each, "attr", None)
                found[name] = node, after.value.value if is_text else None
    return found


def _prose(doc):
    """Markdown would run lines of the shape `name: meaning` together, so they become a list."""
    paragraphs = inspect.cleandoc(doc or "").split("\n\n")
    return "\n\n".join(
        TERM.sub(r"- `\1`: ", each) if len(TERM.findall(each)) > 2 else each for each in paragraphs
    )


def _item(head, doc):
    return "- " + _indented(f"`{head}`" + (f": {_prose(doc)}" if doc else "")).lstrip()


def _indented(text):
    return re.sub(r"(?m)^(?=.)", "  ", text)
