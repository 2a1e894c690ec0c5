import shlex

from click.testing import CliRunner

import referee
from referee.cli import main


def test_a_journalled_game_gets_its_collection_again(tmp_path):
    (cards := tmp_path / "cards.txt").write_text("Grey Wolf (submarine, 11, torpedo)\n")
    flags = ["--option", "selection=none", "--option", f"collection={cards}"]
    flags += ["--journal", str(journal := tmp_path / "game.game")]
    done = CliRunner().invoke(main, ["play", "war-at-sea", *flags], input="axis: take grey wolf\n")
    _, *advised = shlex.split(done.stdout.rpartition("To go on: ")[2])
    cheat = "axis: take Grey Wolf (submarine, 1, torpedo)\n"
    CliRunner().invoke(main, advised, input=cheat + "axis: take grey wolf\n")
    [report] = referee.check(journal, options={"collection": cards.read_text()})
    assert (report.status, journal.read_text("utf-8").count(": take ")) == ("valid", 2)
    forgotten = CliRunner().invoke(main, ["play", "--journal", str(journal)], input=cheat)
    assert (forgotten.exit_code, "option collection again" in forgotten.stderr) == (2, True)


def test_a_journalled_game_gets_its_real_dice_again(tmp_path):
    flags = ["--journal", str(journal := tmp_path / "game.game")]
    CliRunner().invoke(main, ["play", "war-at-sea", "--dice", "table", *flags], input="roll\n")
    CliRunner().invoke(main, ["play", *flags], input="4\n")
    assert journal.read_text("utf-8").endswith("axis: roll\nchance: d6 4\n")
