"""The questions whose answers house rules may adjust."""

from referee.rules import question


@question("counts-as")
def counts_as(view, die, face):
    """Whether a die counts toward a bid on the face."""
    return die == face
