"""The command line: a dispatcher, and one module per command."""

from verifier.cli.dispatch import main

__all__ = ["main"]
