"""A module for each command. Only that of the command in hand is imported."""
