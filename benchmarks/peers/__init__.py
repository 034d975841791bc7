"""Other programs on the same work. Each runs only if it is pointed to."""
