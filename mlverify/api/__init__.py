"""The public functions, and results that know how to show themselves."""
