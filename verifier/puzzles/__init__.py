"""Puzzles: their cases, the ways an answer may be called, and how a failure is explained."""
