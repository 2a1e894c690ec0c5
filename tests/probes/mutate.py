"""Mutation testing, as a pytest plugin: do the tests notice when a rule is subtly changed?

    pytest -q tests/broadside -p tests.probes.mutate --mutate referee_broadside.checks

Ready-made tools skip decorated functions, which every rule is. This swaps a function's code in a
forked process, runs the tests that reach it, quickest first, and prints each change that survives.
"""

import ast
import copy
import importlib
import inspect
import os
import signal
import time
import types
from collections import Counter

from _pytest.runner import runtestprotocol

SWAPS = {
    ast.Lt: ast.LtE,
    ast.LtE: ast.Lt,
    ast.Gt: ast.GtE,
    ast.GtE: ast.Gt,
    ast.Eq: ast.NotEq,
    ast.NotEq: ast.Eq,
    ast.In: ast.NotIn,
    ast.NotIn: ast.In,
    ast.Is: ast.IsNot,
    ast.IsNot: ast.Is,
    ast.Add: ast.Sub,
    ast.Sub: ast.Add,
    ast.Mult: ast.FloorDiv,
    ast.And: ast.Or,
    ast.Or: ast.And,
}
NAMES = {"any": "all", "all": "any", "min": "max", "max": "min"}
SLOWEST_TEST = 0.5


def pytest_addoption(parser):
    parser.addoption("--mutate", action="append", default=[], metavar="MODULE[:FUNCTION,...]")


def changes(node):
    """What a node might become."""
    if isinstance(node, ast.Compare):
        for place, op in enumerate(node.ops):
            ops = [*node.ops[:place], SWAPS[type(op)](), *node.ops[place + 1 :]]
            yield ast.Compare(node.left, ops, node.comparators)
    elif isinstance(node, ast.BinOp) and type(node.op) in SWAPS:
        yield ast.BinOp(node.left, SWAPS[type(node.op)](), node.right)
    elif isinstance(node, ast.BoolOp):
        for place in range(len(node.values)):
            rest = node.values[:place] + node.values[place + 1 :]
            yield ast.BoolOp(node.op, rest) if len(rest) > 1 else rest[0]
    elif isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not):
        yield node.operand
    elif isinstance(node, ast.Constant) and isinstance(node.value, int):
        yield ast.Constant(not node.value if isinstance(node.value, bool) else node.value + 1)
    elif isinstance(node, ast.Name) and node.id in NAMES:
        yield ast.Name(NAMES[node.id], ast.Load())
    elif isinstance(node, ast.Return) and ast.unparse(node) not in ("return", "return None"):
        yield ast.Return(ast.Constant(None))
    elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
        yield ast.Pass()


def walk(node):
    """Every node but those inside a message, whose wording changes no verdict."""
    yield node
    if not isinstance(node, ast.JoinedStr):
        for child in ast.iter_child_nodes(node):
            yield from walk(child)


def compiled(tree, function):
    module = ast.fix_missing_locations(ast.Module([tree], []))
    code = compile(module, function.__code__.co_filename, "exec")
    return next(c for c in reversed(code.co_consts) if isinstance(c, types.CodeType))


def mutants(tree, function):
    for place, node in enumerate(node for part in tree.body for node in walk(part)):
        for new in changes(node):
            twin = copy.deepcopy(tree)
            old = [each for part in twin.body for each in walk(part)][place]
            old.__class__, old.__dict__ = type(new), copy.deepcopy(vars(new))
            text = f"{node.lineno}: {ast.unparse(node)[:90]}  =>  {ast.unparse(new)[:90]}"
            yield compiled(twin, function), text


def functions(tree, owner):
    """A module's functions, and its classes' methods and properties."""
    for node in tree.body:
        if isinstance(node, ast.ClassDef):
            yield from functions(node, getattr(owner, node.name))
        elif isinstance(node, ast.FunctionDef):
            found = inspect.getattr_static(owner, node.name)
            yield (
                node,
                inspect.unwrap(getattr(found, "fget", None) or getattr(found, "func", found)),
            )


def targets(names):
    for name in names:
        module_name, _, only = name.partition(":")
        module = importlib.import_module(module_name)
        for tree, function in functions(ast.parse(inspect.getsource(module)), module):
            # A function that calls `super()` cannot be compiled apart from its class.
            if (not only or tree.name in only.split(",")) and not function.__closure__:
                yield tree, function


def passes(items):
    for item in items:
        if any(report.failed for report in runtestprotocol(item, log=False)):
            return False
    return True


def forked(job, seconds):
    reader, writer = os.pipe()
    if not (child := os.fork()):
        signal.setitimer(signal.ITIMER_PROF, seconds)
        try:
            os.write(writer, repr(job()).encode())
        finally:
            os._exit(0)
    os.close(writer)
    with os.fdopen(reader) as pipe:
        answer = pipe.read()
    os.waitpid(child, 0)
    return ast.literal_eval(answer) if answer else None


def survey(items, found):
    """For each function, the tests that reach it, quickest first."""
    reached, tests = set(), [[] for _ in found]
    for number, (tree, function) in enumerate(found):
        function.__globals__["_reached"] = reached
        marked = copy.deepcopy(tree)
        marked.body.insert(0, ast.parse(f"_reached.add({number})").body[0])
        function.__code__ = compiled(marked, function)
    for place, item in enumerate(items):
        reached.clear()
        start = time.process_time()
        if passes([item]) and (took := time.process_time() - start) < SLOWEST_TEST:
            for number in reached:
                tests[number].append((took, place))
    return [[place for _, place in sorted(each)] for each in tests]


def pytest_runtestloop(session):
    found, items = list(targets(session.config.option.mutate)), session.items
    total, survivors = Counter(), Counter()
    for (tree, function), places in zip(
        found, forked(lambda: survey(items, found), 600), strict=True
    ):
        sound, tests = function.__code__, [items[place] for place in places]
        for function.__code__, text in mutants(tree, function):  # noqa: B020
            total[function.__module__] += 1
            if forked(lambda tests=tests: passes(tests), 20):
                survivors[function.__module__] += 1
                print(f"{function.__module__}:{tree.name}:{text}", flush=True)
        function.__code__ = sound
    for module, count in total.items():
        print(f"{module}: {count} mutants, {survivors[module]} survived")
    return True
