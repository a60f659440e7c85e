"""The offline judge: whole programs on standard input and output. It knows no game."""
