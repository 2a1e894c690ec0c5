"""What has become public since 1.0, whose own list is never edited.

`python -m tests.compatibility.growth` rewrites the list of the additions.
"""

import re
from pathlib import Path

from tests.compatibility import interface

RELEASED = Path(__file__).with_name("public.txt")
ADDED = Path(__file__).with_name("public-1.1.txt")


def pinned(file):
    return file.read_text("utf-8").splitlines()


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
    added = [line for line in interface.lines() if line not in released]
    ADDED.write_text("".join(f"{line}\n" for line in added), "utf-8")
