"""Calling forms: how an answer receives its input and how its result is decoded, derived from a signature."""
