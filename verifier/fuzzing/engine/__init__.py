"""The only package that runs Hypothesis's engine.

Hypothesis is slow to import, so this file does not import it, and the other modules are imported lazily.
"""

import contextlib
from collections.abc import Iterator
from typing import Any

lazy import platformdirs
lazy from hypothesis import configuration
lazy from hypothesis.strategies import SearchStrategy

from verifier.core.redirection import redirect_stdout_to_stderr

type Strategy = SearchStrategy[Any]


@contextlib.contextmanager
def redirect_hypothesis_storage() -> Iterator[None]:
    """Keep Hypothesis's Unicode tables in the user's cache directory, not in `.hypothesis`."""
    with redirect_stdout_to_stderr():
        home = configuration.storage_directory(intent_to_write=False).home_directory
        configuration.set_hypothesis_home_dir(platformdirs.user_cache_path("golfcheck") / "hypothesis")
        try:
            yield
        finally:
            configuration.set_hypothesis_home_dir(home)
