"""The ant-random puzzle, in which the answer generates its own cube."""
