"""The word lists that `--dict en` and `--dict fr` name. NOTICE.txt credits their sources."""
