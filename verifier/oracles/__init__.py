"""Oracles give the expected result of an input, from a puzzle's `solve` or from a trusted answer."""
