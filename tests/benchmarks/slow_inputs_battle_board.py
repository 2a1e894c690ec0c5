"""Inputs that could make the battle board's readers slow. Each has 2 s and 1 GiB."""

import resource
from contextlib import suppress

import referee
from tests.benchmarks.timing import cpu, show

SHIP = "(DD, attack 1, defence 1)"
WIDE = [f"surface {n} vs 1+: 0/0/1" for n in range(1, 1000)]
NARROW = [f"surface 1000+ vs {n}: 0/0/1" for n in range(1, 1000)]

OPTIONS = {
    "morale = DD====...": ("morale", "DD" + "=" * 200_000),
    "A chart entry of many 'vs'": ("chart", "surface " + "1 vs " * 40_000),
    "A chart range of many digits and dashes": ("chart", f"ASW {'1' * 200_000}- vs 1: 0/0/0"),
    "A chart of 1,000 columns by 1,000 rows": ("chart", "; ".join(WIDE + NARROW)),
    "A Locker of 2,500 pairs of one name": ("allied locker", f"2 x A {SHIP};" * 2500),
    "A ship with a long factor": ("allied forces", f"A (attack{'=' * 200_000})"),
}
ACTIONS = {
    "place with 80,000 words and no zone": "place " + "a " * 80_000,
    "place with 80,000 names and no zone": "place " + "a, " * 80_000,
    "dismiss with 40,000 times 'and'": f'dismiss "{"a and " * 40_000}"',
    "muster with 200,000 quotation marks": "muster " + '"' * 200_000,
}


def read(options, action="resign"):
    with suppress(referee.Unreadable):
        referee.start("battle-board", options=options).judge("allied", action)


def run():
    for name, (option, text) in OPTIONS.items():
        show(name, cpu(read, {option: text}), "s", most=2)
    for name, action in ACTIONS.items():
        show(name, cpu(read, {}, action), "s", most=2)


if __name__ == "__main__":
    resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
    run()
