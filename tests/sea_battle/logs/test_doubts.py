"""What may have changed the verdict on a log is a warning, and under --strict a failure."""

import pytest

FLAGS = "--pattern", "{seat} fires at {cell}: {answer}", "--option", "fleet=boat 1", "--check"
BEGUN = "Ann fires at A1: miss\nBo fires at A1: miss\n"
WON = "Ann fires at A1: sunk\n"


@pytest.mark.parametrize("line", ["Time in game 12 s", "Press N for a new game"])
def test_a_guess_that_cuts_a_game_short_is_a_warning(run, line):
    text = f"{BEGUN}{line}\n{WON}"
    assert "log:3: warning: this line is taken to start a new game" in run(text, *FLAGS).stderr
    whole = run(text, *FLAGS, "--new-game", "Round {}")
    assert whole.exit_code == 1
    assert "log:4: battleship/fresh-target" in whole.stdout


@pytest.mark.parametrize(
    "text",
    [
        f"Bo fires at A1: miss\n{WON}New game\n{BEGUN}",
        f"Game 1\n{BEGUN}Game 2\n{BEGUN}",
        f"{BEGUN}Press N for a new game\n",
    ],
)
def test_a_plain_start_is_no_warning(run, text):
    done = run(text, *FLAGS, "--strict")
    assert (done.exit_code, "warning" in done.stderr) == (0, False)


@pytest.mark.parametrize("rest", ["Ann fires at A1 miss\n", f"New game\n{BEGUN}"])
def test_strict_gives_no_verdict_on_a_log_in_doubt(run, rest):
    assert run(BEGUN + rest, *FLAGS).exit_code == 0
    done = run(BEGUN + rest, *FLAGS, "--strict")
    assert (done.exit_code, done.stdout) == (2, "")
    assert "log:3: warning:" in done.stderr
    assert "--strict allows no warning, and reading log gave 1" in done.stderr
