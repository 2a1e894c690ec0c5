"""What has become public since 1.0, whose own list is never edited.

`python -m tests.compatibility.growth` rewrites the list of the additions.
"""

import dis
import inspect
import re
from functools import cache
from pathlib import Path

import attrs

from referee.discovery.catalog import catalog
from referee.faults import wordings_of
from referee.rulebook.assembly import assemble
from referee.rules import World
from tests.compatibility import interface

RELEASED = Path(__file__).with_name("public.txt")
ADDED = Path(__file__).with_name("public-1.1.txt")


def pinned(file):
    return file.read_text("utf-8").splitlines()


def caches(name, thing):
    """The last parameters of a newly public class, if they only hand on what it has worked out."""
    if not (inspect.isclass(thing) and attrs.has(thing)) or f"name {name}(" in _released():
        return []
    fields = (field for field in attrs.fields(thing) if field.init and field.name[0] == "_")
    return [field.alias for field in fields if not field.eq]


@cache
def _released():
    return RELEASED.read_text("utf-8")


def _attributes_of_a_world():
    """1.0's way of listing members takes a class whose base is an attrs class for one itself."""
    stores = (each for each in dis.get_instructions(World.__init__) if each.opname == "STORE_ATTR")
    return sorted(each.argval for each in stores if each.argval[0] != "_")


def lines():
    """All that is public: the kinds of thing that 1.0 had, and phases, operations and codes."""
    # The core makes these, so how they are made is no promise.
    made = "name referee.rules.World(", "name referee.flags.Judge("
    found = [
        line.partition("(")[0] if line.startswith(made) else line for line in interface.lines()
    ]
    found += [f"name referee.rules.World.{name}" for name in _attributes_of_a_world()]
    for name, thing in interface.names():
        if (left_out := caches(name, thing)) and name.count(".") == 1:
            cut = rf"(^name {name}\(.*), {left_out[0]}\b.*"
            found = [re.sub(cut, r"\1)", line) for line in found]
    for game, plugin in sorted(catalog().games, key=lambda each: each[0].name):
        if plugin.name not in interface.PLUGINS:
            continue
        book = assemble(game.name)
        found += [f"phase {game.name} {phase}" for phase in book.phases]
        for name, operation in book.active.moments.operations.items():
            found.append(f"operation {game.name} {name}{interface.signature(operation.default)}")
        wordings = book.wordings()
        for rule, source in catalog().fitting(game):
            for check in rule.checks if source in interface.PLUGINS else ():
                wordings[f"{rule.name}/{check.id}"] = wordings_of(check.run)
        for id, declared in wordings.items():
            found += [
                f"json facts {id} {code}: {' '.join(w.facts)}" for code, w in declared.items()
            ]
    return list(dict.fromkeys(found))


def _parts(line):
    """What a line is about, its ordered parameters, and its named parameters or keys."""
    if line.startswith("json "):
        head, _, keys = line.partition(": ")
        return head, [], set(keys.split())
    head, inside = re.fullmatch(r"([^(]*)(?:\((.*)\))?", line).groups()
    parameters = inside.split(", ") if inside else []
    star = next((n for n, each in enumerate(parameters) if each[0] == "*"), len(parameters))
    return head, parameters[:star], set(parameters[star:]) - {"*"}


def has_grown(old, new):
    """Whether whatever relied on the `old` line still works with the `new` one."""
    (head, ordered, named), (new_head, new_ordered, new_named) = _parts(old), _parts(new)
    if head != new_head or new_ordered[: len(ordered)] != ordered or not named <= new_named:
        return False
    added = [*new_ordered[len(ordered) :], *(new_named - named)]
    return head.startswith("json ") or all(each[-1] == "=" or each[0] == "*" for each in added)


def lost(released, now):
    changed = set(released) - set(now)
    return sorted(old for old in changed if not any(has_grown(old, each) for each in now))


if __name__ == "__main__":
    released = set(pinned(RELEASED))
    added = [line for line in lines() if line not in released]
    ADDED.write_text("".join(f"{line}\n" for line in added), "utf-8")
