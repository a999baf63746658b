"""A stand-in for the shortener's prefilter that starts no process."""

import contextlib
import io

from verifier.core.cases import Case


class InProcessTester:
    """A `CandidateTester` that rejects, without running it, code that might not terminate quickly."""

    def __init__(self, oracle, inputs):
        self.oracle, self.inputs = oracle, inputs

    def count_bytes(self, code):
        return len(code)

    def passes_quick_check(self, code):
        if any(word in code for word in ("while", "**", "<<", "f(n-", "f(n[")):
            return False
        with contextlib.suppress(Exception):
            return self.compute_results(code) == list(map(self.oracle, self.inputs))
        return False

    def get_cases(self):
        return [Case((value,), self.oracle(value)) for value in self.inputs]

    def capture_stdout(self, code):
        with contextlib.redirect_stdout(io.StringIO()) as stdout, contextlib.suppress(Exception):
            self.compute_results(code)
        return stdout.getvalue()

    def compute_results(self, code):
        namespace = {}
        exec(code, namespace)
        return [namespace["f"](value) for value in self.inputs]
