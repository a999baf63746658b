"""Compile answers and run them on cases, in the sandbox."""
