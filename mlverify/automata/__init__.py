"""The automata engine: finite-state patterns as minimal DFAs, and answers for every length."""
