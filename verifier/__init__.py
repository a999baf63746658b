"""Checks golfed answers against reference solvers: `from verifier import verify, assert_passes`."""

lazy from verifier.api import Report, UsageError, assert_passes, verify

__version__ = "0.2.0"
__all__ = ["Report", "UsageError", "assert_passes", "verify"]
