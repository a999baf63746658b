"""Infer the invariants of example inputs, as a Hypothesis strategy and a description."""
