"""The inside of each algorithm, as frames. One module for each lesson's slider."""
