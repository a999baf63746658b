"""Shorten golf answers automatically. Rewrites need not be sound, because every candidate is verified."""
