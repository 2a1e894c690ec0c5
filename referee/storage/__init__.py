"""Keeping a match in a file, and having it again from a file or a record."""
