"""The mistakes that people make in Othello, each as the functions that make it."""
