"""Keeping a match in a journal or a store, and having it again from those or from a record."""
