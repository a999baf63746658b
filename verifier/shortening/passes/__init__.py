"""Rewrite passes that generate shorter candidates."""
