"""A game in play: rulings, events, chance, choices and its record."""
