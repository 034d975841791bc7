"""Text to plain data and back, and no more."""
