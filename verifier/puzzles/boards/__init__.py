"""The puzzles of one board and one word: boggle, hunt and ant."""
