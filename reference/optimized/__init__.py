"""The three searches, optimized for worst-case boards and long word lists. Read the plain ones first.

Each module is named after the plain module that it replaces, and its docstring says why it exists.
The package's API calls these searches. Tests compare them with the plain ones.
"""
