import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


class Environment:
    """A virtual environment, whose commands run in a `folder` away from the checkout."""

    def __init__(self, folder, python=sys.executable):
        self.folder, self.home = folder, folder / "venv"
        self.bin = self.home / ("Scripts" if sys.platform == "win32" else "bin")
        self._run([python, "-m", "venv", "--without-pip", self.home])

    def install(self, *arguments):
        """`pip install`, with the checkout's own pip, so that nothing else is in the way."""
        pip = [sys.executable, "-m", "pip", "--python", self.bin / "python"]
        return self._run([*pip, "install", "--quiet", "--disable-pip-version-check", *arguments])

    def run(self, program, *arguments, cwd=None, code=0, input=""):
        """Run one of the environment's programs, which must exit with `code`."""
        return self._run([self.bin / program, *arguments], cwd, code, input)

    def _run(self, command, cwd=None, code=0, input=""):
        leaks = ("PYTHONPATH", "PYTHONHOME", "VIRTUAL_ENV")
        done = subprocess.run(
            command,
            cwd=cwd or self.folder,
            env={name: value for name, value in os.environ.items() if name not in leaks},
            input=input,
            capture_output=True,
            encoding="utf-8",
        )
        assert done.returncode == code, done.stdout + done.stderr
        return done


@pytest.fixture(scope="session")
def wheel(tmp_path_factory):
    """The wheel, built by way of the source distribution as a release is."""
    folder = tmp_path_factory.mktemp("dist")
    command = [sys.executable, "-m", "build", "--outdir", folder, ROOT]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    (built,) = folder.glob("*.whl")
    return built


@pytest.fixture
def clean_venv(tmp_path):
    """An environment with nothing in it."""
    return Environment(tmp_path)
