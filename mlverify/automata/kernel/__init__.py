"""The closed kernel: automata and transducers, and the only code that reads their tables."""
