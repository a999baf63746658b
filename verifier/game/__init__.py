"""The HTTP server and the round state of `golfcheck play`."""
