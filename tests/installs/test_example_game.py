import re
import shutil
from pathlib import Path

ROOT = Path(__file__).parents[2]


def games(environment):
    listed = environment.run("referee", "games")
    assert listed.stderr == ""
    return {line.split()[0] for line in listed.stdout.splitlines()[2:] if line}


def test_the_example_game_appears_once_it_is_installed(wheel, clean_venv, tmp_path):
    clean_venv.install(wheel)
    before = games(clean_venv)
    clean_venv.install(shutil.copytree(ROOT / "examples/liars_dice", tmp_path / "source"))
    shutil.rmtree(tmp_path / "source")
    assert games(clean_venv) - before == {"liars-dice"}
    played = clean_venv.run("referee", "simulate", "liars-dice", "--house-rule", "wild-ones")
    assert (
        clean_venv.run("referee", "check", "-", input=played.stdout).stdout == "1 game: 1 valid\n"
    )


def test_new_plugins_work_once_they_are_installed(wheel, clean_venv, tmp_path):
    clean_venv.install(wheel, "pytest")
    before = games(clean_venv)
    clean_venv.run("referee", "new-plugin", "my-game", "--game")
    clean_venv.run("referee", "new-plugin", "my-rule")
    clean_venv.install(tmp_path / "my-game", tmp_path / "my-rule")
    assert games(clean_venv) - before == {"my-game"}
    record = "game: battleship\nhouse rules: my-rule\nred: place destroyer A1-A2\n"
    assert "my-rule/corner" in clean_venv.run("referee", "check", "-", input=record, code=1).stdout

    # Their author goes on working on them beside the installed copies.
    (tmp_path / "my-rule/corner.game").write_text(record + "tag: expect = illegal corner\n")
    for folder, tests in ("my-game", 5), ("my-rule", 4):
        assert f"{tests} passed" in clean_venv.run("pytest", "-q", cwd=tmp_path / folder).stdout


def test_the_tutorial_leads_to_an_installed_house_rule(wheel, clean_venv, tmp_path):
    page, folder = (ROOT / "docs/house-rules.md").read_text("utf-8"), tmp_path / "tutorial"
    folder.mkdir()
    for file, text in re.findall(r"^```\w+ (\S+)\n(.*?)^```$", page, re.DOTALL | re.MULTILINE):
        (folder / file).write_text(text, "utf-8")
    clean_venv.install(wheel, "pytest")
    tested = clean_venv.run("pytest", "--referee-plugin", "no_corners.py", cwd=folder)
    assert "1 passed" in tested.stdout
    clean_venv.install(folder)
    assert "No ship lies in a corner." in clean_venv.run("referee", "rules", "battleship").stdout
