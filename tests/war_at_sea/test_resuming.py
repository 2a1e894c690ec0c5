from click.testing import CliRunner

import referee
from referee.cli import main


def test_a_journalled_game_gets_its_collection_again(tmp_path):
    (cards := tmp_path / "cards.txt").write_text("Grey Wolf (submarine, 11, torpedo)\n")
    flags = ["--option", "selection=none", "--option", f"collection={cards}"]
    flags += ["--journal", str(journal := tmp_path / "game.game")]
    for _ in range(2):
        CliRunner().invoke(main, ["play", "war-at-sea", *flags], input="axis: take grey wolf\n")
    assert len(referee.resume(journal.read_text("utf-8")).record().moves) == 2
