"""Draw inputs from a strategy, get their expected results from an oracle, and shrink counterexamples."""
