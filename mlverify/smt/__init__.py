"""The z3 engine: patterns as formulas over all words, or all ARs, up to a bound."""
