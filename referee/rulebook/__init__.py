"""Assembles a game with its house rules, and runs one step."""
