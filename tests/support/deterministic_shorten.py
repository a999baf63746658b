"""Run `golfcheck shorten` deterministically, with a candidate count instead of a time budget.

    python deterministic_shorten.py CANDIDATES PUZZLE FILE [OPTION...]

The time budget has expired at the start, so the shortener does only its minimum amount of work.
"""

import math
import sys

from verifier.cli import main
from verifier.core.time_limits import TimeLimit
from verifier.shortening import differential_cases, prefilter, shortener

CASE_TIMEOUT_SECONDS = 0.5  # of CPU time, for a case that needs microseconds

candidate_count, *arguments = sys.argv[1:]
for module, name, value in [
    (shortener, "MIN_CANDIDATE_COUNT", int(candidate_count)),
    (shortener, "DIFFERENTIAL_CASE_COUNT", 1000),
    (shortener, "SEARCH_TO_CHECK_TIME_RATIO", math.inf),
    (shortener, "generate_seed", iter(range(100, 200)).__next__),
    (differential_cases, "GRACE_SECONDS", math.inf),
    (differential_cases, "SLOW_THRESHOLD_SECONDS", math.inf),
    (differential_cases, "MIN_TIMEOUT_SECONDS", CASE_TIMEOUT_SECONDS),
    (prefilter, "SAMPLE_SECONDS", math.inf),
    (prefilter, "MIN_TIME_LIMIT", TimeLimit(CASE_TIMEOUT_SECONDS, CASE_TIMEOUT_SECONDS)),
]:
    assert hasattr(module, name)
    setattr(module, name, value)
sys.exit(main(["shorten", *arguments, "--time", "1e-9", "--seed", "1"]))
