"""A match's insides, for tests of the core's parts."""


def engine_of(match):
    return match._engine


def book_of(match):
    return engine_of(match).book
