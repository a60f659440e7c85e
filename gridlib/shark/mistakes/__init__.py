"""The mistakes that people make in Shark, each as the functions that make it."""
