"""Exercises that check themselves. Nothing in this package knows a game."""
