"""Rankings: counts as machines, winners as shortest paths, and all inputs at once as automata."""
