"""Detect a `solve` that depends on the iteration order of a set of strings.

That order is constant within a process, so `solve` runs again in an interpreter with another hash seed.
"""

import os
import pickle
import re
import sys
from collections.abc import Sequence

from verifier.core.cases import UNKNOWN, Case
from verifier.core.values import iterate_leaves
from verifier.oracles.oracle import Oracle, build_nondeterminism_error
from verifier.oracles.reference import ReferenceSolver
from verifier.puzzles.comparison import Comparator
from verifier.puzzles.custom.module_loader import PuzzleModule
from verifier.sandbox.process import capture_command_output

HASH_USAGE_PATTERN = re.compile(rb"set\b|hash|\{|\.keys\(")
PACKAGE_PARENT_DIRECTORY = os.path.dirname(sys.modules["verifier"].__path__[0])
WORKER_SCRIPT = f"""
import sys
sys.path.append(sys.argv[1])
from {__name__} import run_solve_worker
run_solve_worker(*sys.argv[2:])
"""


def check_hash_seed_independence(module: PuzzleModule, cases: Sequence[Case], comparator: Comparator) -> None:
    """Raise UsageError if a result differs. The process starts only if `module` may hash strings."""
    has_text = any(isinstance(leaf, str | bytes) for leaf in iterate_leaves(cases))
    if not has_text or not HASH_USAGE_PATTERN.search(module.code):
        return
    other_seed = "2" if os.environ.get("PYTHONHASHSEED") == "1" else "1"
    results = capture_command_output(
        [sys.executable, "-P", "-c", WORKER_SCRIPT, PACKAGE_PARENT_DIRECTORY, module.path, module.kind_option or ""],
        stdin=pickle.dumps([case.arguments for case in cases]).hex(),
        extra_environment={"PYTHONHASHSEED": other_seed},
    )
    for case, second_result in zip(cases, pickle.loads(bytes.fromhex(results)) if results else []):
        if second_result is not UNKNOWN and comparator(case, second_result):
            raise module.build_error(
                f"{build_nondeterminism_error(case, second_result)}; a set of strings has no fixed order", "solve"
            )


def run_solve_worker(path: str, kind: str) -> None:
    """Read inputs from stdin and write results to stdout, both as hexadecimal pickles."""
    sys.set_int_max_str_digits(0)
    with os.fdopen(os.dup(1), "w") as results:
        os.dup2(2, 1)  # redirect the puzzle's own output
        solver = ReferenceSolver(PuzzleModule(path, kind or None).get_value("solve"))
        oracle = Oracle(solver, ignore_errors=True, is_deterministic=False)
        inputs = pickle.loads(bytes.fromhex(sys.stdin.read()))
        results.write(pickle.dumps(oracle.solve_inputs(inputs)).hex())
