"""A pattern as a first-order theory, whose finite models are its members."""
