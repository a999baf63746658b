"""Verify answers and assign verdicts. Nothing here depends on a specific puzzle or language."""
