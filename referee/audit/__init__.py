"""All that the core does for set-ups that a record leaves unknown."""
