"""Synthesize expressions from input and output examples."""
