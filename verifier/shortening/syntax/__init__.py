"""Syntax trees, pattern matching and variable analysis."""
