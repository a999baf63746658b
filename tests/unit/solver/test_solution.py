from verifier.solver.solution import score_word


def test_points_by_word_length():
    assert [score_word("A" * length) for length in range(2, 11)] == [0, 1, 1, 2, 3, 5, 11, 11, 11]
