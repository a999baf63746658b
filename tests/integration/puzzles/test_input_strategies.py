"""Hypothesis strategies as the `inputs` of a puzzle file."""

from hypothesis import given, settings
from hypothesis import strategies as st

from verifier import verify


def verify_answer(tmp_path, puzzle, answer):
    (tmp_path / "puzzle.py").write_text(f"from hypothesis import strategies as st\n{puzzle}")
    (tmp_path / "answer.py").write_text(answer)
    return verify(tmp_path / "puzzle.py", tmp_path / "answer.py", seed=1, cases=100)


def test_input_over_nesting_limit_is_discarded(tmp_path):
    puzzle = (
        "inputs = st.tuples(st.integers(0, 70).map(lambda n: eval('[' * n + '0' + ']' * n)))\n"
        "solve = lambda value: str(value).count('[')"
    )
    report = verify_answer(tmp_path, puzzle, "f=lambda v:v!=0and-~f(*v)or 0")
    assert report.verdict == "pass" and not report.coverage


def test_literal_from_answer_is_used_as_input(tmp_path):
    puzzle = "inputs = st.tuples(st.integers(0, 10**9))\nsolve = lambda n: n + 1"
    report = verify_answer(tmp_path, puzzle, "lambda n:n+(n!=73019284)")
    assert report.counterexample.input == {"n": 73019284}


@settings(derandomize=True, database=None, deadline=None, max_examples=1)
@given(st.integers(0, 9))
def test_verify_runs_inside_hypothesis_test(tmp_path_factory, offset):
    puzzle = f"inputs = st.tuples(st.integers(0, 99))\nsolve = lambda n: n * 2 + {offset}"
    assert verify_answer(tmp_path_factory.mktemp("check"), puzzle, f"lambda n:n+n+{offset}")
