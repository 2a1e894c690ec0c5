"""`referee new-plugin`."""

import keyword
import re
import shutil
import sys
from importlib.util import find_spec
from pathlib import Path
from string import Template

import click

from referee.cli.output import command_line, say
from referee.discovery.catalog import catalog
from referee.errors import Unreadable
from referee.faults import Fault
from referee.text import fold, tidy

_TEMPLATES = Path(__file__).with_name("templates")
_LONGEST = 32
_REFUSED = "a plugin cannot be called {name:quoted}: {}"
# Rule ids, pytest and Windows each give these a meaning of their own.
_RESERVED = re.compile(r"core|conftest|con|prn|aux|nul|(com|lpt)[0-9]")


@click.command("new-plugin")
@click.argument("name")
@click.option("--game", is_flag=True, help="Write an installable game, not a house rule.")
@click.option(
    "--into",
    type=click.Path(file_okay=False, path_type=Path),
    default=".",
    help="Where to make the folder NAME, if not here.",
)
def command(name: str, game: bool, into: Path) -> None:
    """Write a working house rule or game, with its tests, in a new folder NAME."""
    name = _spelt(name)
    folder, stem = into / name, name.replace("-", "_")
    if folder.exists() or folder.is_symlink():
        problem = "{folder} exists already, and is left as it is; choose another name"
        raise Unreadable(problem, code="folder-exists", folder=folder)
    module = f"referee_{stem}" if game else stem
    _refuse_if_taken(name, module)
    files = _filled("game" if game else "house-rule", name=name, stem=stem, module=module)
    _write(folder, files)
    say(f"Wrote the {'game' if game else 'house rule'} ", (name, "bold"), ":")
    for file in files:
        say(f"  {folder / file}")
    say()
    say("Try it:")
    say("  " + command_line(["cd", str(folder)]))
    say("  pytest")
    if game:
        say("  pip install --editable .")
        say(f"  referee play {name} --random south")
    else:
        say(f"  referee play battleship --random blue --plugin {module}.py --house-rule {name}")


def _spelt(typed: str) -> str:
    """The name as records write it: `No_Corners` is `no-corners`."""
    name = re.sub("[ _]", "-", tidy(typed).lower())
    if "/" in name or "\\" in name:
        fault = Fault(
            "name-is-path", "that is a path; give the name alone, and its place with --into"
        )
    elif not re.fullmatch("[a-z][a-z0-9]*(-[a-z0-9]+)*", name):
        fault = Fault(
            "name-misspelt",
            "start with a letter, and use a to z, digits and hyphens, as in no-corners",
        )
    elif len(name) > _LONGEST:
        fault = Fault("name-too-long", "a name has at most {most} characters", most=_LONGEST)
    elif _RESERVED.fullmatch(name):
        fault = Fault("name-reserved", "that word is reserved")
    else:
        return name
    raise Unreadable(fault.within(_REFUSED, name=typed))


def _refuse_if_taken(name: str, module: str) -> None:
    known = catalog()
    if any(fold(game.name) == fold(name) for game, _ in known.games):
        fault = Fault("name-of-game", "there is a game of that name")
    elif any(fold(rule.name) == fold(name) for rule, _ in known.house_rules):
        fault = Fault("name-of-house-rule", "there is a house rule of that name")
    elif keyword.iskeyword(module):
        fault = Fault("name-is-keyword", "that is a keyword of Python")
    elif module in sys.stdlib_module_names or module in sys.modules or find_spec(module):
        fault = Fault("name-of-module", "Python has a module {module} already", module=module)
    else:
        return
    raise Unreadable(fault.within(_REFUSED, name=name))


def _filled(kind: str, **words: str) -> dict[Path, str]:
    """The text of each file, by its path in the new folder."""
    names = {"package": words["module"], "rule.py": f"{words['module']}.py"}
    names["tests.py"] = f"test_{words['stem']}.py"
    files = {}
    for template in (_TEMPLATES / kind).rglob("*.tmpl"):
        parts = template.relative_to(_TEMPLATES / kind).with_suffix("").parts
        path = Path(*(names.get(part, part) for part in parts))
        files[path] = Template(template.read_text("utf-8")).substitute(words)
    return dict(sorted(files.items()))


def _write(folder: Path, files: dict[Path, str]) -> None:
    # This fails if the folder has appeared meanwhile, so all that is in it is ours.
    folder.mkdir(parents=True)
    try:
        for path, text in files.items():
            (folder / path).parent.mkdir(exist_ok=True)
            (folder / path).write_text(text, "utf-8")
    except BaseException:
        shutil.rmtree(folder, ignore_errors=True)
        raise
