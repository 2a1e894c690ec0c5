"""The referee for people at a table, behind `referee play`."""
