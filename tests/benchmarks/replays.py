"""What one step of an HTML replay costs as the game grows."""

from random import Random

from click.testing import CliRunner

import referee
from referee.cli import main
from referee.testing import play_out
from tests.benchmarks.timing import cpu, ratio, show

CLASSIC = "carrier 5, battleship 4, cruiser 3, submarine 3, destroyer 2"
WIDE = {"width": 32, "height": 32}
ROUNDS = 3


def record_of(game, seed, options=None):
    match = referee.start(game, options=options, chance=referee.Seeded(seed))
    return play_out(match, Random(seed), 10_000).record()


def page_of(record):
    done = CliRunner().invoke(main, ["show", "-", "--reveal", "--html", "-"], input=record)
    assert done.exit_code == 0, done.output
    return done.stdout


def growth(measure, game, options):
    """Every round has games of its own, so that none is drawn from what the last left behind."""
    usual = [[record_of(game, 5 * turn + n) for n in range(5)] for turn in range(ROUNDS)]
    large = [[record_of(game, turn, options)] for turn in range(ROUNDS)]
    few, many = (sum(len(r.moves) for each in games for r in each) for games in (usual, large))

    def drawing(games):
        texts = [list(map(str, each)) for each in games]
        return lambda turn: list(map(page_of, texts[turn]))

    times, _, seconds = ratio(drawing(large), drawing(usual), ROUNDS)
    note = f"(the usual step takes {1000 * ROUNDS * seconds / few:.2f} ms)"
    show(f"{measure}: time a step", times * few / many, "times", most=2, note=note)


def run():
    page_of("game: battleship\n")
    growth("Battleship on 32 by 32", "battleship", WIDE)
    growth("The same with ten fleets", "battleship", WIDE | {"fleet": ", ".join([CLASSIC] * 10)})
    growth("Sea Battle on 32 by 32", "sea-battle", WIDE)
    huge = record_of("battleship", 1, {"width": 50, "height": 50})
    note = f"({len(huge.moves)} actions)"
    show("A whole replay of Battleship on 50 by 50", cpu(page_of, str(huge)), "s", note=note)


if __name__ == "__main__":
    run()
