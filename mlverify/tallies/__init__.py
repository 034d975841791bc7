"""The tables of a paper, counted from word lists."""
