"""User-defined puzzles: a puzzle file, or listed cases."""
