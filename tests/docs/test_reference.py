"""The generated reference leaves out nothing that is public."""

import re

from tests.docs import public
from tests.docs.tables import ROOT


def sections(page):
    text = (ROOT / "docs" / page).read_text("utf-8")
    return dict(re.findall(r"(?ms)^## (.*?)\n(.*?)(?=^## |\Z)", text))


def test_every_public_name_is_in_the_section_of_its_module():
    by_module, missing = sections("reference.md"), []
    code = {name: " ".join(re.findall(r"`(.+?)`", text)) for name, text in by_module.items()}
    words = {name: set(re.findall(r"\w+", text)) for name, text in code.items()}
    # An inherited member is listed under its base class, which may be in another module.
    anywhere = {"", *dir(Exception)}.union(*words.values())
    for path, _ in public.names():
        module = max((name for name in by_module if path.startswith(f"{name}.")), key=len)
        name, _, member = path.removeprefix(f"{module}.").partition(".")
        if name not in words[module] or member not in anywhere:
            missing.append(path)
    assert missing == []


def test_every_command_is_listed_with_every_flag():
    by_command = sections("commands.md")
    for line in public.commands():
        path, dash, flag = line.removeprefix("command ").partition(" -")
        if path != "referee":
            assert re.search(rf"{dash.strip()}{flag}\b", by_command[path]), line
