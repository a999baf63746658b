"""Generated inputs depend only on the puzzle and the seed."""

import os
import subprocess
import sys

PUZZLE_SOURCE = """
from hypothesis import strategies as st
inputs = st.tuples(st.text("abc "), st.lists(st.integers()))
def solve(text, items):
    return sum(word in {"a", "ab", "cc"} for word in text.split()) > len(items)
"""


PRINT_BATCHES_SCRIPT = """
import sys
from verifier.core.cases import CaseBudget
from verifier.fuzzing.domain import InputDomain
from verifier.fuzzing.strategy_source import StrategyCaseSource
from verifier.oracles.oracle import Oracle
from verifier.oracles.reference import ReferenceSolver
from puzzle import inputs, solve
from verifier.fuzzing import fuzzer
fuzzer.MAX_SCAN_STEPS = 10_000
for is_process_per_case in False, True:
    oracle = Oracle(ReferenceSolver(solve, clock=lambda: 0))
    source = StrategyCaseSource(InputDomain(inputs), oracle, [], solve, clock=lambda: 0)
    print(list(source.generate_batches(CaseBudget(int(sys.argv[1]), 40, is_process_per_case))))
"""


def test_seed_reproduces_batches_in_another_process(write_file, tmp_path):
    write_file("puzzle.py", PUZZLE_SOURCE)

    def run_script(seed, hash_seed):
        environment = os.environ | {"PYTHONHASHSEED": hash_seed}
        command = [sys.executable, "-B", "-c", PRINT_BATCHES_SCRIPT, seed]
        return subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, check=True).stdout

    assert run_script("1", "1") == run_script("1", "2") != run_script("2", "1")
    assert os.listdir(tmp_path) == ["puzzle.py"]


PRINT_SAMPLE_SCRIPT = """
import sys
from hypothesis import strategies as st
from verifier.fuzzing.domain import InputDomain
from verifier.fuzzing.strategy_source import StrategyCaseSource
from verifier.oracles.oracle import Oracle
from verifier.oracles.reference import ReferenceSolver
if "imported" in sys.argv:
    import local_numbers
domain = InputDomain(st.tuples(st.integers(), st.text()))
print(StrategyCaseSource(domain, Oracle(ReferenceSolver(lambda *_: 0)), []).sample_cases(600))
"""


def test_local_modules_and_ci_profile_do_not_change_inputs_and_no_file_is_written(tmp_path):
    (tmp_path / "local_numbers.py").write_text(f"numbers = {list(range(424_200, 424_300))}")

    def run_script(*arguments, **variables):
        command = [sys.executable, "-B", "-c", PRINT_SAMPLE_SCRIPT, *arguments]
        environment = {name: value for name, value in os.environ.items() if name != "CI"} | variables
        return subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, check=True).stdout

    assert run_script() == run_script("imported", CI="true")
    assert os.listdir(tmp_path) == ["local_numbers.py"]
