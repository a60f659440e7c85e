"""The exercises of lesson 11, where a set of cells is one number."""
