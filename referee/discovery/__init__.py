"""Finds plugins, and the games and house rules that they offer."""
