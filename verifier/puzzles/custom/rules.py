"""Apply the optional hooks of a puzzle file: `agrees` to results, and `allows` to the source."""

import contextlib
import copy
from typing import Any

from verifier.core.cases import Case
from verifier.core.errors import UsageError
from verifier.core.escaping import truncate_text
from verifier.puzzles.comparison import Mismatch
from verifier.puzzles.custom.module_loader import PuzzleModule


def compare_with_custom_checker(module: PuzzleModule, case: Case, actual: Any) -> Mismatch | None:
    """Return a mismatch unless `agrees` accepts `actual`.

    If `agrees` raises or returns None, `actual` is wrong. If it also does so for the expected result, the
    puzzle is at fault, and UsageError is raised.
    """
    agrees, arguments, expected = module.get_value("agrees"), case.arguments, case.expected
    with contextlib.suppress(UsageError), module.wrap_errors("in agrees"):
        verdict = agrees(*copy.deepcopy((arguments, expected)), actual)
        if verdict is not None:
            return None if verdict else Mismatch(expected, actual)
    context = f"on the expected result for {truncate_text(repr(arguments), 80)}"
    with module.wrap_errors(f"in agrees, {context}", "agrees"):
        if agrees(*copy.deepcopy((arguments, expected, expected))) is None:
            raise module.build_error(f"`agrees` returns None {context}; it must return True", "agrees")
    return Mismatch(expected, actual)


def find_source_rule_violation(module: PuzzleModule, code: bytes) -> str:
    """Return an error message if `allows` rejects `code`, or else an empty string."""
    with module.wrap_errors("in allows", "allows"):
        is_allowed = module.get_value("allows")(code.decode(errors="surrogateescape"))
    return "" if is_allowed else "the source violates the puzzle's rule (`allows`)"
