import textwrap

import pytest

from tests.support.oracles import create_oracle, get_frozen_time
from verifier.core.cases import CaseBudget
from verifier.fuzzing.domain import InputDomain
from verifier.fuzzing.strategy_source import StrategyCaseSource


class LoadedPuzzle:
    """A puzzle file, loaded from disk so that its source can be instrumented."""

    def __init__(self, path, source):
        path.write_text("from hypothesis import strategies as st\n" + textwrap.dedent(source))
        namespace = {"__name__": "puzzle", "examples": []}
        exec(compile(path.read_text(), str(path), "exec"), namespace)
        solve = namespace["solve"]
        self.case_source = StrategyCaseSource(
            InputDomain(namespace["inputs"]),
            create_oracle(solve),
            namespace["examples"],
            solve,
            get_frozen_time,
        )

    def generate_batches(self, case_count=2000, seed=1, is_process_per_case=False):
        return self.case_source.generate_batches(CaseBudget(seed, case_count, is_process_per_case))

    def generate_cases(self, *stages, **budget):
        for batch in self.generate_batches(**budget):
            if not stages or batch.stage in stages:
                yield from batch.cases


@pytest.fixture
def load_puzzle(tmp_path):
    return lambda source: LoadedPuzzle(tmp_path / "puzzle.py", source)
