from hypothesis import strategies as st

from tests.support.oracles import create_oracle
from verifier.core.cases import CaseBudget, get_input_sort_key
from verifier.fuzzing.batch_source import BatchCaseSource


def generate_batches(strategy, case_count, seed=1):
    return list(
        BatchCaseSource(lambda: strategy, create_oracle(abs).solve_inputs).generate_batches(
            CaseBudget(seed, case_count, is_process_per_case=False)
        )
    )


groups_of_seven = st.integers(0, 2**64).map(lambda number: [(number,)] * 7)


def test_batches_have_requested_case_count_and_are_sorted_by_size():
    batches = generate_batches(groups_of_seven, 1000)
    assert sum(len(batch.cases) for batch in batches) == 1000
    assert all(
        batch.cases == sorted(batch.cases, key=lambda case: get_input_sort_key(case.arguments)) for batch in batches
    )
    assert batches == generate_batches(groups_of_seven, 1000) != generate_batches(groups_of_seven, 1000, seed=2)


def test_zero_case_count_or_empty_groups_generate_no_batches():
    assert generate_batches(groups_of_seven, 0) == generate_batches(st.just([]), 10) == []
