"""The exercises of the Othello player project."""
