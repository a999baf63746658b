"""Board input, word lists and reports for `golfcheck solve` and `golfcheck play`."""
