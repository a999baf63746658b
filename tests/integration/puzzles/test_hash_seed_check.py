import pytest

from verifier import UsageError


def test_solver_that_depends_on_set_order_is_a_puzzle_error(verify_with_puzzle):
    inputs_source = "import string\ninputs = st.tuples(st.text(string.ascii_letters, min_size=52, max_size=52))\n"
    with pytest.raises(UsageError, match="not deterministic.*no fixed order"):
        verify_with_puzzle(inputs_source + "solve = lambda text: ''.join(set(text[:40]))", "a.py", "lambda s:s[:40]")
    float_sum_puzzle = inputs_source + "solve = lambda text: sum(ord(letter) ** 0.5 for letter in set(text[:40]))"
    assert verify_with_puzzle(float_sum_puzzle, "a.py", "len").verdict == "wrong"
    deterministic_puzzle = inputs_source + "solve = lambda text: print(text) or sorted(set(text[:40]))"
    assert verify_with_puzzle(deterministic_puzzle, "a.py", "lambda s:s[:40]").verdict == "wrong"
