"""Contests: configuration, entry discovery, judging, standings and the leaderboard."""
