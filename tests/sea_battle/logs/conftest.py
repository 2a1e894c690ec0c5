import re
import shlex

import pytest
from click.testing import CliRunner

from referee.cli import main


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Imports a text, which is saved as the file `log`."""
    monkeypatch.chdir(tmp_path)

    def run(text, *flags, file="log"):
        data = text.encode() if isinstance(text, str) else text
        (tmp_path / "log").write_bytes(data)
        command = ["sea-battle", "import", file, *flags]
        done = CliRunner().invoke(main, command, input=data, catch_exceptions=False)
        lines = done.stdout.splitlines()
        done.moves = [line for line in lines if ": fire " in line or ": place " in line]
        found = re.search(
            r"(?:: |, )(?:try|add) (--p.*)\n\Z", done.stderr.rpartition("\nreferee")[2]
        )
        done.suggested = shlex.split(found[1]) if found else []
        done.skips = [
            w for s in re.findall(r"add (--skip .*)", done.stderr) for w in shlex.split(s)
        ]
        return done

    return run
