"""Frames become pictures and sliders here. Nothing in this package knows a game."""
