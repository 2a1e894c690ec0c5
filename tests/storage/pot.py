"""Starting and reopening matches of the test game."""

import referee
from tests.storage import games


def start(path, **terms):
    return referee.start("pot", plugins=[games], journal=path, **terms)


def reopen(path, **terms):
    return referee.reopen(path, plugins=[games], **terms)


def throw(match, dice=1):
    return match.play(match.waiting[0], f"throw {dice}")


def held(path):
    """The record that the file holds, which must be valid."""
    [report] = referee.check(path, plugins=[games])
    assert (report.status, report.warnings) == ("valid", ())
    text = path.read_text("utf-8")
    return referee.resume(text, plugins=[games], chance=referee.TableDice()).record()
